// In the inspector: the selected critter's state, and how near each of its conditions is to being met.
#include "draw/states.hpp"
#include "sim/model/force.hpp"
#include "ui/panels/panels.hpp"

namespace feelforce::ui {
namespace {

void change_button(Workbench& bench, const char* id, const Icon& icon, const StateSpan* change, const char* help) {
  ImGui::BeginDisabled(change == nullptr);
  if (flat_button(id, icon, help) && change != nullptr)
    bench.later([&session = bench.session(), step = change->step] { session.playback.seek(step); });
  ImGui::EndDisabled();
}

void state_line(Workbench& bench, std::string_view name, int state, const std::optional<double>& seconds) {
  const Session& session = bench.session();
  ImGui::AlignTextToFramePadding();
  colour_dot(draw::state_colour(state));
  fitted_text(seconds ? fmt::format("{}, for {}", name, moment_text(*seconds)) : std::string(name),
              draw::state_colour(state), 0, buttons_width(2));
  probe::fact("state", name);
  same_line_at_end(buttons_width(2));
  change_button(bench, "previous transition", Icon::step_back, session.states.change_before(session.playback.goal()),
                "Go back to its last change of state, and see what caused it");
  same_line_close();
  change_button(bench, "next transition", Icon::step, session.states.change_after(session.playback.goal()),
                "Go to its next change of state");
}

void condition_lines(const ConditionReading& condition) {
  const WithFace face(Face::small);
  const WithStyle close(ImGuiStyleVar_ItemSpacing, ImVec2{style().ItemSpacing.x, style().CellPadding.y});
  const bool is_force = condition.force != nullptr;
  const std::string title = is_force ? condition.force->label + " acts if" : "→ " + condition.transition->to + " if";
  const char* verdict = is_force ? "holds" : "fires now";
  fitted_text(title, condition.is_met ? tone::good : tone::text, 0, text_size(verdict).x);
  if (condition.is_met) {
    ImGui::SameLine();
    fitted_text(verdict, tone::good, 1);
    if (!is_force) probe::fact("fires", condition.transition->to);
  }
  ImGui::Indent(ImGui::GetFontSize());
  for (const ClauseReading& clause : condition.clauses) {
    const char* truth = clause.holds ? "true" : "false";
    const std::string value = clause.values.empty() ? truth : clause.values;
    const draw::Rgba colour = clause.holds ? tone::good : tone::dim;
    fitted_text(clause.text, colour, 0, text_size(value).x + style().ItemSpacing.x);
    tip(clause.text, clause.values.empty() ? truth : fmt::format("{}, at {}", truth, value));
    ImGui::SameLine();
    fitted_text(value, clause.holds ? tone::good : tone::text, 1);
    probe::fact("clause " + clause.text, value);
  }
  ImGui::Unindent(ImGui::GetFontSize());
}

}  // namespace

void state_readings(Workbench& bench, const Critter& critter) {
  const Session& session = bench.session();
  const Trace* trace = session.source().trace();
  if (trace != nullptr && trace->has_agent(critter.id())) {
    const int state = trace->agent(critter.world().state.clock.step, critter.id()).state;
    const StateSpan* span = session.states.at(critter.world().time);
    std::optional<double> seconds;
    if (span != nullptr) seconds = critter.world().time - span->from;
    if (state >= 0) state_line(bench, trace->states()[state], state, seconds);
  } else if (state_index(critter) >= 0) {
    state_line(bench, state_name(critter), state_index(critter), time_in_state(critter));
  }
  const std::vector<ConditionReading> conditions = session.states.conditions();
  std::ranges::for_each(conditions, condition_lines);
  if (!conditions.empty()) ImGui::Spacing();
}

}  // namespace feelforce::ui
