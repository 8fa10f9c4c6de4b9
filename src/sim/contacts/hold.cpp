#include "sim/contacts/hold.hpp"

#include <numeric>

namespace feelforce {
namespace {

/// An island gets about this many visits to joints, within these limits on its passes: small ones can afford to
/// converge, which a stack or a heavy load needs.
constexpr int hold_visits = 16'000;
constexpr int fewest_hold_passes = 8;
constexpr int most_hold_passes = 100;

/// Whether a pair is near enough and slow enough to rest, rather than to collide.
bool is_resting(const Encounters& encounters, const Pair& pair, const Manifold& manifold) {
  const Solid& a = encounters.solids[pair.a];
  const Solid& b = encounters.solids[pair.b];
  const double slop = slop_between(a, b);
  // What pushed in the last step and has not parted is jammed, and more bounces would not free it.
  const bool is_elastic = a.bounciness * b.bounciness == 1;
  const auto has_pushed = [&](const Contact& contact) { return (is_elastic ? contact.held : contact.impulse) > 0; };
  if (manifold.gap() <= slop && std::ranges::any_of(pair.before, has_pushed)) return true;
  if (pair.skims && manifold.gap() > slop / 2) return false;
  if (manifold.gap() > slop + resting_reach(a, encounters.dt) + resting_reach(b, encounters.dt)) return false;

  const double slow = settling_speed(a, b, pair, manifold.normal);
  for (std::size_t k = 0; k < static_cast<std::size_t>(manifold.count); ++k) {
    const Vec of_a = a.velocity_at(manifold.points[k] - a.position(0)) - a.pull;
    const Vec of_b = b.velocity_at(manifold.points[k] - b.position(0) - pair.shift) - b.pull;
    const bool is_near = manifold.gaps[k] <= manifold.gap() + slop;
    const double approach = glm::dot(of_b - of_a, manifold.normal);
    if (approach > slow && (is_near || approach * encounters.dt > manifold.gaps[k])) return false;
  }
  return true;
}

}  // namespace

void Holder::hold(Encounters& encounters, double drift, Ledger& ledger) {
  find_islands(encounters);
  is_member_.assign(encounters.solids.size(), 0);
  for (std::size_t at = 0; at < order_.size();) {
    joints_.clear();
    pairs_.clear();
    members_.clear();
    is_round_ = true;
    for (const int island = order_[at].first; at < order_.size() && order_[at].first == island; ++at) {
      join(encounters, rests_[order_[at].second]);
    }
    iterate(encounters);
    refuse_energy(encounters);
    finish(encounters, drift, ledger);
  }
  for (int solid = 0; solid < encounters.critters; ++solid) {
    if (is_member_[solid] != 0) encounters.cover(solid, 0);
  }
}

/// An island is the moving solids that rest on one another.
void Holder::find_islands(Encounters& encounters) {
  rests_.clear();
  parent_.set_count(encounters.critters);
  std::iota(parent_.begin(), parent_.end(), 0);
  for (int index = 0; index < encounters.pairs.count(); ++index) {
    Pair& pair = encounters.pairs[index];
    const Manifold manifold = encounters.manifold(pair, 0);
    pair.is_held = is_resting(encounters, pair, manifold);
    if (!pair.is_held) continue;
    rests_.push_back({index, manifold});
    if (!encounters.solids[pair.a].moves() || !encounters.solids[pair.b].moves()) continue;
    const int one = island_of(pair.a);
    const int other = island_of(pair.b);
    parent_[std::max(one, other)] = std::min(one, other);
  }
  order_.clear();
  for (int index = 0; index < rests_.count(); ++index) {
    const Pair& pair = encounters.pairs[rests_[index].pair];
    order_.emplace_back(island_of(encounters.solids[pair.a].moves() ? pair.a : pair.b), index);
  }
  std::ranges::stable_sort(order_, {}, &std::pair<int, int>::first);
}

int Holder::island_of(int solid) {
  while (parent_[solid] != solid) {
    parent_[solid] = parent_[parent_[solid]];
    solid = parent_[solid];
  }
  return solid;
}

void Holder::join(Encounters& encounters, const Rest& rest) {
  const Pair& pair = encounters.pairs[rest.pair];
  for (const int index : {pair.a, pair.b}) {
    const Solid& solid = encounters.solids[index];
    if (!solid.moves() || is_member_[index] != 0) continue;
    is_member_[index] = 1;
    members_.push_back({index, solid.velocity, solid.spin});
  }
  pairs_.push_back(rest.pair);
  Joint& joint = joints_.emplace_back(encounters, pair, rest.manifold, 0, unlimited);
  is_round_ = is_round_ && joint.is_round();
  for (Joint::Point& point : joint.points()) {
    point.least_speed = -std::max(0.0, point.gap) / encounters.dt;
    const auto before = std::ranges::find(pair.before, point.feature, &Contact::feature);
    if (before == pair.before.end()) continue;
    point.impulse = before->held;
    // Friction may have been edited away since.
    if (point.slide_mass > 0) {
      point.friction = before->held_friction - joint.normal() * glm::dot(before->held_friction, joint.normal());
    }
    joint.push(point, joint.normal() * point.impulse + point.friction);
  }
}

double Holder::pass() {
  double change = 0;
  for (Joint& joint : joints_) {
    change = std::max(change, joint.rub());
    change = std::max(change, joint.press());
  }
  return change;
}

void Holder::iterate(Encounters& encounters) {
  double strongest = 0;
  for (const Member& member : members_) strongest = std::max(strongest, squared(encounters.solids[member.solid].pull));
  const int passes = std::clamp(hold_visits / joints_.count(), fewest_hold_passes, most_hold_passes);
  if (is_round_) round_.load(encounters, joints_, pairs_);
  for (int done = 0; done < passes; ++done) {
    if ((is_round_ ? round_.pass() : pass()) <= 1e-16 * strongest) break;
  }
  if (is_round_) round_.store(encounters, joints_);
}

/// The exact impulses never add energy, but old ones that a few passes have not undone can. With a share s of the
/// impulses, the energy grows by s·work + s²·strain; if that is positive at s = 1, take the s that makes it least.
void Holder::refuse_energy(Encounters& encounters) {
  double work = 0;
  double strain = 0;
  for (const Member& member : members_) {
    const Solid& solid = encounters.solids[member.solid];
    const Vec momentum = (solid.velocity - member.velocity) / solid.inverse_mass;
    work += glm::dot(momentum, member.velocity);
    strain += glm::dot(momentum, solid.velocity - member.velocity) / 2;
    if (solid.spin == member.spin) continue;
    const Vec quicker = solid.spin - member.spin;
    const Vec angular =
        solid.is_round ? quicker / solid.inverse_inertia[0][0] : glm::inverse(solid.inverse_inertia) * quicker;
    work += glm::dot(angular, member.spin);
    strain += glm::dot(angular, quicker) / 2;
  }
  if (!(work + strain > 0)) return;
  const double share = std::max(0.0, -work / (2 * strain));
  for (const Member& member : members_) {
    Solid& solid = encounters.solids[member.solid];
    solid.velocity = glm::mix(member.velocity, solid.velocity, share);
    solid.spin = glm::mix(member.spin, solid.spin, share);
  }
  for (Joint& joint : joints_) {
    for (Joint::Point& point : joint.points()) {
      point.impulse *= share;
      point.friction *= share;
    }
  }
}

void Holder::finish(Encounters& encounters, double drift, Ledger& ledger) {
  const double time = drift * encounters.dt;
  for (const Member& member : members_) {
    Solid& solid = encounters.solids[member.solid];
    solid.kick += solid.velocity - member.velocity;
    solid.bend_path((solid.velocity - member.velocity) * time, (solid.spin - member.spin) * time, 0);
  }
  for (int index = 0; index < joints_.count(); ++index) {
    for (const Joint::Point& point : joints_[index].points()) {
      if (point.impulse == 0 && is_zero(point.friction)) continue;
      Contact& contact = ledger.note(encounters, encounters.pairs[pairs_[index]], joints_[index], point, 1);
      contact.held = point.impulse;
      contact.held_friction = point.friction;
    }
  }
}

}  // namespace feelforce
