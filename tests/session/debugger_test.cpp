#include <doctest/doctest.h>

#include <algorithm>

#include "base/error.hpp"
#include "draw/debug_charts.hpp"
#include "gameplay/gameplay.hpp"
#include "scene/catalogue.hpp"
#include "script/scripts.hpp"
#include "session/session.hpp"

namespace feelforce {
namespace {

std::shared_ptr<const Registry> debugger_registry() {
  return std::make_shared<Registry>(with_scripts(standard_registry()));
}
Session debugged(const std::string& text) { return Session(Scene({"test.toml", {}, text}, debugger_registry()), 1); }

void take_steps(Session& session, int steps) {
  for (int step = 0; step < steps; ++step) session.playback.step();
}

void jump_to(Session& session, std::int64_t step) {
  session.playback.seek(step);
  session.playback.advance(0, 10);
  session.catch_up(10, 1000);
}

double length_of_trails(const Session& session) {
  const draw::Camera camera;
  draw::Picture picture;
  session.trails.trails().paint(draw::Painter(picture, camera), session.view(), nobody);
  double total = 0;
  for (const draw::Mark& stroke : picture.under.strokes) total += glm::distance(stroke.from, stroke.to);
  return total / camera.zoom();
}

// `coaster` is at x = t. `sledge` has a speed of 2t.
const std::string two_movers = R"(
[sim]
dt = 0.01
[[critter]]
name = "coaster"
velocity = [1, 0]
[[critter]]
name = "sledge"
mass = 2
position = [0, 5]
forces = [{ type = "steer", force = [4, 0] }]
)";

}  // namespace

TEST_CASE("a seek with no time to spare goes a step at a time, and shows its progress") {
  Session session = debugged(two_movers);
  take_steps(session, 42);
  const std::uint64_t hash = session.state().hash();
  take_steps(session, 100);
  session.playback.seek(42);
  session.playback.advance(0.01, 0);
  CHECK(session.run.position() == 33);
  CHECK(session.playback.seek_progress() == doctest::Approx(0.1));
  for (int frame = 0; frame < 9; ++frame) session.playback.advance(0.01, 0);
  CHECK(session.state().hash() == hash);
  CHECK_FALSE(session.playback.seek_progress());
}

TEST_CASE("playing backwards keeps the chosen speed, and stops at the start") {
  Session session = debugged(two_movers);
  take_steps(session, 100);
  session.playback.toggle_backwards();
  for (int frame = 0; frame < 100; ++frame) session.playback.advance(0.004, 10);
  CHECK(session.run.position() == 60);
  for (int frame = 0; frame < 100; ++frame) session.playback.advance(0.1, 10);
  CHECK(session.run.position() == 0);
  CHECK(session.playback.is_paused());
  CHECK(session.run.timeline().last_step() == 100);
}

TEST_CASE("an edit in the past drops the future's edits from what is restarted and saved") {
  Session session = debugged(two_movers);
  take_steps(session, 10);
  session.editor.apply({"critter.coaster.radius", Value::of_number(2)});
  take_steps(session, 40);
  session.editor.apply({"critter.sledge.mass", Value::of_number(9)});
  session.editor.end_undo_step();
  jump_to(session, 20);
  CHECK(session.editor.starting_scene().model().traits(session.state().group[1]).mass == 9);

  SUBCASE("by its path") { session.editor.apply({"critter.sledge.radius", Value::of_number(3)}); }
  SUBCASE("in the document") {
    session.editor.change(
        [](Value& document) { document.find("critter")->items[1].set("radius", Value::of_number(3)); });
  }
  session.editor.end_undo_step();
  CHECK(session.run.timeline().last_step() == 20);
  CHECK(session.editor.document().value() == session.scene().document());
  session.restart();
  CHECK(session.view().critter(0).radius() == 2);
  CHECK(session.view().critter(1).radius() == 3);
  CHECK(session.view().critter(1).mass() == 2);
}

TEST_CASE("the player's keys wait while the run replays, and none is left stuck") {
  Session session = debugged(two_movers);
  take_steps(session, 10);
  session.editor.apply({"input.up", Value::of_flag(true)});
  take_steps(session, 10);
  jump_to(session, 15);
  session.editor.apply({"input.up", Value::of_flag(false)});
  session.editor.apply({"input.left", Value::of_flag(true)});
  CHECK(session.run.timeline().last_step() == 20);
  take_steps(session, 5);
  CHECK(session.state().input.pressed[Input::up]);
  take_steps(session, 1);
  CHECK_FALSE(session.state().input.pressed[Input::up]);
  CHECK_FALSE(session.state().input.pressed[Input::left]);
}

TEST_CASE("a trail ends at the moment in view, and skips a teleport") {
  Session session = debugged("[sim]\ndt = 0.01\n[[critter]]\nname = \"a\"\nvelocity = [1, 0]");
  take_steps(session, 100);
  session.editor.apply({"critter.a.position", Value::of_vector({-6, 4, 0}, 2)});
  take_steps(session, 50);
  CHECK(length_of_trails(session) == doctest::Approx(1.5).epsilon(0.03));
  take_steps(session, 500);
  jump_to(session, 80);
  CHECK(length_of_trails(session) == doctest::Approx(0.8).epsilon(0.03));
}

TEST_CASE("a critter that is selected after the fact is plotted from the start") {
  Session session = debugged(two_movers);
  take_steps(session, 100);
  session.selection.select_named("sledge");
  session.plots.log.add(expression_channel("position(\"coaster\").x"));
  session.catch_up(10, 1000);
  REQUIRE(session.plots.log.samples().size() == 101);
  const PlotLog::Sample& half_way = session.plots.log.samples().at(50);
  CHECK(half_way.speed == doctest::Approx(1));
  CHECK(half_way.kinetic == doctest::Approx(1));
  CHECK(half_way.pulls.at(0).applied == 4);
  CHECK(half_way.readings.at(0) == doctest::Approx(0.5));
  CHECK(session.run.position() == 100);
  CHECK(session.plots.log.csv().starts_with(
      "step,time,speed,kinetic_energy,energy,net_x,net_y,net_z,steer.asked,steer.applied,steer.status,"
      "\"position(\"\"coaster\"\").x\"\n0,0,0,0,,4,0,0,4,4,applied,0\n"));

  jump_to(session, 50);
  session.editor.apply({"critter.sledge.max_force", Value::of_number(1)});
  take_steps(session, 10);
  session.catch_up(10, 1000);
  const auto spans = draw::status_spans(session.plots.log);
  REQUIRE(spans.size() == 2);
  CHECK(spans[1].status == Status::clipped);
  CHECK(spans[1].from == doctest::Approx(0.5));
  CHECK(spans[1].to == doctest::Approx(0.6));
}

TEST_CASE("a plot's heading is not a formula in a spreadsheet") {
  PlotLog plots;
  plots.add(expression_channel("-time"));
  CHECK(plots.csv().ends_with(",'-time\n"));
}

TEST_CASE("the stages of RK4 on a spring are the textbook's") {
  const Session session = debugged(R"(
[sim]
dt = 0.1
integrator = "rk4"
[[critter]]
name = "bob"
mass = 1
position = [1, 0]
forces = [{ type = "spring", target = [0, 0], intensity = 1 }])");
  const InsideStep inside = look_inside_step(session.run.timeline().now(), session.selection.critter());
  REQUIRE(inside.stages.size() == 4);
  CHECK(inside.stages[1].velocity.x == doctest::Approx(-0.05));
  CHECK(inside.stages[2].acceleration.x == doctest::Approx(-(1 - 0.05 * 0.05)));
  REQUIRE(inside.result);
  CHECK(inside.result->position.x == doctest::Approx(std::cos(0.1)).epsilon(1e-7));
  const draw::Chart chart = draw::stages_chart(inside, draw::StageQuantity::velocity, 0, true);
  CHECK(chart.series.back().points[0].y / (0.1 - std::sin(0.1)) == doctest::Approx(1).epsilon(0.01));
}

TEST_CASE("a breakpoint stops on the step at which its expression turns true, once") {
  Session session = debugged(two_movers);
  CHECK_THROWS_AS(session.breakpoints.add_expression("1 +"), InputError);
  session.breakpoints.add_expression("speed(\"sledge\") > 0.25");
  for (int pass = 0; pass < 2; ++pass) {
    session.playback.play();
    session.playback.advance(0.2, 10);
    CHECK(session.run.position() == 13);
    CHECK(session.playback.is_paused());
    session.playback.play();
    session.playback.advance(0.2, 10);
    CHECK(session.run.position() == 33);
    jump_to(session, 0);
  }
  session.breakpoints.add_expression("speed(\"nobody\") > 1");
  CHECK_FALSE(session.playback.step());
  CHECK(session.playback.breakpoint_hit().find("nobody") != std::string::npos);
  CHECK(session.playback.step());
}

TEST_CASE("each clinic stops on its finding") {
  for (const std::string& name : builtin_scene_names()) {
    if (!name.starts_with("clinic-")) continue;
    CAPTURE(name);
    Session session(Scene(builtin_scene(name), debugger_registry()), 1);
    const std::string fault = name.substr(7);
    const double duration = session.model().settings.duration;
    session.breakpoints.add_finding(fault);
    while (session.state().time() < duration && session.playback.step()) {
    }
    const auto findings = session.diagnostics.findings();
    const auto found = std::ranges::find(findings, fault, &Finding::name);
    REQUIRE(found != findings.end());
    CHECK(session.playback.is_paused());
  }
}

TEST_CASE("an expectation still holds after its critter is renamed in mid-run") {
  for (const int steps : {0, 20}) {
    Session session = debugged(two_movers + "[[expect]]\nalways = \"speed('coaster') == 1\"");
    take_steps(session, steps);
    REQUIRE(session.editor.rename("critter.coaster", "glider"));
    take_steps(session, 20);
    session.catch_up(10, 0);
    CHECK(session.diagnostics.expectations.tested()->standing_of(0) == Expectations::Standing::holding);
    CHECK(session.run.messages.total() == 0);
  }
}

TEST_CASE("expectations are judged on the run as it now stands") {
  Session session = debugged(two_movers + R"(
[[expect]]
eventually = "time < 0.1 and speed('sledge') > 0.1"
by = 1
[[expect]]
always = "speed('sledge') < 1.01")");
  take_steps(session, 150);
  REQUIRE(session.diagnostics.findings().size() == 1);
  CHECK(session.diagnostics.findings()[0]->step == 51);
  jump_to(session, 30);
  session.editor.apply({"critter.sledge.max_speed", Value::of_number(1)});
  take_steps(session, 120);
  session.catch_up(10, 1000);
  CHECK(session.diagnostics.count_by(unlimited, "expectation") == 0);
  jump_to(session, 0);
  session.editor.apply({"critter.sledge.max_speed", Value::of_number(0.05)});
  take_steps(session, 150);
  session.catch_up(10, 1000);
  CHECK(session.diagnostics.count_by(unlimited, "expectation") == 1);
}

}  // namespace feelforce
