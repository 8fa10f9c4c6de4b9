// The left panel while a game's trace is open: what the file holds, and who is in it.
#include <fmt/format.h>

#include "base/text.hpp"
#include "draw/states.hpp"
#include "trace/blind_spots.hpp"
#include "trace/level.hpp"
#include "trace/read/growing_text.hpp"
#include "ui/panels/link_panel.hpp"

namespace feelforce::ui {
namespace {

void trace_facts(const Session& session, const Trace& trace) {
  const auto origin = [](bool is_derived) { return is_derived ? "derived" : "logged"; };
  const GameEngine& engine = *trace.rows().engine;
  reading("engine", engine.name.empty() ? "not named" : fmt::format("{}, in {}", engine.name, engine.length_unit));
  if (trace.level()) reading("level", std::filesystem::path(trace.level()->name()).filename().string());
  reading("frames", fmt::format("{}", trace.frame_count()));
  reading("length", moment_text(trace.time_at(trace.frame_count() - 1) - trace.time_at(0)));
  reading("mean step", draw::reading_text(1000 * session.model().settings.dt, "ms"));
  reading("velocity", origin(trace.has_derived_velocity()));
  reading("acceleration", origin(trace.has_derived_forces()));
}

void trace_warnings(const Trace& trace) {
  std::vector<std::string> warnings = trace.warnings();
  if (trace.level()) std::ranges::copy(trace.level()->warnings(), std::back_inserter(warnings));
  if (!warnings.empty()) heading("Warnings");
  for (const std::string& warning : warnings) small_print(warning, tone::warning);
}

void trace_blind_spots(const Workbench& bench, const Trace& trace) {
  // Finding them means a survey of the rows, so it is done only when the log changes, or a live one has doubled.
  static std::pair surveyed{-1, -1};
  static std::vector<std::string> spots;
  const std::pair version{bench.scene_serial,
                          bench.session().run.link() != nullptr ? std::ilogb(trace.revision()) : trace.revision()};
  if (std::exchange(surveyed, version) != version) spots = blind_spots(trace);
  if (!spots.empty()) heading("What this log cannot show");
  for (const std::string& spot : spots) small_print(spot);
}

void reading_options_button(Workbench& bench, const TraceFeed& feed) {
  if (!button("reading-options", "Reading options…", "Name the engine, give columns their roles, or add a level.",
              false, available_width())) {
    return;
  }
  bench.later([&bench, name = feed.name(), settings = feed.settings()] { bench.files.logs.ask(name, settings); });
}

void fit_button(Workbench& bench) {
  LogFitter& fitter = bench.files.fitter;
  probe::fact("fit running", fitter.is_running());
  if (fitter.is_running()) {
    if (button("fit cancel", "Cancel", "Stop fitting")) fitter.cancel();
    ImGui::SameLine();
    const std::string label = fmt::format("Fitting {:.0f}%", 100 * fitter.progress());
    ImGui::ProgressBar(static_cast<float>(fitter.progress()), {available_width(), 0}, label.c_str());
  } else if (button("fit", "Fit a scene",
                    "Find the controller that retraces this log, and open it with the log as a ghost.", true,
                    available_width())) {
    fitter.start();
  }
  if (!fitter.refusal().empty()) small_print(fitter.refusal(), tone::warning);
}

/// Each column with its role and its first value.
void trace_columns(const TracePreview& preview, const Trace& trace) {
  heading("Columns, first row and roles");
  const WithFace face(Face::small);
  if (!begin_table("columns", {column::stretch, column::stretch, column::stretch}, ImGuiTableFlags_PadOuterX)) return;
  for (std::size_t at = 0; at < preview.columns.size(); ++at) {
    cell(printable(preview.columns[at]));
    cell(preview.rows.empty() ? "" : printable(preview.rows.front()[at]), tone::dim);
    const std::string& role = preview.roles[at];
    const auto is_kept = [&](const char* suffix) {
      return trace.number_names().find(preview.columns[at] + suffix) >= 0;
    };
    const char* otherwise = is_kept("") || is_kept(".x") ? "to plot" : "not used";
    cell(role.empty() ? otherwise : role, role.empty() ? tone::dim : tone::accent, 1);
  }
  ImGui::EndTable();
}

/// An agent's state if it has one, and else its kind.
void agent_detail(const Trace& trace, const Critter& agent) {
  const int state = trace.agent(agent.world().state.clock.step, agent.id()).state;
  if (state >= 0) return cell(trace.states()[state], draw::state_colour(state), 1);
  cell(agent.world().model.kind_name(agent.traits()), tone::dim, 1);
}

void trace_agents(Workbench& bench, const Trace& trace) {
  Session& session = bench.session();
  const WorldView view = session.view();
  // The obstacles of a level come after the agents.
  const auto agents_end = std::ranges::partition_point(view.state.id, [&](Id id) { return trace.has_agent(id); });
  const auto count = static_cast<int>(agents_end - view.state.id.begin());
  heading(fmt::format("Agents in this frame: {}", count));
  if (!begin_table("agents", {2 * column::stretch, column::stretch}, ImGuiTableFlags_PadOuterX)) return;
  ImGuiListClipper clipper;
  clipper.Begin(count);
  while (clipper.Step()) {
    for (int index = clipper.DisplayStart; index < clipper.DisplayEnd; ++index) {
      const Critter agent = view.critter(index);
      ImGui::TableNextColumn();
      if (selectable(fmt::format("agent {}", agent.id()), "", agent.id() == session.selection.critter())) {
        bench.later([&session, id = agent.id()] { session.selection.select(id); });
      }
      ImGui::SameLine(0, 0);
      colour_dot(draw::critter_colour(view.model, view.state.group[index]));
      fitted_text(agent.name());
      agent_detail(trace, agent);
    }
  }
  ImGui::EndTable();
}

}  // namespace

void trace_panel(Workbench& bench) {
  const Session& session = bench.session();
  const bool is_link = session.run.link() != nullptr;
  if (is_link) {
    link_section(bench);
  } else {
    const WithFace face(Face::bold);
    wrapped_text(std::filesystem::path(session.run.feed()->name()).filename().string());
  }
  const TraceFeed& feed = *session.run.feed();
  const bool can_be_read_again = !is_link && feed.name() != standard_input;
  if (can_be_read_again) reading_options_button(bench, feed);
  const Trace* trace = session.source().trace();
  if (is_link && trace == nullptr) return;
  if (is_link) heading("The run");
  if (trace == nullptr) return wrapped_text("The file has no whole row yet. Waiting for the game.", tone::warning);
  if (!is_link) fit_button(bench);
  trace_facts(session, *trace);
  trace_warnings(*trace);
  trace_agents(bench, *trace);
  if (can_be_read_again) trace_columns(bench.files.logs.preview_of_open_log(), *trace);
  trace_blind_spots(bench, *trace);
}

}  // namespace feelforce::ui
