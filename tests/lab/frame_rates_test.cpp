#include "experiments/lab/frame_rates.hpp"

#include "scenes.hpp"
#include "support/program.hpp"
#include "support/world.hpp"

namespace feelforce {
namespace {

std::string follower_scene(const std::string& keys) {
  return "critter = [{ name = 'camera', forces = [{ type = 'smooth-follow', target = [10, 0], " + keys + " }] }]";
}

lab::FrameRateComparison at_frame_rates(const Scene& scene, double time) {
  lab::FrameRateComparison comparison{{{scene, {}, time}}};
  Job job(1, lab::compare_frame_rates, comparison);
  REQUIRE(job.advance());
  return comparison;
}

TEST_CASE("a lerp for each frame has the gap and the equivalent shares of its closed form") {
  for (const double share : {0.1, 0.02, 0.3}) {
    INFO(share);
    const auto result =
        at_frame_rates(test_scene(follower_scene("style = 'lerp', share = " + std::to_string(share))), 1);
    CHECK_FALSE(result.is_same());
    REQUIRE(result.rows.size() == 2);
    CHECK(result.culprits.at(result.rows[0].group).path == "critter.camera.forces.smooth-follow.share");
    CHECK(contains(lab::report_of(result).formulas.at(0), "share = 1 − (1 − 0."));
    for (const lab::RateRow& row : result.rows) {
      // After t seconds, the gap that is left is 10·(1 − share)^(fps·t).
      const double frame = 1 / std::min(row.rate, 60.0);
      double worst = 0;
      for (int k = 0; k * frame <= 1; ++k) {
        worst = std::max(
            worst, 10 * std::abs(std::pow(1 - share, row.rate * k * frame) - std::pow(1 - share, 60 * k * frame)));
      }
      CHECK(std::abs(row.gap.distance / worst - 1) < 0.02);
      CHECK(std::abs(row.equivalent.value_or(0) / (1 - std::pow(1 - share, 60 / row.rate)) - 1) < 0.005);
      CHECK(row.gap_then.distance < 0.01 * worst);
    }
  }
}

TEST_CASE("a lerp is given its half-life, and a key of another style is not ignored in silence") {
  // 0.5^(1/6) of the gap is left after a frame, so half of it after six frames, which is 0.1 s.
  const auto result = at_frame_rates(test_scene(follower_scene("share = 0.109101")), 1);
  CHECK(contains(lab::report_of(result).formulas.at(0), "half_life = 0.1 s"));
  const Folder folder;
  folder.write("lerp.toml", follower_scene("style = 'lerp', share = 0.1"));
  const std::string set = "run lerp.toml --set critter.camera.forces.smooth-follow.";
  CHECK(contains(folder.feelforce(set + "half_life=0.1").err, "half_life has no effect"));
  CHECK_FALSE(contains(folder.feelforce(set + "share=0.2").err, "no effect"));
  folder.write("both.toml", follower_scene("share = 0.1, half_life = 0.1"));
  CHECK(contains(folder.feelforce("run both.toml").err, "both.toml:"));
  CHECK(folder.feelforce("run both.toml").status == 2);
}

TEST_CASE("a gap of less than half a frame's travel is the same behaviour") {
  // Euler falls g·t·dt/2 too far, which differs by 25 cm after 3 s. Half a frame's travel is then 5 m.
  const auto result =
      at_frame_rates(test_scene("critter = [{ name = 'a', velocity = [300, 0], forces = [{ type = 'gravity' }] }]"), 3);
  CHECK(result.rows.at(0).gap.distance == doctest::Approx(9.81 * 3 / 120));
  CHECK(result.is_same());
}

TEST_CASE("a half-life is the same at every frame rate") {
  const auto result = at_frame_rates(test_scene(follower_scene("style = 'half-life', half_life = 0.2")), 2);
  CHECK(result.is_same());
  CHECK(result.culprits.empty());
  for (const lab::RateRow& row : result.rows) CHECK(row.gap.distance < 0.002);
}

TEST_CASE("frame-rates finds the value of a script's parameter, and answers by its exit status") {
  const Folder folder;
  folder.write("coast.lua",
               "params = { keep = { default = 0.95, min = 0, max = 1 }, other = { default = 3 } }\n"
               "function decide(self, world, params) self.velocity = self.velocity * params.keep end\n"
               "function force() end");
  folder.write("s.toml",
               "critter = [{ name = 'a', velocity = [20, 0], forces = [{ type = 'script', file = 'coast.lua' }] }]");
  const Outcome answer = folder.feelforce("frame-rates s.toml --time 2 --rates 30 --json");
  INFO(answer.out, answer.err);
  CHECK(answer.status == 1);
  CHECK(contains(answer.out, "\"path\": \"critter.a.forces.script.keep\""));
  // It coasts 20·dt·keep/(1 − keep) in all, which is the same at twice the dt if keep is 0.95/1.05.
  CHECK(std::abs(std::stod(answer.out.substr(answer.out.find("\"equivalent\":") + 13)) - 0.95 / 1.05) < 0.002);

  folder.write("spring.toml", spring_scene);
  CHECK(folder.feelforce("frame-rates spring.toml --integrator rk4 --time 2").status == 0);
  CHECK(folder.feelforce("frame-rates spring.toml --time 2 --tolerance 0.001").status == 1);
  for (const char* slip : {"--rates 60", "--rates 0", "--rates x", "--rates 1e12", "--tolerance 0"}) {
    CHECK_MESSAGE(folder.feelforce(std::string("frame-rates spring.toml ") + slip).status == 2, slip);
  }
}

TEST_CASE("a spring that holds at 60 frames a second and not at 30 is said to be unstable there") {
  // ω = 80, and Euler needs ω·dt < 2.
  const auto result = at_frame_rates(test_scene(spring_scene, {"critter.bob.forces.spring.intensity=6400"}), 1);
  CHECK(result.failures.contains(30));
  CHECK_FALSE(result.failures.contains(144));
  CHECK(contains(lab::report_of(result).verdict, "No. At 30 fps it is unstable"));
}

}  // namespace
}  // namespace feelforce
