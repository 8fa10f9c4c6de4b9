#include "sim/neighbours/half_planes.hpp"

#include "base/random.hpp"
#include "support/world.hpp"

namespace feelforce {
namespace {

Vec2 random_point(Random& random, double reach) {
  return {random.between(-reach, reach), random.between(-reach, reach)};
}

double worst_violation(const HalfPlanes& planes, int first, int last, const Vec2& velocity) {
  double worst = 0;
  for (int at = first; at < last; ++at) worst = std::max(worst, planes[at].violation(velocity));
  return worst;
}

HalfPlanes plane_against(const Vec2& offset, const Vec2& velocity, const Vec2& its_velocity, double room, double share,
                         double horizon) {
  Encounters encounters;
  encounters.add({offset.x, offset.y, velocity.x - its_velocity.x, velocity.y - its_velocity.y, room, share});
  HalfPlanes planes;
  planes.add(encounters, velocity, horizon);
  return planes;
}

}  // namespace

TEST_CASE("a half-plane is the tangent of the velocity obstacle that is nearest to the closing velocity") {
  // The cut-off disc lies 10 / 2 m/s ahead and has a radius of 1 / 2 m/s. From rest, each may gain half of the 4.5 m/s.
  const HalfPlane slow = plane_against({10, 0}, {0, 0}, {0, 0}, 1, 0.5, 2)[0];
  CHECK(Vec(slow.normal, 0) == Near{-1, 0});
  CHECK(slow.offset == doctest::Approx(-2.25));
  // With sin = 3 / 5, the left leg runs along (4, 3), and one who does all the avoiding must keep to its left.
  const HalfPlane fast = plane_against({5, 0}, {8, 2}, {0, 0}, 3, 1, 2)[0];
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
    const Vec2 my_choice =
        plane_against(offset, mine, theirs, 1, 0.5, horizon).nearest_allowed(random_point(random, 2), 99);
    const Vec2 closing =
        my_choice - plane_against(-offset, theirs, mine, 1, 0.5, horizon).nearest_allowed(random_point(random, 2), 99);
    const Vec centre(offset, 0);
    REQUIRE(length(closest_on_segment(centre, {}, Vec(closing * horizon, 0)) - centre) > 1 - 1e-9);
  }
}

TEST_CASE("no velocity on a lattice is better than the one that is chosen") {
  Random random(2);
  int infeasible = 0;
  for (int trial = 0; trial < 120; ++trial) {
    HalfPlanes planes;
    const int strict = trial % 3;
    for (int k = 0; k < strict; ++k) planes.add_strict({random.direction(2), random.between(-0.8, 0)});
    for (int k = 0; k <= trial % 11; ++k) planes.add({random.direction(2), random.between(-0.9, 0.4)});
    const Vec2 wanted = random_point(random, 1.5);
    const Vec2 chosen = planes.nearest_allowed(wanted, 1);
    REQUIRE(glm::length(chosen) < 1 + 1e-9);
    REQUIRE(worst_violation(planes, 0, strict, chosen) < 1e-9);
    const double violation = worst_violation(planes, strict, planes.size(), chosen);
    infeasible += violation > 1e-9 ? 1 : 0;
    for (int at = 0; at < 41 * 41; ++at) {
      const Vec2 other = Vec2(at % 41, at / 41) / 20.0 - 1.0;
      if (squared(other) > 1 || worst_violation(planes, 0, strict, other) > 0) continue;
      const double its_violation = worst_violation(planes, strict, planes.size(), other);
      const bool is_nearer = its_violation == 0 && glm::length(other - wanted) < glm::length(chosen - wanted) - 1e-9;
      REQUIRE_FALSE((is_nearer || its_violation < violation - 1e-5));
    }
  }
  CHECK(infeasible > 10);
}

TEST_CASE("the nearest neighbours are those that sorting puts first, with any that tie") {
  Random random(3);
  for (const int size : {1, 7, 8, 9, 33, 64, 65, 200}) {
    NeighbourTable all;
    std::vector<double> squares;
    for (int k = 0; k < size; ++k) all.add({0, 0, squares.emplace_back(std::floor(random.between(0, 40))), 1.0 * k});
    std::vector<double> sorted = squares;
    std::ranges::sort(sorted);
    for (int count = 1; count <= size; count += 3) {
      std::vector<double> rows;
      for (std::size_t k = 0; k < squares.size(); ++k) {
        if (squares[k] <= sorted[static_cast<std::size_t>(count - 1)]) rows.push_back(static_cast<double>(k));
      }
      NeighbourTable kept = all;
      keep_nearest(kept, count);
      CHECK(std::vector(kept.column(3), kept.column(3) + kept.size()) == rows);
    }
  }
}

}  // namespace feelforce
