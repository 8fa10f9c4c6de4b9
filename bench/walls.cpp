// What a step costs with 1,000 critters among 10, 100 and 1,000 walls, beside the same critters with no regard for
// them.
#include <fmt/format.h>

#include "base/random.hpp"
#include "sim/step/stepper.hpp"
#include "timing.hpp"

namespace feelforce {
namespace {

Scene among_walls(int walls, const std::string& forces) {
  std::string text = fmt::format(
      "world.size = [200, 200]\n[[spawn]]\nname = 'c'\ncount = 1000\nmass = 1\nspeed = 3\nmax_speed = 3\n"
      "max_force = 10\nforces = [{}]\n",
      forces);
  Random random(1);
  for (int wall = 0; wall < walls; ++wall) {
    const Vec from{random.between(-100, 100), random.between(-100, 100), 0};
    const Vec to = from + random.direction(2) * 4.0;
    text += fmt::format("[[wall]]\nfrom = [{}, {}]\nto = [{}, {}]\n", from.x, from.y, to.x, to.y);
  }
  return bench_scene(text);
}

void measure_walls() {
  constexpr int steps = 60;
  for (const char* forces : {"{ type = 'wander' }", "{ type = 'avoid-walls' }, { type = 'wander' }",
                             "{ type = 'navigate', target = [0, 0] }"}) {
    fmt::print("{}\n", forces);
    for (const int walls : {10, 100, 1000}) {
      const Scene scene = among_walls(walls, forces);
      State state = Simulation(scene).state();
      Stepper stepper(1);
      const double first = time_in_turn({[&] { stepper.step(scene.model(), state); }}, 1).front();
      const auto second_of_steps = [&] {
        for (int step = 0; step < steps; ++step) stepper.step(scene.model(), state);
      };
      fmt::print("  {:4} walls: {:.2f} ms a step, and {:.0f} ms for the first\n", walls,
                 1e3 * time_in_turn({second_of_steps}).front() / steps, 1e3 * first);
    }
  }
}

}  // namespace
}  // namespace feelforce

int main() { return feelforce::run_bench(feelforce::measure_walls); }
