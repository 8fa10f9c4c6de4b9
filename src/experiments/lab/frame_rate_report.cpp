#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "base/text.hpp"
#include "experiments/lab/frame_rates.hpp"

namespace feelforce::lab {
namespace {

/// A scene may have hundreds of tables. The JSON has them all.
constexpr std::size_t most_rate_rows_shown = 16;

/// A gap of less than this share of the tolerance is rounding, and has no moment of its own.
constexpr double rounding_weight = 1e-6;

double own_rate_of(const FrameRateComparison& comparison) {
  return 1 / comparison.plan.problem.scene.model().settings.dt;
}

/// The last two words of a path: "smooth-follow.share".
std::string short_path_of(const Control& control) {
  const auto parts = split_path(control.path);
  return fmt::format("{}.{}", parts[parts.size() - 2], parts.back());
}

std::string equivalent_text(const Control& control, double value) {
  return fmt::format("{:.4g}{}", value, control.info.unit.starts_with("rad") ? " " + control.info.unit : "");
}

/// For a share of a gap that each frame closes.
std::string half_life_note(double share, double fps) {
  return fmt::format(" That is 1 − 2^(−dt / half_life), with half_life = {:.4g} s.", -1 / (fps * std::log2(1 - share)));
}

/// A game needs a value for any frame time. This names the usual formula that the values found are near, if one is.
std::string formula_note(const FrameRateComparison& comparison, int group, const Control& control) {
  constexpr double near_enough = 0.2;
  struct Formula {
    const char* text;  ///< Of the value and the scene's own rate.
    double (*value_at)(double value, double frames);
  };
  static constexpr std::array formulas{
      Formula{"1 − (1 − {0})^({1}/fps)", [](double value, double frames) { return 1 - std::pow(1 - value, frames); }},
      Formula{"{0}^({1}/fps)", [](double value, double frames) { return std::pow(value, frames); }},
      Formula{"{0} × {1}/fps", [](double value, double frames) { return value * frames; }},
      Formula{"{0} × fps/{1}", [](double value, double frames) { return value / frames; }}};
  const double own = own_rate_of(comparison);
  const double value = control.value.number;
  for (const Formula& formula : formulas) {
    std::vector<std::string> values;
    bool fits = true;
    for (const RateRow& row : comparison.rows) {
      if (row.group != group || !row.equivalent) continue;
      const double given = formula.value_at(value, own / row.rate);
      // Against the change that is needed, or any formula would fit a value that hardly changes.
      fits = fits && std::abs(given - *row.equivalent) <= near_enough * std::abs(value - *row.equivalent);
      values.push_back(fmt::format("{:.4g} at {:g}", given, row.rate));
    }
    if (!fits) continue;
    const std::string text =
        fmt::format(fmt::runtime(formula.text), fmt::format("{:.4g}", value), fmt::format("{:.4g}", own));
    return fmt::format("For any rate, {} = {} comes close: {}.{}", control.info.name, text, fmt::join(values, ", "),
                       &formula == formulas.data() ? half_life_note(value, own) : "");
  }
  return "";
}

std::string frame_rate_verdict(const FrameRateComparison& comparison) {
  const double own = own_rate_of(comparison);
  if (!comparison.failures.empty()) {
    const auto& [rate, failure] = *comparison.failures.begin();
    return fmt::format("No. At {:g} fps {}{}", rate, printable(failure), failure.ends_with('.') ? "" : ".");
  }
  if (comparison.rows.empty()) return "Yes: nothing in the scene moves.";
  const RateRow& worst = *std::ranges::max_element(
      comparison.rows, {},
      [is_same = comparison.is_same()](const RateRow& row) { return is_same ? row.gap.weight : row.gap.excess; });
  const std::string gap = fmt::format("{} fps '{}' is up to {} from where it is at {:.4g}", worst.rate,
                                      worst.gap.critter, worst.gap.text, own);
  if (comparison.is_same()) {
    return fmt::format("Yes. At {}, which is {}.", gap,
                       comparison.plan.tolerance ? "within the tolerance" : "too little to see at its size and speed");
  }
  const auto culprit = comparison.culprits.find(worst.group);
  if (culprit == comparison.culprits.end())
    return fmt::format("No. At {}, and no one value was found to make up for it.", gap);
  std::vector<std::string> values;
  for (const RateRow& row : comparison.rows) {
    if (row.group != worst.group || !row.equivalent) continue;
    values.push_back(fmt::format("{} at {:g}", equivalent_text(culprit->second, *row.equivalent), row.rate));
  }
  return fmt::format("No. At {}. Its {} of {} would have to be {}.", gap, culprit->second.info.name,
                     equivalent_text(culprit->second, culprit->second.value.number), fmt::join(values, ", and "));
}

}  // namespace

FrameRateReport report_of(const FrameRateComparison& comparison) {
  FrameRateReport report{comparison.is_same(), frame_rate_verdict(comparison), {}, comparison.notes};
  for (const auto& [group, control] : comparison.culprits) {
    if (std::string note = formula_note(comparison, group, control); !note.empty())
      report.formulas.push_back(std::move(note));
  }
  report.table = {"", {"critter", "fps", "worst gap", "at", "equivalent", "gap then"}, 1};
  for (const RateRow& row : std::span(comparison.rows).first(std::min(comparison.rows.size(), most_rate_rows_shown))) {
    std::string equivalent;
    if (row.equivalent) {
      const Control& control = comparison.culprits.at(row.group);
      equivalent = short_path_of(control) + " " + equivalent_text(control, *row.equivalent);
    }
    report.table.rows.push_back({row.gap.critter, fmt::format("{:g}", row.rate), row.gap.text,
                                 row.gap.weight > rounding_weight ? fmt::format("{:.2f} s", row.gap.time) : "",
                                 equivalent, row.gap_then.text});
  }
  report.table.drop_empty_columns();
  if (comparison.rows.size() > most_rate_rows_shown) report.notes.emplace_back("Those that stray less are not listed.");
  return report;
}

Value table_of(const FrameRateComparison& comparison) {
  Value table = Value::of_table();
  table.set("same", Value::of_flag(comparison.is_same()));
  table.set("summary", Value::of_text(frame_rate_verdict(comparison)));
  table.set("own_fps", Value::of_number(own_rate_of(comparison)));
  Value rows = Value::of_list();
  for (const RateRow& row : comparison.rows) {
    Value& item = rows.items.emplace_back(Value::of_table());
    const auto failure = comparison.failures.find(row.rate);
    item.set("critter", Value::of_text(row.gap.critter));
    item.set("fps", Value::of_number(row.rate));
    item.set("worst_gap", Value::of_number(row.gap.distance));
    item.set("worst_turn", Value::of_number(row.gap.turn));
    item.set("time", Value::of_number(row.gap.time));
    item.set("path", row.equivalent ? Value::of_text(comparison.culprits.at(row.group).path) : Value{});
    item.set("equivalent", row.equivalent ? Value::of_number(*row.equivalent) : Value{});
    item.set("gap_then", row.equivalent ? Value::of_number(row.gap_then.distance) : Value{});
    item.set("failure", failure != comparison.failures.end() ? Value::of_text(failure->second) : Value{});
  }
  table.set("rows", std::move(rows));
  Value& notes = table.set("notes", Value::of_list());
  for (const std::string& note : comparison.notes) notes.items.push_back(Value::of_text(note));
  return table;
}

}  // namespace feelforce::lab
