// What is suggested is the smallest change that would do, and its label describes all of it.
#include "findings/clinic.hpp"

namespace feelforce {
namespace {

TEST_CASE("a steering gain that is too strong is lowered to half of mass / dt, and dt is left alone") {
  const Scene scene = scaled_scene(R"([[critter]]
    name = "a"
    mass = 2
    max_speed = 4
    max_force = 12
    forces = [{ type = "seek", target = [900, 0], intensity = 500 }])");
  const std::vector<Edit> edits = finding_named(findings_in(scene, 1), "unstable-step").suggestion.edits;
  REQUIRE(edits.size() == 1);
  CHECK(edits[0].path == "critter.a.forces.seek.intensity");
  CHECK(edits[0].value.number == 60);
}

TEST_CASE("an arrive that is too strong is made safe under each integrator, thinking often or seldom") {
  for (const std::string integrator : {"explicit-euler", "semi-implicit-euler", "verlet", "rk4"}) {
    for (const std::string keys :
         {"slow_radius = 5 }]", "slow_radius = 0.01 }]", "slow_radius = 1 }]\nthink_every = 6"}) {
      INFO(integrator, " ", keys);
      const Scene scene = scaled_scene("integrator = '" + integrator + R"('
        [[critter]]
        name = "a"
        mass = 1
        max_speed = 4
        max_force = 12
        forces = [{ type = "arrive", target = [900, 0], intensity = 900, )" +
                                       keys);
      const Finding finding = finding_named(findings_in(scene, 1), "unstable-step");
      CHECK_FALSE(contains(names_of(findings_in(scene.edited(finding.suggestion.edits), 1)), "unstable-step"));
    }
  }
}

TEST_CASE("critters of one kind that jitter for different reasons are separate findings") {
  const Scene scene = scaled_scene(R"([kind.guard]
    mass = 1
    max_speed = 4
    max_force = 100
    forces = [{ type = "seek", target = [3, 0], intensity = 20 }]
    [[spawn]]
    name = "arrived"
    kind = "guard"
    count = 3
    position = [0, 0]
    spacing = [-1, 0]
    [[critter]]
    name = "keen"
    kind = "guard"
    velocity = [0, 1]
    forces = [{ type = "seek", target = [900, 0], intensity = 150 }])");
  std::vector<Finding> findings = findings_in(scene, 20);
  std::erase_if(findings, [](const Finding& finding) { return finding.name != "jitter"; });
  REQUIRE(findings.size() == 2);
  for (const Finding& finding : findings) {
    CHECK(finding.count == (finding.critter == "keen" ? 1 : 3));
    CHECK(finding.suggestion.edits.size() == 1);
  }
}

}  // namespace
}  // namespace feelforce
