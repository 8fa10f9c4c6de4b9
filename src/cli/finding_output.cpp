#include "cli/finding_output.hpp"

#include <fmt/format.h>

#include "base/time_text.hpp"
#include "run/variant.hpp"

namespace feelforce {
namespace {

Value finding_table(const Finding& finding) {
  Value changes = Value::of_list();
  const auto add_change = [&](const std::string& path, const Value& value) {
    Value& change = changes.items.emplace_back(Value::of_table());
    change.set("path", Value::of_text(path));
    change.set("value", value);
  };
  for (const Edit& edit : finding.suggestion.edits) add_change(edit.path, edit.value);
  if (changes.items.empty()) {
    for (const GameValue& each : finding.suggestion.game_values) add_change(each.name, Value::of_number(each.value));
  }
  Value critters = Value::of_list();
  for (const std::string& name : finding.critters) critters.items.push_back(Value::of_text(name));
  Value table = Value::of_table();
  table.set("finding", Value::of_text(finding.name));
  table.set("critter", Value::of_text(finding.critter));
  table.set("time", Value::of_number(finding.time));
  table.set("message", Value::of_text(finding.message));
  table.set("force", Value::of_text(finding.force));
  table.set("step", Value::of_number(static_cast<double>(finding.step)));
  table.set("count", Value::of_number(finding.count));
  table.set("critters", critters);
  table.set("suggestion", Value::of_text(finding.suggestion.label));
  table.set("changes", changes);
  table.set("cause", Value::of_text(std::string(name_of(finding.cause))));
  table.set("evidence", Value::of_text(finding.evidence));
  table.set("severity", Value::of_text(finding.is_fault() ? "fault" : "note"));
  table.set("proved", Value::of_flag(finding.suggestion.is_proved));
  table.set("consequence", Value::of_flag(finding.is_consequence));
  table.set("caveat", Value::of_text(finding.suggestion.caveat));
  return table;
}

std::string cure_text(const Suggestion& cure) {
  constexpr std::size_t most_shown = 8;
  std::string text;
  if (!cure.label.empty()) text += fmt::format("  {}: {}\n", cure.is_proved ? "Proved cure" : "Try", cure.label);
  for (std::size_t k = 0; k < std::min(cure.edits.size(), most_shown); ++k)
    text += "    " + set_flags({&cure.edits[k], 1}) + "\n";
  if (cure.edits.size() > most_shown)
    text += fmt::format("    and {} more, which --json lists\n", cure.edits.size() - most_shown);
  for (const BeforeAndAfter& figure : cure.figures)
    text += fmt::format("    {}: {} before, {} after\n", figure.what, figure.before, figure.after);
  return cure.caveat.empty() ? text : text + "  " + cure.caveat + "\n";
}

}  // namespace

std::string finding_heading(const Finding& finding) {
  std::string text = finding.name + (finding.is_fault() ? "" : " (note)");
  if (!finding.critter.empty()) text += ": " + finding.who();
  if (!finding.force.empty()) text += fmt::format(", force '{}'", finding.force);
  return text + fmt::format(", at t = {} s (step {})", time_text(finding.time), finding.step);
}

std::string finding_text(const Finding& finding) {
  if (finding.is_consequence) return fmt::format("  Leads to {}\n    {}\n", finding_heading(finding), finding.message);
  std::string text = fmt::format("{}\n  {}\n", finding_heading(finding), finding.message);
  if (finding.cause != Cause::unknown || !finding.evidence.empty()) {
    text += fmt::format("  Cause: {}.{}{}\n", name_of(finding.cause), finding.evidence.empty() ? "" : " ",
                        finding.evidence);
  }
  return text + cure_text(finding.suggestion);
}

std::string findings_text(const std::vector<Finding>& findings) {
  std::string text;
  for (const Finding& finding : findings)
    text += (text.empty() || finding.is_consequence ? "" : "\n") + finding_text(finding);
  return text.empty() ? "" : text + "\n";
}

Value findings_list(const std::vector<Finding>& findings) {
  Value list = Value::of_list();
  for (const Finding& finding : findings) list.items.push_back(finding_table(finding));
  return list;
}

}  // namespace feelforce
