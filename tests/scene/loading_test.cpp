#include "scene/catalogue.hpp"
#include "support/world.hpp"

namespace feelforce {
namespace {

const char* const family = R"(
[kind.animal]
mass = 5
max_speed = 2
forces = [{ type = "drag" }, { type = "steer", force = [1, 0] }]
[kind.bird]
parent = "animal"
density = 2
radius = 3
forces = [{ type = "gravity", before = "drag" }, { type = "drag", intensity = 9 }, { type = "seek", target = [0, 1] }]
[[critter]]
name = "dog"
kind = "animal"
radius = 2
[[critter]]
name = "crow"
kind = "bird"
)";

TEST_CASE("a colour's components go from 0 to 1, or from 0 to 255") {
  CHECK(test_scene("kind.k.colour = [1, 0.2, 0]").model().traits(0).colour.rgb == 0xff3300);
  CHECK(test_scene("kind.k.colour = [255, 51, 0]").model().traits(0).colour.rgb == 0xff3300);
}

TEST_CASE("a child inherits keys and forces, and the most specific of mass and density wins") {
  World world(family);
  CHECK(world["dog"].mass() == 5);
  CHECK(world["crow"].mass() == 54);
  CHECK(world["crow"].max_speed() == 2);
  std::string order;
  for (const auto& force : world["crow"].traits().forces) order += force->name + " ";
  CHECK(order == "gravity drag steer seek ");
  CHECK(world["crow"].traits().force(1).intensity == 9);
}

TEST_CASE("scattered solids of many spawns and sizes keep clear of one another, and of a line laid later") {
  std::string text = "world.size = [30, 30]\n";
  for (int k = 0; k < 60; ++k) {
    text += "[[spawn]]\nname = 's" + std::to_string(k) +
            "'\nsolid = true\ncount = 3\nradius = " + std::to_string(0.1 + 0.07 * (k * 7 % 13)) + "\n";
  }
  const World world(text + "[[spawn]]\nname = 'line'\nsolid = true\ncount = 10\nspacing = [1.5, 0]");
  const WorldView view = world.view();
  double least_gap = unlimited;
  for (int i = 0; i < view.state.count(); ++i) {
    for (int j = 0; j < i; ++j) {
      const double reach = view.critter(i).extent() + view.critter(j).extent();
      least_gap = std::min(least_gap, length(view.critter(i).position() - view.critter(j).position()) - reach);
    }
  }
  CHECK(least_gap >= 0);
}

TEST_CASE("a kind may leave max_speed to its members") {
  const std::string kind =
      "kind.k.forces = [{ type = 'seek', target = [1, 1] }]\n[[critter]]\nname = 'a'\nkind = 'k'\n";
  CHECK(refusal(kind + "max_speed = 1").empty());
  CHECK(contains(refusal(kind), "max_speed"));
}

TEST_CASE("the keys that are offered in place of an unknown one are each named once") {
  try {
    test_scene("[[critter]]\nname = 'a'\nzzzzqq = 1");
    FAIL("it was not refused");
  } catch (const InputError& error) {
    const std::string_view message = error.what();
    REQUIRE(message.find(" position,") != std::string_view::npos);
    CHECK(message.find(" position,") == message.rfind(" position,"));
  }
}

TEST_CASE("each slip is refused with its file, line and cause") {
  const std::string a = "[[critter]]\nname = 'a'\n";
  const std::vector<std::array<std::string, 3>> slips{
      {a + "radius = 0", "3", "radius must be positive"},
      {a + "radius = 'big'", "3", "must be a number"},
      {a + "mass = 1\ndensity = 2", "4", "not both"},
      {a + "position = [1, 2, 3]", "3", "[x, y]"},
      {a + "velocity = [inf, 0]", "3", "finite"},
      {a + "kind = 'bulet'", "3", "did you mean 'bullet'"},
      {a + "policy = 'priorty'", "3", "did you mean 'priority'"},
      {a + "spin = 2", "3", "needs a shape"},
      {a + "shape = 'polygon'\npoints = [[0, 0], [4, 0], [1, 1], [0, 4]]", "1", "convex"},
      {a + "forces = [\n{ type = 'darg' }]", "4", "did you mean 'drag'"},
      {a + "forces = [\n{ type = 'drag', wnid = [1, 0] }]", "4", "did you mean 'wind'"},
      {a + "forces = [{ type = 'drag' },\n{ type = 'drag' }]", "4", "name of its own"},
      {a + "forces = [{ type = 'spring' }]", "3", "needs the key target"},
      {a + "forces = [{ type = 'spring', target = 'a' }]", "1", "itself"},
      {a + a, "3", "used twice"},
      {"[[critter]]\nname = 'a b'", "2", "letters, digits"},
      {"[critter]\nname = 'a'", "1", "two brackets"},
      {"[[critter]]\nname = 's-1'\n[[spawn]]\nname = 's'\ncount = 2", "1", "member of a spawn"},
      {"[sim]\ndt = 1/60", "2", "in quotes"},
      {"[sim]\ndt = '1/0'", "2", "finite"},
      {"[wrold]", "1", "did you mean 'world'"},
      {a + "[[event]]\nat = 1\nset = { 'critter.a.masss' = 1 }", "3", "did you mean 'mass'"},
      {a + "[[event]]\nat = 1\nset = { 'critter.b.position' = [1, 1] }", "3", "'b'"},
      {"[[event]]\nat = 1\nset = { 'world.dimensions' = 3 }", "1", "while the scene runs"},
      {"[[event]]\nat = 1\npress = ['upp']", "1", "did you mean 'up'"},
      {"a = " + std::string(100, '[') + std::string(100, ']'), "1", "limit"},
  };
  for (const auto& slip : slips) {
    const std::string message = refusal(slip[0]);
    INFO(slip[0], "\n", message);
    CHECK(message.starts_with("test.toml:" + slip[1] + ": "));
    CHECK(contains(message, slip[2]));
  }
}

TEST_CASE("a very long dotted key is refused before it can overflow the parser") {
  std::string key;
  for (int k = 0; k < 200'000; ++k) key += "a.";
  CHECK(contains(refusal(key + "a = 1"), "limit"));
  CHECK(refusal("about = '" + key + "' # " + key).empty());
}

TEST_CASE("a scene saved as UTF-16 runs as the plain one does") {
  std::string wide = "\xff\xfe";
  for (const char letter : std::string(family)) wide += {letter, '\0'};
  CHECK(World(wide).steps(5).state().hash() == World(family).steps(5).state().hash());
}

TEST_CASE("loading warns of a step too long, and of a priority with no budget") {
  const char* const puck =
      "[[critter]]\nname = 'a'\nradius = 1\nforces = [{ type = 'drag' }, { type = 'steer', force = [1, 0] }]";
  CHECK(test_scene(puck).warnings().empty());
  CHECK(contains(test_scene(puck, {"critter.a.forces.drag.intensity=100"}).warnings().at(0), "under 0.01 s"));
  CHECK(test_scene(puck, {"critter.a.forces.drag.intensity=100", "sim.integrator=rk4"}).warnings().empty());
  CHECK(contains(test_scene(puck, {"critter.a.policy=priority"}).warnings().at(0), "max_force"));
}

TEST_CASE("every built-in scene says what to try, and passes save, step, restore, step, compare") {
  for (const std::string& name : builtin_scene_names()) {
    INFO(name);
    World world(name);
    CHECK(!world.scene().presentation().about.empty());
    const Snapshot saved = world.steps(40).snapshot();
    const std::uint64_t first = world.steps(60).state().hash();
    world.restore(saved);
    CHECK(world.steps(60).state().hash() == first);
    Simulation fresh(saved);
    for (int step = 0; step < 60; ++step) fresh.step();
    CHECK(fresh.state().hash() == first);
  }
}

}  // namespace
}  // namespace feelforce
