#include "diagnostics/cures/guard.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/text.hpp"
#include "diagnostics/cures/remedy.hpp"
#include "diagnostics/run_checker.hpp"
#include "run/variant.hpp"

namespace feelforce {
namespace {

/// A guard may start at the beginning of any of so many equal parts of the run.
constexpr int guard_parts = 10;
/// The ratio between the two runs' values below which a threshold would be too tight to survive other tuning.
constexpr double least_contrast = 1.5;
/// A ratio that is plenty, so that the guard may as well start as early as it is reached.
constexpr double ample_contrast = 8;

/// The least and greatest that an expression is in each part of a run.
class MeasureRanges final : public Observer {
 public:
  MeasureRanges(const std::vector<std::string>& measures, double duration) : duration_(duration) {
    for (const std::string& text : measures) rows_.emplace_back(text);
  }

  void see_state(const RunSource& run) override {
    const int part = std::min(guard_parts - 1, static_cast<int>(guard_parts * run.state().time() / duration_));
    for (Row& row : rows_) {
      // Of a critter that has gone, no bound holds.
      const double read = row.expression.evaluate(run.view());
      const double value = std::isnan(read) ? unlimited : read;
      for (Range& range : std::span(row.from_part).first(static_cast<std::size_t>(part) + 1))
        range = {std::min(range.low, value), std::max(range.high, value)};
    }
  }

  /// From the start of a part to the end of the run.
  Range from(std::size_t measure, int part) const { return rows_[measure].from_part[static_cast<std::size_t>(part)]; }

 private:
  struct Row {
    explicit Row(const std::string& text) : expression(text) { from_part.fill({unlimited, 0}); }

    Expression expression;
    std::array<Range, guard_parts> from_part;
  };

  double duration_;
  std::vector<Row> rows_;
};

std::string lua_point(const Vec& point, int dimensions) {
  const auto text = [](double value) { return fmt::format("{}", to_digits(value, 6)); };
  return fmt::format("vec({}, {}{})", text(point.x), text(point.y), dimensions == 3 ? ", " + text(point.z) : "");
}

/// Sizes that a fault of this critter may show in, the most telling first.
std::vector<std::string> measures_of(const AgentSample& agent, const std::string& force) {
  const std::string who = "\"" + agent.name() + "\"";
  std::vector<std::string> measures;
  if (const auto goal = goal_served_by(agent, force)) {
    const std::string place = goal->index >= 0 ? "\"" + agent.world().critter(goal->index).name() + "\""
                                               : lua_point(agent.position() + goal->offset, agent.world().dimensions());
    measures.push_back(fmt::format("distance({}, {})", who, place));
  }
  if (agent.traits().is_body())
    measures.push_back(fmt::format(
        fmt::runtime(agent.world().dimensions() == 2 ? "abs(critter({}).spin)" : "critter({}).spin:length()"), who));
  measures.push_back(fmt::format("speed({})", who));
  measures.push_back(fmt::format("contacts({})", who));
  measures.push_back(
      fmt::format("distance({}, {})", who, lua_point(agent.group().start.position, agent.world().dimensions())));
  return measures;
}

/// A round number between the two, or none if they are too close. It stays near `scale`, since a run that blows up
/// reaches any size.
std::optional<double> threshold_between(double low, double high, double scale) {
  if (!(high > least_contrast * low)) return std::nullopt;
  const double middle = std::max(std::sqrt(low) * std::sqrt(high), high / (2 * ample_contrast));
  const double threshold = rounded_up(scale > 0 ? std::min(middle, 2 * scale) : middle);
  return threshold > low && threshold < high ? std::optional(threshold) : std::nullopt;
}

/// The expectations about one measure that the two runs' ranges suggest.
std::vector<Value> guards_on(const std::string& measure, FunctionRef<Range(int)> before, FunctionRef<Range(int)> after,
                             double duration) {
  std::vector<Value> guards;
  const double scale = after(0).high;
  const auto add = [&](const char* when, const char* sign, double low, double high, int part) {
    const auto threshold = threshold_between(low, high, scale);
    if (!threshold) return false;
    Value& table = guards.emplace_back(Value::of_table());
    table.set(when, Value::of_text(fmt::format("{} {} {}", measure, sign, *threshold)));
    if (part > 0) table.set("from", Value::of_number(to_digits(duration * part / guard_parts, 3)));
    return true;
  };
  for (const double contrast : {ample_contrast, least_contrast}) {
    for (int part = 0; part < guard_parts; ++part) {
      if (before(part).high > contrast * after(part).high &&
          add("always", "<", after(part).high, before(part).high, part))
        break;
    }
  }
  add("eventually", "<", after(0).low, before(0).low, 0);
  add("eventually", ">", before(guard_parts - 2).high, after(guard_parts - 2).high, guard_parts - 2);
  return guards;
}

Task<> watch_variant(const Scene& scene, std::vector<Edit> edits, double duration, Observer& observer) {
  Simulation simulation = start_variant(scene, edits);
  const std::vector<Observer*> observers{&observer};
  Runner runner(simulation, observers);
  const auto slice = [&](HasTime has_time) { return runner.run({.time = duration}, has_time).is_over(); };
  co_await InSlices(slice);
  if (auto* expectations = dynamic_cast<Expectations*>(&observer);
      expectations != nullptr && simulation.steps_until(duration) <= 0)
    expectations->finish(simulation);
}

/// Whether the expectation fails, with these edits.
Task<bool> guard_fails(const Scene& scene, std::vector<Edit> edits, double duration, const Value& guard) {
  const std::vector<Edit> alone{{"expect", Value::of_list({guard})}};
  Expectations expectations(scene.edited(alone));
  co_await watch_variant(scene, edits, duration, expectations);
  co_return !expectations.failures().empty() || expectations.error().has_value();
}

}  // namespace

Task<Value> find_guard(Scene scene, Finding finding, CureSearch search) {
  std::vector<Edit> cured = search.setup;
  cured.insert(cured.end(), finding.suggestion.edits.begin(), finding.suggestion.edits.end());
  const auto critter = scene.model().find_name(finding.critter);
  std::vector<std::string> measures;
  FaultMonitor monitor(FaultMonitor::all);
  monitor.on_sample = [&](const AgentSample& agent) {
    if (critter_name_of(agent) == critter && (measures.empty() || agent.has_new_goal))
      measures = measures_of(agent, finding.force);
  };
  try {
    co_await watch_variant(scene, cured, search.duration, monitor);
    MeasureRanges before(measures, search.duration);
    MeasureRanges after(measures, search.duration);
    co_await watch_variant(scene, search.setup, search.duration, before);
    co_await watch_variant(scene, cured, search.duration, after);
    for (std::size_t k = 0; k < measures.size(); ++k) {
      const std::vector<Value> guards = guards_on(
          measures[k], [&](int part) { return before.from(k, part); }, [&](int part) { return after.from(k, part); },
          search.duration);
      for (Value guard : guards) {
        // `check` runs for as long as an expectation needs.
        if (search.duration > natural_end(scene).time) guard.set("by", Value::of_number(search.duration));
        const bool fails_before = co_await guard_fails(scene, search.setup, search.duration, guard);
        const bool fails_after = co_await guard_fails(scene, cured, search.duration, guard);
        if (!fails_before || fails_after) continue;
        guard.set("name", Value::of_text(fmt::format("{} is cured of {}", finding.critter, finding.name)));
        co_return guard;
      }
    }
  } catch (const InputError&) {
    // A measure cannot be read in this scene.
  }
  co_return Value();
}

}  // namespace feelforce
