// What `tune` finds in 400 runs, beside the best of a grid of 20 by 20 by 20. An argument picks one problem by its
// name.
#include "experiments/tune/tune.hpp"

#include <fmt/format.h>

#include <array>

#include "timing.hpp"

namespace feelforce {
namespace {

struct Problem {
  std::string name;
  std::string scene;
  std::array<std::string, 3> ranges;
  std::string score;  ///< The lowest is the best.
  Over over = Over::end;
};

std::string lone_critter(const std::string& keys, const std::string& rest = "") {
  return "sim = { dt = 0.05, duration = 6 }\n[[critter]]\nname = 'a'\nmass = 1\nmax_speed = 5\n" + keys + "\n" + rest;
}

std::vector<Problem> problems() {
  const std::string arrive = "position = [-10, 0]\nforces = [{ name = 'go', type = 'arrive', target = [0, 0] }]";
  const std::array<std::string, 3> arrive_ranges{"critter.a.forces.go.intensity=0.5:10",
                                                 "critter.a.forces.go.slow_radius=0.5:10", "critter.a.max_force=2:20"};
  return {
      {"smooth",
       lone_critter("forces = [{ name = 'go', type = 'arrive', target = 'b' }]",
                    "[[critter]]\nname = 'b'\nmass = 1\nposition = [4, 0]\nvelocity = [0, 2]\n"
                    "forces = [{ type = 'spring', target = [0, 0], intensity = 1 }]"),
       arrive_ranges, "distance('a', 'b') + 0.05 * speed('a') ^ 2", Over::mean},
      {"jumps", lone_critter(arrive), arrive_ranges, "settling_time(position('a').x, 0)"},
      {"expectations",
       lone_critter(arrive,
                    "[[expect]]\nalways = \"position('a').x < 0.02\"\n"
                    "[[expect]]\neventually = \"position('a').x > -0.1\"\nby = 3.5"),
       arrive_ranges, "greatest(speed('a'))"},
      {"rough",
       lone_critter("position = [-9, 0]\nsolid = true\nmax_force = 12\nforces = [{ type = 'avoid-obstacles' }, "
                    "{ type = 'wander' }, { name = 'go', type = 'seek', target = [12, 0] }]",
                    "[[spawn]]\nname = 'rock'\ncount = 16\nfixed = true\nsolid = true\nregion = { size = [13, 9] }"),
       {"critter.a.forces.go.intensity=0.5:6", "critter.a.forces.avoid-obstacles.prediction=0.2:3",
        "critter.a.forces.wander.intensity=0.5:4"},
       "(position('a') - vec(12, 0)):length()",
       Over::mean},
      {"plateaus",
       lone_critter(
           "kind = 'eater'\nradius = 0.4\nforces = [{ name = 'go', type = 'arrive', target = { nearest = 'food' } }]",
           "[kind.eater]\n[kind.food]\nradius = 0.1\nrules = [{ type = 'remove', with = 'eater' }]\n"
           "[[spawn]]\nname = 'crumb'\nkind = 'food'\ncount = 24\nregion = { size = [14, 14] }"),
       {"critter.a.forces.go.intensity=0.5:10", "critter.a.forces.go.slow_radius=0.2:5", "critter.a.max_force=2:20"},
       "count('food')"},
  };
}

sweep::Plan plan_for(const Problem& problem) {
  return {.scene = bench_scene(problem.scene), .score = problem.score, .over = problem.over, .lowest_is_best = true};
}

/// The acceptable scores of the grid, lowest first.
std::vector<double> grid_scores(const Problem& problem) {
  sweep::Plan plan = plan_for(problem);
  for (const std::string& range : problem.ranges) plan.add_axis(range + ":20");
  std::vector<tune::Trial> trials;
  for (std::int64_t setting = 0; setting < plan.setting_count(); ++setting) trials.push_back({plan.edits_of(setting)});
  std::vector<tune::Trial*> all;
  for (tune::Trial& trial : trials) all.push_back(&trial);
  Job(0, tune::run_trials, plan, all, 1.0).advance();
  std::vector<double> scores;
  for (const tune::Trial& trial : trials) {
    if (trial.is_acceptable()) scores.push_back(trial.scores.mean());
  }
  std::ranges::sort(scores);
  return scores;
}

void compare_with_grid(const Problem& problem) {
  sweep::Plan plan = plan_for(problem);
  for (const std::string& range : problem.ranges) plan.add_axis(tune::parse_range(plan.scene, range));
  tune::check(plan);
  tune::Tuning result;
  Job(0, tune::search, plan, tune::usual_budget(plan), [&](const tune::Tuning& tuning) { result = tuning; }).advance();
  const double found = result.best.is_acceptable() ? result.best.scores.mean() : unlimited;
  const std::vector<double> grid = grid_scores(problem);
  if (grid.empty()) throw std::runtime_error(problem.name + ": no setting of the grid is acceptable");
  fmt::print("{:13} tune {:.5g} in {} runs; grid best {:.5g}, median {:.5g}, of {} acceptable; {} beat tune\n",
             problem.name, found, result.settings, grid.front(), grid[grid.size() / 2], grid.size(),
             std::ranges::lower_bound(grid, found) - grid.begin());
}

}  // namespace
}  // namespace feelforce

int main(int count, char** arguments) {
  return feelforce::run_bench([&] {
    for (const feelforce::Problem& problem : feelforce::problems()) {
      if (count < 2 || problem.name == arguments[1]) feelforce::compare_with_grid(problem);
    }
  });
}
