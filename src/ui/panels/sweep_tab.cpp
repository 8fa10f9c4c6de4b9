// A sweep of a few values, as a curve or a heat map, or a search for the best of them.
#include <fmt/format.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/text.hpp"
#include "diagnostics/run_checker.hpp"
#include "draw/numbers.hpp"
#include "draw/svg.hpp"
#include "scene/controls.hpp"
#include "script/expression_form.hpp"
#include "sim/model/force.hpp"
#include "ui/panels/comparing.hpp"
#include "ui/panels/exports.hpp"
#include "ui/widgets/menu.hpp"
#include "ui/widgets/probe.hpp"
#include "ui/widgets/widgets.hpp"

namespace feelforce::ui {
namespace {

/// The selected critter, or the first that can move if no force moves that or there is none.
int swept_critter(const Session& session) {
  const WorldView view = session.view();
  const auto moves = [&](int index) { return index >= 0 && view.critter(index).traits().is_free(); };
  if (moves(session.selection.index())) return session.selection.index();
  for (int index = 0; index < view.state.count(); ++index) {
    if (moves(index)) return index;
  }
  return 0;
}

/// The numbers and choices of that critter's forces and table.
std::vector<Control> sweepable_controls(const Session& session) {
  if (session.state().count() == 0) return {};
  const WorldView view = session.view();
  const Critter critter = view.critter(swept_critter(session));
  const std::string kind(view.model.kind_name(critter.traits()));
  std::vector<Control> found;
  const auto add = [&](const std::vector<Control>& controls) {
    std::ranges::copy_if(controls, std::back_inserter(found), [](const Control& control) {
      constexpr std::array seldom_swept{"chance", "density", "shape", "duration", "tolerance"};
      return (control.info.type == ParamType::number || control.info.type == ParamType::choice) &&
             std::ranges::count(seldom_swept, control.info.name) == 0;
    });
  };
  for (const auto& force : critter.traits().forces) add(controls_of(session.scene(), *force));
  add(controls_of(session.scene(), kind.empty() ? critter.group().path() : "kind." + kind));
  add(controls_of(session.scene(), "sim"));
  return found;
}

/// A range about the control's present value, or else over its slider; for a choice, every choice.
std::string suggested_axis(const Control& control) {
  std::string values;
  for (const std::string& choice : control.info.choices) values += (values.empty() ? "" : ",") + choice;
  if (!values.empty()) return control.path + "=" + values;
  const double now = control.value.number;
  const Range range = now > 0 ? Range{now / 4, 2 * now} : control.info.range;
  return fmt::format("{}={:.3g}:{:.3g}:15", control.path, range.low, range.high);
}

/// The latest measure in the plots, or one that names this critter if there is one. Empty if there is none.
std::string plotted_measure(const Session& session, int index) {
  const std::string name = session.state().name_of(session.model(), index);
  std::string latest;
  for (const PlotChannel& channel : session.plots.log.channels()) {
    if (channel.measure_count() == 0) continue;
    latest = with_self_named(channel.expression, name);
    if (std::ranges::count(Expression(latest).names(), name) > 0) break;
  }
  return latest;
}

/// Throws InputError if the score is no expression.
void suit_to_score(SweepTab& tab) {
  if (Expression(tab.score).has_measures()) tab.over = Over::end;
  if (!tab.has_chosen_direction) tab.minimises = is_better_when_low(tab.score);
}

void suggest_sweep(SweepTab& tab, const Session& session) {
  const std::vector<Control> controls = sweepable_controls(session);
  const auto gain =
      std::ranges::find_if(controls, [](const Control& each) { return each.info.role == ParamRole::gain; });
  tab.axes = {gain == controls.end() ? "" : suggested_axis(*gain)};
  const int index = swept_critter(session);
  tab.score =
      controls.empty() ? "score" : fmt::format("speed(\"{}\")", session.state().name_of(session.model(), index));
  tab.over = Over::mean;
  if (const std::string measure = controls.empty() ? "" : plotted_measure(session, index); !measure.empty())
    tab.score = measure;
  tab.has_chosen_direction = false;
  suit_to_score(tab);
  const StopRule end = natural_end(session.scene());
  tab.time = draw::short_text(end.step ? session.model().settings.duration : end.time);
}

using ReadAxis = FunctionRef<sweep::Axis(const Scene&, std::string_view)>;

/// Tells the user how any angles were read. Throws InputError.
sweep::Plan typed_sweep(Workbench& bench, ReadAxis read_axis) {
  const SweepTab& tab = bench.experiments.sweep;
  const double seeds = std::min(std::ceil(typed_number(tab.seeds, "number of seeds")), double{sweep::most_runs});
  sweep::Plan plan{.scene = bench.editor.starting_scene(),
                   .seeds = static_cast<std::int64_t>(seeds),
                   .score = tab.score,
                   .over = tab.over,
                   .lowest_is_best = tab.minimises,
                   .stop = StopRule{.time = typed_number(tab.time, "time")}};
  for (const std::string& axis : tab.axes) {
    if (trimmed(axis).empty()) continue;
    const std::string note = plan.add_axis(read_axis(plan.scene, axis));
    if (!note.empty()) bench.files.prompts.tell(note);
  }
  if (plan.axes.empty()) throw InputError("Choose a value to vary.");
  return plan;
}

/// Shows what `start` throws as the tab's refusal.
void start_in_sweep_tab(SweepTab& tab, FunctionRef<void()> start) {
  try {
    suit_to_score(tab);
    start();
    tab.refusal.clear();
  } catch (const InputError& error) {
    tab.refusal = error.what();
  }
}

void start_sweep(Workbench& bench) {
  SweepTab& tab = bench.experiments.sweep;
  start_in_sweep_tab(tab, [&] {
    tab.work.start(typed_sweep(bench, [](const Scene&, std::string_view axis) { return sweep::parse_axis(axis); }));
    tab.tuning.clear();
    tab.view.fit();
  });
}

void start_tuning(Workbench& bench) {
  SweepTab& tab = bench.experiments.sweep;
  start_in_sweep_tab(tab, [&] {
    tab.tuning.start(
        typed_sweep(bench, [](const Scene& scene, std::string_view axis) { return tune::parse_range(scene, axis); }));
    tab.work.clear();
  });
}

/// A score is of a whole run, so the world starts again.
void load_edits(Workbench& bench, std::vector<Edit> setting) {
  bench.later([&bench, edits = std::move(setting)] {
    if (bench.session().editor.apply_to_start(edits) && bench.session().restart())
      bench.files.prompts.tell("Loaded " + set_flags(edits));
  });
}

void load_setting(Workbench& bench, const sweep::Plan& plan, std::int64_t setting) {
  if (setting >= 0) load_edits(bench, plan.edits_of(setting));
}

/// Starts a row of the table of fields, and goes to the cell for its controls.
void sweep_row(std::string_view name) {
  ImGui::TableNextColumn();
  ImGui::AlignTextToFramePadding();
  text(name, tone::dim);
  ImGui::TableNextColumn();
}

void sweep_axis_row(Workbench& bench, std::size_t index) {
  std::string& axis = bench.experiments.sweep.axes.at(index);
  const std::string id = fmt::format("sweep axis {}", index);
  sweep_row(index == 0 ? "Vary" : "and");
  constexpr std::array hints{"PATH=FROM:TO:COUNT", "a second value, for a heat map", "a third value, to tune"};
  text_field(id, axis, available_width() - buttons_width(1) - style().ItemSpacing.x, hints.at(index));
  tip("PATH=FROM:TO:COUNT, with :log for equal ratios, or PATH=A,B,C", "Tune needs no COUNT.");
  ImGui::SameLine();
  Menu menu(id + " list", flat_button(id + " list", Icon::down, "Choose among the selected critter's values"));
  if (!menu.is_open()) return;
  for (const Control& control : sweepable_controls(bench.session())) {
    if (menu.entry(control.path)) axis = suggested_axis(control);
  }
}

void sweep_score_rows(SweepTab& tab) {
  sweep_row("Score");
  text_field("sweep score", tab.score, available_width(), "an expression");
  tip("An expression, such as distance(\"wolf\", \"sheep\") or count(\"prey\")",
      "To tune a response, use a measure: settling_time(value, goal), overshoot(value, goal), least(value), "
      "greatest(value) or time_to(condition).");
  sweep_row("Take");
  std::vector<Choice> overs;
  for (const char* name : over_names) overs.push_back({name});
  index_combo("sweep over", tab.over, overs, pt(metric::short_field));
  tip("The score at the end of a run, or its mean, least or greatest on the way",
      "A measure covers the whole run, and is taken at the end.");
  ImGui::SameLine();
  if (index_combo("sweep best", tab.minimises, {{"high is best"}, {"low is best"}}, pt(metric::field)))
    tab.has_chosen_direction = true;
  field_name("seconds");
  const float width = (available_width() - text_size("seeds").x) / 2 - 2 * style().ItemSpacing.x;
  text_field("sweep time", tab.time, width);
  field_name("seeds");
  text_field("sweep seeds", tab.seeds, available_width());
}

void sweep_actions(Workbench& bench, const SweepReport& report) {
  same_line_apart();
  if (button("sweep svg", "Save SVG", "Save the chart, beside the scene")) {
    export_file(bench, "sweep", "svg", draw::svg_of(report.chart.chart));
  }
  if (report.best < 0) return;
  ImGui::SameLine();
  if (button("sweep load", "Load the best", "Start again with the best setting")) {
    load_setting(bench, report.plan, report.best);
  }
}

/// Run and Tune, or the progress of whichever is under way.
void sweep_job_buttons(Workbench& bench) {
  SweepTab& tab = bench.experiments.sweep;
  const bool is_sweeping = tab.work.job().is_running();
  if (!tab.tuning.job().is_running()) {
    if (job_button("sweep", tab.work.job(), "Run every setting in the background")) start_sweep(bench);
    if (is_sweeping) return;
    ImGui::SameLine();
  }
  if (job_button("tune", tab.tuning.job(), "Search the ranges for the best score that keeps every expectation",
                 "Tune")) {
    start_tuning(bench);
  }
}

void sweep_controls(Workbench& bench) {
  SweepTab& tab = bench.experiments.sweep;
  BackgroundJob& job = tab.work.job();
  const std::optional<SweepReport>& report = tab.work.report();
  if (begin_table("sweep fields", {column::fit, column::stretch})) {
    for (std::size_t index = 0; index < tab.axes.size(); ++index) {
      // The last row appears once there is a use for it.
      if (index < 2 || !tab.axes[1].empty() || !tab.axes[2].empty()) sweep_axis_row(bench, index);
    }
    sweep_score_rows(tab);
    ImGui::EndTable();
  }
  sweep_job_buttons(bench);
  if (report && !job.is_running()) sweep_actions(bench, *report);
  const std::string error = tab.refusal.empty() ? job.error() + tab.tuning.job().error() : tab.refusal;
  probe::fact("sweep message", error);
  if (!error.empty()) small_print(error, tone::warning);
  if (!report) return;
  if (report->best >= 0) small_print("Best: " + set_flags(report->plan.edits_of(report->best)), tone::good);
  if (!report->lead.empty()) small_print(report->lead);
  if (const std::string failures = sweep::failure_summary(report->runs); !failures.empty()) {
    small_print(fmt::format("{} run(s); {}", report->runs.size(), failures), tone::warning);
  }
}

void tuning_results(Workbench& bench, const tune::Report& report) {
  ImGui::BeginChild("tuning");
  probe::fact("tune verdict", report.verdict);
  if (!report.edits.empty()) {
    if (button("tune load", "Load these values", "Start again with the best values")) load_edits(bench, report.edits);
    ImGui::SameLine();
    if (button("tune copy", "Copy as flags", "Copy the values as --set flags")) {
      ImGui::SetClipboardText(set_flags(report.edits).c_str());
    }
  }
  small_print(report.verdict, report.edits.empty() ? tone::warning : tone::good);
  if (!report.values.rows.empty()) text_table(report.values);
  for (const std::string& note : report.notes) small_print(note);
  ImGui::EndChild();
}

void sweep_results(Workbench& bench) {
  SweepTab& tab = bench.experiments.sweep;
  if (const auto& tuned = tab.tuning.report()) return tuning_results(bench, *tuned);
  const std::optional<SweepReport>& report = tab.work.report();
  const draw::Chart empty{.y = {"score"}, .when_empty = "Run charts every setting. Tune searches for the best"};
  const auto clicked =
      tab.view.show("sweep chart", report ? report->chart.chart : empty, ImGui::GetContentRegionAvail());
  if (clicked && report) load_setting(bench, report->plan, report->chart.setting_at(*clicked));
}

}  // namespace

void sweep_tab(Workbench& bench) {
  SweepTab& tab = bench.experiments.sweep;
  if (std::exchange(tab.needs_defaults, false)) suggest_sweep(tab, bench.session());
  controls_and_results(bench, metric::paragraph + metric::short_field, sweep_controls, sweep_results);
}

}  // namespace feelforce::ui
