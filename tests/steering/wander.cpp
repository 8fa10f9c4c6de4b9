#include "steering.hpp"

namespace feelforce {
namespace {

constexpr int wanderers = 3000;

/// The mean of how far along +x a crowd that set out that way is heading, after `seconds`.
double mean_heading(const std::string& space, const std::string& keys, const std::string& dt, double seconds) {
  World world(fmt::format("{}[[spawn]]\nname = 'w'\ncount = {}\nmass = 1\nmax_speed = 2\nspeed = 2\nheading = 0\n"
                          "forces = [{{type = 'wander', {}}}]",
                          space, wanderers, keys),
              {"sim.dt=" + dt});
  world.seconds(seconds);
  double sum = 0;
  for (const Vec& heading : world.state().heading) sum += heading.x;
  return sum / wanderers;
}

}  // namespace

TEST_CASE("wander's point diffuses as theory says, at 30 and 120 Hz") {
  // The mean cosine of a random walk of variance σ²t is exp(−σ²t / 2) for each direction in which it can go.
  for (const int dimensions : {2, 3}) {
    for (const std::string dt : {"1/30", "1/120"}) {
      World world(
          fmt::format("[world]\ndimensions = {}\n[[spawn]]\nname = 'w'\ncount = {}\nmax_speed = 2\nheading = 0\n"
                      "forces = [{{type = 'wander', jitter = 1, intensity = 0}}]",
                      dimensions, wanderers),
          {"sim.dt=" + dt});
      world.seconds(1);
      double sum = 0;
      for (const int at : world.state().memory_at) sum += world.state().memory[at];
      CHECK(std::abs(sum / wanderers - std::exp(-0.5 * (dimensions - 1))) < 0.03);
    }
  }
}

TEST_CASE("wanderers spread the same at 30 and 120 Hz") {
  for (const std::string& space : {std::string(), in_3d}) {
    const double coarse = mean_heading(space, "intensity = 3", "1/30", 2);
    CHECK(coarse < 0.8);
    CHECK(std::abs(coarse - mean_heading(space, "intensity = 3", "1/120", 2)) < 0.04);
  }
}

TEST_CASE("wander without jitter goes straight on at its speed") {
  World world(critter("a", "heading = '90 deg'", "{type = 'wander', jitter = 0, speed = 2, intensity = 4}"));
  CHECK(world.seconds(8)["a"].velocity() == Near{0, 2});
}

}  // namespace feelforce
