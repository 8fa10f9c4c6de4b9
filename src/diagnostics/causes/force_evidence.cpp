#include "diagnostics/causes/force_evidence.hpp"

#include <algorithm>

#include "diagnostics/cures/arrivals.hpp"
#include "sim/forces/geometry.hpp"
#include "sim/model/turning_circle.hpp"

namespace feelforce {
namespace {

constexpr Purposes carrying{Purpose::reach, Purpose::travel, Purpose::unknown};
/// A force is at its limit from this share of it, since a held or smoothed force falls a little short.
constexpr double as_good_as_limit = 0.98;

}  // namespace

// An expectation is about the whole run, and not only the moment at which it failed.
ForceEvidence::ForceEvidence(const Finding& finding)
    : label_(finding.force), from_(finding.expression.empty() ? finding.time : 0), until_(finding.certain_at) {}

void ForceEvidence::see(const AgentSample& agent, const Scene& in_force) {
  constexpr int least_span_in_steps = 30;  // For a fault that is certain as soon as it begins, such as a collision.
  if (agent.time() > until_ + agent.dt / 2) return;
  if (!scene || !scene->is_same_version(in_force)) scene = in_force;
  // An event has added or removed a force, so the rows are no longer the same.
  if (span.forces.size() != agent.rows.size()) {
    span = {.forces = std::vector<FaultSpan::Impulses>(agent.rows.size())};
    subject = carrier = -1;
  }
  mass = agent.mass();
  extent = agent.extent();
  inertia = std::max({agent.inertia().x, agent.inertia().y, agent.inertia().z});
  think = agent.world().dt() * agent.think_steps();
  top_speed = agent.top_speed;
  fastest = std::max(fastest, length(agent.velocity()));

  const std::optional<Goal> goal = goal_served_by(agent, label_);
  find_rows(agent, goal);
  if (goal) follow_goal(agent, *goal);
  if (goal && carrier >= 0 && agent.row(carrier).status != Status::skipped && is_zero(agent.row(carrier).asked) &&
      goal->distance < trip / 2) {
    coasting_speed = std::max(coasting_speed, length(agent.velocity()));
  }
  see_braking(agent, agent.velocity() - (goal ? goal->velocity : Vec{}));
  if (agent.traits().is_body()) see_spin(agent);
  if (agent.time() >= std::min(from_, until_ - least_span_in_steps * agent.dt)) add_to_span(agent, goal);
}

void ForceEvidence::find_rows(const AgentSample& agent, const std::optional<Goal>& goal) {
  for (int row = 0; subject < 0 && row < agent.row_count(); ++row) {
    if (agent.label(row) == label_) subject = row;
  }
  if (goal && goal->force >= 0) {
    carrier = goal->force;
  } else if (subject >= 0 && agent.is_among(subject, carrying)) {
    carrier = subject;
  } else if (const int strongest = agent.strongest(carrying); strongest >= 0) {
    carrier = strongest;
  }
}

void ForceEvidence::follow_goal(const AgentSample& agent, const Goal& goal) {
  if (agent.has_new_goal || !has_goal) {
    trip = nearest_ = goal.distance;
    last_offset_ = goal.offset;
    wound_ = 0;
  }
  has_goal = true;
  distance = goal.distance;
  nearest_ = std::min(nearest_, distance);
  // Passing through the goal turns the line of sight by half a lap, as going round it does.
  if (!is_zero(goal.offset) && !is_zero(last_offset_)) wound_ += angle_between(unit(last_offset_), unit(goal.offset));
  if (!is_zero(goal.offset)) last_offset_ = goal.offset;
  swings = swings || wound_ > 0.75 * pi || (nearest_ < trip / 4 && distance > nearest_ + Approach::tight_band * trip);
  if (agent.traits().turning.limits_turning() && TurningCircle(agent, goal.offset).depth_of(goal.offset) > 0)
    seconds_in_turning_circle += agent.dt;
}

void ForceEvidence::see_braking(const AgentSample& agent, const Vec& velocity) {
  constexpr double least_speed = 0.02;  // Of its top speed. Slower, there is nothing to brake.
  Vec asked{};
  bool is_clipped = false;
  for (int row = 0; row < agent.row_count(); ++row) {
    if (!agent.is_among(row, purposes::steering)) continue;
    asked += agent.row(row).asked;
    is_clipped = is_clipped || agent.row(row).status == Status::clipped;
  }
  const double before = std::exchange(last_request_, length(asked));
  if (length(velocity) < least_speed * top_speed || glm::dot(asked, velocity) >= 0) return;
  // A script applies its own limit, which shows as a request that keeps exactly the same length.
  const bool is_flat =
      carrier >= 0 && agent.purpose(carrier) == Purpose::unknown && std::abs(last_request_ - before) < 1e-9 * before;
  const double applied = length(agent.applied(purposes::steering));
  braking.seconds += agent.dt;
  braking.most_asked = std::max(braking.most_asked, last_request_);
  if (!is_clipped && !is_flat && applied < as_good_as_limit * agent.traits().blend.max_force) return;
  braking.at_limit += agent.dt;
  braking.limit = std::max(braking.limit, applied);
}

void ForceEvidence::see_spin(const AgentSample& agent) {
  const bool is_about_turning = subject >= 0 ? agent.force(subject)->makes_torque() : !has_goal;
  swings = swings || (is_about_turning && !has_goal && glm::dot(agent.spin(), last_spin_) < 0);
  if (!is_zero(agent.spin())) last_spin_ = agent.spin();
  for (int row = 0; row < agent.row_count(); ++row) {
    const Vec& torque = agent.row(row).torque;
    if (glm::dot(torque, agent.spin()) >= 0) continue;
    spin_braking.seconds += agent.dt;
    if (length(torque) < as_good_as_limit * agent.force(row)->turning_response(agent.traits()).max_torque) continue;
    spin_braking.at_limit += agent.dt;
    spin_braking.limit = length(torque);
  }
}

void ForceEvidence::add_to_span(const AgentSample& agent, const std::optional<Goal>& goal) {
  // With no goal, or on a path, the way ahead is the way that the leading force pulls.
  const int lead = carrier >= 0 ? carrier : subject;
  const bool is_straight = goal && goal->is_direct;
  const Vec ahead = unit(is_straight ? goal->offset : lead >= 0 ? agent.row(lead).asked : Vec{});
  span.seconds += agent.dt;
  if (agent.touching == Touching::scenery) span.against_scenery += agent.dt;
  const Vec steering = agent.applied(purposes::steady);
  if (glm::dot(steering, std::exchange(last_steering_, steering)) < 0) span.reversing += agent.dt;
  span.closed += glm::dot(agent.velocity(), ahead) * agent.dt;
  if (goal) span.goal_travel += length(goal->velocity) * agent.dt;
  for (int row = 0; row < agent.row_count(); ++row) {
    FaultSpan::Impulses& sums = span.forces[static_cast<std::size_t>(row)];
    sums.asked += length(agent.row(row).asked) * agent.dt;
    sums.applied += length(agent.row(row).applied) * agent.dt;
    sums.asked_along += glm::dot(agent.row(row).asked, ahead) * agent.dt;
    sums.along += glm::dot(agent.row(row).applied, ahead) * agent.dt;
  }
}

}  // namespace feelforce
