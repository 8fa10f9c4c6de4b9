#include "experiments/fit/retracer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <numeric>

#include "sim/model/populate.hpp"

namespace feelforce::fit {
namespace {

constexpr int agent_index = 0;
constexpr int target_index = 1;
/// An error counts as at most this many trips or top speeds, so that a blow-up is only a very poor fit.
constexpr double wildest_error = 100;

bool has_target_critter(const Track& track) {
  return track.target_motion > (track.is_heading ? TargetMotion::none : TargetMotion::still);
}

Source stage_source(const Track& track) {
  std::string text = fmt::format("world.dimensions = {}\n[[critter]]\nname = '{}'\n", track.dimensions, track.critter);
  if (has_target_critter(track)) text += fmt::format("[[critter]]\nname = '{}'\n", track.target_critter);
  return {"the fitted scene", {}, text};
}

/// Rows that are spread evenly by time, by distance, by change of velocity and by nearness to the target. By time
/// alone, a second of braking would be lost among a minute of rest.
std::vector<std::size_t> telling_rows(const Track& track, std::size_t horizon) {
  const std::size_t wanted = std::max<std::size_t>(32, 140 / horizon);
  const auto margin = static_cast<std::size_t>(track.smoothing) + 1;
  std::vector<std::size_t> usable;
  std::vector<std::array<double, 4>> measures;
  std::array<double, 4> totals{};
  const auto nearness = [&](std::size_t row) {
    return track.target.empty()
               ? 0
               : std::log(length(track.target[row] - track.position[row]) + 0.01 * track.trip + 10 * track.noise);
  };
  for (std::size_t row = track.has_exact_start() ? 0 : margin; row + horizon + margin < track.rows(); ++row) {
    const auto first = track.touches.begin() + static_cast<std::ptrdiff_t>(row - std::min(row, margin));
    const auto last = track.touches.begin() + static_cast<std::ptrdiff_t>(row + horizon + margin + 1);
    if (std::find(first, last, true) != last) continue;
    const auto above_noise = [&](const Vec& velocity) {
      return std::max(0.0, length(velocity) - 4 * track.velocity_noise);
    };
    usable.push_back(row);
    measures.push_back({1, above_noise(track.velocity[row]),
                        above_noise(track.velocity[row + horizon] - track.velocity[row]),
                        std::min(0.1, std::abs(nearness(row + horizon) - nearness(row)))});
    std::ranges::transform(totals, measures.back(), totals.begin(), std::plus());
  }
  if (usable.size() <= wanted) return usable;
  std::vector<std::size_t> rows;
  double due = 1;
  for (std::size_t k = 0; k < usable.size(); ++k) {
    for (std::size_t kind = 0; kind < totals.size(); ++kind)
      due += totals[kind] > 0 ? measures[k][kind] / totals[kind] * static_cast<double>(wanted) / 4 : 0;
    if (due < 1) continue;
    rows.push_back(usable[k]);
    due -= std::floor(due);
  }
  return rows;
}

Vec bounded_error(const Vec& error, double scale) {
  return is_finite(error) ? cut(error, wildest_error * scale) : x_axis * (wildest_error * scale);
}

}  // namespace

double Misfit::systematic() const {
  double sum = 0;
  for (std::size_t k = 2; k < errors.size(); ++k) sum += glm::dot(errors[k], errors[k - 2]);
  return std::sqrt(std::max(0.0, sum / static_cast<double>(errors.size())));
}

Retracer::Retracer(const Track& track, std::shared_ptr<const Registry> registry)
    : track_(track),
      stage_(stage_source(track), std::move(registry)),
      horizon_(static_cast<std::size_t>(std::max(1, 2 * track.smoothing))),
      rows_(telling_rows(track, horizon_)) {
  for (const std::size_t row : rows_)
    idle_cost_ += length(track.velocity[row + horizon_] - track.velocity[row]) / static_cast<double>(rows_.size());
  // A game in single precision errs by about a millionth of its numbers.
  step_floor_ = 3 * track.velocity_noise + 1e-3 * idle_cost_ + 1e-6 * track.top_speed() + tiny;
}

Model Retracer::model_of(const Controller& controller) const {
  Value table = controller.filled_table();
  table.set("name", Value::of_text(track_.critter));
  table.set("radius", Value::of_number(track_.radius));
  std::vector<Edit> edits;
  if (controller.follows_path())
    edits.push_back({"path." + std::string(controller.path.text_at("name")), controller.path});
  edits.push_back({"critter." + track_.critter, std::move(table)});
  Model model = stage_.edited(edits).model();
  model.settings.integrator = controller.integrator;
  return model;
}

void Retracer::put_agent(State& state, std::size_t row, const Vec& velocity) const {
  std::ranges::fill(state.memory, 0);
  if (track_.is_heading) {
    state.orient(agent_index, facing(track_.position[row]));
    state.motion.spin[agent_index] = velocity;
    return;
  }
  state.motion.position[agent_index] = track_.position[row];
  state.motion.velocity[agent_index] = velocity;
  if (!is_zero(unit(velocity))) state.heading[agent_index] = unit(velocity);
}

bool Retracer::step_from(std::size_t row, std::size_t target_lead, Model& model, State& state, Recorder* recorder) {
  if (has_target_critter(track_)) {
    const std::size_t seen = std::min(row + target_lead, track_.rows() - 1);
    const Vec& velocity = track_.target_velocity[seen];
    state.motion.position[target_index] = track_.target[seen];
    state.motion.velocity[target_index] = velocity;
    if (!is_zero(unit(velocity))) state.heading[target_index] = unit(velocity);
  }
  model.settings.dt = track_.time[row + 1] - track_.time[row];
  ++steps_taken_;
  return !stepper_.step(model, state, recorder).failure;
}

Vec Retracer::asked_error(std::size_t row) const {
  Vec error = -track_.asked[row];
  for (const ForceRow& force : recorder_.rows) error += force.asked;
  return error * (track_.mean_dt() / track_.mass);
}

Misfit Retracer::misfit_of_steps(const Controller& controller) {
  Model model = model_of(controller);
  State state = initial_state(model);
  const std::size_t shift = controller.velocity_lead();
  const double top_speed = track_.top_speed();
  Misfit misfit{.cost = 0, .soft_scale = step_floor_};
  for (const std::size_t row : rows_) {
    put_agent(state, row, track_.velocity[row + shift]);
    bool is_sound = step_from(row, controller.target_lead, model, state, counts_asked ? &recorder_ : nullptr);
    if (counts_asked) misfit.errors.push_back(bounded_error(asked_error(row), top_speed));
    for (std::size_t step = 1; is_sound && step < horizon_; ++step)
      is_sound = step_from(row + step, controller.target_lead, model, state);
    const Vec& reached = track_.is_heading ? state.motion.spin[agent_index] : state.motion.velocity[agent_index];
    misfit.errors.push_back(
        bounded_error(is_sound ? reached - track_.velocity[row + shift + horizon_] : Vec{unlimited}, top_speed));
  }
  for (const Vec& error : misfit.errors)
    misfit.cost += (std::sqrt(squared(error) + step_floor_ * step_floor_) - step_floor_) /
                   static_cast<double>(misfit.errors.size());
  return misfit;
}

Misfit Retracer::misfit_of_run(const Controller& controller) {
  constexpr std::size_t most_errors = 400;
  const std::size_t stride = (track_.rows() / most_errors) | 1U;  // Odd, so as to see both sides of a jitter.
  Model model = model_of(controller);
  State state = initial_state(model);
  if (track_.is_heading) put_agent(state, 0, track_.velocity[controller.velocity_lead()]);
  Misfit misfit{.cost = 0};
  bool is_sound = true;
  for (std::size_t row = 0; row < track_.rows(); ++row) {
    is_sound = is_sound && (row == 0 || step_from(row - 1, controller.target_lead, model, state));
    const Vec& reached = track_.is_heading ? state.heading[agent_index] : state.motion.position[agent_index];
    const Vec error = bounded_error(is_sound ? reached - track_.position[row] : Vec{unlimited}, track_.trip);
    if (row % stride == 0) misfit.errors.push_back(error);
    if (squared(error) <= misfit.worst * misfit.worst) continue;
    misfit.worst = length(error);
    misfit.worst_row = row;
  }
  for (const Vec& error : misfit.errors) misfit.cost += squared(error) / static_cast<double>(misfit.errors.size());
  misfit.cost = std::sqrt(misfit.cost);
  return misfit;
}

Misfit Retracer::misfit(const Controller& controller, Span span) {
  return span == Span::steps ? misfit_of_steps(controller) : misfit_of_run(controller);
}

}  // namespace feelforce::fit
