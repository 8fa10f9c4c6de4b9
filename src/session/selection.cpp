#include "session/selection.hpp"

#include <algorithm>
#include <set>

namespace feelforce {
namespace {

/// A scene or a log often begins with the scenery, about which there is nothing to ask.
Id first_not_fixed(const RunSource& run) {
  const State& state = run.state();
  for (int index = 0; index < state.count(); ++index) {
    if (!run.model().traits(state.group[index]).fixed) return state.id[index];
  }
  return state.id[0];
}

/// The first critter that has moved by the middle of what is recorded, or else the first that could.
Id first_to_move(const RunSource& run) {
  const State& start = run.state();
  if (start.count() == 0) return nobody;
  if (run.last_step() == run.position()) return first_not_fixed(run);
  const auto middle = run.fork(run.last_step() / 2);
  const State& later = middle->state();
  for (int index = 0; index < start.count(); ++index) {
    const int there = later.index_of(start.id[index]);
    if (there >= 0 && later.motion.position[there] != start.motion.position[index]) return start.id[index];
  }
  return first_not_fixed(run);
}

}  // namespace

Selection::Selection(OpenRun& run) : run_(run) {
  select_default();
  run.listen([this](RunEvent event) {
    if (event == RunEvent::opened) select_default();
    if (event == RunEvent::restarted && critter_ != nobody) select_again();
  });
}

void Selection::select_default() {
  if (!select_named(run_.source().presentation().select)) select(first_to_move(run_.source()));
}

void Selection::select_again() {
  const std::map<Id, std::string> others = others_;
  if (!select_named(name_) && !select_named(run_.source().presentation().select)) return select(nobody);
  const RunSource& source = run_.source();
  for (const auto& [old_id, name] : others) {
    const int found = source.state().index_of(source.model(), name);
    if (found >= 0 && source.state().id[found] != critter_) others_.emplace(source.state().id[found], name);
  }
}

void Selection::select(Id id) {
  critter_ = id;
  name_ = index() < 0 ? "" : run_.source().view().critter(index()).name();
  others_.clear();
  wall_.reset();
}

void Selection::select_all(std::span<const Id> ids) {
  select(ids.empty() ? nobody : ids.front());
  const RunSource& source = run_.source();
  for (const Id id : ids) {
    const int found = source.state().index_of(id);
    if (found >= 0 && id != critter_) others_.emplace(id, source.state().name_of(source.model(), found));
  }
}

void Selection::toggle(std::span<const Id> ids) {
  const bool removes = std::ranges::all_of(ids, [&](Id id) { return has(id); });
  const std::set<Id> toggled(ids.begin(), ids.end());
  std::vector<Id> next;
  for (const int each : critters()) {
    const Id id = run_.source().state().id[each];
    if (!removes || !toggled.contains(id)) next.push_back(id);
  }
  if (!removes) next.insert(next.end(), ids.begin(), ids.end());
  select_all(next);
}

std::vector<int> Selection::critters() const {
  std::vector<int> indices{index()};
  for (const auto& [id, name] : others_) indices.push_back(run_.source().state().index_of(id));
  std::erase(indices, -1);
  return indices;
}

std::vector<std::string> Selection::tables() const {
  std::vector<std::string> paths;
  std::set<int> seen;
  for (const int each : critters()) {
    const int group = run_.source().state().group[each];
    const Group& table = run_.source().model().group(group);
    if (table.origin != Group::Origin::kind && seen.insert(group).second) paths.push_back(table.path());
  }
  return paths;
}

bool Selection::select_named(const std::string& name) {
  const RunSource& source = run_.source();
  const int found = name.empty() ? -1 : source.state().index_of(source.model(), name);
  if (found >= 0) select(source.state().id[found]);
  return found >= 0;
}

void Selection::select_wall(std::size_t wall) {
  select(nobody);
  wall_ = wall;
}

std::optional<std::size_t> Selection::wall() const {
  return wall_ && *wall_ < run_.source().model().walls.size() ? wall_ : std::nullopt;
}

}  // namespace feelforce
