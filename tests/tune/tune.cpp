#include <fmt/format.h>

#include "base/error.hpp"
#include "experiments/tune/box_search.hpp"
#include "experiments/tune/report.hpp"
#include "run/variant.hpp"
#include "support/program.hpp"
#include "support/world.hpp"

namespace feelforce {
namespace {

/// Thrown up at 10 m/s under a gravity g, it is at 20 − 2g after two seconds, and peaks at 50 / g. RK4 has that
/// exactly.
const std::string thrown_ball = R"(
sim = { dt = 0.25, duration = 2, integrator = "rk4" }
[[critter]]
name = "ball"
velocity = [0, 10]
forces = [{ type = "gravity", intensity = 5 }]
)";
const std::string gravity_path = "critter.ball.forces.gravity.intensity";
const std::string height = "position('ball').y";

sweep::Plan plan_of(const std::string& scene, const std::vector<std::string>& ranges, const std::string& score) {
  sweep::Plan plan{.scene = test_scene(scene), .score = score};
  for (const std::string& range : ranges) plan.add_axis(tune::parse_range(plan.scene, range));
  tune::check(plan);
  return plan;
}

tune::Tuning tuned(const sweep::Plan& plan, int budget, int threads = 1, int steps_in_slice = 1'000'000'000) {
  tune::Tuning result;
  Job job(threads, tune::search, plan, budget, [&](const tune::Tuning& tuning) { result = tuning; });
  std::atomic<int> left = 0;
  do {
    left = steps_in_slice;
  } while (!job.advance([&] { return left-- > 0; }));
  CHECK(job.progress() == doctest::Approx(1));
  return result;
}

double least_found(std::size_t dimensions, FunctionRef<double(const tune::BoxSearch::Point&)> function) {
  tune::BoxSearch box(dimensions, 400);
  int calls = 0;
  for (auto points = box.ask(1); !points.empty(); points = box.ask(1)) {
    for (const auto& point : points) box.tell(point, function(point));
    calls += static_cast<int>(points.size());
  }
  CHECK(calls <= 400);
  return box.best().value;
}

}  // namespace

TEST_CASE("the box search finds the deeper of two valleys, the lowest of many steps, and the edge of a cliff") {
  const auto from = [](const auto& point, const Vec& centre) {
    return length(Vec(point[0], point[1], point[2]) - centre);
  };
  CHECK(least_found(3, [&](const auto& at) {
          return std::min(0.2 + from(at, {0.3, 0.3, 0.3}), 2 * from(at, {0.85, 0.7, 0.9}));
        }) < 0.01);
  CHECK(least_found(3, [&](const auto& at) { return std::floor(25 * from(at, {0.62, 0.21, 0.47})); }) == 0);
  // The plane x + y + z = t touches the ball of radius 0.5 about (1, 1, 1) at t = 3 − √3 / 2.
  CHECK(least_found(3, [&](const auto& at) {
          return from(at, Vec(1)) > 0.5 ? 10 + from(at, Vec(1)) : at[0] + at[1] + at[2];
        }) == doctest::Approx(3 - std::sqrt(3) / 2).epsilon(0.002));
}

TEST_CASE("tune stops at the edge of an expectation") {
  // The least gravity that has it under 4 m at the end is 8.
  const std::string scene = thrown_ball + "[[expect]]\nalways = \"" + height + " < 4\"\nfrom = 2\n";
  const sweep::Plan plan = plan_of(scene, {gravity_path + "=1:20"}, height);
  const tune::Tuning tuning = tuned(plan, 100);
  CHECK(tuning.best.is_acceptable());
  CHECK_FALSE(tuning.untouched.is_acceptable());
  CHECK(tuning.best.edits.at(0).value.number > 8);
  CHECK(tuning.best.edits.at(0).value.number < 8.02);
  CHECK(tuning.settings == 100);
}

TEST_CASE("tune follows near misses to an expectation that the first sample is too coarse to meet") {
  const std::string scene =
      thrown_ball + "[[expect]]\neventually = \"math.abs(" + height + " - 5.4) < 0.04\"\nfrom = 2\n";
  const tune::Tuning tuning = tuned(plan_of(scene, {gravity_path + "=1:40"}, "score"), 140);
  CHECK(tuning.best.is_acceptable());
  CHECK(tuning.best.edits.at(0).value.number == doctest::Approx(7.3).epsilon(0.003));
}

TEST_CASE("tune gives the same answer on any number of threads and in slices, with seeds and a choice") {
  const std::string scene = R"(
sim = { dt = 0.1, duration = 1 }
critter = [{ name = "a", mass = 1, max_speed = 3, forces = [{ type = "wander" }, { type = "seek", target = [2, 0] }] }])";
  sweep::Plan plan = plan_of(scene, {"critter.a.forces.seek.intensity=0.1:5:log", "critter.a.policy=sum,dither"},
                             "-math.abs(position('a').x - 1)");
  for (const std::int64_t seeds : {1, 3}) {
    plan.seeds = seeds;
    const tune::Tuning alone = tuned(plan, 60);
    const tune::Tuning shared = tuned(plan, 60, 16, 50);
    CHECK(alone.best.scores.weight() == static_cast<double>(seeds));
    CHECK(set_flags(alone.best.edits) == set_flags(shared.best.edits));
    CHECK(alone.best.scores.mean() == shared.best.scores.mean());
    CHECK(alone.settings == shared.settings);
  }
}

TEST_CASE("a range is searched in short numbers between its ends, and a count in whole ones") {
  const Scene scene = test_scene("spawn = [{ name = 's', count = 2 }]");
  CHECK(tune::parse_range(scene, "spawn.s.count=1:6").values.size() == 6);
  const std::vector<Value> radii = tune::parse_range(scene, "spawn.s.radius=0.123456:3:15").values;
  CHECK(radii.front().number == 0.123456);
  CHECK(radii.back().number == 3);
  CHECK(std::ranges::is_sorted(radii, {}, &Value::number));
  CHECK(bare_text(radii[radii.size() / 3]).size() <= 6);
  for (const char* bad : {"radius", "r=1:x", "r=0:1:log", "r=1:2:3:4", "r=1:2:lin"}) {
    CHECK_THROWS_AS(tune::parse_range(scene, bad), InputError);
  }
}

TEST_CASE("the tune command prints flags that pass check, or says that no values do") {
  const Folder folder;
  folder.write("ball.toml", thrown_ball + "[[expect]]\nalways = \"" + height + " < 5\"\n");
  const auto tune = [&](const std::string& range) {
    return folder.feelforce(fmt::format("tune ball.toml --score \"{}\" --vary {}={}", height, gravity_path, range));
  };
  const Outcome found = tune("1:20");
  REQUIRE_MESSAGE(found.status == 0, found.out, found.err);
  const std::string flags = found.out.substr(found.out.find("--set"));
  CHECK(std::stod(flags.substr(flags.find('=') + 1)) == doctest::Approx(10).epsilon(0.03));
  CHECK(folder.feelforce("check ball.toml " + flags).status == 0);

  const Outcome missed = tune("1:9");
  CHECK(missed.status == 1);
  CHECK(contains(missed.out, "No values were found that keep every expectation"));
  CHECK_FALSE(contains(missed.out, "--set"));
  CHECK(folder.feelforce("tune ball.toml --vary critter.ball.nothing=1:2").status == 2);
}

}  // namespace feelforce
