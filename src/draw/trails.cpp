#include "draw/trails.hpp"

#include <algorithm>

namespace feelforce::draw {

void Trails::record(const State& state, double duration, Id selected) {
  duration_ = duration;
  const double now = state.time();
  // The critters share a fixed number of samples, so that a few have smooth trails and many stay cheap.
  const bool is_crowd = state.count() > most_critters;
  const int samples = is_crowd ? 120 : std::clamp(4000 / std::max(state.count(), 1), 10, 400);
  if (now >= sampled_at_ && now - sampled_at_ < duration / samples) return;
  sampled_at_ = now;

  std::erase_if(trails_, [&](const auto& entry) {
    return state.index_of(entry.first) < 0 || (is_crowd && entry.first != selected);
  });
  const auto extend = [&](int index) {
    std::deque<Sample>& trail = trails_[state.id[index]];
    while (!trail.empty() && trail.back().time >= now) trail.pop_back();
    trail.push_back({now, state.motion.position[index]});
    while (trail.size() > 1 && trail.front().time < now - duration) trail.pop_front();
  };
  for (int index = 0; index < state.count() && !is_crowd; ++index) extend(index);
  if (is_crowd && state.index_of(selected) >= 0) extend(state.index_of(selected));
}

void Trails::paint(const Painter& painter, const Stage& stage, Id selected) const {
  if (duration_ <= 0) return;
  for (const auto& [id, trail] : trails_) {
    const int index = stage.state.index_of(id);
    if (index < 0) continue;
    const Rgba colour = critter_colour(stage.model, stage.state.group[index]);
    const double strength = id == selected ? 0.85 : 0.36;
    for (std::size_t at = 0; at < trail.size(); ++at) {
      const Vec from = trail[at].position;
      const Vec to = at + 1 < trail.size() ? trail[at + 1].position : stage.motion.position[index];
      if (from == to || stage.model.world.offset(from, to) != to - from) continue;  // Still, or wrapped round.
      const double freshness = std::clamp(1 - (stage.time - trail[at].time) / duration_, 0.0, 1.0);
      painter.under.line(from, to, id == selected ? 2 : 1.4, faded(colour, strength * freshness));
    }
  }
}

}  // namespace feelforce::draw
