// Jobs give the same results whole, in slices, and on any number of threads.
#include <thread>

#include "experiments/lab/compare.hpp"
#include "experiments/lab/report.hpp"
#include "experiments/sweep/sweep.hpp"
#include "scenes.hpp"
#include "support/world.hpp"

namespace feelforce {
namespace {

/// Allows one step in each slice, and returns how many slices the job took.
int advance_step_by_step(Job& job) {
  const std::thread::id caller = std::this_thread::get_id();
  bool is_on_caller = true;
  int slices = 0;
  for (bool is_done = false; !is_done; ++slices) {
    bool has_step = true;
    is_done = job.advance([&] {
      is_on_caller = is_on_caller && std::this_thread::get_id() == caller;
      return std::exchange(has_step, false);
    });
  }
  CHECK(is_on_caller);
  CHECK(job.progress() == doctest::Approx(1));
  return slices;
}

/// Everything but the timings.
std::string results_of(lab::Comparison comparison) {
  for (lab::Row& row : comparison.rows) row.seconds = 0;
  std::string all = lab::csv_of(comparison) + lab::verdict_of(comparison);
  for (const TextTable& table : lab::tables_of(comparison)) all += table.text();
  for (const std::string& note : comparison.notes) all += note;
  return all;
}

TEST_CASE("a comparison in slices of one step equals a whole one on several threads") {
  const lab::Plan integrators{{test_scene(spring_scene), {}, 1}, {"euler", "rk4"}, {}, {0.1, 0.05}};
  const lab::Plan policies{{test_scene(wander_scene), {}, 1}, {}, {"sum", "dither"}};
  for (const lab::Plan& plan : {integrators, policies}) {
    lab::Comparison whole{lab::completed(plan)};
    lab::Comparison sliced = whole;
    REQUIRE(Job(3, lab::compare, whole).advance());
    Job job(1, lab::compare, sliced);
    const int slices = advance_step_by_step(job);
    CHECK(results_of(sliced) == results_of(whole));
    // No part takes more steps than it is allowed.
    std::int64_t steps =
        sliced.references[0].trial.steps() + 2 * std::ssize(sliced.stable_steps) * lab::StableStep::probe_steps;
    for (const lab::Row& row : sliced.rows) steps += row.steps * (1 + std::ssize(row.steering));
    CHECK(slices > steps);
  }
}

TEST_CASE("a sweep in slices of one step equals a whole one on several threads") {
  const sweep::Plan plan{.scene = test_scene(wander_scene),
                         .axes = {sweep::parse_axis("sim.dt=0.1,0.3")},
                         .seeds = 2,
                         .score = "distance('herd-0', 'food')",
                         .over = Over::mean,
                         .stop = StopRule{.time = 1}};
  const std::vector<std::int64_t> runs{0, 1, 2, 3};
  sweep::Evaluations whole;
  sweep::Evaluations sliced;
  REQUIRE(Job(3, sweep::run_all, plan, runs, [&](std::int64_t run, const auto& got) { whole[run] = got; }).advance());
  Job job(1, sweep::run_all, plan, runs, [&](std::int64_t run, const auto& got) { sliced[run] = got; });
  // Two runs of 10 steps and two of 4, and each takes a slice to start.
  CHECK(advance_step_by_step(job) == 32);
  REQUIRE(whole.size() == 4);
  CHECK(whole.at(3).is_ok());
  CHECK(sliced == whole);
}

TEST_CASE("a run's time leaves out the pauses between its slices") {
  using Stopwatch = std::chrono::steady_clock;
  lab::MethodRun run({test_scene(spring_scene), {}, 1}, {"euler", "", 0.25});
  Task<lab::Trial> trial = lab::run_trial(run);
  std::chrono::duration<double> in_slices{};
  for (bool is_done = false; !is_done; std::this_thread::sleep_for(std::chrono::milliseconds(5))) {
    bool has_step = true;
    const auto began = Stopwatch::now();
    is_done = trial.advance([&] { return std::exchange(has_step, false); });
    in_slices += Stopwatch::now() - began;
  }
  // This holds however slow the machine is.
  CHECK(trial.result().seconds <= in_slices.count());
}

TEST_CASE("a cancelled job stops") {
  lab::Comparison comparison{lab::completed({{test_scene(spring_scene), {}, 1e6}})};
  Job job(2, lab::compare, comparison);
  std::atomic<int> steps = 0;
  CHECK_FALSE(job.advance([&] {
    if (++steps == 100) job.cancel();
    return true;
  }));
  CHECK_FALSE(job.advance());
  CHECK(comparison.rows.empty());
}

TEST_CASE("what one run of a job throws ends the others, and reaches the caller") {
  const sweep::Plan plan{
      .scene = test_scene(spring_scene), .axes = {sweep::parse_axis("sim.duration=1,1e9")}, .score = "time"};
  const auto fail = [](std::int64_t /*run*/, const Evaluation& /*evaluation*/) {
    throw std::runtime_error("disk full");
  };
  Job job(2, sweep::run_all, plan, std::vector<std::int64_t>{0, 1}, fail);
  CHECK_THROWS_WITH(job.advance(), "disk full");
}

}  // namespace
}  // namespace feelforce
