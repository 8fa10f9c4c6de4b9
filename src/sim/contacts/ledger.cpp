#include "sim/contacts/ledger.hpp"

#include <tuple>

namespace feelforce {
namespace {

/// The contact takes the place and direction of the harder push.
void add_to_contact(Contact& contact, const Contact& more) {
  if (more.impulse > contact.impulse) {
    contact.point = more.point;
    contact.normal = more.normal;
  }
  contact.impulse += more.impulse;
  contact.friction_impulse += more.friction_impulse;
  contact.held += more.held;
  contact.held_friction += more.held_friction;
}

}  // namespace

void Ledger::begin(const Bounds& world) {
  world_ = &world;
  notes_.clear();
  keys_.clear();
}

Contact& Ledger::note(const Encounters& encounters, Pair& pair, int feature, const Vec& point, const Vec& normal) {
  const Id a = encounters.solids[pair.a].id;
  const Solid& b = encounters.solids[pair.b];
  pair.is_noted = true;
  keys_.push_back({std::uint64_t{a} << 32U | b.id, b.wall, feature, notes_.count()});
  return notes_.emplace_back(Contact{.a = a,
                                     .b = b.id,
                                     .wall = b.wall,
                                     .feature = feature,
                                     .point = world_->wraps() ? world_->wrapped(point) : point,
                                     .normal = normal,
                                     .is_new = !pair.was_touching});
}

Contact& Ledger::note(const Encounters& encounters, Pair& pair, const Joint& joint, const Joint::Point& point,
                      double t) {
  const Vec place = encounters.solids[pair.a].position(t) + point.arm_a;
  Contact& contact = note(encounters, pair, point.feature, place, joint.normal());
  contact.impulse = point.impulse;
  contact.friction_impulse =
      world_->dimensions() == 2 ? glm::dot(point.friction, left_of(joint.normal())) : length(point.friction);
  return contact;
}

void Ledger::write(std::vector<Contact>& contacts) {
  // The keys come in long ordered stretches, which suits a merge sort.
  std::ranges::stable_sort(keys_, {}, [](const Key& key) { return std::tuple(key.ids, key.wall, key.feature); });
  contacts.clear();
  by_b_.clear();
  const Key* last = nullptr;
  for (const Key& key : keys_) {
    if (last != nullptr && last->ids == key.ids && last->wall == key.wall && last->feature == key.feature) {
      add_to_contact(contacts.back(), notes_[key.note]);
    } else {
      by_b_.push_back(key.ids << 32U | contacts.size());
      contacts.push_back(notes_[key.note]);
    }
    last = &key;
  }
  std::ranges::sort(by_b_);
  for (std::size_t k = 0; k < contacts.size(); ++k) contacts[k].by_b = static_cast<int>(by_b_[k] & 0xffffffffU);
}

}  // namespace feelforce
