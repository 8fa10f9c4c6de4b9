#include "diagnostics/findings/agent_sample.hpp"

#include <algorithm>

#include "diagnostics/findings/quantity.hpp"
#include "sim/contacts/overlap.hpp"
#include "sim/contacts/touches.hpp"
#include "sim/model/force_selection.hpp"
#include "trace/level.hpp"

namespace feelforce {
namespace {

constexpr double contact_slack = 1.1;  ///< Solid critters rest a little apart, and cannot get nearer.

/// What a force's request is multiplied by, with the groups around it.
double weight_of(const Traits& traits, const Force& force) {
  return force.intensity * (force.parent < 0 ? 1 : weight_of(traits, traits.force(force.parent)));
}

/// Where one force would take the critter, if that is one place.
std::optional<Goal> goal_of_row(const AgentSample& agent, int row) {
  if (!agent.is_among(row, purposes::reaching | Purposes{Purpose::travel})) return std::nullopt;
  const Force& force = *agent.force(row);
  // A reaching force with the wrong sign still names the goal. A script may mean anything by a sign.
  const bool has_gain = agent.purpose(row) == Purpose::reach ? force.intensity != 0 : force.intensity > 0;
  if (!has_gain || !is_on(agent, force)) return std::nullopt;
  if (agent.purpose(row) == Purpose::travel) {
    const auto standing = force.standing(agent);
    if (!standing || !standing->to_goal) return std::nullopt;
    return Goal{{*standing->to_goal}, row, length(*standing->to_goal) + standing->way_round, standing->way_round == 0};
  }
  const auto target = force.targets.empty() ? std::nullopt : aim(agent, *force.targets.front());
  if (!target) return std::nullopt;
  return Goal{*target, row, length(target->offset), !agent.abilities(row).plans_route};
}

void find_goal_in_scene(AgentSample& agent) {
  constexpr double minor_share = 0.25;  // A force with less of the main one's weight only nudges the critter.
  double most = 0;
  double rival = 0;
  for (int row = 0; row < agent.row_count(); ++row) {
    const auto goal = goal_of_row(agent, row);
    if (!goal) continue;
    const double weight = weight_of(agent.traits(), *agent.force(row));
    if (agent.goal && goal->offset != agent.goal->offset) rival = std::max(rival, std::min(weight, most));
    if (agent.goal && weight <= most) continue;
    agent.goal = goal;
    most = weight;
  }
  agent.has_rival_goals = rival > 0 && (rival >= minor_share * most || agent.traits().blend.policy->takes_first_only);
  if (agent.has_rival_goals) agent.goal.reset();
}

/// The logged force that is most likely to carry the goal, going by its name and then by what it asks for; or -1.
int logged_goal_force(const AgentSample& agent) {
  for (const Purpose purpose : {Purpose::reach, Purpose::travel, Purpose::unknown}) {
    int best = -1;
    double most = 0;
    for (int row = 0; row < agent.row_count(); ++row) {
      if (agent.purpose(row) != purpose || squared(agent.row(row).asked) <= most) continue;
      most = squared(agent.row(row).asked);
      best = row;
    }
    if (best >= 0) return best;
  }
  return -1;
}

/// The sample's goal must be set already.
Touching touching_in_scene(const AgentSample& agent) {
  Touching most = agent.is_at_edge() ? Touching::scenery : Touching::nothing;
  if (!agent.traits().solid) return most;
  const std::vector<Touch> touches = touches_of(agent.world().state, agent.index());
  // A bullet may be gone in the same step as it hits.
  if (touches.empty() && has_contact(agent.world().state, agent.id())) return std::max(most, Touching::critter);
  for (const Touch& touch : touches) {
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
    find_goal_in_scene(*this);
    touching = touching_in_scene(*this);
    dithers = has_dithering_policy(traits());
    return;
  }
  const LoggedAgent& logged = trace->agent(step(), id());
  if (logged.target) {
    const Vec offset = offset_to(*logged.target);
    goal = Goal{{offset}, logged_goal_force(*this), length(offset)};
  }
  has_logged_heading = logged.has_orientation && is_from_game();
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

std::string AgentSample::shown(double value, std::string_view si_unit) const {
  return quantity(value, terms().unit(si_unit));
}

double AgentSample::goal_reach() const {
  return known_extent() + (goal && goal->index >= 0 ? world().critter(goal->index).extent() : 0);
}

bool AgentSample::is_at_goal() const {
  constexpr double tight_band = 0.02;  // Of the trip: the tighter of the usual settling bands.
  if (!goal) return false;
  // One that presses on others is as near as they let it be, which is another matter.
  const double band = touching == Touching::critter ? 0 : tight_band * furthest;
  return goal->distance <= std::max(band, contact_slack * goal_reach()) || touching == Touching::target;
}

bool AgentSample::is_at_edge() const {
  const Bounds& bounds = world().model.world;
  if (bounds.edges != Bounds::Edges::bounce && bounds.edges != Bounds::Edges::clamp) return false;
  for (int axis = 0; axis < bounds.dimensions(); ++axis) {
    Vec outward{};
    outward[axis] = std::copysign(1.0, position()[axis]);
    const double room = bounds.size[axis] / 2 - reach_along(*this, outward);
    const double rebound = std::abs(velocity()[axis]) * world().dt();
    if (std::abs(position()[axis]) + rebound >= room * (1 - 1e-9)) return true;
  }
  return false;
}

bool AgentSample::is_nearly_still() const { return length(velocity()) <= 0.1 * top_speed; }

bool AgentSample::has_arrived() const {
  constexpr double settling_band = 0.05;  // Of the trip: the usual band in control theory.
  if (!goal) return false;
  double near = settling_band * furthest;
  if (traits().solid) near = std::max(near, contact_slack * goal_reach());
  return goal->distance <= near || touching == Touching::target;
}

bool AgentSample::has_yielded() const {
  constexpr double once_this_near = 0.25;  // Of its present distance: too much for noise in a standstill.
  return is_logged() && goal && nearest < once_this_near * goal->distance;
}

}  // namespace feelforce
