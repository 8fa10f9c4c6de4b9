#include "experiments/search/search.hpp"

#include <nlopt.h>

#include <algorithm>
#include <array>
#include <exception>
#include <memory>
#include <stdexcept>
#include <utility>

namespace feelforce {
namespace {

struct NloptCall {
  FunctionRef<std::optional<double>(const Search::Point&)> value_at;
  nlopt_opt optimiser;
  Search::Point point;
  bool has_stopped = false;
  std::exception_ptr error;
};

/// No exception may pass through NLopt, which is C. Some methods call again after they have been told to stop.
double nlopt_callback(unsigned count, const double* at, double* /*gradient*/, void* data) {
  NloptCall& call = *static_cast<NloptCall*>(data);
  if (call.has_stopped) return 0;
  try {
    call.point.assign(at, at + count);
    if (const auto value = call.value_at(call.point)) return *value;
  } catch (...) {
    call.error = std::current_exception();
  }
  call.has_stopped = true;
  nlopt_force_stop(call.optimiser);
  return 0;
}

void configure_nlopt(nlopt_opt optimiser, const Search::Plan& plan) {
  if (!plan.low.empty()) nlopt_set_lower_bounds(optimiser, plan.low.data());
  if (!plan.high.empty()) nlopt_set_upper_bounds(optimiser, plan.high.data());
  nlopt_set_maxeval(optimiser, std::max(1, plan.most_points));
  if (plan.method == Search::Method::direct) return;
  nlopt_set_initial_step(optimiser, plan.step.data());
  Search::Point least_move = plan.step;
  for (double& move : least_move) move = std::abs(move) * plan.tolerance;
  nlopt_set_xtol_abs(optimiser, least_move.data());
}

}  // namespace

Search::Search(Plan plan) : plan_(std::move(plan)) {
  if (plan_.method == Method::direct) plan_.start = plan_.low;
}

bool Search::replay(FunctionRef<std::optional<double>(const Point&)> value_at) const {
  constexpr std::array algorithms{NLOPT_GN_DIRECT_L, NLOPT_LN_NELDERMEAD, NLOPT_LN_BOBYQA};
  const std::unique_ptr<nlopt_opt_s, decltype(&nlopt_destroy)> optimiser(
      nlopt_create(algorithms[static_cast<std::size_t>(plan_.method)], static_cast<unsigned>(plan_.start.size())),
      nlopt_destroy);
  NloptCall call{value_at, optimiser.get()};
  configure_nlopt(optimiser.get(), plan_);
  nlopt_set_min_objective(optimiser.get(), nlopt_callback, &call);
  Point point = plan_.start;
  double least = 0;
  const nlopt_result result = nlopt_optimize(optimiser.get(), point.data(), &least);
  if (call.error) std::rethrow_exception(call.error);
  if (result == NLOPT_INVALID_ARGS) throw std::invalid_argument("a search's start or step does not fit its bounds");
  return !call.has_stopped;
}

double Search::use(const Point& point, double value) {
  ++points_used_;
  if (!std::isfinite(value)) {
    // A little worse than any so far. A huge stand-in would flatten the slopes that DIRECT and BOBYQA go by.
    constexpr double before_any_value = 1e30;
    if (best_.point.empty()) best_.point = point;
    return best_.value == unlimited ? before_any_value
                                    : worst_ + std::max(worst_ - best_.value, std::abs(worst_) + tiny);
  }
  if (value < best_.value) best_ = {point, value};
  worst_ = std::max(worst_, value);
  return value;
}

void Search::forget_path() {
  best_ = {};
  worst_ = -unlimited;
  points_used_ = 0;
}

std::vector<Search::Point> Search::ask(std::size_t most) {
  forget_path();
  std::vector<Point> wanted;
  replay([&](const Point& point) -> std::optional<double> {
    const auto known = values_.find(point);
    if (known != values_.end() && wanted.empty()) return use(point, known->second);
    if (known == values_.end() && std::ranges::find(wanted, point) == wanted.end()) wanted.push_back(point);
    if (wanted.size() >= most) return std::nullopt;
    // Most new points turn out no better than the old ones, so the guess is that this one does not.
    if (known != values_.end() && std::isfinite(known->second)) return known->second;
    return best_.value == unlimited ? 0 : worst_;
  });
  return wanted;
}

bool Search::advance(FunctionRef<std::optional<double>(const Point&)> function) {
  forget_path();
  return replay([&](const Point& point) -> std::optional<double> {
    if (const auto known = values_.find(point); known != values_.end()) return use(point, known->second);
    const std::optional<double> value = function(point);
    if (!value) return std::nullopt;
    tell(point, *value);
    return use(point, *value);
  });
}

}  // namespace feelforce
