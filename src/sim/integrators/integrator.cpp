#include "sim/integrators/integrator.hpp"

#include <algorithm>

#include "sim/integrators/vector_loops.hpp"

namespace feelforce {

extern const Integrator semi_implicit_euler, explicit_euler, midpoint, verlet, rk4, yoshida4, rk45, implicit_euler,
    implicit_midpoint;

std::span<const Integrator> integrators() {
  static const std::array table{semi_implicit_euler, explicit_euler,   midpoint, verlet, rk4, yoshida4, rk45,
                                implicit_euler,      implicit_midpoint};
  return table;
}

std::vector<std::string> integrator_names() {
  std::vector<std::string> names;
  for (const Integrator& each : integrators()) names.emplace_back(each.name);
  return names;
}

const Integrator& reference_integrator() { return integrator_named(rk4.name); }
const Integrator& adaptive_integrator() { return integrator_named(rk45.name); }

const Integrator& integrator_named(std::string_view name) {
  return *std::ranges::find(integrators(), name, &Integrator::name);
}

namespace {

void advance_column(Column<Vec>& to, const Column<Vec>& from, const Vec* rate, double h, const CritterChunk& chunk) {
  add_scaled(&to[chunk.first], &from[chunk.first], rate, h, chunk.last - chunk.first);
}

void move_by_velocity(Motion& to, const Motion& from, const Motion& moving, const CritterChunk& chunk, double h) {
  const double max_speed = chunk.traits->max_speed;
  if (max_speed == unlimited)
    return advance_column(to.position, from.position, &moving.velocity[chunk.first], h, chunk);
  for (int i = chunk.first; i < chunk.last; ++i)
    to.position[i] = from.position[i] + cut(moving.velocity[i], max_speed) * h;
}

}  // namespace

void kick(Motion& to, const Motion& from, const Rates& rates, double h) {
  advance_column(to.velocity, from.velocity, rates.linear, h, rates);
  if (rates.angular != nullptr) advance_column(to.spin, from.spin, rates.angular, h, rates);
}

void drift(Motion& to, const Motion& from, const Motion& moving, const CritterChunk& chunk, double h) {
  move_by_velocity(to, from, moving, chunk, h);
  if (!chunk.traits->is_body()) return;
  for (int i = chunk.first; i < chunk.last; ++i) to.orientation[i] = rotation(moving.spin[i] * h) * from.orientation[i];
}

void follow_slope(Motion& to, const Motion& from, const Motion& at, const Rates& rates, double h) {
  move_by_velocity(to, from, at, rates, h);
  kick(to, from, rates, h);
  if (rates.angular == nullptr) return;
  // q̇ = ω·q / 2. Trial quaternions stay unnormalised, so that a method keeps its order; readers normalise them.
  for (int i = rates.first; i < rates.last; ++i) {
    to.orientation[i] = from.orientation[i] + Quat(0, at.spin[i]) * at.orientation[i] * (h / 2);
  }
}

void limit_travel(StepArgs& args, const CritterChunk& chunk) {
  const double reach = chunk.traits->max_speed * args.dt;
  if (reach == unlimited) return;
  for (int i = chunk.first; i < chunk.last; ++i) {
    const Vec travel = args.end.position[i] - args.start.position[i];
    if (squared(travel) > reach * reach) args.end.position[i] = args.start.position[i] + cut(travel, reach);
  }
}

}  // namespace feelforce
