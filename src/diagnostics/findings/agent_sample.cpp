#include "diagnostics/findings/agent_sample.hpp"

#include <algorithm>

#include "sim/contacts/overlap.hpp"
#include "sim/contacts/touches.hpp"
#include "sim/model/force_selection.hpp"
#include "trace/level.hpp"

namespace feelforce {
namespace {

std::optional<Goal> goal_in_scene(const AgentSample& agent) {
  std::optional<Goal> goal;
  for (int row = 0; row < agent.row_count(); ++row) {
    if (!agent.is_among(row, purposes::reaching)) continue;
    const Force& force = *agent.force(row);
    if (force.targets.empty() || force.intensity <= 0 || !is_on(agent, force)) continue;
    const auto target = aim(agent, *force.targets.front());
    if (!target) continue;
    if (!goal) goal = Goal{*target, row};
    if (target->offset != goal->offset) return std::nullopt;
  }
  return goal;
}

/// Whether it touches an edge of the world, or is within one step's rebound of one.
bool is_at_edge(const Critter& critter) {
  const Bounds& world = critter.world().model.world;
  if (world.edges != Bounds::Edges::bounce && world.edges != Bounds::Edges::clamp) return false;
  for (int axis = 0; axis < world.dimensions(); ++axis) {
    Vec outward{};
    outward[axis] = std::copysign(1.0, critter.position()[axis]);
    const double room = world.size[axis] / 2 - reach_along(critter, outward);
    const double rebound = std::abs(critter.velocity()[axis]) * critter.world().dt();
    if (std::abs(critter.position()[axis]) + rebound >= room * (1 - 1e-9)) return true;
  }
  return false;
}

/// The sample's goal must be set already.
Touching touching_in_scene(const AgentSample& agent) {
  Touching most = is_at_edge(agent) ? Touching::scenery : Touching::nothing;
  if (!agent.traits().solid) return most;
  for (const Touch& touch : touches_of(agent.world().state, agent.index())) {
    if (touch.other >= 0 && agent.goal && touch.other == agent.goal->index) return Touching::target;
    const bool is_free = touch.other >= 0 && !agent.world().critter(touch.other).traits().fixed;
    most = std::max(most, is_free ? Touching::critter : Touching::scenery);
  }
  return most;
}

}  // namespace

AgentSample::AgentSample(const Critter& critter, const Recorder& recorder, const Trace* its_trace)
    : Critter(critter), rows(recorder.rows_of(index(), traits())), trace(its_trace), due_step(step() + 1) {
  if (!is_logged()) {
    goal = goal_in_scene(*this);
    touching = touching_in_scene(*this);
    dithers = has_dithering_policy(traits());
    return;
  }
  const LoggedAgent& logged = trace->agent(step(), id());
  if (logged.target) goal = Goal{{offset_to(*logged.target)}, strongest(purposes::reaching)};
  touching = logged.touching;
  if (trace->level() && !trace->contents().touching) touching = trace->level()->touching(*this, logged.target);
  due_step = std::max<std::int64_t>(due_step, logged.next_frame);
  dithers = std::ranges::find(rows, Status::skipped, &ForceRow::status) != rows.end();
}

int AgentSample::think_steps() const {
  return static_cast<int>(std::clamp<std::int64_t>(traits().think_every, 1, 1'000'000));
}

int AgentSample::count(Purposes wanted) const {
  int found = 0;
  for (int each = 0; each < row_count(); ++each) found += is_among(each, wanted) ? 1 : 0;
  return found;
}

Vec AgentSample::applied(Purposes wanted) const {
  Vec sum{};
  for (int each = 0; each < row_count(); ++each) {
    if (is_among(each, wanted)) sum += row(each).applied;
  }
  return sum;
}

int AgentSample::strongest(Purposes wanted) const {
  int best = -1;
  double most = 0;
  for (int each = 0; each < row_count(); ++each) {
    if (!is_among(each, wanted) || squared(row(each).applied) <= most) continue;
    most = squared(row(each).applied);
    best = each;
  }
  return best;
}

bool AgentSample::is_nearly_still() const { return length(velocity()) <= 0.1 * top_speed; }

bool AgentSample::has_arrived() const {
  constexpr double settling_band = 0.05;  // Of the trip: the usual band in control theory.
  constexpr double contact_slack = 1.1;   // Solid critters rest a little apart, and cannot get nearer.
  if (!goal) return false;
  double near = settling_band * furthest;
  if (traits().solid) {
    near = std::max(near, contact_slack * (extent() + (goal->index < 0 ? 0 : world().critter(goal->index).extent())));
  }
  return length(goal->offset) <= near || touching == Touching::target;
}

bool AgentSample::has_yielded() const {
  constexpr double once_this_near = 0.25;  // Of its present distance: too much for noise in a standstill.
  return is_logged() && goal && nearest < once_this_near * length(goal->offset);
}

}  // namespace feelforce
