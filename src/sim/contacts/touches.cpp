#include "sim/contacts/touches.hpp"

#include <algorithm>

#include "base/sorted.hpp"
#include "sim/contacts/wall_number.hpp"

namespace feelforce {
namespace {

bool is_same_touch(const Contact& one, const Contact& other) {
  return one.a == other.a && one.b == other.b && surface_of(one.wall) == surface_of(other.wall);
}

/// Moves a touch towards one more of its points, by that point's share of the impulse.
void merge_point(Touch& touch, const Vec& point, const Vec& normal, double impulse) {
  touch.impulse += impulse;
  const double share = touch.impulse > 0 ? impulse / touch.impulse : 0.5;
  const Vec between = unit(glm::mix(touch.normal, normal, share));
  touch.point = glm::mix(touch.point, point, share);
  if (!is_zero(between)) touch.normal = between;
}

}  // namespace

std::vector<Touch> touches_of(const State& state, int index) {
  const Id self = state.id[index];
  std::vector<Touch> touches;
  const Contact* last = nullptr;
  const auto add = [&](const Contact& contact) {
    const int other = contact.b == nobody ? -1 : state.index_of(contact.a == self ? contact.b : contact.a);
    if (other < 0 && contact.b != nobody) return;
    const Vec normal = contact.a == self ? contact.normal : -contact.normal;
    if (last != nullptr && is_same_touch(*last, contact)) {
      merge_point(touches.back(), contact.point, normal, contact.impulse);
    } else {
      touches.push_back({other, contact.point, normal, contact.impulse, contact.is_new});
    }
    touches.back().friction_impulse += contact.friction_impulse;
    last = &contact;
  };
  const auto indexed = [&](const Contact& entry) -> const Contact& {
    return state.contacts[static_cast<std::size_t>(entry.by_b)];
  };
  const auto indexed_b = [&](const Contact& entry) { return indexed(entry).b; };
  for (const Contact& entry : matching(state.contacts, self, indexed_b)) add(indexed(entry));
  for (const Contact& contact : matching(state.contacts, self, &Contact::a)) add(contact);
  return touches;
}

bool has_contact(const State& state, Id id) {
  const auto indexed_b = [&](const Contact& entry) { return state.contacts[static_cast<std::size_t>(entry.by_b)].b; };
  return !matching(state.contacts, id, &Contact::a).empty() || !matching(state.contacts, id, indexed_b).empty();
}

}  // namespace feelforce
