#include "experiments/lab/frame_rates.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/error.hpp"
#include "experiments/lab/plan.hpp"
#include "experiments/lab/reference.hpp"
#include "experiments/twins/gap.hpp"
#include "sim/model/force.hpp"

namespace feelforce::lab {
namespace {

/// The search takes some thirty pairs of runs for each table and rate.
constexpr std::size_t most_tables_searched = 4;
/// A value is equivalent if it leaves a gap that is tolerated, or no more than this share of what there was.
constexpr double share_of_gap_left = 0.25;

/// Keeps each table's worst gap from a trajectory.
class RateGapMeter final : public Observer {
 public:
  RateGapMeter(const Trajectory& other, std::optional<double> tolerance) : other_(other), tolerance_(tolerance) {}

  void see_state(const RunSource& run) override {
    const WorldView view = run.view();
    other_.each_gap(view, [&](const Critter& critter, double distance, double turn) {
      // Those made on the way, such as bullets, have the same name in two runs only by chance.
      if (critter.group().origin == Group::Origin::kind) return;
      const double weight =
          tolerance_ ? std::max(distance, turn) / *tolerance_ : gap_weight(critter, distance, turn) / unseen_gap;
      RateGap& worst = gaps[view.state.group[critter.index()]];
      // A critter is seen only once a frame, so under half a frame's travel is no difference in behaviour.
      const double blur = gap_weight(critter, length(critter.velocity()), length(critter.spin())) * view.dt() / 2;
      const double excess = std::max(worst.excess, tolerance_ ? weight : weight / std::max(1.0, blur / unseen_gap));
      if (worst.critter.empty() || weight > worst.weight) {
        worst = {weight, distance, turn, view.time, critter.name(), gap_text(distance, turn, critter)};
      }
      worst.excess = excess;
    });
  }

  std::map<int, RateGap> gaps;

 private:
  const Trajectory& other_;
  std::optional<double> tolerance_;
};

class TrajectoryKeeper final : public Observer {
 public:
  explicit TrajectoryKeeper(Trajectory blank) : trajectory(std::move(blank)) {}
  void see_state(const RunSource& run) override { trajectory.add(run.view()); }

  Trajectory trajectory;
};

struct RateTrial {
  std::map<int, RateGap> gaps;  ///< By group.
  std::string failure;          ///< Of the run at the other rate.
};

/// Runs the scene at its own dt, and with `edits` at another rate. The run with the longer steps is measured against
/// the other, whose frames lie close enough to interpolate. Throws InputError if the scene's own run fails.
Task<RateTrial> try_rate(const FrameRatePlan& plan, double rate, std::vector<Edit> edits) {
  const Settings& settings = plan.problem.scene.model().settings;
  MethodRun own(plan.problem, {settings.integrator, "", settings.dt});
  MethodRun other(plan.problem, {settings.integrator, "", 1 / rate}, edits);
  const bool is_finer = 1 / rate < settings.dt;
  MethodRun& fine = is_finer ? other : own;
  MethodRun& coarse = is_finer ? own : other;
  TrajectoryKeeper keeper({plan.problem.time, std::min(1 / rate, settings.dt), std::max(1 / rate, settings.dt)});
  RateGapMeter meter(keeper.trajectory, plan.tolerance);
  InstabilityMonitor fine_monitor;
  InstabilityMonitor coarse_monitor;
  const RunResult fine_result = co_await fine.run_to(fine.step_count(), keeper, fine_monitor);
  const RunResult coarse_result = co_await coarse.run_to(coarse.step_count(), meter, coarse_monitor);
  if (const auto& failure = (is_finer ? coarse_result : fine_result).failure) {
    throw InputError("there is nothing to compare with, as the scene fails at its own dt: " + failure->message);
  }
  RateTrial trial{std::move(meter.gaps)};
  const InstabilityMonitor& monitor = is_finer ? fine_monitor : coarse_monitor;
  if (monitor.is_unstable()) trial.failure = "it is unstable: " + monitor.sign();
  if (const auto& failure = (is_finer ? fine_result : coarse_result).failure) trial.failure = failure->message;
  co_return trial;
}

/// A parameter's values laid out along a line, on which a like change has a like effect and no place is out of
/// bounds: by their logarithm, or for a share by the logarithm of its odds.
class ValueLine {
 public:
  explicit ValueLine(const Control& control)
      : sign_(control.value.number < 0 ? -1 : 1),
        is_share_(
            control.value.number > 0 && control.value.number < 1 &&
            (control.info.bound == Bound::fraction || (control.info.range.low >= 0 && control.info.range.high <= 1))) {}

  double place_of(double value) const { return std::log(is_share_ ? value / (1 - value) : sign_ * value); }
  double value_at(double place) const { return is_share_ ? 1 / (1 + std::exp(-place)) : sign_ * std::exp(place); }

 private:
  double sign_;
  bool is_share_;
};

/// Seeks the value of one parameter at which one table strays least at one rate.
class EquivalentSearch {
 public:
  EquivalentSearch(const FrameRatePlan& plan, const RateRow& row, Control control)
      : plan_(plan),
        row_(row),
        control_(std::move(control)),
        line_(control_),
        // What is done once a step mostly needs a value in proportion to dt.
        stride_(std::abs(std::log(row.rate * plan.problem.scene.model().settings.dt))),
        best_place_(line_.place_of(control_.value.number)),
        best_(row.gap) {}

  /// Tries a stride either way.
  Task<> glance() {
    const double start = best_place_;
    co_await try_place(start - stride_);
    co_await try_place(start + stride_);
  }

  /// Strides downhill until the least gap is bracketed, and then halves the stride about it.
  Task<> refine() {
    constexpr int most_strides = 8;
    constexpr double precision = 2e-4;  // Four digits are shown.
    for (int strides = 0; strides < most_strides; ++strides) {
      const double start = best_place_;
      co_await glance();
      if (best_place_ == start) break;
    }
    while ((stride_ /= 2) > precision) co_await glance();
  }

  double value() const { return line_.value_at(best_place_); }
  const RateGap& gap() const { return best_; }

 private:
  Task<> try_place(double place) {
    const std::vector<Edit> edits{{control_.path, with_unit(control_.info, Value::of_number(line_.value_at(place)))}};
    RateTrial trial;
    try {
      trial = co_await try_rate(plan_, row_.rate, edits);
    } catch (const InputError&) {
      co_return;  // The scene refuses the value.
    }
    const auto gap = trial.gaps.find(row_.group);
    if (!trial.failure.empty() || gap == trial.gaps.end() || gap->second.weight >= best_.weight) co_return;
    best_ = gap->second;
    best_place_ = place;
  }

  const FrameRatePlan& plan_;
  const RateRow& row_;
  Control control_;
  ValueLine line_;
  double stride_;
  double best_place_;
  RateGap best_;
};

/// Every number that the table's forces and listener declare, and that can be scaled.
std::vector<Control> scalable_controls(const Scene& scene, int group) {
  std::vector<Control> found;
  for (const auto& force : scene.model().traits(group).forces) {
    if (!force->enabled || force->owner.empty()) continue;
    std::ranges::copy_if(controls_of(scene, *force), std::back_inserter(found), [](const Control& control) {
      return control.info.type == ParamType::number && control.value.is(Value::Type::number) &&
             control.value.number != 0;
    });
  }
  return found;
}

/// Finds the parameter that does most at the table's worst rate, and then its best value at every rate.
Task<std::optional<Control>> find_equivalents(const FrameRatePlan& plan, std::span<RateRow> rows) {
  const RateRow& worst = *std::ranges::max_element(rows, {}, [](const RateRow& row) { return row.gap.weight; });
  std::optional<Control> culprit;
  double least = worst.gap.weight;
  for (const Control& control : scalable_controls(plan.problem.scene, worst.group)) {
    EquivalentSearch search(plan, worst, control);
    co_await search.glance();
    if (search.gap().weight >= least) continue;
    least = search.gap().weight;
    culprit = control;
  }
  bool has_found = false;
  for (RateRow& row : rows) {
    if (!culprit) break;
    EquivalentSearch search(plan, row, *culprit);
    co_await search.refine();
    if (search.gap().weight >= row.gap.weight ||
        search.gap().weight > std::max(1.0, share_of_gap_left * row.gap.weight))
      continue;
    row.equivalent = search.value();
    row.gap_then = search.gap();
    has_found = true;
  }
  co_return has_found ? culprit : std::nullopt;
}

/// Lists the rows, for the tables whose critters are not fixed.
void list_rate_rows(FrameRateComparison& comparison, const std::vector<double>& rates, std::vector<RateTrial>& trials) {
  std::map<int, double> worst;
  for (std::size_t k = 0; k < rates.size(); ++k) {
    if (!trials[k].failure.empty()) comparison.failures[rates[k]] = trials[k].failure;
    for (const auto& [group, gap] : trials[k].gaps) {
      if (!comparison.plan.problem.scene.model().traits(group).fixed || gap.weight > 1)
        worst[group] = std::max(worst[group], gap.excess);
    }
  }
  for (const auto& [group, weight] : worst) {
    for (std::size_t k = 0; k < rates.size(); ++k) comparison.rows.push_back({group, rates[k], trials[k].gaps[group]});
  }
  std::ranges::stable_sort(comparison.rows, {}, [&](const RateRow& row) { return -worst[row.group]; });
}

}  // namespace

bool is_own_rate(double rate, const Model& model) {
  // A dt written as 0.01667 is meant as 1/60.
  constexpr double same_rate = 1e-3;
  return std::abs(rate * model.settings.dt - 1) < same_rate;
}

void FrameRatePlan::check() const {
  constexpr double most_critter_steps = 1e9;  // Some minutes for each rate.
  const Model& model = problem.scene.model();
  double critters = 10;  // A step costs about as much as that many, with none in it.
  for (const Group& group : model.groups)
    critters += group.origin == Group::Origin::kind ? 0 : static_cast<double>(group.start.count);
  const double most_steps = std::floor(most_critter_steps / critters);
  if (tolerance && !(*tolerance > 0)) throw InputError("the tolerance must be more than 0");
  if (std::ranges::all_of(rates, [&](double rate) { return is_own_rate(rate, model); })) {
    throw InputError("give a frame rate other than the scene's own");
  }
  std::vector<double> all = rates;
  all.push_back(1 / model.settings.dt);
  for (const double rate : all) {
    const double steps = rate * problem.time;
    if (steps >= 1 && steps <= most_steps) continue;
    throw InputError(fmt::format(
        "{:g} s at {:g} frames a second is {:.3g} steps, and for this many critters it must be from 1 to {:.3g}",
        problem.time, rate, steps, most_steps));
  }
}

bool FrameRateComparison::is_same() const {
  return failures.empty() && std::ranges::all_of(rows, [](const RateRow& row) { return row.gap.excess <= 1; });
}

Task<> compare_frame_rates(Job& job, FrameRateComparison& comparison) {
  constexpr double measuring_share = 0.1;
  const FrameRatePlan& plan = comparison.plan;
  const Model& model = plan.problem.scene.model();
  std::vector<double> rates = plan.rates;
  std::erase_if(rates, [&](double rate) { return is_own_rate(rate, model); });
  std::ranges::sort(rates);
  rates.erase(std::unique(rates.begin(), rates.end()), rates.end());
  std::vector<RateTrial> trials(rates.size());
  const auto try_one = [&](std::size_t k) -> Task<> {
    const std::vector<Edit> unchanged;
    trials[k] = co_await try_rate(plan, rates[k], unchanged);
  };
  co_await job.in_parallel(rates.size(), measuring_share, try_one);
  list_rate_rows(comparison, rates, trials);

  std::vector<std::span<RateRow>> searched;
  for (std::size_t first = 0; first < comparison.rows.size() && searched.size() < most_tables_searched;
       first += rates.size()) {
    const auto rows = std::span(comparison.rows).subspan(first, rates.size());
    if (std::ranges::any_of(rows, [](const RateRow& row) { return row.gap.excess > 1; })) searched.push_back(rows);
  }
  const Method own{model.settings.integrator, "", model.settings.dt};
  bool is_random = false;
  if (!searched.empty()) is_random = co_await depends_on_draws(plan.problem, own);
  if (is_random) {
    comparison.notes.emplace_back(
        "The scene draws random numbers, and each frame rate gets other draws, so part of the gap is chance.");
  }
  if (!searched.empty() && plan.problem.time * rates.back() > most_steps_unasked(model)) {
    comparison.notes.emplace_back(
        "No equivalent values were sought, as the run is too long or crowded. Try a shorter time.");
    searched.clear();
  }
  std::vector<std::optional<Control>> culprits(searched.size());
  const auto search_one = [&](std::size_t k) -> Task<> { culprits[k] = co_await find_equivalents(plan, searched[k]); };
  co_await job.in_parallel(searched.size(), 1 - measuring_share, search_one);
  for (std::size_t k = 0; k < searched.size(); ++k) {
    if (const auto& culprit = culprits[k]) comparison.culprits.emplace(searched[k].front().group, *culprit);
  }
}

}  // namespace feelforce::lab
