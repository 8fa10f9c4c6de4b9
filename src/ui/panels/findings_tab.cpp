#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "run/variant.hpp"
#include "session/taking_cures.hpp"
#include "ui/panels/link_panel.hpp"
#include "ui/panels/panels.hpp"

namespace feelforce::ui {
namespace {

void cure_buttons(Workbench& bench, const Finding& finding, const std::string& id) {
  const Suggestion& cure = finding.suggestion;
  if (button("compare " + id, "Compare", "Run it beside a twin that has this change. The twin is the ghost.")) {
    bench.later([&bench, finding] { show_cure_as_twin(bench.session(), finding); });
  }
  ImGui::SameLine();
  const bool has_guard = cure.guard.is(Value::Type::table);
  if (button("keep " + id, has_guard ? "Keep and guard" : "Keep", {}, cure.is_proved)) {
    bench.later([&bench, finding] { keep_cure(bench.session(), finding); });
  }
  std::string settings;
  for (const Edit& edit : cure.edits) settings += (settings.empty() ? "" : "\n") + setting_text(edit);
  tip(has_guard ? "Make the change, and add an expectation that fails without it. Ctrl+Z takes both back."
                : "Make the change, and run from the start. Ctrl+Z takes it back.",
      has_guard ? settings + "\nexpect " + to_text(cure.guard) : settings);
}

void cure_cell(Workbench& bench, const Finding& finding, const std::string& id) {
  const Suggestion& cure = finding.suggestion;
  if (cure.label.empty() && cure.caveat.empty() && finding.is_fault() && bench.session().causes.is_searching())
    return wrapped_text("Looking for the cause and a cure…", tone::dim);
  if (!cure.label.empty())
    wrapped_text((cure.is_proved ? "Proved: " : "Try: ") + cure.label, cure.is_proved ? tone::good : tone::accent);
  if (!cure.edits.empty() && bench.session().run.can_edit()) cure_buttons(bench, finding, id);
  send_cure_button(bench, finding, id);
  for (const BeforeAndAfter& figure : cure.figures)
    small_print(fmt::format("{}: {} before, {} after", figure.what, figure.before, figure.after));
  if (!cure.caveat.empty()) small_print(cure.caveat);
  probe::fact("cure " + id, cure.is_proved ? "proved" : "unproved");
}

std::string when_and_who(const Finding& finding) {
  const std::string others = finding.count > 1 ? fmt::format(" and {} more", finding.count - 1) : "";
  return moment_text(finding.time) + "  " + finding.critter + others;
}

void consequences_fold(Workbench& bench, std::span<const Finding> consequences, const std::string& id) {
  std::vector<std::string_view> names;
  for (const Finding& each : consequences) names.push_back(each.name);
  const std::string title = fmt::format("Leads to {}", fmt::join(names, ", "));
  if (!fold("consequences " + id, {.title = title, .colour = tone::dim})) return;
  for (const Finding& each : consequences) {
    const std::string place = fmt::format("consequence {} {}", id, &each - consequences.data() + 1);
    if (selectable(place, each.name + "  " + when_and_who(each)))
      bench.later([&bench, each] { bench.session().show(each); });
    small_print(each.message);
  }
}

/// `chain` is a root and its consequences.
void finding_row(Workbench& bench, std::span<const Finding> chain, const std::string& id) {
  const Finding& finding = chain.front();
  ImGui::TableNextRow();
  ImGui::TableSetBgColor(ImGuiTableBgTarget_RowBg0, packed(tone::raised));
  // The first cell is filled last: its selectable needs the row's height, and must leave the buttons their clicks.
  ImGui::TableSetColumnIndex(1);
  ImGui::BeginGroup();
  wrapped_text(finding.message, tone::prose);
  if (finding.cause != Cause::unknown) bold_text(fmt::format("Cause: {}", name_of(finding.cause)));
  if (!finding.evidence.empty()) wrapped_text(finding.evidence, tone::prose);
  if (chain.size() > 1) consequences_fold(bench, chain.subspan(1), id);
  ImGui::EndGroup();
  const float height = std::max(ImGui::GetItemRectSize().y, 2 * ImGui::GetTextLineHeightWithSpacing());
  probe::fact("cause " + id, std::string(name_of(finding.cause)));
  ImGui::TableSetColumnIndex(2);
  cure_cell(bench, finding, id);
  ImGui::TableSetColumnIndex(0);
  if (selectable("finding " + id, "", false, height)) bench.later([&bench, finding] { bench.session().show(finding); });
  tip("Go to where it began, and select the critter.", finding.count > 1 ? "Seen in " + finding.who() : "");
  ImGui::SameLine(0, 0);
  ImGui::BeginGroup();
  bold_text(finding.name, finding_colour(finding));
  const WithFace face(Face::small);
  fitted_text(when_and_who(finding), tone::dim);
  fitted_text(finding.is_fault() ? "Fault" : "Note: it may be meant", tone::dim);
  ImGui::EndGroup();
}

void findings_table(Workbench& bench, const std::vector<Finding>& findings) {
  const WithStyle padding(ImGuiStyleVar_CellPadding, style().ItemSpacing);
  if (!begin_table("findings", {pt(metric::field), 3 * column::stretch, 2 * column::stretch},
                   ImGuiTableFlags_PadOuterX | ImGuiTableFlags_BordersInnerH)) {
    return;
  }
  std::map<std::string, int> seen;
  for (auto root = findings.begin(); root != findings.end();) {
    const auto end = std::find_if_not(root + 1, findings.end(), std::mem_fn(&Finding::is_consequence));
    const int number = ++seen[root->name];
    finding_row(bench, {root, end}, number == 1 ? root->name : fmt::format("{} {}", root->name, number));
    root = end;
  }
  ImGui::EndTable();
}

void offer_to_check_all(Workbench& bench) {
  if (button("check-all", "Check all", "Examine every critter from the start. The run will be slower.", true)) {
    bench.later([&bench] { bench.session().diagnostics.check_all(); });
  }
  ImGui::SameLine();
  wrapped_text("Only some of this crowd are watched, so faults in the others are missed.", tone::warning);
}

}  // namespace

draw::Rgba finding_colour(const Finding& finding) {
  if (!finding.is_fault()) return tone::dim;
  return finding.is_failure ? tone::bad : tone::warning;
}

void findings_tab(Workbench& bench) {
  const LiveDiagnostics& diagnostics = bench.session().diagnostics;
  const std::vector<Finding> findings = bench.session().causes.findings();
  if (diagnostics.has_sampled()) offer_to_check_all(bench);
  judged_afresh_note(bench.session());
  if (!findings.empty()) findings_table(bench, findings);
  if (diagnostics.is_catching_up()) text("Still looking…", tone::dim);
  if (findings.empty() && !bench.session().playback.fault().empty()) {
    wrapped_text(bench.session().playback.fault(), tone::bad);
  } else if (findings.empty() && !diagnostics.is_catching_up()) {
    text(diagnostics.has_sampled() ? "Nothing is wrong with those so far." : "Nothing is wrong so far.", tone::good);
    std::vector<std::string_view> names;
    for (const FindingType& type : finding_types()) names.push_back(type.name);
    wrapped_text(!bench.session().run.can_edit()
                     ? "The more a trace logs, the more can be found in it. Targets, velocities and forces all help."
                     : fmt::format("Every step is examined for {}, and held to what the Expect tab states. The "
                                   "clinic scenes show one fault each.",
                                   fmt::join(names, ", ")),
                 tone::dim);
  }
}

}  // namespace feelforce::ui
