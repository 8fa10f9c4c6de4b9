#include "base/random.hpp"
#include "sim/model/wall_index.hpp"
#include "steering/steering.hpp"

namespace feelforce {
namespace {

std::string wall_between(const Vec& from, const Vec& to) {
  return wall(fmt::format("[{}, {}]", from.x, from.y), fmt::format("[{}, {}]", to.x, to.y));
}

/// Four walls round the origin, with two sharp corners if `is_narrow`, and a critter that wanders or strains to leave.
std::string random_room(Random& random, double scale, bool is_narrow, bool wanders) {
  std::vector<Vec> corners;
  for (int corner = 0; corner < 4; ++corner) {
    const double reach = !is_narrow ? random.between(6, 12) : corner % 2 == 0 ? random.between(12, 20) : 4;
    corners.push_back(turned(x_axis, corner * pi / 2 + random.between(-0.4, 0.4)) * reach * scale);
  }
  const double mass = std::exp(random.between(0, 4));
  const double speed = random.between(1, 8) * scale;
  const Vec target = random.direction(2) * 25.0 * scale;
  const std::string drive =
      wanders ? "type = 'wander'" : fmt::format("type = 'seek', target = [{}, {}]", target.x, target.y);
  std::string scene = fmt::format("[[critter]]\nname = 'a'\nmass = {}\nmax_speed = {}\n", mass, speed);
  scene += fmt::format("radius = {}\n", random.between(0.2, 0.8) * scale);
  if (random.uniform() < 0.6) scene += fmt::format("max_force = {}\n", mass * speed * random.between(1, 4));
  scene += fmt::format("forces = [{{type = 'avoid-walls'}}, {{{}, intensity = {}}}]\n", drive,
                       mass * random.between(0.5, 5));
  for (std::size_t at = 0; at < 4; ++at) scene += wall_between(corners[at], corners[(at + 1) % 4]);
  return scene;
}

}  // namespace

TEST_CASE("avoid-walls keeps a critter off the walls of random rooms, at any scale and mass, in sharp corners too") {
  Random random(1);
  for (int room = 0; room < 48; ++room) {
    const std::string scene = random_room(random, room % 3 == 0 ? 32 : 1, room % 2 == 0, room % 4 < 2);
    World world(scene);
    double least_gap = unlimited;
    watch(world, 12, [&] {
      for (const Wall& each : world.model().walls) {
        least_gap = std::min(least_gap, length(each.offset_to(world["a"].position())) - 0.1 - world["a"].radius());
      }
    });
    CHECK_MESSAGE(least_gap > 0, scene);
  }
}

TEST_CASE("avoid-walls lets a critter through a door a fifth wider than itself") {
  World world(critter("a", "max_speed = 3; max_force = 10; position = [-5, 0]",
                      "{type = 'avoid-walls'}, {type = 'seek', target = [50, 0], intensity = 3}") +
              wall("[0, 0.7]", "[0, 9]") + wall("[0, -0.7]", "[0, -9]"));
  CHECK(world.seconds(6)["a"].position().x > 3);
}

TEST_CASE("the brake of avoid-walls marks a run as corrected only once it has acted") {
  const auto is_corrected = [](const std::string& mass) {
    World world(
        critter("a", "velocity = [3, 0]; max_speed = 3", "{type = 'avoid-walls'}") + wall("[6, -40]", "[6, 40]"),
        {"critter.a.mass=" + mass});
    return world.seconds(4).state().correction.step >= 0;
  };
  CHECK_FALSE(is_corrected("1"));
  CHECK(is_corrected("50"));
}

TEST_CASE("the wall index finds just what a look at every wall finds, over wrapped edges too") {
  Random random(2);
  std::string walls;
  for (int count = 0; count < 200; ++count) {
    const Vec from{random.between(-50, 50), random.between(-50, 50), 0};
    walls += wall_between(from, from + random.direction(2) * 6.0);
  }
  for (const std::string& header : {std::string(), wrapped_at_50}) {
    const Scene scene = test_scene(header + walls);
    const Model& model = scene.model();
    for (int probe = 0; probe < 50; ++probe) {
      const Vec point{random.between(-52, 52), random.between(-52, 52), 0};
      std::vector<int> wanted;
      for (int number = 0; const Wall& each : model.walls) {
        const Vec middle = (each.from + each.to) / 2.0;
        if (length(each.offset_to(middle + model.world.offset(middle, point))) <= 9.1) wanted.push_back(number);
        ++number;
      }
      CHECK(model.wall_index->numbers_within(point, 9) == wanted);
      CHECK(walls_within(model, point, 9).size() == wanted.size());
    }
  }
}

}  // namespace feelforce
