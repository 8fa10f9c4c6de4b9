#include <fmt/format.h>

#include "base/error.hpp"
#include "base/text.hpp"
#include "cli/finding_output.hpp"
#include "cli/json.hpp"
#include "cli/open_source.hpp"
#include "cli/progress.hpp"
#include "cli/terminal.hpp"
#include "diagnostics/rows/row_causes.hpp"
#include "diagnostics/run_checker.hpp"
#include "experiments/twins/run_diff.hpp"

namespace feelforce {
namespace {

/// Two logs of one run may end this many frames apart.
constexpr double frames_of_slack = 2.5;

double length_so_far(const RunSource& run) {
  return run.state().time() - (run.trace() == nullptr ? 0 : run.time_at(0));
}

Value run_gap_table(const std::optional<RunGap>& gap) {
  if (!gap) return {};
  Value table = Value::of_table();
  table.set("time", Value::of_number(gap->time));
  table.set("step", Value::of_number(static_cast<double>(gap->step)));
  table.set("critter", Value::of_text(gap->critter));
  table.set("distance", gap->only_in == 0 ? Value::of_number(gap->distance) : Value{});
  table.set("turn", gap->only_in == 0 ? Value::of_number(gap->turn) : Value{});
  table.set("only_in", gap->only_in == 0 ? Value{} : Value::of_text({gap->only_in}));
  return table;
}

/// All that the command has learnt.
struct DiffReport {
  const RunSource& a;
  const RunSource& b;
  const RunOverlay& overlay;
  const GapMeter& gaps;
  FindingChanges findings;
  /// What two logs at different frame rates show together, and neither does alone.
  std::optional<Finding> frame_dependence;

  bool have_same_length() const {
    const double slack = frames_of_slack * std::max(a.model().settings.dt, b.model().settings.dt);
    return std::abs(b.state().time() - overlay.time_shift() - a.state().time()) <= slack;
  }
  bool are_same() const {
    return !gaps.parting && have_same_length() && findings.gained.empty() && findings.lost.empty();
  }

  std::string text() const {
    std::string all = fmt::format("A: {}, {:.4g} s\nB: {}, {:.4g} s\n\n", printable(a.name()), length_so_far(a),
                                  printable(b.name()), length_so_far(b));
    for (const std::string& sentence : gap_sentences(gaps, overlay, a.model())) all += sentence + "\n";
    if (!have_same_length()) all += length_so_far(a) < length_so_far(b) ? "A ends before B.\n" : "B ends before A.\n";
    if (frame_dependence) all += "\nBetween A and B: " + finding_text(*frame_dependence);
    for (const Finding& finding : findings.gained) all += "\nGained in B: " + finding_text(finding);
    for (const Finding& finding : findings.lost) all += "\nLost in B: " + finding_text(finding);
    for (const Finding& finding : findings.kept) {
      all += fmt::format("\nIn both: {}: {}\n", finding.name,
                         finding.critter.empty() ? printable(finding.expression) : finding.who());
    }
    return all + fmt::format("\nThe runs {}. Findings: {} gained, {} lost, {} in both.\n",
                             are_same() ? "are the same" : "differ", findings.gained.size(), findings.lost.size(),
                             findings.kept.size());
  }

  static Value run_table(const RunSource& run, const std::set<std::string>& own_agents) {
    Value names = Value::of_list();
    for (const std::string& name : own_agents) names.items.push_back(Value::of_text(name));
    Value table = Value::of_table();
    table.set("name", Value::of_text(run.name()));
    table.set("length", Value::of_number(length_so_far(run)));
    table.set("unpaired", names);
    return table;
  }

  std::string json() const {
    Value table = Value::of_table();
    table.set("same", Value::of_flag(are_same()));
    table.set("a", run_table(a, gaps.only_in_a));
    table.set("b", run_table(b, gaps.only_in_b));
    table.set("time_shift", Value::of_number(overlay.time_shift()));
    table.set("tolerance", Value::of_number(gaps.tolerance()));
    table.set("parting", run_gap_table(gaps.parting));
    table.set("widest", run_gap_table(gaps.worst));
    table.set("last", run_gap_table(gaps.last));
    table.set("gained", findings_list(findings.gained));
    table.set("lost", findings_list(findings.lost));
    table.set("kept", findings_list(findings.kept));
    table.set("between", findings_list(frame_dependence ? std::vector{*frame_dependence} : std::vector<Finding>{}));
    return json_text(table);
  }
};

class DiffCommand {
 public:
  Options options() {
    Options all = scene_.options();
    all.front().name = "A";
    all.front().help = "A scene or a game's trace: the run before";
    all.insert(all.begin() + 1, {"B", "B", "Another scene or trace: the run after", &b_name_, true});
    return all + from_game_.options() +
           Options{{"--set-b", "PATH=VALUE", "Change a value in B alone (repeatable)", &b_sets_},
                   {"--time", "SECONDS", "Compare only this much of the runs", &time_},
                   {"--tolerance", "DISTANCE", "The gap at which they part (0.001, or what a log's rounding needs)",
                    &tolerance_},
                   {"--json", "", "Print the result as a JSON object", &as_json_}};
  }

  int run() {
    refuse_idle_options();
    std::unique_ptr<RunSource> run_a = open_source(scene_.scene_name(), scene_, from_game_);
    std::unique_ptr<RunSource> run_b = open_b();
    const RunOverlay overlay(*run_a, run_b->fork(0));
    GapMeter gaps(overlay,
                  tolerance_ ? number_option("--tolerance", *tolerance_) : default_gap_tolerance(*run_a, *run_b));
    const double end = end_time(*run_a, *run_b, overlay.time_shift());
    RunChecker a(run_a->fork(0), &gaps);
    RunChecker b(run_b->fork(0));
    if (const auto status = check_to_end(a, end)) return *status;
    if (const auto status = check_to_end(b, end + overlay.time_shift())) return *status;
    if (!a.failure() && !a.run().prepare_step()) gaps.measure(a.run());
    if (!gaps.has_compared())
      throw InputError("nothing to compare. " + gap_sentences(gaps, overlay, a.run().model())[0]);

    DiffReport report{a.run(), b.run(), overlay, gaps,
                      compare_findings(a.findings(), b.findings(), gaps.has_paired_in_order)};
    if (run_a->trace() != nullptr && run_b->trace() != nullptr)
      report.frame_dependence = frame_dependence_between(*run_a->trace(), *run_b->trace());
    print_result(as_json_ ? report.json() : report.text());
    return report.are_same() ? exit_done : exit_fault;
  }

 private:
  void refuse_idle_options() const {
    const bool is_a_trace = is_trace(scene_.scene_name());
    if (is_a_trace && is_trace(*b_name_)) scene_.refuse_for_trace();
    if (!is_a_trace && !is_trace(*b_name_)) from_game_.refuse_for_scene();
    if (!b_sets_.empty() && is_trace(*b_name_)) throw InputError("B is a trace, so --set-b has nothing to change");
    if (scene_.scene_name() == "-" && b_name_ == "-")
      throw InputError("only one of the runs can come from standard input");
  }

  std::unique_ptr<RunSource> open_b() const {
    std::unique_ptr<RunSource> run = open_source(*b_name_, scene_, from_game_);
    if (b_sets_.empty()) return run;
    std::vector<Edit> edits = scene_.overrides();
    std::erase_if(edits, [](const Edit& edit) { return !edits_state(edit.path); });
    for (const std::string& set : b_sets_) edits.push_back(parse_edit(set));
    return std::make_unique<Simulation>(start_variant(run->simulation()->scene(), edits));
  }

  /// On A's clock. A scene runs for as long as the trace that it is compared with, and two scenes for the longer's
  /// time.
  double end_time(const RunSource& a, const RunSource& b, double shift) const {
    if (time_) return a.time_at(0) + number_option("--time", *time_);
    const bool has_trace = a.trace() != nullptr || b.trace() != nullptr;
    const auto end_of = [&](const RunSource& run) {
      if (run.trace() != nullptr) return run.time_at(run.last_step());
      const StopRule own = natural_end(run.simulation()->scene());
      const double time = own.step ? static_cast<double>(*own.step) * run.model().settings.dt : own.time;
      return has_trace ? -unlimited : time;
    };
    return std::max(end_of(a), end_of(b) - shift);
  }

  /// The exit status, if the run could not be taken to its end. A blow-up is an end, and a finding.
  static std::optional<int> check_to_end(RunChecker& checker, double end) {
    const RunSource& run = checker.run();
    const StopRule stop{.time = end};
    if (const Simulation* simulation = run.simulation()) {
      check_silence(simulation->scene());
      refuse_endless_run(*simulation, stop);
    }
    Progress progress;
    if (!checker.advance(stop, [&] { return progress.update(run, stop); })) return exit_interrupted;
    if (const auto& failure = checker.failure(); failure && !failure->is_blow_up())
      return report_failure(run.name(), *failure);
    // The run's length is not the scene's own, so an expectation of a later time is left unjudged.
    checker.finish(Expectations::Ending::may_go_on);
    return std::nullopt;
  }

  SceneOptions scene_;
  TraceOptions from_game_;
  std::optional<std::string> b_name_, time_, tolerance_;
  std::vector<std::string> b_sets_;
  bool as_json_ = false;
};

}  // namespace

Command diff_command() {
  return make_command<DiffCommand>("diff",
                                   "Compare two scenes or traces: where they part, and which findings came and went");
}

}  // namespace feelforce
