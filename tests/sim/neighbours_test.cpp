// The fast searches against brute force, and the same bits at any thread count and vector width.
#include "sim/neighbours/neighbours.hpp"

#include <fmt/format.h>
#include <hwy/targets.h>

#include <set>

#include "support/property.hpp"
#include "support/world.hpp"

namespace feelforce {
namespace {

/// Two kinds that watch each other, in a world that may wrap, with a clump and a far outlier.
std::string random_flocks(Random& random, int size) {
  const int dimensions = random.uniform() < 0.5 ? 2 : 3;
  const auto vector = [&](double low, double high) {
    return to_text(Value::of_vector({random.between(low, high), random.between(low, high), random.between(low, high)},
                                    dimensions));
  };
  const auto rule = [&](const char* type, const char* more) {
    return fmt::format("{{ type = '{}', radius = {}, fov = {}{} }},", type, 0.5 * std::pow(40, random.uniform()),
                       random.between(1, 8), more);
  };
  const bool is_vast = random.uniform() < 0.3;
  std::string text = fmt::format("world = {{ dimensions = {}, size = {}, edges = '{}' }}\n", dimensions,
                                 is_vast ? vector(1e3, 1e6) : vector(5, 60), random.uniform() < 0.6 ? "wrap" : "open");
  text += "kind.a.forces = [" + rule("separation", "") + rule("alignment", "") + rule("cohesion", "") +
          rule("cohesion", ", name = 'other', kind = 'b'") + "]\n";
  text += "kind.b.forces = [" + rule("separation", ", kind = 'a'") + rule("alignment", "") + "]\n";
  text += fmt::format("critter = [{{ name = 'far', kind = 'a', position = {} }}]\n", vector(-1e7, 1e7));
  for (const char* name : {"a", "b", "aa"}) {
    text += fmt::format("[[spawn]]\nname = '{}'\nkind = '{}'\ncount = {}\nregion = {{ centre = {}, size = {} }}\n",
                        name, name[0], size, vector(-20, 20), vector(1, 50));
  }
  return text;
}

Vec brute_force_direction(const Critter& self, const FlockSense& sense) {
  Vec sum{};
  double seen = 0;
  for (const int j : self.world().members(sense.crowd)) {
    const Critter other = self.world().critter(j);
    const Vec offset = self.offset_to(other.position());
    if (j == self.index() || length(offset) > sense.radius) continue;
    if (std::acos(glm::clamp(glm::dot(unit(offset), self.heading()), -1.0, 1.0)) > sense.fov / 2) continue;
    seen += 1;
    if (sense.sum == sum_apart) sum -= offset / squared(offset);
    if (sense.sum == sum_along) sum += other.heading() - self.heading();
    if (sense.sum == sum_toward) sum += offset;
  }
  return seen == 0 ? Vec{} : unit(sum);
}

bool searches_match_brute_force(const Critter& self, int crowd, double radius) {
  const WorldView& view = self.world();
  std::multiset<int> wanted;
  double nearest = unlimited;
  for (const int j : view.members(crowd)) {
    const double distance = length(self.offset_to(view.motion.position[j]));
    if (distance <= radius) wanted.insert(j);
    if (j != self.index()) nearest = std::min(nearest, distance);
  }
  std::multiset<int> found;
  view.each_within(crowd, self.position(), radius, [&](int j, const Vec& /*offset*/) { found.insert(j); });
  const int best = view.nearest(crowd, self.position(), self.index());
  return found == wanted && (best < 0 ? unlimited : length(self.offset_to(view.motion.position[best]))) == nearest;
}

TEST_CASE("flock sums, radius searches and nearest searches equal brute force") {
  check_property(120, [](Random& random, int size) {
    World world(random_flocks(random, size));
    Recorder recorder;
    world.explain(recorder);
    Neighbours neighbours;
    neighbours.forget_members(world.model());
    const WorldView view(world.model(), world.state(), &neighbours);
    for (int i = 0; i < world.state().count(); ++i) {
      const Critter self = view.critter(i);
      int force = 0;
      for (const ForceRow& row : recorder.rows_of(i, self.traits())) {
        const FlockSense& sense = *self.traits().force(force++).flock_sense();
        if (row.asked != Near(brute_force_direction(self, sense), 1e-6)) return false;
        if (force == 1 && !searches_match_brute_force(self, sense.crowd, sense.radius)) return false;
      }
    }
    return true;
  });
}

/// Whether everyone who is on course to come within the room is found, and can be put in a radius search's order.
bool courses_match_brute_force(const Critter& self, int crowd, const CourseQuery& query) {
  const WorldView& view = self.world();
  std::vector<int> found;
  view.neighbours->find_on_course(view, crowd, query, found);
  std::vector<int> wanted;
  view.each_within(crowd, self.position(), query.radius, [&](int index, const Vec& offset) {
    const Critter other = view.critter(index);
    const Vec travel = (self.velocity() - other.velocity()) * query.prediction;
    if (length(closest_on_segment(offset, {}, travel) - offset) < query.room + other.extent()) wanted.push_back(index);
  });
  std::erase_if(found, [&](int index) { return std::ranges::count(wanted, index) == 0; });
  view.neighbours->put_in_search_order(view, crowd, self.position(), found);
  return found == wanted;
}

TEST_CASE("the search for those on a collision course equals brute force") {
  check_property(60, [](Random& random, int size) {
    World world(random_flocks(random, size), {"spawn.a.speed=2", "spawn.aa.speed=5", "spawn.b.speed=6"});
    Neighbours neighbours;
    neighbours.forget_members(world.model());
    const WorldView view(world.model(), world.state(), &neighbours);
    const int crowd = view.critter(0).traits().force(0).flock_sense()->crowd;
    const double prediction = random.between(0.2, 2);
    const double radius = random.between(2, 20);
    return std::ranges::all_of(world.state().id, [&](Id id) {
      const Critter self = view.critter(world.state().index_of(id));
      return courses_match_brute_force(self, crowd, {self.position(), self.velocity(), 1, prediction, radius});
    });
  });
}

TEST_CASE("the vector loop for springs gives the bits of the plain formula") {
  const char* const springs = R"(
world.dimensions = 3
sim.integrator = "rk4"
spawn = [{ name = "s", count = 37, speed = 2, forces = [{ type = "spring", target = [1, 2, 3], rest_length = 2, damping = 0.1 }] }]
)";
  // A top speed that is never reached keeps the critters off the vector loops.
  const std::uint64_t plain = World(springs, {"spawn.s.max_speed=1e9"}).steps(20).state().hash();
  for (const auto target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target | HWY_STATIC_TARGET);
    CHECK(World(springs).steps(20).state().hash() == plain);
  }
  hwy::SetSupportedTargetsForTest(0);
}

TEST_CASE("a run has the same hash on 1, 2 and 7 threads and on every vector target") {
  const std::string mixed = R"(
world = { size = [150, 150], edges = "wrap" }
sim = { integrator = "rk4" }
[kind.boid]
mass = 1
max_speed = 9
max_force = 27
forces = [
  { type = "separation", radius = 5, fov = "270 deg", intensity = 12 },
  { type = "alignment", radius = 7.5, fov = "90 deg", intensity = 8 },
  { type = "cohesion", radius = 9, fov = "200 deg", intensity = 8 },
]
[[spawn]]
name = "steady"
kind = "boid"
count = 17000
speed = 3
[[spawn]]
name = "fickle"
kind = "boid"
count = 500
policy = "priority-dither"
think_every = 2
forces = [{ type = "evade-bullet", radius = 4 }]
[[spawn]]
name = "careful"
count = 600
max_speed = 9
speed = 5
radius = 2
forces = [{ type = "avoid-critters" }, { type = "orca" }]
[[spawn]]
name = "shot"
kind = "bullet"
count = 100
speed = 20
)";
  for (const char* size : {"world.size=[500,500]", "world.size=[90,90,90]"}) {
    const Sets sets{size, fmt::format("world.dimensions={}", contains(size, "90") ? 3 : 2)};
    const auto hash = [&](int threads) {
      return World(mixed, sets, threads).steps(is_sanitized ? 1 : 3).state().hash();
    };
    const std::uint64_t wanted = hash(1);
    CHECK(hash(2) == wanted);
    CHECK(hash(7) == wanted);
    for (const auto target : hwy::SupportedAndGeneratedTargets()) {
      INFO(std::string(hwy::TargetName(target)));
      hwy::SetSupportedTargetsForTest(target | HWY_STATIC_TARGET);
      CHECK(hash(2) == wanted);
    }
    hwy::SetSupportedTargetsForTest(0);
  }
}

}  // namespace
}  // namespace feelforce
