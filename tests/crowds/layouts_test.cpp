// Walks examples/walker.toml through layouts in which plain velocity obstacles deadlock.
#include "scene/catalogue.hpp"
#include "script/scripted.hpp"
#include "steering/steering.hpp"
#include "support/program.hpp"

namespace feelforce {
namespace {

class Layout {
 public:
  void add_wall(double x0, double y0, double x1, double y1) { scenery_ += wall(point(x0, y0), point(x1, y1)); }
  /// Walls along both sides of the x axis.
  void add_sides(double half_length, double half_width) {
    for (const double y : {-half_width, half_width}) add_wall(-half_length, y, half_length, y);
  }
  void add_door(double x, double width, double half_span) {
    for (const double side : {-1, 1}) add_wall(x, side * (width / 2 + 0.1), x, side * half_span);
  }
  void add_pillar(double x, double y) {
    scenery_ += critter(fmt::format("rock{}", scenery_.size()), "kind = 'rock'; position = " + point(x, y));
  }

  /// It leaves on touching its goal.
  void add_walker(const Vec& from, const Vec& to) {
    walkers_ += fmt::format(
        "[[critter]]\nname = 'w{0}'\nkind = 'walker'\nposition = {1}\nrules = [{{type = 'remove', with = 'g{0}'}}]\n"
        "forces = [{{type = 'navigate', name = 'go', target = {2}, intensity = 4, margin = 0.15}}]\n"
        "[kind.g{0}]\n[[critter]]\nname = 'g{0}'\nkind = 'g{0}'\nposition = {2}\n",
        count_++, point(from.x, from.y), point(to.x, to.y));
  }
  /// Three abreast, from `x` outwards, bound for the far side.
  void add_stream(int count, double x) {
    const double side = std::copysign(1, x);
    for (int k = 0; k < count; ++k) {
      const int rank = k / 3;
      add_walker({x + side * 1.3 * rank, 1.3 * (k % 3 - 1), 0}, {-x - side * 5, 0, 0});
    }
  }

  /// How many have not arrived in this time. Fails the test if any sinks into another, or into the scenery.
  int stragglers_after(double seconds, const Sets& sets = {}) const {
    World world(find_scene(FEELFORCE_SOURCE_DIR "/examples/walker.toml").text +
                    "[kind.rock]\nfixed = true\nradius = 0.8\n[sim]\ndt = '1/30'\n" + scenery_ + walkers_,
                sets);
    int left = count_;
    while (left > 0 && world.state().time() < seconds) left = check_clearances(world.steps(6));
    return left;
  }

 private:
  static std::string point(double x, double y) { return fmt::format("[{}, {}]", x, y); }

  /// Returns the number of walkers.
  static int check_clearances(const World& world) {
    const WorldView view(world.model(), world.state());
    int walkers = 0;
    double least_gap = unlimited;
    for (int i = 0; i < view.state.count(); ++i) {
      const Critter one = view.critter(i);
      if (one.traits().forces.empty()) continue;
      ++walkers;
      for (const Wall& each : view.model.walls)
        least_gap = std::min(least_gap, length(each.offset_to(one.position())) - each.thickness / 2 - one.radius());
      for (int k = 0; k < i; ++k) {
        const Critter other = view.critter(k);
        if (other.traits().forces.empty() && !other.traits().fixed) continue;
        least_gap = std::min(least_gap, length(one.offset_to(other.position())) - one.radius() - other.radius());
      }
    }
    REQUIRE(least_gap > -1e-6);
    return walkers;
  }

  std::string scenery_;
  std::string walkers_;
  int count_ = 0;
};

/// The recipe as it stands, with nothing added but what is placed.
std::string with_walker_recipe(const std::string& placed) {
  return find_scene(FEELFORCE_SOURCE_DIR "/examples/walker.toml").text + placed;
}

/// It stays at its goal.
std::string staying_walker(const std::string& name, const Vec& from, const Vec& to) {
  return critter(
      name, fmt::format("kind = 'walker'; position = [{}, {}]", from.x, from.y),
      fmt::format("{{type = 'navigate', name = 'go', target = [{}, {}], intensity = 4, margin = 0.15}}", to.x, to.y));
}

}  // namespace

TEST_CASE("nobody waits for walkers that have arrived") {
  std::string placed = wall("[0, 1]", "[0, 12]") + wall("[0, -1]", "[0, -12]");
  std::vector<Vec> goals;
  for (int k = 0; k < 24; ++k) {
    const double side = k % 2 == 0 ? -1 : 1;
    const int rank = k / 8;
    const double file = k / 2 % 4 - 1.5;
    goals.emplace_back(-side * (12 - 1.6 * rank), 2.4 * file, 0);
    placed += staying_walker(fmt::format("w{}", k), {side * (5 + 1.6 * rank), 1.6 * file, 0}, goals.back());
  }
  for (const int max_force : {19, 20, 21}) {
    CAPTURE(max_force);
    World world(with_walker_recipe(placed), {fmt::format("kind.walker.max_force={}", max_force)});
    world.steps(std::int64_t{70} * 60);
    for (std::size_t k = 0; k < goals.size(); ++k)
      CHECK(length(world[fmt::format("w{}", k)].position() - goals[k]) < 0.1);
  }
}

TEST_CASE("one that orca holds up behind another is deadlocked, and explain says that it takes turns") {
  const Folder folder;
  folder.write("s.toml", with_walker_recipe(wall("[-30, 0.7]", "[30, 0.7]") + wall("[-30, -0.7]", "[30, -0.7]") +
                                            staying_walker("w", {-3, 0, 0}, {5, 0, 0}) +
                                            critter("idler", "kind = 'walker'; max_speed = 1e-6")));
  CHECK_SAYS(folder.feelforce("check s.toml --time 40").out, "Cause: deadlock");
  CHECK_SAYS(folder.feelforce("explain s.toml --critter w --time 20").out, "orca: taking turns");
}

TEST_CASE("two streams take turns at a door for one") {
  Layout layout;
  layout.add_sides(30, 5);
  layout.add_door(0, 1.3, 5);
  layout.add_stream(9, -3);
  layout.add_stream(9, 3);
  CHECK(layout.stragglers_after(60) == 0);
}

TEST_CASE("streams do not wedge each other in a door that is just as wide as two") {
  for (const int count : {15, 18, 21}) {
    CAPTURE(count);
    Layout layout;
    layout.add_sides(30, 5);
    layout.add_door(0, 2, 5);
    layout.add_stream(count, -3);
    layout.add_stream(count, 3);
    CHECK(layout.stragglers_after(90) == 0);
  }
}

TEST_CASE("one side backs out of a passage for one, and without patience neither does") {
  Layout layout;
  layout.add_sides(30, 5);
  layout.add_sides(4, 0.8);
  for (const double x : {-4, 4}) layout.add_door(x, 1.4, 5);
  layout.add_stream(3, -6);
  layout.add_stream(3, 6);
  CHECK(layout.stragglers_after(60) == 0);
  CHECK(layout.stragglers_after(60, {"kind.walker.forces.orca.patience=none"}) > 0);
}

TEST_CASE("a ring of walkers crosses its own centre") {
  for (const int count : {4, 24}) {
    Layout layout;
    for (int k = 0; k < count; ++k) {
      const Vec place = turned({6, 0, 0}, 2 * pi * k / count);
      layout.add_walker(place, -place);
    }
    CHECK(layout.stragglers_after(45) == 0);
  }
}

TEST_CASE("two streams pass in a zigzag") {
  Layout layout;
  layout.add_sides(30, 3);
  for (const double x : {-3, 3}) layout.add_wall(x, -3, x, 1);
  layout.add_wall(0, 3, 0, -1);
  layout.add_stream(6, -5);
  layout.add_stream(6, 5);
  CHECK(layout.stragglers_after(80) == 0);
}

TEST_CASE("a crowd leaves a trap that faces away from its goal") {
  Layout layout;
  layout.add_sides(5, 3);
  layout.add_wall(5, -3, 5, 3);
  for (int k = 0; k < 12; ++k) layout.add_walker(Vec(k % 4, k % 3 - 1, 0) * 1.2, {10, 0, 0});
  CHECK(layout.stragglers_after(45) == 0);
}

TEST_CASE("two streams pass among pillars") {
  Layout layout;
  layout.add_sides(30, 4.6);
  for (const double y : {-3, 0, 3}) {
    layout.add_pillar(-2.6, y);
    layout.add_pillar(2.6, y);
  }
  for (const double y : {-1.5, 1.5}) layout.add_pillar(0, y);
  layout.add_stream(9, -6);
  layout.add_stream(9, 6);
  CHECK(layout.stragglers_after(70) == 0);
}

}  // namespace feelforce
