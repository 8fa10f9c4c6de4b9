#include "sim/model/carry_over.hpp"

#include <algorithm>
#include <numeric>

#include "sim/model/populate.hpp"

namespace feelforce {
namespace {

bool is_same_table(const Group& one, const Group& other) {
  return one.origin == other.origin && one.name == other.name;
}

/// For models whose groups do not line up.
std::vector<GroupMatch> match_by_path(const Model& from, const Model& to) {
  std::vector<GroupMatch> matches;
  Column<char> is_matched(to.groups.size(), 0);
  // Groups seldom change their order, so the one after the last match is tried before a search.
  int next = 0;
  for (int index = 0; index < std::ssize(from.groups); ++index) {
    const Group& group = from.group(index);
    const int found =
        next < is_matched.count() && is_same_table(group, to.group(next)) ? next : to.find_group(group.path());
    if (found != index || group.traits != to.group(found).traits) matches.push_back({index, found});
    if (found < 0) continue;
    is_matched[found] = 1;
    next = found + 1;
  }
  for (int index = 0; index < is_matched.count(); ++index) {
    if (is_matched[index] == 0) matches.push_back({-1, index});
  }
  return matches;
}

/// Whether a critter's state is the same under both sets of traits.
bool has_same_state_layout(const Traits& from, const Traits& to) {
  const auto is_same_slot = [](const MemorySlot& one, const MemorySlot& other) {
    return one.name == other.name && one.size == other.size;
  };
  return from.fixed == to.fixed && from.is_body() == to.is_body() && from.machine.names == to.machine.names &&
         from.machine.first == to.machine.first && std::ranges::equal(from.memory, to.memory, is_same_slot);
}

/// Moves the memory slots that both sets of traits have. New slots stay at zero.
void copy_shared_slots(const Traits& from, const double* old_memory, const Traits& to, double* new_memory) {
  for (const MemorySlot& slot : to.memory) {
    const auto old = std::ranges::find(from.memory, slot.name, &MemorySlot::name);
    if (old != from.memory.end() && old->size == slot.size) {
      std::copy_n(old_memory + old->at, slot.size, new_memory + slot.at);
    }
  }
}

void refit_critters(const Model& from, const Model& to, const Column<int>& new_group, State& state) {
  state.motion.orientation.resize(to.has_bodies ? state.id.size() : 0, no_rotation);
  state.motion.spin.resize(to.has_bodies ? state.id.size() : 0);
  Column<double> memory;
  for (int i = 0; i < state.count(); ++i) {
    const Traits& before = from.traits(state.group[i]);
    state.group[i] = new_group[state.group[i]];
    const Traits& after = to.traits(state.group[i]);

    const int at = memory.count();
    memory.set_count(at + after.memory_size);
    copy_shared_slots(before, state.memory.data() + state.memory_at[i], after, memory.data() + at);
    state.memory_at[i] = at;
    if (after.machine.is_set())
      after.machine.carry_over(before.machine, &memory[at + after.machine.memory_at], state.time());

    if (after.is_body() && !before.is_body()) state.motion.orientation[i] = facing(state.heading[i]);
    if (after.fixed) state.motion.velocity[i] = {};
    if (to.has_bodies && (after.fixed || !after.is_body())) state.motion.spin[i] = {};
  }
  state.memory = std::move(memory);
}

template <class T>
void renumber_groups(Column<T>& column, const Column<int>& new_group, std::size_t groups) {
  Column<T> renumbered(groups, T{});
  for (int old = 0; old < new_group.count(); ++old) {
    if (new_group[old] >= 0) renumbered[new_group[old]] = column[old];
  }
  column = std::move(renumbered);
}

}  // namespace

std::vector<GroupMatch> differing_groups(const Model& from, const Model& to) {
  if (from.groups.size() != to.groups.size()) return match_by_path(from, to);
  std::vector<GroupMatch> matches;
  for (const std::size_t index : from.groups.unshared_with(to.groups)) {
    if (!is_same_table(from.groups[index], to.groups[index])) return match_by_path(from, to);
    const auto both = static_cast<int>(index);
    if (from.groups[index].traits != to.groups[index].traits) matches.push_back({both, both});
  }
  return matches;
}

void carry_over(const Model& from, const Model& to, State& state) {
  const std::vector<GroupMatch> matches = differing_groups(from, to);
  const auto leaves_critters_alone = [&](const GroupMatch& match) {
    return match.from == match.to && has_same_state_layout(from.traits(match.from), to.traits(match.to));
  };
  if (std::ranges::all_of(matches, leaves_critters_alone)) return state.clock.set_dt(to.settings.dt);

  Column<int> new_group(from.groups.size());
  std::iota(new_group.begin(), new_group.end(), 0);
  std::vector<int> arrivals;
  for (const GroupMatch& match : matches) {
    if (match.from >= 0) new_group[match.from] = match.to;
    if (match.from < 0 && match.to >= std::ssize(to.kinds)) arrivals.push_back(match.to);
  }
  // Only placing can fail, so only then is a copy worth its cost.
  std::optional<State> copy;
  State& next = arrivals.empty() ? state : copy.emplace(state);

  std::vector<int> orphans;
  for (int i = 0; i < next.count(); ++i) {
    if (new_group[next.group[i]] < 0) orphans.push_back(i);
  }
  next.remove(from, orphans);
  refit_critters(from, to, new_group, next);
  renumber_groups(next.first_id, new_group, to.groups.size());
  renumber_groups(next.births, new_group, to.groups.size());
  next.clock.set_dt(to.settings.dt);
  for (const int group : arrivals) place_group(to, group, next);
  if (copy) state = std::move(*copy);
}

}  // namespace feelforce
