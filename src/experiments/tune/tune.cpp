#include "experiments/tune/tune.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "base/error.hpp"
#include "base/text.hpp"
#include "diagnostics/expectations.hpp"
#include "experiments/sweep/monitored_score.hpp"
#include "experiments/tune/box_search.hpp"
#include "scene/controls.hpp"

namespace feelforce::tune {
namespace {

/// Holds the run to the scene's expectations too.
class ExpectingScore final : public sweep::MonitoredScore {
 public:
  explicit ExpectingScore(const sweep::Plan& plan) : MonitoredScore(plan), expectations(plan.scene) {}

  void see_changes(const RunSource& run, const SceneChanges& changes) override {
    MonitoredScore::see_changes(run, changes);
    expectations.see_changes(run, changes);
  }
  void see_step(const RunSource& run, const StepReport& report) override {
    MonitoredScore::see_step(run, report);
    expectations.see_step(run, report);
  }
  void see_state(const RunSource& run) override { expectations.see_state(run); }
  double score(const RunSource& run) override {
    if (const auto& error = expectations.error()) throw InputError(*error);
    expectations.finish(run);
    return MonitoredScore::score(run);
  }

  Expectations expectations;
};

struct SeedResult {
  std::optional<double> score;
  double violation = 0;
  std::string flaw;
};

Task<> run_seed(const sweep::Plan& plan, const Trial& trial, std::int64_t seed, SeedResult& result) {
  std::vector<Edit> edits = plan.edits;
  edits.insert(edits.end(), trial.edits.begin(), trial.edits.end());
  edits.push_back({"sim.seed", Value::of_number(static_cast<double>(plan.seed_of(seed)))});
  ExpectingScore objective(plan);
  const Evaluation evaluation = co_await evaluate(plan.scene, edits, objective, plan.stop);
  const Expectations& expectations = objective.expectations;
  result.violation = expectations.violation();
  if (!expectations.failures().empty()) result.flaw = expectations.failures().front().message;
  if (evaluation.is_ok()) {
    result.score = evaluation.score;
  } else if (evaluation.status == Evaluation::Status::no_score) {
    result.violation += 2;
    if (result.flaw.empty()) result.flaw = evaluation.message;
  } else {
    // A run that broke down is worse than one that failed every expectation.
    result = {std::nullopt, 2 * static_cast<double>(expectations.count() + 2), evaluation.message};
  }
}

/// The trials so far, by their place on each axis. Points of the box that round to one setting share its runs.
class TrialBook {
 public:
  explicit TrialBook(const sweep::Plan& plan) : plan_(plan) {}

  /// Adds an empty trial for each point that has none, and returns those.
  std::vector<Trial*> add(const std::vector<BoxSearch::Point>& points) {
    std::vector<Trial*> added;
    for (const BoxSearch::Point& point : points) {
      const auto [entry, is_new] = trials_.try_emplace(places_of(point));
      if (!is_new) continue;
      for (std::size_t axis = 0; axis < point.size(); ++axis) {
        entry->second.edits.push_back({plan_.axes[axis].path, plan_.axes[axis].values_to_set()[entry->first[axis]]});
      }
      added.push_back(&entry->second);
    }
    return added;
  }
  const Trial& at(const BoxSearch::Point& point) const { return trials_.at(places_of(point)); }

 private:
  std::vector<std::size_t> places_of(const BoxSearch::Point& point) const {
    std::vector<std::size_t> places;
    for (std::size_t axis = 0; axis < point.size(); ++axis) {
      const std::size_t count = plan_.axes[axis].values.size();
      places.push_back(std::min(count - 1, static_cast<std::size_t>(point[axis] * static_cast<double>(count))));
    }
    return places;
  }

  const sweep::Plan& plan_;
  std::map<std::vector<std::size_t>, Trial> trials_;
};

/// Rounds the inner values of a range to the leading digit of the distance between them, so that what is printed is
/// short, and is exactly what was run.
void round_range(sweep::Axis& axis, bool is_count) {
  std::vector<Value> rounded;
  for (std::size_t at = 0; at < axis.values.size(); ++at) {
    double value = axis.values[at].number;
    if (is_count) {
      value = std::round(value);
    } else if (at > 0 && at + 1 < axis.values.size() && value != axis.values[at + 1].number) {
      const double grain = std::pow(10, std::round(std::log10(std::abs(axis.values[at + 1].number - value))));
      value = to_digits(std::round(value / grain) * grain + 0.0, 14);
    }
    if (rounded.empty() || rounded.back().number != value) rounded.push_back(Value::of_number(value));
  }
  const auto [low, high] = std::minmax({rounded.front().number, rounded.back().number});
  for (Value& value : rounded) value.number = std::clamp(value.number, low, high);
  axis.values = std::move(rounded);
}

}  // namespace

sweep::Axis parse_range(const Scene& scene, std::string_view text) {
  const std::size_t equals = text.find('=');
  const auto refusal = [&] {
    return InputError(in_quotes(text) +
                      " must be PATH=FROM:TO, PATH=FROM:TO:log or PATH=A,B,C, such as kind.prey.max_speed=1:5");
  };
  if (equals == std::string_view::npos) throw refusal();
  std::vector<std::string> parts = sweep::split_list(text.substr(equals + 1), ':');
  if (parts.size() == 1) return sweep::parse_axis(text);
  const bool is_logarithmic = parts.size() > 2 && parts.back() == "log";
  if (is_logarithmic) parts.pop_back();
  if (parts.size() > 3 || (parts.size() == 3 && !parse_number(parts[2]))) throw refusal();
  sweep::Axis axis = sweep::parse_axis(
      fmt::format("{}={}:{}:10001{}", text.substr(0, equals), parts[0], parts[1], is_logarithmic ? ":log" : ""));
  const std::optional<ParamInfo> param = find_group_param(scene, axis.path);
  round_range(axis, param && param->type == ParamType::count);
  return axis;
}

int usual_budget(const sweep::Plan& plan) { return 10 + 130 * static_cast<int>(plan.axes.size()); }

void check(const sweep::Plan& plan) {
  constexpr std::int64_t most_seeds = 10'000;  // The runs of a whole batch of settings are held at once.
  if (plan.seeds > most_seeds) throw InputError(fmt::format("tune can use no more than {} seeds", most_seeds));
  plan.check_runs();
  const Expectations parsed(plan.scene);
}

Task<> run_trials(Job& job, const sweep::Plan& plan, std::vector<Trial*> trials, double share_of_progress) {
  const auto seeds = static_cast<std::size_t>(plan.seeds);
  std::vector<SeedResult> results(trials.size() * seeds);
  const auto run_one = [&](std::size_t run) {
    return run_seed(plan, *trials[run / seeds], static_cast<std::int64_t>(run % seeds), results[run]);
  };
  co_await job.in_parallel(results.size(), share_of_progress, run_one);
  // In order, since a sum depends on it.
  for (std::size_t run = 0; run < results.size(); ++run) {
    Trial& trial = *trials[run / seeds];
    const SeedResult& result = results[run];
    if (result.score) trial.scores.add(*result.score);
    trial.violation += result.violation / static_cast<double>(seeds);
    if (!trial.flaw.empty() || result.flaw.empty()) continue;
    trial.flaw = result.flaw;
    if (seeds > 1) trial.flaw += fmt::format(" (seed {})", plan.seed_of(static_cast<std::int64_t>(run)));
  }
}

double rank_of(const sweep::Plan& plan, const Trial& trial) {
  // The inverse hyperbolic sine keeps the order and the precision, and takes every double to within 711 of zero.
  constexpr double beyond_any_score = 1000;
  if (!trial.is_acceptable()) return beyond_any_score + trial.violation;
  return std::asinh(plan.lowest_is_best ? trial.scores.mean() : -trial.scores.mean());
}

Task<> search(Job& job, const sweep::Plan& plan, int budget, Improved improved) {
  const double share = 1.0 / budget;
  Tuning tuning;
  const std::vector<Trial*> as_it_is{&tuning.untouched};
  co_await run_trials(job, plan, as_it_is, share);

  BoxSearch box(plan.axes.size(), budget - 1);
  TrialBook book(plan);
  // Threads that the seeds leave idle run the settings that the search is likely to want next.
  const auto wanted = static_cast<std::size_t>(job.thread_count() / plan.seeds);
  std::vector<BoxSearch::Point> points = box.ask(wanted);
  std::vector<double> sampled;  // The ranks of the acceptable settings in the first batch.
  for (bool is_sample = true; !points.empty(); is_sample = false) {
    const double sample_share = is_sample ? share * static_cast<double>(points.size()) : 0;
    const std::vector<Trial*> fresh = book.add(points);
    co_await run_trials(job, plan, fresh, sample_share);
    for (const BoxSearch::Point& point : points) {
      const double rank = rank_of(plan, book.at(point));
      box.tell(point, rank);
      if (is_sample && book.at(point).is_acceptable()) sampled.push_back(rank);
    }
    points = box.ask(wanted);
    const int before = std::exchange(tuning.settings, box.points_used() + 1);
    if (!is_sample) job.add_progress(share * (tuning.settings - before));
    tuning.best = book.at(box.best().point);
    constexpr std::size_t fewest_to_tell = 5;
    tuning.is_level = sampled.size() >= fewest_to_tell && std::ranges::max(sampled) == box.best().value;
    improved(tuning);
  }
}

}  // namespace feelforce::tune
