#include "diagnostics/watchlist.hpp"

#include <algorithm>

namespace feelforce {
namespace {

/// The indices of the critters that are free to move, or if there are more than `most`, of the oldest of each table.
/// Every table gets the same number, or all that it has, and at least one.
std::vector<int> fair_sample(const Model& model, const State& state, int most, bool& has_left_some) {
  std::vector<int> chosen;
  for (int index = 0; index < state.count(); ++index) {
    if (model.traits(state.group[index]).is_free()) chosen.push_back(index);
  }
  has_left_some = false;
  if (std::ssize(chosen) <= most) return chosen;

  std::unordered_map<int, int> members;
  for (const int index : chosen) ++members[state.group[index]];
  std::vector<int> sizes;
  for (const auto& [group, size] : members) sizes.push_back(size);
  std::ranges::sort(sizes);
  int share = 0;
  for (std::size_t k = 0; k < sizes.size(); ++k) {
    share = std::max(1, most / static_cast<int>(sizes.size() - k));
    if (sizes[k] > share) break;
    most -= sizes[k];
  }
  members.clear();
  has_left_some = std::erase_if(chosen, [&](int index) { return ++members[state.group[index]] > share; }) > 0;
  return chosen;
}

/// The duration and the seed change no critter's law of motion.
bool steps_alike(const Settings& a, const Settings& b) {
  return a.dt == b.dt && a.integrator == b.integrator && a.tolerance == b.tolerance;
}

/// Whether the way from one point to another is measured alike in both worlds.
bool wraps_alike(const Bounds& a, const Bounds& b) {
  return a.wraps() == b.wraps() && (!a.wraps() || a.size == b.size);
}

/// An edit touches a critter if it moves the critter or a force's target, or changes the critter's traits or those of
/// the other end of a physical force. Walls and neighbours are only met, so the detectors take them as they come.
bool is_touched(const Critter& critter, const SceneChanges& changes) {
  const auto is_moved = [&](const Critter& one) {
    return !changes.moved.empty() && changes.moved.contains(one.name());
  };
  const auto is_retuned = [&](const Critter& one) {
    return !changes.groups.empty() && changes.groups.contains(one.group().path());
  };
  if (is_moved(critter) || is_retuned(critter)) return true;
  for (const auto& force : critter.traits().forces) {
    for (const Target* target : force->targets) {
      const auto end = force->enabled ? aim(critter, *target) : std::nullopt;
      if (!end || end->index < 0) continue;
      const Critter other = critter.world().critter(end->index);
      // A quarry that is sent another way is still the same chase, though a spring to it has other energy.
      if (is_moved(other) && (is_zero(other.velocity()) || force->potential(critter))) return true;
      if (!force->steers() && is_retuned(other)) return true;
    }
  }
  return false;
}

/// The seconds that a step counts for, when a detector asks whether something has lasted. At any frame rate that a game
/// has they are real seconds, so that the rate makes no difference.
double game_seconds(const AgentSample& agent) {
  constexpr double longest = 1.0 / 6;  // A few steps are no evidence, however long they are.
  constexpr double shortest = 1e-3;    // A scene with quicker steps may have another scale of time.
  constexpr double usual_step = 1.0 / 60;
  constexpr double usual_radii_per_second = 10;
  if (agent.dt >= shortest || agent.is_logged()) return std::min(agent.dt, longest);
  const double at_own_pace = agent.dt * agent.max_speed() / (usual_radii_per_second * agent.extent());
  return std::clamp(at_own_pace, agent.dt, usual_step);
}

}  // namespace

void Watchlist::see_changes(const WorldView& view, const SceneChanges& changes) {
  const bool touches_all = (changes.settings && !steps_alike(settings_, view.model.settings)) ||
                           (changes.scenery && !wraps_alike(world_, view.model.world));
  if (!touches_all && changes.groups.empty() && changes.moved.empty()) return;
  for (Track& track : tracks_) {
    const int index = view.state.index_of(track.id);
    if (touches_all || index < 0 || is_touched(view.critter(index), changes)) track.has_history = false;
  }
  // An edit may have fixed a critter, or freed one.
  if (!changes.groups.empty()) critter_count_ = -1;
}

void Watchlist::forget_from(double time) {
  for (Track& track : tracks_) track.has_history = track.has_history && track.time < time;
  critter_count_ = -1;
}

void Watchlist::choose(const Model& model, const State& state, Recorder& recorder) {
  const auto is_gone = [&](const Track& track) { return state.index_of(track.id) < 0; };
  if (state.count() != critter_count_ || state.next_id != next_id_ || std::ranges::any_of(tracks_, is_gone)) {
    choose_again(model, state);
  }
  for (const Track& track : tracks_) recorder.watched.push_back(track.id);
}

void Watchlist::choose_again(const Model& model, const State& state) {
  critter_count_ = state.count();
  next_id_ = state.next_id;
  const std::vector<int> indices = fair_sample(model, state, most_, is_sampling_);
  has_sampled_ = has_sampled_ || is_sampling_;

  // The old tracks and the chosen critters are both in order of id, so one pass matches them.
  std::vector<Track> chosen;
  chosen.reserve(indices.size());
  auto old = tracks_.begin();
  for (const int index : indices) {
    const Id id = state.id[index];
    for (; old != tracks_.end() && old->id < id; ++old) put_away(*old, state.clock.step);
    chosen.push_back(old != tracks_.end() && old->id == id ? *old++ : take_track(id));
  }
  for (; old != tracks_.end(); ++old) put_away(*old, state.clock.step);
  tracks_ = std::move(chosen);
}

Watchlist::Track Watchlist::take_track(Id id) {
  if (const auto known = absent_.extract(id)) return known.mapped();
  if (free_slots_.empty()) return {id, slot_count_++};
  const std::size_t slot = free_slots_.back();
  free_slots_.pop_back();
  return {id, slot};
}

void Watchlist::put_away(const Track& track, std::int64_t step) {
  if (track.has_history && track.step < step && step < track.due_step) {
    absent_.emplace(track.id, track);
  } else {
    free_slots_.push_back(track.slot);
  }
}

void Watchlist::each_sample(const WorldView& view, const Recorder& recorder, const Trace* trace,
                            FunctionRef<void(const AgentSample&)> visit) {
  settings_ = view.model.settings;
  world_ = view.model.world;
  for (Track& track : tracks_) {
    const int index = view.state.index_of(track.id);
    // The last frame of a log is seen again when the log has grown, and so is a step that failed and is tried again.
    if (index < 0 || (track.has_history && track.step == view.state.clock.step)) continue;
    if (trace != nullptr && trace->notes().has_mark_between(track.time, view.time)) track.has_history = false;
    AgentSample agent(view.critter(index), recorder, trace);
    agent.has_unwatched_fellows = is_sampling_;
    add_history(agent, track);
    visit(agent);
  }
}

void Watchlist::add_history(AgentSample& agent, Track& track) {
  const WorldView& view = agent.world();
  // A rule that resizes a critter changes its mass too. A logged radius does not.
  const bool is_resized = !agent.is_logged() && agent.scale() != track.scale;
  const bool follows_on = track.has_history && view.time > track.time && agent.step() <= track.due_step;
  // The evidence refers to rows by their places, which hold when a growing log gains a force.
  const bool has_jumped = follows_on && was_put_elsewhere(agent, track);
  agent.is_fresh = !follows_on || has_jumped || is_resized || agent.row_count() < track.row_count;
  if (agent.is_fresh) track = {.id = track.id, .slot = track.slot, .has_history = true, .first_step = agent.step()};
  agent.slot = track.slot;
  agent.dt = agent.is_fresh ? view.state.clock.dt : view.time - track.time;
  agent.moved = agent.is_fresh ? Vec{} : view.model.world.offset(track.position, agent.position());
  agent.game_dt = game_seconds(agent);
  // A velocity that is derived from a jump is no speed of the agent's.
  const bool is_its_speed = !has_jumped || !agent.is_logged() || !agent.trace->has_derived_velocity();
  agent.fastest = track.fastest = std::max(track.fastest, is_its_speed ? length(agent.velocity()) : 0);
  track.longest_move_squared = std::max(track.longest_move_squared, squared(agent.moved));
  agent.top_speed = agent.max_speed() == unlimited ? track.fastest : agent.max_speed();
  // A log shows a dither only in the frames in which a force is skipped.
  agent.dithers = track.dithers = track.dithers || agent.dithers;
  follow_goal(agent, track);
  track.step = agent.step();
  track.due_step = agent.due_step;
  track.row_count = agent.row_count();
  track.time = view.time;
  track.scale = agent.scale();
  track.position = agent.position();
}

bool Watchlist::was_put_elsewhere(const AgentSample& agent, const Track& track) {
  constexpr double jump_ratio = 10;  // No ordinary step outdoes all those before it, and its velocity, by so much.
  constexpr int least_steps = 10;    // Motion that grows as fast as that from the start is an explosion.
  const WorldView& view = agent.world();
  const double move_squared = squared(view.model.world.offset(track.position, agent.position()));
  if (move_squared <= jump_ratio * jump_ratio * track.longest_move_squared) return false;
  const bool has_own_velocity = !agent.is_logged() || !agent.trace->has_derived_velocity();
  const double speed = std::max(track.fastest, has_own_velocity ? length(agent.velocity()) : 0);
  return speed > 0 && agent.step() - track.first_step >= least_steps &&
         std::sqrt(move_squared) > jump_ratio * speed * (view.time - track.time);
}

void Watchlist::follow_goal(AgentSample& agent, Track& track) {
  // A goal that moves smoothly repeats its last move, give or take a reversal, which is two steps' travel. One that is
  // swapped for another does not.
  constexpr double jump_in_steps = 3;
  std::optional<Goal>& goal = agent.goal;
  const double distance = goal ? goal->distance : 0;
  agent.has_new_goal = goal.has_value() != track.goal_offset.has_value();
  if (goal && track.goal_offset) {
    const Vec moved = agent.world().model.world.offset(*track.goal_offset - agent.moved, goal->offset);
    const double travel = std::max(agent.top_speed, length(goal->velocity)) * agent.dt;
    agent.has_new_goal = length(moved - track.goal_moved) > jump_in_steps * travel + 1e-9 * distance;
    track.goal_moved = agent.has_new_goal ? Vec{} : moved;
    // A log gives only the goal's position.
    if (agent.is_logged()) goal->velocity = track.goal_moved / agent.dt;
  }
  track.goal_offset = goal ? std::optional(goal->offset) : std::nullopt;
  agent.furthest = track.furthest = std::max(agent.has_new_goal ? 0 : track.furthest, distance);
  agent.nearest = track.nearest = std::min(agent.has_new_goal ? unlimited : track.nearest, distance);
}

}  // namespace feelforce
