#include "sim/neighbours/half_planes.hpp"

#include "base/random.hpp"
#include "support/world.hpp"

namespace feelforce {
namespace {

Vec2 random_point(Random& random, double reach) {
  return {random.between(-reach, reach), random.between(-reach, reach)};
}

double worst_violation(const std::vector<HalfPlane>& planes, const Vec2& velocity, bool strict) {
  double worst = 0;
  for (const HalfPlane& plane : planes) {
    if (plane.is_strict == strict) worst = std::max(worst, plane.violation(velocity));
  }
  return worst;
}

}  // namespace

TEST_CASE("a half-plane is the tangent of the velocity obstacle that is nearest to the closing velocity") {
  // The cut-off disc lies 10 / 2 m/s ahead and has a radius of 1 / 2 m/s. From rest, each may gain half of the 4.5 m/s.
  const HalfPlane slow = orca_half_plane({{10, 0}, {0, 0}, 1, 0.5}, {0, 0}, 2);
  CHECK(Vec(slow.normal, 0) == Near{-1, 0});
  CHECK(slow.offset == doctest::Approx(-2.25));
  // With sin = 3 / 5, the left leg runs along (4, 3), and one who does all the avoiding must keep to its left.
  const HalfPlane fast = orca_half_plane({{5, 0}, {8, 2}, 3, 1}, {8, 2}, 2);
  CHECK(Vec(fast.normal, 0) == Near{-0.6, 0.8});
  CHECK(fast.offset == doctest::Approx(0));
}

TEST_CASE("two who each keep to their half-plane stay apart for the horizon") {
  Random random(1);
  constexpr double horizon = 3;
  for (int trial = 0; trial < 2000; ++trial) {
    const Vec2 offset = Vec2(random.direction(2)) * random.between(1.001, 6);
    const Vec2 mine = random_point(random, 2);
    const Vec2 theirs = random_point(random, 2);
    std::array my_plane{orca_half_plane({offset, mine - theirs, 1, 0.5}, mine, horizon)};
    std::array their_plane{orca_half_plane({-offset, theirs - mine, 1, 0.5}, theirs, horizon)};
    const Vec2 closing = nearest_allowed(my_plane, 99, random_point(random, 2)) -
                         nearest_allowed(their_plane, 99, random_point(random, 2));
    const Vec centre(offset, 0);
    REQUIRE(length(closest_on_segment(centre, {}, Vec(closing * horizon, 0)) - centre) > 1 - 1e-9);
  }
}

TEST_CASE("no velocity on a lattice is better than the one that is chosen") {
  Random random(2);
  int infeasible = 0;
  for (int trial = 0; trial < 120; ++trial) {
    std::vector<HalfPlane> planes;
    for (int k = 0; k <= trial % 7; ++k) {
      const bool is_strict = k % 3 == 2;
      planes.push_back({random.direction(2), random.between(-0.8, is_strict ? 0 : 0.6), is_strict});
    }
    const Vec2 wanted = random_point(random, 1.5);
    const Vec2 chosen = nearest_allowed(planes, 1, wanted);
    REQUIRE(glm::length(chosen) < 1 + 1e-9);
    REQUIRE(worst_violation(planes, chosen, true) < 1e-9);
    const double violation = worst_violation(planes, chosen, false);
    infeasible += violation > 1e-9 ? 1 : 0;
    for (int at = 0; at < 41 * 41; ++at) {
      const Vec2 other = Vec2(at % 41, at / 41) / 20.0 - 1.0;
      if (squared(other) > 1 || worst_violation(planes, other, true) > 0) continue;
      const double its_violation = worst_violation(planes, other, false);
      const bool is_nearer = its_violation == 0 && glm::length(other - wanted) < glm::length(chosen - wanted) - 1e-9;
      REQUIRE_FALSE((is_nearer || its_violation < violation - 1e-5));
    }
  }
  CHECK(infeasible > 10);
}

}  // namespace feelforce
