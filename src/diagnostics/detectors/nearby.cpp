#include "diagnostics/detectors/nearby.hpp"

namespace feelforce {

void NearbyCritters::look(const WorldView& view) {
  step_ = view.state.clock.step;
  ids_.clear();
  Column<Aabb> boxes;
  for (int index = 0; index < view.state.count(); ++index) {
    const Critter critter = view.critter(index);
    if (!critter.traits().is_free()) continue;
    ids_.push_back(critter.id());
    boxes.push_back(Aabb::between(critter.position(), critter.position()).grown(critter.extent()));
  }
  if (!boxes.empty()) tree_.build(boxes);
}

int NearbyCritters::find(const WorldView& view, const Vec& point, double range,
                         FunctionRef<bool(const Critter&)> is_wanted) {
  const std::int64_t step = view.state.clock.step;
  if (!step_ || step < *step_ || step >= *step_ + steps_kept_) look(view);
  if (ids_.empty()) return -1;
  int found = -1;
  Aabb box = Aabb::between(point, point).grown(range);
  tree_.each_overlapping(box, 0, [&](int item) {
    const int index = view.state.index_of(ids_[item]);
    if (index < 0 || !is_wanted(view.critter(index))) return;
    found = index;
    box = {};  // An empty box ends the search, which in a heap of critters would otherwise visit them all.
  });
  return found;
}

}  // namespace feelforce
