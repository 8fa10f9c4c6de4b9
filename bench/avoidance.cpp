// What it costs to walk a crowd through itself, beside DetourCrowd in the same run.
#include <DetourCrowd.h>
#include <DetourNavMeshBuilder.h>
#include <fmt/format.h>

#include <deque>

#include "timing.hpp"

namespace {

using namespace feelforce;

constexpr double area_each = 4.5;
constexpr float walker_radius = 0.5F;
constexpr float walking_speed = 1.3F;
constexpr float sight = 3.65F;  // What orca works out for these walkers.
constexpr int settling_steps = 60;

/// Four streams, scattered over one square, each bound for a far point beyond one side.
std::string streams(int count, const std::string& go, const std::string& avoid) {
  const double side = std::sqrt(count * area_each);
  std::string text = fmt::format(
      "sim.dt = '1/30'\nworld.size = [{0}, {0}]\n[kind.walker]\nradius = {1}\nmass = 1\nmax_speed = {2}\nmax_force = "
      "8\nforces = [{{ type = '{3}' }}]\n",
      side, walker_radius, walking_speed, avoid);
  for (int way = 0; way < 4; ++way) {
    const Vec target = turned(x_axis * (10 * side), way * pi / 2);
    text += fmt::format("[[spawn]]\nname = 's{}'\nkind = 'walker'\ncount = {}\n", way, count / 4) +
            fmt::format("forces = [{{ type = '{}', intensity = 3, target = [{}, {}] }}]\n", go, target.x, target.y);
  }
  return text;
}

/// The same walkers on a mesh of one square. They are given velocities, so Detour spends nothing on paths.
class DetourWalkers {
 public:
  DetourWalkers(const State& start, unsigned char rounds_of_samples) {
    build_mesh(static_cast<float>(2 * std::sqrt(start.count() * area_each)));
    crowd_.init(start.count(), walker_radius, &mesh_);
    dtObstacleAvoidanceParams quality = *crowd_.getObstacleAvoidanceParams(0);
    quality.adaptiveDepth = rounds_of_samples;
    crowd_.setObstacleAvoidanceParams(0, &quality);
    const dtCrowdAgentParams params{.radius = walker_radius,
                                    .height = 2,
                                    .maxAcceleration = 8,
                                    .maxSpeed = walking_speed,
                                    .collisionQueryRange = sight,
                                    .updateFlags = DT_CROWD_OBSTACLE_AVOIDANCE};
    for (int i = 0; i < start.count(); ++i) {
      const int way = 4 * i / start.count();
      const glm::vec3 position = y_up(start.motion.position[i]);
      const glm::vec3 velocity = y_up(turned(x_axis, way * pi / 2)) * walking_speed;
      if (!crowd_.requestMoveVelocity(crowd_.addAgent(&position.x, &params), &velocity.x))
        throw std::runtime_error("DetourCrowd refused a walker");
    }
  }

  void step() { crowd_.update(1.0F / 30, nullptr); }

 private:
  static glm::vec3 y_up(const Vec& v) { return {v.x, 0, v.y}; }

  void build_mesh(float side) {
    const std::array<unsigned short, 12> corners{0, 0, 0, 0, 0, 1, 1, 0, 1, 1, 0, 0};
    const std::array<unsigned short, 8> square{0, 1, 2, 3, 0x800f, 0x800f, 0x800f, 0x800f};  // No side has a neighbour.
    const unsigned short flags = 1;
    const unsigned char area = 0;
    dtNavMeshCreateParams params{.verts = corners.data(),
                                 .vertCount = 4,
                                 .polys = square.data(),
                                 .polyFlags = &flags,
                                 .polyAreas = &area,
                                 .polyCount = 1,
                                 .nvp = 4,
                                 .bmin = {-side / 2, 0, -side / 2},
                                 .bmax = {side / 2, 1, side / 2},
                                 .walkableHeight = 2,
                                 .cs = side,
                                 .ch = 1};
    unsigned char* data = nullptr;
    int size = 0;
    if (!dtCreateNavMeshData(&params, &data, &size) || dtStatusFailed(mesh_.init(data, size, DT_TILE_FREE_DATA)))
      throw std::runtime_error("Detour refused the mesh");
  }

  dtNavMesh mesh_;
  dtCrowd crowd_;
};

class Trials {
 public:
  void add(const std::string& name, int count, const std::function<void()>& step) {
    constexpr int critter_steps = 100'000;
    const int steps = std::max(2, critter_steps / count);
    for (int k = 0; k < settling_steps; ++k) step();
    rows_.emplace_back(name, steps * count);
    jobs_.emplace_back([step, steps] {
      for (int k = 0; k < steps; ++k) step();
    });
  }

  void add_scene(const std::string& name, const std::string& scene, int threads = 1) {
    Simulation& world = worlds_.emplace_back(bench_scene(scene), threads);
    add(name, world.state().count(), [&world] { world.step(); });
  }

  /// The first trial is the baseline.
  void print() const {
    const std::vector<double> seconds = time_in_turn(jobs_);
    for (std::size_t k = 0; k < rows_.size(); ++k) {
      const double each = seconds[k] / rows_[k].second;
      fmt::print("{:<46} {:>6.0f} ns a critter-step  {:>5.2f} x\n", rows_[k].first, 1e9 * each,
                 each / (seconds[0] / rows_[0].second));
    }
  }

 private:
  std::deque<Simulation> worlds_;
  std::vector<std::pair<std::string, int>> rows_;  ///< Each name, with the critter-steps in a round.
  std::vector<std::function<void()>> jobs_;
};

void compare_with_detour() {
  // DetourCrowd's grid counts in 16 bits, so it cannot take the larger crowd.
  const Simulation start(bench_scene(streams(10'000, "seek", "orca")), 1);
  DetourWalkers usual(start.state(), 5);
  DetourWalkers coarse(start.state(), 1);
  Trials trials;
  trials.add("10,000, DetourCrowd as it comes", 10'000, [&] { usual.step(); });
  trials.add("10,000, DetourCrowd with one round of samples", 10'000, [&] { coarse.step(); });
  trials.add_scene("10,000, orca", streams(10'000, "seek", "orca"));
  trials.add_scene("100,000, orca", streams(100'000, "seek", "orca"));
  trials.add_scene("100,000, orca on two threads", streams(100'000, "seek", "orca"), 2);
  trials.add_scene("10,000, orca with navigate", streams(10'000, "navigate", "orca"));
  trials.add_scene("10,000, avoid-critters", streams(10'000, "seek", "avoid-critters"));
  trials.add_scene("100,000, avoid-critters", streams(100'000, "seek", "avoid-critters"));
  trials.print();
}

}  // namespace

int main() { return feelforce::run_bench(compare_with_detour); }
