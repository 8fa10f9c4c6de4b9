#include "scene/load/presentation.hpp"

#include <span>

#include "base/error.hpp"

namespace feelforce {

std::vector<DeclaredPlot> read_plots(const Value& plots) {
  const bool has_labels = plots.is(Value::Type::table);
  std::vector<DeclaredPlot> read;
  for (const Value& each :
       has_labels || plots.is(Value::Type::list) ? std::span<const Value>(plots.items) : std::span(&plots, 1)) {
    if (!each.is(Value::Type::text))
      throw ValueError(
          "view: each of plots must be an expression in quotes, such as plots = { gap = 'distance(\"a\", \"b\")' }",
          each.line);
    read.push_back({has_labels ? each.key : each.text, each.text});
  }
  return read;
}

Value read_ghost(const Value& over) {
  Value table = over.is(Value::Type::table) ? over : Value::of_table();
  if (over.is(Value::Type::text)) table.set("file", over);
  if (table.text_at("file").empty())
    throw ValueError("view: over must name a log, such as over = { file = \"run.csv\", plane = \"xz\" }", over.line);
  return table;
}

Params Presentation::view_params() {
  using namespace param;
  return {
      text("select", select, "The critter that starts selected."),
      text("follow", follow, "The critter that the view follows."),
      vector("centre", centre, "m", 50, "Where the view looks; with follow, its offset from that critter."),
      number("width", width, "m", {1, 500}, "How much of the world is in view. Default: all of it.")
          .positive()
          .optional()
          .logarithmic(),
      number("speed", speed, "×", {0.05, 20}, "Simulated seconds for each real one.").positive().logarithmic(),
      number("trail", trail, "s", {0, 30}, "How far back trails go.").non_negative(),
      number("arrow_scale", arrow_scale, "m/N", {0.01, 10}, "The length of a force's arrow. Default: chosen to fit.")
          .positive()
          .optional()
          .logarithmic(),
      flag("torque_overlay", torque_overlay, "Open with the torque overlay showing."),
  };
}

}  // namespace feelforce
