#include "experiments/fit/fit.hpp"

#include "fit/games.hpp"
#include "support/world.hpp"

namespace feelforce {
namespace {

fit::LogFit fit_of(const std::string& log, int checkpoints_in_a_slice = 1 << 30) {
  const auto trace = trace_of_text(log);
  Task<fit::LogCopy> copying = fit::copy_log(*trace);
  copying.advance(no_deadline);
  fit::LogFit fitted;
  Job job(1, fit::fit_log, copying.result(), fitted);
  for (int left = 0; !job.advance([&] { return left-- > 0; });) left = checkpoints_in_a_slice;
  return fitted;
}

const fit::Estimate& estimate_of(const fit::LogFit& fitted, const std::string& key) {
  CAPTURE(fitted.report);
  REQUIRE(fitted.agents.at(0).fits());
  const std::vector<fit::Estimate>& estimates = fitted.agents[0].chosen().estimates;
  const auto found = std::ranges::find(estimates, key, [](const fit::Estimate& each) { return each.unknown.key; });
  REQUIRE(found != estimates.end());
  return *found;
}

void check_pinned(const fit::LogFit& fitted, const std::string& key, double truth, double share = 0.005) {
  CAPTURE(key);
  CAPTURE(fitted.report);
  CHECK(std::abs(estimate_of(fitted, key).unknown.value / truth - 1) < share);
  CHECK(estimate_of(fitted, key).is_pinned());
}

/// The furthest that the scene's guard gets from the game's, row by row.
double gap_to(const fit::LogFit& fitted, const Game& game, const Sets& sets = {}) {
  World world(fitted.scene, sets);
  double gap = 0;
  for (const GameAgent& row : game.play()) {
    gap = std::max(gap, length(world["guard"].position() - row.position));
    world.steps(1);
  }
  return gap;
}

}  // namespace

TEST_CASE("a fit recovers an arrive's values, and predicts what another limit would do") {
  const Game game = arriving_game(1.3, 17, 6, 0.6);
  const fit::LogFit fitted = fit_of(game.log());
  check_pinned(fitted, "max_force", 0.6);
  check_pinned(fitted, "intensity", 1.3);
  CHECK(gap_to(fitted, game) < 0.01);
  // It never reaches its top speed, so only the speed for each metre shows.
  CHECK(estimate_of(fitted, "max_speed").unknown.value / estimate_of(fitted, "slow_radius").unknown.value ==
        doctest::Approx(6.0 / 17).epsilon(0.005));
  CHECK(estimate_of(fitted, "slow_radius").tied_to.at(0).key == "max_speed");
  CHECK(contains(fitted.report, "cannot tell it apart from max_speed"));

  Game with_speed = game;
  with_speed.constant_columns = ",max_speed";
  with_speed.constants = ",6";
  CHECK(gap_to(fit_of(with_speed.log()), arriving_game(1.3, 17, 6, 10), {"critter.guard.max_force=10"}) < 0.01);
}

TEST_CASE("a limit that is never reached is left out, and slices change nothing") {
  Game game = arriving_game(2, 9, 5, 100);
  game.seconds = 10;
  const fit::LogFit fitted = fit_of(game.log());
  CHECK(fitted.agents[0].chosen().controller.find(-1, "max_force") == nullptr);
  CHECK(contains(fitted.report, "never reached, so at least about 10"));
  CHECK(fit_of(game.log(), 7).scene == fitted.scene);
}

TEST_CASE("whole pixels and no velocity still give a spring's values") {
  const Game game{.start = {.position = {100, 80, 0}, .velocity = {0, 400, 0}, .target = {700, 400, 0}},
                  .update =
                      [](GameAgent& agent, double dt) {
                        agent.velocity += (6.0 * (agent.target - agent.position) - 0.9 * agent.velocity) * dt;
                      },
                  .logs_velocity = false,
                  .decimals = 0};
  const fit::LogFit fitted = fit_of(game.log());
  check_pinned(fitted, "intensity", 6, 0.02);
  check_pinned(fitted, "damping", 0.9, 0.02);
  CHECK(gap_to(fitted, game) < 2);
}

TEST_CASE("uneven frames tell a half-life from a lerp, behind a target that moves") {
  const Game game{.start = {.target = {8, 0, 0}},
                  .update =
                      [](GameAgent& agent, double dt) {
                        agent.velocity = (agent.target - agent.position) * (1 - std::exp2(-dt / 0.4)) / dt;
                        agent.target = turned({8, 0, 0}, agent.time + dt);
                      },
                  .seconds = 6,
                  .dt = [](int frame) { return frame < 100 ? 1.0 / 50 : 1.0 / 20; }};
  const fit::LogFit fitted = fit_of(game.log());
  check_pinned(fitted, "half_life", 0.4);
  CHECK(gap_to(fitted, game) < 0.05);
}

TEST_CASE("an agent that sets its velocity and stops short has a stop radius") {
  const Game game{.start = {.target = {16, 12, 0}},
                  .update =
                      [](GameAgent& agent, double /*dt*/) {
                        const Vec offset = agent.target - agent.position;
                        agent.velocity = length(offset) < 5.05 ? Vec{} : 4.0 * unit(offset);
                      },
                  .seconds = 6};
  const fit::LogFit fitted = fit_of(game.log());
  check_pinned(fitted, "stop_radius", 5.05, 0.03);
  check_pinned(fitted, "max_speed", 4);
}

TEST_CASE("a target that moves on when it is reached becomes a path") {
  const std::vector<Vec> corners{{10, 0, 0}, {10, 10, 0}, {0, 10, 0}};
  const Game game{.start = {.target = corners[0]}, .update = [&](GameAgent& agent, double dt) {
                    const auto at =
                        static_cast<std::size_t>(std::ranges::find(corners, agent.target) - corners.begin());
                    if (length(agent.target - agent.position) < 2) agent.target = corners[(at + 1) % 3];
                    agent.velocity += 3.0 * (5.0 * unit(agent.target - agent.position) - agent.velocity) * dt;
                  }};
  const fit::LogFit fitted = fit_of(game.log());
  check_pinned(fitted, "waypoint_radius", 2, 0.05);
  CHECK(contains(fitted.scene, "closed = true"));
  CHECK(gap_to(fitted, game) < 0.01);
}

TEST_CASE("an agent that waits before it sets off does so in the scene") {
  Game game = arriving_game(2, 9, 5, 4);
  game.seconds = 10;
  game.update = [arrive = game.update](GameAgent& agent, double dt) {
    if (agent.time > 1.51) arrive(agent, dt);
  };
  CHECK(gap_to(fit_of(game.log()), game) < 0.01);
}

TEST_CASE("a missile's turn rate is found with no top speed logged") {
  const Game game{.start = {.velocity = {200, 0, 0}, .target = {20, 90, 0}},
                  .update = [](GameAgent& agent, double dt) { agent.velocity = turned(agent.velocity, 1.5 * dt); },
                  .seconds = 5};
  check_pinned(fit_of(game.log()), "max_turn_rate", 1.5);
}

TEST_CASE("a throw through air needs no target") {
  const Game game{.start = {.velocity = {20, 15, 0}},
                  .update =
                      [](GameAgent& agent, double dt) {
                        agent.velocity += (Vec{0, -9.8, 0} - 0.3 * agent.velocity) * dt;
                      },
                  .seconds = 3,
                  .logs_target = false};
  const fit::LogFit fitted = fit_of(game.log());
  CHECK(fitted.agents[0].chosen().controller.title() == "a constant push, with drag");
  CHECK(gap_to(fitted, game) < 0.01);
}

TEST_CASE("a heading that swings about its aim has a turn-to") {
  std::string log = "time,id,x,y,qw,qx,qy,qz\n";
  double angle = 0;
  double spin = 0;
  for (int frame = 0; frame < 200; ++frame) {
    log += fmt::format("{:.5f},ship,3,2,{:.7f},0,0,{:.7f}\n", frame / 30.0, std::cos(angle / 2), std::sin(angle / 2));
    spin += (8 * (1.4 - angle) - 0.3 * spin) / 30;
    angle += spin / 30;
  }
  const fit::LogFit fitted = fit_of(log);
  check_pinned(fitted, "stiffness", 8);
  check_pinned(fitted, "damping", 0.3);
  CHECK(World(fitted.scene).steps(200)["ship"].heading() == Near(turned(x_axis, angle), 0.01));
}

TEST_CASE("a player's input is refused") {
  const Game game{.start = {.target = {5, 5, 0}},
                  .update =
                      [](GameAgent& agent, double /*dt*/) {
                        agent.velocity = turned({3, 0, 0}, std::pow(std::floor(agent.time), 2));
                      },
                  .seconds = 6};
  const fit::LogFit fitted = fit_of(game.log());
  CHECK(fitted.scene.empty());
  CHECK(contains(fitted.report, "guard: nothing fits"));
}

TEST_CASE("a threat beside the goal is placed, with the radius at which its push fades") {
  Game game = arriving_game(8, 3, 5, 1000);
  game.seconds = 9;
  game.update = [arrive = game.update](GameAgent& agent, double dt) {
    const Vec away = agent.position - Vec{11, 7, 0};
    arrive(agent, dt);
    agent.velocity += unit(away) * (90 * std::max(0.0, 1 - length(away) / 7) * dt);
  };
  const fit::LogFit fitted = fit_of(game.log());
  check_pinned(fitted, "radius", 7, 0.02);
  check_pinned(fitted, "target", 11, 0.02);
}

TEST_CASE("a pursuer's simpler leads are the distance over its speed, and a fixed time") {
  const char* scene = R"(
    [[critter]]
    name = "hare"
    position = [10, 0]
    velocity = [0, 2]
    [[critter]]
    name = "fox"
    max_speed = 5
    forces = [{ type = "pursue", style = "instant", target = "hare", max_prediction = 20, prediction_factor = 2.5 }])";
  const auto velocity = [&](const std::string& lead) {
    return World(scene, {"critter.fox.forces.pursue.lead=" + lead}).steps(1)["fox"].velocity();
  };
  CHECK(velocity("distance") == Near(5.0 * unit({10, 2 * 2.5 * 10 / 5, 0})));
  CHECK(velocity("fixed") == Near(5.0 * unit({10, 2 * 20, 0})));
}

TEST_CASE("the instant style takes the desired velocity in one step, whatever the mass and the step") {
  const char* scene = R"(
    [[critter]]
    name = "a"
    mass = 7
    max_speed = 5
    velocity = [0, 4]
    forces = [{ type = "arrive", style = "instant", target = [100, 0], stop_radius = 2 }])";
  CHECK(World(scene, {"sim.dt=0.1"}).steps(1)["a"].velocity() == Near{5, 0});
  CHECK(World(scene, {"critter.a.forces.arrive.intensity=0.25"}).steps(1)["a"].velocity() == Near{1.25, 3});
  CHECK(World(scene, {"critter.a.position=[99, 0]"}).steps(1)["a"].velocity() == Near{0, 0});
}

}  // namespace feelforce
