#include "diagnostics/findings/quantity.hpp"
#include "scene/save/save.hpp"
#include "session/blow_up_cures.hpp"
#include "session/twin_dithers.hpp"
#include "sim/integrators/stability.hpp"
#include "support/world.hpp"

namespace feelforce {
namespace {

/// The two Eulers fall g·t·dt apart: 3 cm in 3 s at this dt.
constexpr const char* falling_ball = R"(
sim.dt = 0.001
critter = [{ name = "ball", radius = 0.5, forces = [{ type = "gravity" }] }]
)";

/// As the window works a session.
struct Watched {
  explicit Watched(const std::string& scene, const Sets& sets = {}) : session(test_scene(scene, sets), 1) {}

  void frame() {
    session.playback.advance(0, unlimited);
    session.editor.end_undo_step();
    session.twins.follow(unlimited);
  }
  void run_to(double time) {
    session.playback.run_to({.time = time});
    frame();
  }
  void set(const std::string& edit) {
    REQUIRE(session.editor.apply(parse_edit(edit)));
    frame();
  }
  void add_twin(const std::string& edit) {
    session.twins.change([&](Twins& twins, const Timeline& main) { twins.add({"", {parse_edit(edit)}}, main); });
    frame();
  }
  const Twin* automatic() const { return session.twins.twins().automatic(); }

  Session session;
};

TEST_CASE("a switch leaves a twin that goes on as before, and the gap is said in words") {
  Watched watched(falling_ball);
  watched.run_to(1);
  CHECK(watched.automatic() == nullptr);
  watched.set("sim.integrator=explicit-euler");
  watched.run_to(4.01);
  REQUIRE(watched.automatic() != nullptr);
  CHECK(watched.automatic()->view().state.hash() == World(falling_ball).steps(4010).state().hash());
  CHECK(watched.session.twins.switch_summary() ==
        "ball and its twin are 3 cm apart after 3.0 s. It does not matter at this dt.");
  const auto& marks = watched.session.twins.switches().marks();
  REQUIRE(marks.size() == 1);
  CHECK(marks[0].step == 1000);
  CHECK(marks[0].from == "semi-implicit-euler");
  CHECK(watched.session.editor.authored().presentation().twins.empty());

  // g·3·dt passes the radius at dt = 0.017, so the first doubling that does is 0.032.
  CHECK(watched.session.twins.switches().dt_that_matters().value_or(0) == doctest::Approx(1.0 / 31));
  watched.session.twins.show_where_switch_matters(watched.session.playback);
  watched.frame();
  CHECK(watched.session.run.position() == 1000);
  watched.run_to(4);
  CHECK(watched.automatic()->view().dt() == doctest::Approx(1.0 / 31));
  CHECK(watched.session.twins.switch_summary() == "ball and its twin are 95 cm apart after 3.0 s. It matters.");
  CHECK_FALSE(watched.session.twins.switches().dt_that_matters());
}

TEST_CASE("the twin of a switch has a slot of its own, and follows the latest switch through drags and restarts") {
  Watched watched(falling_ball);
  for (const char* name : {"rk4", "verlet", "midpoint", "yoshida4"})
    watched.add_twin(std::string("sim.integrator=") + name);
  watched.run_to(0.01);
  for (const double dt : {0.002, 0.003, 0.004}) {
    watched.session.editor.apply({"sim.dt", Value::of_number(dt)});
    watched.session.playback.step();
    watched.session.twins.follow(unlimited);
  }
  watched.frame();
  REQUIRE(watched.session.twins.all().size() == 5);
  CHECK(watched.automatic()->label() == "dt 1/1000");
  CHECK(watched.automatic()->fork_step() == 10);
  CHECK(watched.session.twins.switches().marks().size() == 1);

  watched.set("sim.integrator=rk4");
  CHECK(watched.automatic()->label() == "semi-implicit-euler");
  watched.session.restart();
  watched.frame();
  REQUIRE(watched.automatic() != nullptr);
  CHECK(watched.automatic()->fork_step() == 0);
  watched.session.twins.change([](Twins& twins, const Timeline& /*main*/) { twins.remove_automatic(); });
  watched.run_to(0.1);
  CHECK(watched.automatic() == nullptr);
}

TEST_CASE("a switch of policy has a twin too, which pairs no bullet fired since") {
  Watched watched("dodge");
  watched.run_to(0.5);
  watched.set("kind.prey.policy=dither");
  watched.run_to(6);
  REQUIRE(watched.automatic() != nullptr);
  CHECK(watched.automatic()->label() == "priority");
  CHECK(watched.automatic()->view().state.hash() == World("dodge").steps(360).state().hash());
  // Three foods and six prey. The turrets are fixed, and the first bullets have expired.
  CHECK(watched.automatic()->divergence().back().critters.size() == 9);
}

TEST_CASE("the twin of a switch stops after its answer if it takes all the time there is") {
  Watched watched(falling_ball, {"sim.dt=0.1"});
  watched.set("sim.integrator=rk4");
  const auto starve = [&] {
    for (int frame = 0; frame < 50; ++frame) watched.session.twins.follow(1e-15);
  };
  watched.run_to(1);
  starve();
  CHECK(watched.automatic() != nullptr);
  watched.run_to(4);
  starve();
  CHECK(watched.automatic() == nullptr);
  CHECK(contains(watched.session.run.messages.latest(), "ball and its twin are"));
}

TEST_CASE("a twin that dithers has the steps for a mean of its forces, also after a rewind") {
  Watched watched("dodge");
  watched.add_twin("kind.prey.policy=dither");
  watched.run_to(2);
  draw::DitherLog log;
  for (const std::int64_t step : {120, 50}) {
    watched.session.playback.seek(step);
    watched.frame();
    log_recent_dithers(watched.session.twins.all().at(0), nobody, log);
    CHECK_FALSE(log.lacks(step - 1));
    CHECK_FALSE(log.lacks(step - draw::DitherLog::averaged_steps));
  }
}

TEST_CASE("a gap that comes of food turning up elsewhere is called luck") {
  // The two Eulers touch the food a step apart, and each step has other draws.
  Watched watched(R"(
    kind.ant = { mass = 1, max_speed = 5, forces = [{ type = "seek", target = "food" }] }
    critter = [{ name = "a", kind = "ant" },
               { name = "food", position = [2, 0], rules = [{ type = "send", with = "ant", to = [0, 0], scatter = [40, 40] }] }])");
  watched.set("sim.integrator=explicit-euler");
  watched.run_to(3);
  CHECK(contains(watched.session.twins.switch_summary(), "until food was moved in one world: the rest is luck"));
}

TEST_CASE("a twin made in the window is saved, undone and kept through an edit in the past") {
  Watched watched(falling_ball);
  watched.run_to(0.05);
  watched.set("critter.ball.max_speed=3");
  watched.run_to(0.1);
  watched.session.playback.seek(70);
  watched.frame();
  watched.add_twin("sim.integrator=rk4");
  watched.session.twins.change([](Twins& twins, const Timeline& main) { twins.add_before_edit(main); });
  watched.frame();
  CHECK(watched.session.source().last_step() == 100);
  const auto saved =
      test_scene(patched_text(falling_ball, watched.session.editor.authored().document())).presentation().twins;
  CHECK(std::ranges::equal(saved, watched.session.twins.twins().plans(), is_same_twin_plan));
  REQUIRE(saved.size() == 2);
  CHECK(setting_text(saved[1].edits.at(0)) == "critter.ball.max_speed=");

  REQUIRE(watched.session.editor.undo());
  watched.frame();
  CHECK(watched.session.twins.all().size() == 1);
  CHECK(watched.session.run.position() == 70);
  watched.session.playback.seek(10);
  watched.frame();
  watched.set("critter.ball.mass=3");
  CHECK(watched.session.twins.all().size() == 1);
}

/// Past ω·dt = 2, each Euler step multiplies the swing by about 2.6.
constexpr const char* stiff_bob = R"(
sim.dt = 0.1
critter = [{ name = "bob", mass = 1, position = [3, 0], forces = [{ type = "spring", target = [0, 0], intensity = 9 }] }]
)";

TEST_CASE("a blow-up offers the last state that looks sane, and a twin's line ends there") {
  Watched watched(stiff_bob);
  watched.add_twin("critter.bob.forces.spring.intensity=500");
  watched.run_to(20);
  CHECK_FALSE(watched.session.playback.last_sane_step());
  const Twin& twin = watched.session.twins.all().at(0);
  CHECK(twin.has_blown_up());
  CHECK(std::ranges::all_of(twin.divergence(), [](const GapSample& sample) { return sample.apart.largest < 30; }));

  watched.set("critter.bob.forces.spring.intensity=500");
  watched.run_to(1000);
  REQUIRE_FALSE(watched.session.playback.fault().empty());
  CHECK(std::abs(watched.session.state().motion.position[0].x) > 1e100);
  const std::int64_t sane = watched.session.playback.last_sane_step().value_or(0);
  CHECK(sane >= 200);
  CHECK(length(watched.session.playback.sane_state().motion.position[0]) < 50);
  watched.session.playback.seek(sane);
  watched.frame();
  CHECK_FALSE(watched.session.playback.last_sane_step());
}

TEST_CASE("a switch that blows a rope up goes back to a sane state, quotes the safe dt of all, and can be taken back") {
  Watched watched("rope");
  watched.run_to(0.2);
  watched.set("sim.integrator=rk4");
  Session& session = watched.session;
  for (int frame = 0; frame < 40 && session.playback.fault().empty(); ++frame) session.playback.advance(0.1, unlimited);
  REQUIRE_FALSE(session.playback.fault().empty());
  CHECK(session.run.position() == session.playback.step_before_explosion());
  // The weight's own limit is longer than the knots'.
  const Model& model = session.model();
  const double safe = safe_step(model, model.traits(model.find_group("spawn.knot"))).dt;
  const auto quotes_it = [&](const Finding* each) { return contains(each->evidence, quantity(safe, "s")); };
  CHECK(std::ranges::any_of(session.diagnostics.findings(), quotes_it));

  const std::vector<Suggestion> cures = blow_up_cures(session);
  REQUIRE(cures.size() == 2);
  CHECK(cures[0].label == "Back to implicit-euler");
  CHECK(session.scene().edited(cures[1].edits).model().settings.dt < safe);
  take_blow_up_cure(session, cures[0].edits);
  watched.frame();
  watched.run_to(2);
  CHECK(session.state().hash() == World("rope").steps(120).state().hash());
}

TEST_CASE("a switch is named by the policies that arbitrate, and a gap that swings is given at its worst") {
  Watched watched(R"(
    [[critter]]
    name = "one"
    max_speed = 1
    forces = [{ type = "seek", target = [9, 9] }]
    [[critter]]
    name = "two"
    max_speed = 1
    policy = "priority"
    forces = [{ type = "seek", target = [9, 9] }, { type = "flee", target = [1, 0] }])");
  watched.session.editor.apply(
      std::array{parse_edit("critter.one.policy=dither"), parse_edit("critter.two.policy=dither")});
  watched.frame();
  CHECK(watched.automatic()->label() == "priority");

  // Semi-implicit Euler swings half a step ahead, so the gap peaks at about ω·dt/2 of the swing: 7.5 cm.
  Watched spring(stiff_bob, {"sim.dt=1/60"});
  spring.set("sim.integrator=rk4");
  spring.run_to(1);
  CHECK(contains(spring.session.twins.switch_summary(), ", at worst 7.5 cm"));
}

TEST_CASE("a long fall, or a leap to far away, is no explosion") {
  Watched watched(falling_ball, {"sim.dt=0.5"});
  for (int time = 10; time <= 1000; time += 10) {
    if (time == 500) watched.set("critter.ball.position.x=1e12");
    watched.run_to(time);
    REQUIRE_FALSE(watched.session.playback.last_sane_step());
  }
}

}  // namespace
}  // namespace feelforce
