#include "sim/contacts/separate.hpp"

namespace feelforce {
namespace {

constexpr int separating_passes = 3;
/// The share of an overlap between moving critters that one pass removes. All of it would make a pile shiver.
constexpr double separating_share = 0.6;
/// Whatever pushes a critter, this share of its core stays outside every wall.
constexpr double guarded_core = 0.75;

struct WallStop {
  double share = 1;  ///< Of the move.
  Vec normal{};
  int pair = -1;
};

/// Where a point on the move first comes within `clearance` of a wall's centre line, or nearer if it starts within.
std::optional<WallStop> stop_at_wall(const Solid& wall, const Vec& shift, const Vec& from, const Vec& move,
                                     double clearance) {
  double share = 0;
  for (int advance = 0; share < 1; ++advance) {
    const Vec away = offset_from_wall(wall, shift, from + move * share);
    const double distance = length(away);
    if (distance == 0) break;
    // The distance is convex along a line: once it stops falling, it never falls again.
    const double closing = -glm::dot(move, away) / distance;
    if (closing <= 1e-12 * length(move)) break;
    if (distance <= clearance * 1.001 || advance == 32) return WallStop{share, away / distance};
    share += (distance - clearance) / closing;
  }
  return std::nullopt;
}

WallStop first_wall_stop(const Encounters& encounters, int index, const Vec& move) {
  const Solid& solid = encounters.solids[index];
  WallStop first;
  encounters.each_pair_of(index, [&](int pair) {
    const Solid& wall = encounters.solids[encounters.pairs[pair].b];
    if (wall.form != Solid::Form::wall) return;
    const double clearance = wall.radius + guarded_core * solid.core;
    const auto stop = stop_at_wall(wall, encounters.pairs[pair].shift, solid.anchor, move, clearance);
    if (stop && stop->share < first.share) first = {stop->share, stop->normal, pair};
  });
  return first;
}

/// Takes back the part of a solid's move that went through a wall, and its speed into that wall.
void keep_from_walls(Encounters& encounters, int index, Ledger& ledger) {
  encounters.cover(index, 1);
  Solid& solid = encounters.solids[index];
  const int stopper = move_anchor(encounters, index, solid.end);
  if (stopper < 0) return;
  solid.end = solid.anchor;
  Pair& pair = encounters.pairs[stopper];
  const Vec normal = unit(offset_from_wall(encounters.solids[pair.b], pair.shift, solid.end));
  const double approach = std::max(0.0, -glm::dot(solid.velocity, normal));
  solid.velocity += normal * approach;
  ledger.note(encounters, pair, 0, solid.end - normal * solid.core, normal).impulse = approach / solid.inverse_mass;
}

void displace(Solid& solid, const Vec& arm, const Vec& push) {
  solid.end += push * solid.inverse_mass;
  if (solid.turns) solid.twist += solid.inverse_inertia * glm::cross(arm, push);
}

/// Moves a pair apart about its centre of mass. Returns whether the overlap was worth another pass.
bool push_apart(Encounters& encounters, const Pair& pair) {
  Solid& a = encounters.solids[pair.a];
  Solid& b = encounters.solids[pair.b];
  const Manifold manifold = encounters.manifold(pair, 1);
  const double slop = b.form == Solid::Form::edge ? 0 : slop_between(a, b);
  if (manifold.gap() >= -slop) return false;
  const double share = a.moves() && b.moves() ? separating_share : 1;
  if (a.form != Solid::Form::polygon && b.form != Solid::Form::polygon) {
    const Vec push = manifold.normal * (-share * (manifold.gap() + slop) / (a.inverse_mass + b.inverse_mass));
    a.end += push * a.inverse_mass;
    b.end -= push * b.inverse_mass;
    return manifold.gap() < -1.5 * slop;
  }
  const Joint joint(encounters, pair, manifold, 1, unlimited);
  // The turn that a push gives is only right while it is small.
  const double deepest = -std::min(a.core, b.core) / 2;
  std::array<double, 2> surplus{};
  for (std::size_t k = 0; k < joint.points().size(); ++k) {
    surplus[k] = std::max(deepest, share * (joint.points()[k].gap + slop));
  }
  const std::array<double, 2> pushes = joint.pushes_for(surplus);
  for (std::size_t k = 0; k < joint.points().size(); ++k) {
    displace(a, joint.points()[k].arm_a, manifold.normal * pushes[k]);
    displace(b, joint.points()[k].arm_b, manifold.normal * -pushes[k]);
  }
  return manifold.gap() < -1.5 * slop;
}

void keep_within_edges(Solid& solid, const Bounds& world) {
  for (int axis = 0; solid.edge_radius > 0 && axis < world.dimensions(); ++axis) {
    const double room = std::max(0.0, world.size[axis] / 2 - solid.edge_radius);
    solid.end[axis] = std::clamp(solid.end[axis], -room, room);
  }
}

/// A touch begins when the gap closes, and lasts until it has clearly opened, so that it does not flicker.
void note_if_touching(const Encounters& encounters, Pair& pair, Ledger& ledger) {
  const Manifold manifold = encounters.manifold(pair, 1);
  const double slop = slop_between(encounters.solids[pair.a], encounters.solids[pair.b]);
  for (std::size_t k = 0; k < static_cast<std::size_t>(manifold.count); ++k) {
    if (manifold.gaps[k] > slop * (pair.was_touching ? 10 : 1e-6)) continue;
    ledger.note(encounters, pair, static_cast<int>(k), manifold.points[k], manifold.normal);
  }
}

}  // namespace

int move_anchor(Encounters& encounters, int solid, Vec target) {
  Vec& anchor = encounters.solids[solid].anchor;
  int stopper = -1;
  for (int slide = 0; slide < 3; ++slide) {
    const Vec move = target - anchor;
    const WallStop stop = encounters.is_near_wall(solid) ? first_wall_stop(encounters, solid, move) : WallStop{};
    if (stop.pair < 0) {
      anchor = target;
      break;
    }
    stopper = stop.pair;
    anchor += move * stop.share;
    target -= stop.normal * glm::dot(target - anchor, stop.normal);
    // The slide may lead where no walls have been looked for.
    target = encounters.within_cover(solid, target);
  }
  return stopper;
}

void Separator::find_near(const Encounters& encounters) {
  near_.clear();
  with_scenery_.clear();
  for (int index = 0; index < encounters.pairs.count(); ++index) {
    const Pair& pair = encounters.pairs[index];
    const Solid& a = encounters.solids[pair.a];
    const Solid& b = encounters.solids[pair.b];
    const double reach = 1.1 * (a.extent + b.extent);
    if (!a.moves() || !b.moves()) {
      with_scenery_.push_back(index);
    } else if (squared(a.end - b.end - pair.shift) <= reach * reach) {
      near_.push_back(index);
    }
  }
  near_.insert(near_.end(), with_scenery_.begin(), with_scenery_.end());
}

void Separator::separate(Encounters& encounters, const Bounds& world, Ledger& ledger) {
  for (int index = 0; index < encounters.critters; ++index) {
    if (encounters.solids[index].moves()) keep_from_walls(encounters, index, ledger);
  }
  find_near(encounters);
  bool overlaps = true;
  for (int pass = 0; overlaps && pass < separating_passes; ++pass) {
    overlaps = false;
    for (const int pair : near_) overlaps = push_apart(encounters, encounters.pairs[pair]) || overlaps;
  }
  for (int index = 0; index < encounters.critters; ++index) {
    if (!encounters.solids[index].moves()) continue;
    keep_within_edges(encounters.solids[index], world);
    keep_from_walls(encounters, index, ledger);
  }
  for (const int pair : near_) {
    if (!encounters.pairs[pair].is_noted) note_if_touching(encounters, encounters.pairs[pair], ledger);
  }
}

}  // namespace feelforce
