#include "draw/comparison_charts.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "draw/numbers.hpp"
#include "experiments/lab/report.hpp"
#include "sim/integrators/integrator.hpp"

namespace feelforce::draw {
namespace {

constexpr double not_charted = std::numeric_limits<double>::quiet_NaN();

/// An integrator has one colour in every chart, unless policies must be told apart too.
Series method_series(const lab::Comparison& comparison, std::size_t row) {
  const lab::Method& method = comparison.rows[row].method;
  if (method.policy.empty()) {
    const auto place = static_cast<std::size_t>(&integrator_named(method.integrator) - integrators().data());
    constexpr std::size_t distinct_hues = 5;  // Each later colour is a shade of an earlier one.
    return {method.integrator, series_colour(place), {}, Series::Marks::both, place >= distinct_hues};
  }
  const std::string name = method.policy + (comparison.plan.integrators.size() > 1 ? ", " + method.integrator : "");
  return {name, series_colour(row / comparison.plan.dts.size()), {}, Series::Marks::both};
}

/// A series for each integrator and policy, with whatever `add` makes of each of its rows.
Chart by_method(Chart chart, const lab::Comparison& comparison, FunctionRef<void(const lab::Row&, Series&)> add) {
  for (std::size_t k = 0; k < comparison.rows.size(); ++k) {
    if (k % comparison.plan.dts.size() == 0) chart.series.push_back(method_series(comparison, k));
    add(comparison.rows[k], chart.series.back());
  }
  return chart;
}

bool is_blank(const Series& series) { return series.points.empty(); }

/// Why these runs of one method have no place on a chart of errors.
const char* why_absent(std::span<const lab::Row> rows) {
  if (std::ranges::all_of(rows, &lab::Accuracy::is_unusable, &lab::Row::accuracy)) return "unstable or failed";
  const auto is_measured = [](const lab::Row& row) { return row.accuracy.position_error.has_value(); };
  return std::ranges::any_of(rows, is_measured) ? "too small to measure" : "no reference";
}

void explain_absences(Chart& chart, const lab::Comparison& comparison) {
  const std::size_t each = comparison.plan.dts.size();
  for (std::size_t k = 0; k < chart.series.size(); ++k) {
    Series& series = chart.series[k];
    if (is_blank(series))
      series.name += fmt::format(" ({})", why_absent(std::span(comparison.rows).subspan(k * each, each)));
  }
}

/// One error against dt, and against cost. `error_of` is empty where a row's does not show.
void add_error_charts(std::vector<Chart>& charts, const lab::Comparison& comparison, const std::string& title,
                      const ChartAxis& error, FunctionRef<std::optional<double>(const lab::Row&)> error_of) {
  for (const bool is_cost : {false, true}) {
    const Chart empty{.title = title + (is_cost ? " against cost" : " against dt"),
                      .x = is_cost ? ChartAxis{"evaluations", "", true} : ChartAxis{"dt", "s", true},
                      .y = error,
                      .guides = {{"tolerance", comparison.plan.tolerance}}};
    const auto add = [&](const lab::Row& row, Series& series) {
      const double x = is_cost ? static_cast<double>(row.evaluations) : row.method.dt;
      if (const auto y = error_of(row)) series.points.push_back({x, *y});
    };
    Chart chart = by_method(empty, comparison, add);
    explain_absences(chart, comparison);
    Series verdict{"verdict", rgb(0xffffff), {}, Series::Marks::rings};
    if (const lab::Row* cheapest = comparison.cheapest()) add(*cheapest, verdict);
    if (!is_blank(verdict)) chart.series.insert(chart.series.begin(), std::move(verdict));
    charts.push_back(std::move(chart));
  }
}

/// The largest drift so far, since a drift that swings through zero is unreadable on a logarithmic axis.
Chart energy_chart(const lab::Comparison& comparison, bool is_uneven) {
  const auto usual = std::ranges::find_if(comparison.rows, [](const lab::Row& row) { return row.uneven.has_value(); });
  const double dt = (usual == comparison.rows.end() ? comparison.rows.front() : *usual).method.dt;
  const Chart empty{
      is_uneven ? "Uneven frames" : "Energy",
      {"time", "s"},
      {fmt::format("worst energy drift so far, {}dt {}", is_uneven ? "mean " : "", lab::dt_text(dt)), "", true}};
  Chart chart = by_method(empty, comparison, [&](const lab::Row& row, Series& series) {
    if (row.method.dt != dt || (is_uneven && !row.uneven)) return;
    series.marks = Series::Marks::line;
    double worst = 0;
    for (const auto& [time, drift] : (is_uneven ? *row.uneven : row.accuracy).energy_history) {
      worst = std::max(worst, std::abs(drift));
      series.points.push_back({time, worst});
    }
  });
  std::erase_if(chart.series, is_blank);
  return chart;
}

Chart steering_chart(const lab::Comparison& comparison, lab::Metric metric, const char* title, ChartAxis axis) {
  const lab::Plan& plan = comparison.plan;
  if (metric != lab::user_score) axis.low = 0;
  Chart chart{title, {.names = plan.policies}, std::move(axis)};
  const std::vector<const lab::Row*> rows = comparison.policy_rows();
  for (std::size_t k = 0; k < rows.size(); ++k) {
    const auto spread = lab::stats_of(rows[k]->steering, metric);
    if (!spread) continue;
    chart.series.push_back({"",
                            series_colour(k),
                            {{static_cast<double>(k), spread->mean(), spread->sample_deviation()}},
                            Series::Marks::points});
  }
  if (std::ranges::all_of(chart.series, [](const Series& each) { return each.points[0].y == 0; })) chart.series.clear();
  return chart;
}

bool is_all_numbers(const sweep::Axis& axis) {
  return std::ranges::all_of(axis.values, [](const Value& value) { return value.is(Value::Type::number); });
}

ChartAxis named_axis(const sweep::Axis& axis) {
  ChartAxis named{axis.path};
  for (const Value& value : axis.values) {
    named.names.push_back(value.is(Value::Type::number) ? short_text(value.number) : bare_text(value));
  }
  return named;
}

Chart sweep_curve(const sweep::Axis& axis, const std::vector<ChartPoint>& scores, const std::string& score) {
  const bool is_numeric = is_all_numbers(axis);
  Series series{"", series_colour(1), scores, is_numeric ? Series::Marks::both : Series::Marks::points};
  for (std::size_t k = 0; k < scores.size(); ++k) {
    series.points[k].x = is_numeric ? axis.values[k].number : static_cast<double>(k);
  }
  return {"", is_numeric ? ChartAxis{axis.path, "", axis.is_logarithmic} : named_axis(axis), {score}, {series}};
}

std::vector<Series> series_by_twin(const Twins& twins, FunctionRef<double(const GapSample&)> reading) {
  std::vector<Series> all;
  for (const Twin& twin : twins.all()) {
    Series series{twin.label(), twin_colour(twins, all.size())};
    for (const GapSample& sample : twin.divergence()) series.points.push_back({sample.time, reading(sample)});
    all.push_back(std::move(series));
  }
  return all;
}

}  // namespace

std::vector<Chart> lab_charts(const lab::Comparison& comparison) {
  std::vector<Chart> charts{
      steering_chart(comparison, lab::contacts, "Contacts", {"begun"}),
      steering_chart(comparison, lab::effort, "Effort", {"mean steering force", "N"}),
      steering_chart(comparison, lab::roughness, "Roughness", {"change of steering force", "N/s"}),
      steering_chart(comparison, lab::forces, "Forces", {"evaluated"}),
      steering_chart(comparison, lab::expectations, "Expectations", {"met"}),
  };
  if (comparison.plan.score.is_given()) {
    charts.insert(charts.begin(), steering_chart(comparison, lab::user_score, "Score", {"mean ± standard deviation"}));
  }
  add_error_charts(charts, comparison, "Error", {"worst position error", "m", true},
                   [](const lab::Row& row) { return row.is_resolved() ? row.accuracy.worst_error : std::nullopt; });
  add_error_charts(charts, comparison, "Turning", {"worst orientation error", "rad", true}, [](const lab::Row& row) {
    return !row.accuracy.is_unstable && row.accuracy.worst_turn_error > lab::rounding_error
               ? row.accuracy.worst_turn_error
               : std::nullopt;
  });
  for (const bool is_uneven : {false, true}) charts.push_back(energy_chart(comparison, is_uneven));
  std::erase_if(charts, [](const Chart& chart) { return std::ranges::all_of(chart.series, is_blank); });
  if (charts.empty()) charts.push_back({.title = "Error", .when_empty = "No error could be measured"});
  return charts;
}

SweepChart sweep_chart(const sweep::Plan& plan, const sweep::Evaluations& evaluations) {
  const sweep::Axis across = plan.axes.empty() ? sweep::Axis{"", {Value::of_text("scene")}} : plan.axes[0];
  const std::size_t columns = across.values.size();
  const std::size_t rows = plan.axes.size() > 1 ? plan.axes[1].values.size() : 1;
  const std::size_t per_cell = static_cast<std::size_t>(plan.setting_count()) / (columns * rows);
  SweepChart made{.settings = std::vector<std::int64_t>(columns * rows, -1)};
  std::vector<ChartPoint> scores(columns * rows, {0, not_charted});
  for (const sweep::SettingScore& each : sweep::ranking(plan, evaluations)) {
    const std::size_t pair = static_cast<std::size_t>(each.setting) / per_cell;
    const std::size_t cell = pair % rows * columns + pair / rows;
    if (each.failed > 0 || made.settings[cell] >= 0) continue;
    made.settings[cell] = each.setting;
    scores[cell] = {0, each.scores.mean(), each.scores.sample_deviation()};
  }
  if (plan.axes.size() < 2) {
    made.chart = sweep_curve(across, scores, plan.score);
    return made;
  }
  HeatMap heat{columns, std::vector<double>(scores.size()), {"score"}, plan.lowest_is_best};
  std::ranges::transform(scores, heat.values.begin(), &ChartPoint::y);
  made.chart = {plan.score, named_axis(across), named_axis(plan.axes[1]), {}, heat};
  return made;
}

std::int64_t SweepChart::setting_at(const ChartPoint& place) const {
  if (chart.heat) {
    const auto within = [](double value, std::size_t count) {
      return static_cast<std::size_t>(std::clamp(std::round(value), 0.0, static_cast<double>(count - 1)));
    };
    return settings[within(place.y, chart.heat->rows()) * chart.heat->columns + within(place.x, chart.heat->columns)];
  }
  const std::vector<ChartPoint>& points = chart.series.front().points;
  const auto nearest = std::ranges::min_element(points, {}, [&](const ChartPoint& point) {
    return std::abs(chart.x.logarithmic ? std::log(point.x / place.x) : point.x - place.x);
  });
  return settings[static_cast<std::size_t>(nearest - points.begin())];
}

Rgba twin_colour(const Twins& twins, std::size_t index) {
  constexpr std::array<std::size_t, max_twins> places{5, 2, 8, 4};
  return twins.all().at(index).is_automatic() ? switch_colour : series_colour(places.at(index));
}

Chart divergence_chart(const Twins& twins, Divergence plotted, bool logarithmic, Id selected) {
  const auto has_selected = [&](const Twin& twin) {
    return std::ranges::any_of(twin.divergence(),
                               [&](const GapSample& sample) { return sample.of(selected) != nullptr; });
  };
  if (plotted == Divergence::selected && std::ranges::none_of(twins.all(), has_selected))
    plotted = Divergence::furthest;
  constexpr std::array labels{"distance from its twin", "largest distance", "mean distance", "largest angle"};
  const char* unit = plotted == Divergence::angle ? "rad" : "m";
  Chart chart{"", {"time", "s"}, {labels.at(static_cast<std::size_t>(plotted)), unit, logarithmic}};
  if (!logarithmic) chart.y.low = 0;
  chart.series = series_by_twin(twins, [&](const GapSample& sample) -> double {
    if (plotted == Divergence::selected)
      return sample.of(selected) != nullptr ? sample.of(selected)->distance : not_charted;
    if (plotted == Divergence::furthest) return sample.apart.largest;
    return plotted == Divergence::mean ? sample.apart.mean : sample.apart.turn;
  });
  return chart;
}

std::vector<Series> twin_speeds(const Twins& twins, Id critter) {
  std::vector<Series> speeds = series_by_twin(twins, [&](const GapSample& sample) -> double {
    return sample.of(critter) != nullptr ? sample.of(critter)->twin_speed : not_charted;
  });
  for (Series& series : speeds) series.dashed = true;
  return speeds;
}

}  // namespace feelforce::draw
