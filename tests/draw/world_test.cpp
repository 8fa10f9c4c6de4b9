#include "draw/world.hpp"

#include <doctest/doctest.h>

#include "draw/pick.hpp"
#include "draw/solids.hpp"
#include "draw/torque.hpp"
#include "draw/trails.hpp"
#include "gameplay/gameplay.hpp"
#include "run/simulation.hpp"

namespace feelforce::draw {
namespace {

Simulation simulation_to_draw(const std::string& text) {
  return Simulation(Scene({"test.toml", {}, text}, std::make_shared<Registry>(standard_registry())), 1);
}

}  // namespace

TEST_CASE("a clipped force is a solid arrow inside the outline of what it asked for") {
  Simulation simulation = simulation_to_draw(R"([[critter]]
name = "a"
max_force = 2
forces = [{ type = "steer", force = [5, 0] }])");
  Recorder recorder;
  simulation.explain(recorder);
  const WorldView view = simulation.view();
  const Palette palette(view.model);
  const Camera camera;  // 20 pixels to a metre, about (400, 300).
  Picture picture;
  paint_selected_forces(Painter(picture, camera), {view, recorder, palette, {}, {.net = false}, view.state.id[0]});
  REQUIRE(picture.over.arrows.size() == 2);
  CHECK(picture.over.arrows[0].style == Style::outline);
  CHECK(picture.over.arrows[0].to.x == doctest::Approx(500));
  CHECK(picture.over.arrows[1].style == Style::plain);
  CHECK(picture.over.arrows[1].to.x == doctest::Approx(440));
  CHECK(critter_at(view, camera, {405, 305}) == 0);
  CHECK(critter_at(view, camera, {440, 300}) == -1);
}

TEST_CASE("a force a thousandth of its neighbour keeps its direction and name, and is marked as not to scale") {
  Simulation simulation = simulation_to_draw(R"([[critter]]
name = "a"
forces = [{ type = "steer", name = "big", force = [5, 0] }, { type = "steer", name = "small", force = [0, 0.005] },
          { type = "steer", name = "none", force = [0, 0] }])");
  Recorder recorder;
  simulation.explain(recorder);
  const WorldView view = simulation.view();
  const Palette palette(view.model);
  const Camera camera;
  Picture picture;
  paint_selected_forces(Painter(picture, camera), {view, recorder, palette, {}, {.net = false}, view.state.id[0]});
  REQUIRE(picture.labels.size() == 2);
  CHECK(picture.labels[0].text == "big");
  CHECK(picture.labels[1].text == "small*");
  CHECK(picture.over.arrows.back().to.x == doctest::Approx(400));
  CHECK(picture.over.arrows.back().to.y < 300 - 30);
}

TEST_CASE("a wall's push has an arrow of its own, and leaves a critter at rest no net force") {
  Simulation simulation = simulation_to_draw(R"([[critter]]
name = "a"
solid = true
bounciness = 0
forces = [{ type = "push", force = [5, 0] }]
[[wall]]
from = [0.5, -5]
to = [0.5, 5]
thickness = 0)");
  Recorder recorder{.with_constraints = true};
  simulation.explain(recorder);
  const WorldView view = simulation.view();
  const Palette palette(view.model);
  const Camera camera;
  Picture picture;
  paint_selected_forces(Painter(picture, camera), {view, recorder, palette, {}, {}, view.state.id[0]});
  REQUIRE(picture.over.arrows.size() == 2);
  CHECK(picture.over.arrows[1].to.x == doctest::Approx(300));
  CHECK(picture.labels.at(1).text == "contact");
}

TEST_CASE("a press on a wall takes a critter only from inside it") {
  const Simulation simulation = simulation_to_draw(R"([[critter]]
name = "a"
radius = 0.5
[[wall]]
from = [-5, 0]
to = [5, 0])");
  const Camera camera;  // The critter's radius is 10 pixels.
  CHECK(critter_at(simulation.view(), camera, {408, 300}) == 0);
  CHECK(critter_at(simulation.view(), camera, {415, 300}) == -1);
  CHECK(critter_at(simulation.view(), camera, {400, 315}) == 0);
}

TEST_CASE("wind is drawn only inside a world that has edges") {
  Simulation simulation = simulation_to_draw(R"([world]
size = [20, 10]
edges = "wrap"
[[critter]]
name = "a"
forces = [{ type = "drag", wind = [1, 0] }])");
  const Recorder recorder;
  const WorldView view = simulation.view();
  const Palette palette(view.model);
  const Camera camera;
  Picture picture;
  paint_field(Painter(picture, camera), {view, recorder, palette});
  REQUIRE_FALSE(picture.under.arrows.empty());
  for (const Mark& arrow : picture.under.arrows) {
    CHECK(std::abs((arrow.from.x + arrow.to.x) / 2 - 400) < 200);
    CHECK(std::abs(arrow.from.y - 300) < 100);
  }
}

TEST_CASE("a crowd's arrows give way to the selected critter's, until the view closes in") {
  Simulation simulation = simulation_to_draw(R"([[spawn]]
name = "a"
count = 200
region = { centre = [0, 0], size = [30, 20] }
forces = [{ type = "steer", force = [1, 0] }, { type = "gravity" }])");
  Recorder recorder{.watch_all = true};
  simulation.explain(recorder);
  const WorldView view = simulation.view();
  const Palette palette(view.model);
  const auto arrows = [&](double magnification) {
    Camera camera;
    camera.magnify(magnification, camera.size / 2.0);
    Picture picture;
    paint_others_forces(Painter(picture, camera), {view, recorder, palette, {}, {}, view.state.id[0]});
    return picture.over.arrows.size();
  };
  CHECK(arrows(1) == 0);
  CHECK(arrows(4) > 0);
}

TEST_CASE("a trail does not cross a world that wraps") {
  Simulation simulation = simulation_to_draw(R"([world]
edges = "wrap"
[[critter]]
name = "a"
position = [18, 0]
velocity = [6, 0])");
  Trails trails;
  for (int step = 0; step < 60; ++step) {
    simulation.step();
    trails.record(simulation.state(), 2, nobody);
  }
  const Camera camera;
  Picture picture;
  trails.paint(Painter(picture, camera), simulation.view(), nobody);
  double total = 0;
  for (const Mark& stroke : picture.under.strokes) total += glm::distance(stroke.from, stroke.to);
  CHECK(total == doctest::Approx(6 * 20).epsilon(0.05));
}

TEST_CASE("the first view of a lone critter holds its goal, and the whole swing of its spring") {
  const auto framed = [](const std::string& force) {
    const Simulation world =
        simulation_to_draw("critter = [{ name = 'a', position = [5, 0], max_speed = 1, forces = [" + force + "] }]");
    draw::Camera camera;
    draw::frame_all({world.model(), world.state()}, camera, false);
    return std::pair(camera.centre.x - camera.extent.x / 2, camera.centre.x + camera.extent.x / 2);
  };
  CHECK(framed("{ type = 'spring', target = [0, 0] }").first < -5);
  CHECK(framed("{ type = 'seek', target = [30, 0] }").second > 30);
}

TEST_CASE("the pointer meets a turned box on its surface, and the push goes there") {
  Simulation simulation = simulation_to_draw(R"([world]
dimensions = 3
[[critter]]
name = "a"
shape = "box"
size = [4, 2, 1]
heading = "90 deg"
forces = [{ type = "push", force = [1, 0, 0] }])");
  const WorldView view = simulation.view();
  const Critter body = view.critter(0);
  const Vec hit = surface_under(body, {{0.5, 1.5, 9}, -z_axis});
  CHECK(length(hit - Vec{1.5, -0.5, 0.5}) < 1e-9);

  simulation.apply(pushes_on(simulation.scene(), body).at(0).lever_edit(body, body.orientation() * hit));
  Recorder recorder;
  simulation.explain(recorder);
  const Traits& traits = simulation.view().critter(0).traits();
  CHECK(length(net_torque(traits, recorder.rows_of(0, traits)) - Vec{0, 0.5, -1.5}) < 1e-9);
}

}  // namespace feelforce::draw
