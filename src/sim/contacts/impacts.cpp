#include "sim/contacts/impacts.hpp"

#include "sim/contacts/separate.hpp"

namespace feelforce {
namespace {

/// The blows that one pair may have in a step. A squeezed critter could take infinitely many; what is left over is
/// held in the next step.
constexpr int most_blows_between_critters = 4;
constexpr int most_blows_on_scenery = 64;
constexpr int most_advances = 64;

/// The fastest that turning moves a solid's surface into something, times the step.
double swing_of(const Solid& solid) {
  return solid.form == Solid::Form::polygon ? std::abs(solid.turn) * solid.extent : 0;
}

/// The greatest speed of approach among the points that touch, at time `t`.
double approach_speed(const Solid& a, const Solid& b, const Pair& pair, const Manifold& manifold, double t) {
  const Vec still_to_come = (a.pull - b.pull) * (1 - t);
  double fastest = -unlimited;
  for (std::size_t k = 0; k < static_cast<std::size_t>(manifold.count); ++k) {
    if (manifold.gaps[k] > std::max(0.0, manifold.gap()) + slop_between(a, b)) continue;
    const Vec relative = a.velocity_at(manifold.points[k] - a.position(t)) -
                         b.velocity_at(manifold.points[k] - b.position(t) - pair.shift);
    fastest = std::max(fastest, glm::dot(still_to_come - relative, manifold.normal));
  }
  return fastest;
}

bool is_striking(const Solid& a, const Solid& b, const Pair& pair, const Manifold& manifold, double t) {
  const double noise = 1e-12 * (length(a.velocity) + length(b.velocity) + length(a.spin) * a.extent);
  const double least = pair.is_held ? settling_speed(a, b, pair, manifold.normal) : 0;
  return approach_speed(a, b, pair, manifold, t) > least + noise;
}

/// When a pair next collides, by conservative advancement (Mirtich 1996): each advance is one in which the gap
/// cannot close. Without turning it is Newton's method, and a few advances find the time to rounding.
std::optional<double> time_of_blow(const Encounters& encounters, const Pair& pair, double from) {
  const Solid& a = encounters.solids[pair.a];
  const Solid& b = encounters.solids[pair.b];
  const double swing = b.form == Solid::Form::edge ? 0 : swing_of(a) + swing_of(b);
  const double slop = slop_between(a, b);
  double t = from;
  for (int advance = 0; advance < most_advances && t <= 1; ++advance) {
    const Manifold manifold = encounters.manifold(pair, t);
    const double gap = manifold.gap();
    // Far from the origin, rounding can keep the gap from ever reaching the finer limit.
    const bool touches = gap <= (swing > 0 || advance > 8 ? slop / 2 : slop * 1e-9);
    if (touches && is_striking(a, b, pair, manifold, t)) return t;
    const double closing = glm::dot(b.travel - a.travel, manifold.normal) + swing;
    if (closing <= 0 || (touches && swing == 0)) break;
    // One corner may touch and part while another swings in, so go on, at the risk of a small overlap. The risk
    // grows with each advance, so that a fast spin does not use them all up.
    const double risk = slop * (touches ? 20 : 0.25) * (1 + advance * advance / 16.0);
    t += (std::max(gap, 0.0) + (swing > 0 ? risk : 0)) / closing;
  }
  return std::nullopt;
}

/// Poisson's rule: stop the approach, then give the same impulses again times the restitution.
///
/// It uses the velocities of the moment of the blow, not those of the end of the step. The work that a steady force
/// does along the bent path then balances, and an elastic ball comes back to its height.
void strike(Encounters& encounters, Pair& pair, double t, Ledger& ledger) {
  Solid& a = encounters.solids[pair.a];
  Solid& b = encounters.solids[pair.b];
  const std::array<Vec, 4> before{a.velocity, a.spin, b.velocity, b.spin};
  const Manifold manifold = encounters.manifold(pair, t);
  const bool settles = approach_speed(a, b, pair, manifold, t) <= settling_speed(a, b, pair, manifold.normal);
  const double restitution = settles ? 0 : a.bounciness * b.bounciness;

  Joint joint(encounters, pair, manifold, t, std::max(0.0, manifold.gap()) + slop_between(a, b));
  // A pair that will stay together is held for the rest of the step as well.
  const bool stays = restitution == 0 && glm::dot(a.pull - b.pull, manifold.normal) < 0;
  if (!stays) joint.still_to_come = (a.pull - b.pull) * (1 - t);
  joint.press();
  for (Joint::Point& point : joint.points()) {
    joint.push(point, joint.normal() * (restitution * point.impulse));
    point.impulse *= 1 + restitution;
  }
  joint.rub();
  for (const Joint::Point& point : joint.points()) ledger.note(encounters, pair, joint, point, t);

  a.bend_path((a.velocity - before[0]) * encounters.dt, (a.spin - before[1]) * encounters.dt, t);
  b.bend_path((b.velocity - before[2]) * encounters.dt, (b.spin - before[3]) * encounters.dt, t);
  ++pair.blows;
}

}  // namespace

void Impacts::forecast(Encounters& encounters, int index, double from) {
  Pair& pair = encounters.pairs[index];
  const Solid& a = encounters.solids[pair.a];
  const Solid& b = encounters.solids[pair.b];
  const bool is_scenery = !a.moves() || !b.moves();
  ++pair.forecasts;
  if (pair.blows >= (is_scenery ? most_blows_on_scenery : most_blows_between_critters)) return;
  // With no bounce to pass on, holding spreads a blow through a pile much sooner.
  if (pair.is_held && !is_scenery && a.bounciness * b.bounciness == 0) return;
  if (const auto t = time_of_blow(encounters, pair, from)) blows_.push({*t, index, pair.forecasts});
}

void Impacts::play(Encounters& encounters, Ledger& ledger) {
  for (int index = 0; index < encounters.pairs.count(); ++index) {
    const Pair& pair = encounters.pairs[index];
    const Solid& a = encounters.solids[pair.a];
    // A polygon that is held at one corner can swing another in.
    const bool swings = swing_of(a) + swing_of(encounters.solids[pair.b]) > 20 * slop_between(a, a);
    if (!pair.is_held || swings) forecast(encounters, index, 0);
  }
  while (!blows_.empty()) {
    const Blow blow = blows_.top();
    blows_.pop();
    if (blow.forecast != encounters.pairs[blow.pair].forecasts) continue;
    strike(encounters, encounters.pairs[blow.pair], blow.t, ledger);
    const std::array<int, 2> struck{encounters.pairs[blow.pair].a, encounters.pairs[blow.pair].b};
    for (const int solid : struck) {
      if (!encounters.solids[solid].moves()) continue;
      move_anchor(encounters, solid, encounters.solids[solid].position(blow.t));
      encounters.cover(solid, blow.t);
      encounters.each_pair_of(solid, [&](int pair) { forecast(encounters, pair, blow.t); });
    }
  }
}

}  // namespace feelforce
