#include "experiments/diagnose_log.hpp"

#include "diagnostics/run_checker.hpp"
#include "experiments/fit/game_words.hpp"
#include "fit/games.hpp"
#include "run/trace_player.hpp"
#include "support/world.hpp"

namespace feelforce {
namespace {

std::vector<Finding> diagnosed_faults(Game game, const char* engine) {
  game.constant_columns = ",max_speed";
  game.constants = ",6";
  const auto trace = trace_of_text(game.log(), {.engine = &find_game_engine(engine), .plane = "xy"});
  RunChecker checker(std::make_unique<TracePlayer>(trace));
  checker.advance({}, no_deadline);
  Task<std::vector<Finding>> task = diagnose_log(trace, checker.findings());
  for (int left = 0; !task.advance([&] { return left-- > 0; });) left = 50;
  std::vector<Finding> findings = task.result();
  std::erase_if(findings, std::not_fn(&Finding::is_fault));
  return findings;
}

}  // namespace

TEST_CASE("a log's cure is in the engine's words, and cures the game itself") {
  const std::vector<Finding> findings = diagnosed_faults(arriving_game(1.4, 18, 6, 0.6), "yuka");
  REQUIRE_FALSE(findings.empty());
  const Suggestion& cure = findings[0].suggestion;
  CAPTURE(cure.label);
  CHECK(findings[0].cause == Cause::force_limit);
  CHECK(cure.is_proved);
  CHECK(cure.edits.empty());
  CHECK(cure.label.starts_with("Raise maxForce from 0.6 to at least "));
  REQUIRE(cure.game_values.size() == 1);
  CHECK(cure.game_values[0].key == "max_force");
  CHECK(diagnosed_faults(arriving_game(1.4, 18, 6, cure.game_values[0].value), "yuka").empty());
}

TEST_CASE("a chase in uneven frames is diagnosed, though the scene has to replay the quarry") {
  const Game game{.start = {.position = {-30, 0, 0}, .target = {8, 0, 0}},
                  .update =
                      [](GameAgent& agent, double dt) {
                        const Vec offset = agent.target - agent.position;
                        const Vec aim = offset + turned({0, 4, 0}, agent.time / 2) * (20 * length(offset) / (6 + 4));
                        agent.velocity += 3.0 * (6.0 * unit(aim) - agent.velocity) * dt;
                        agent.target = turned({8, 0, 0}, (agent.time + dt) / 2);
                      },
                  .seconds = 20,
                  .dt = [](int frame) { return (1 + 0.3 * std::sin(frame / 9.0)) / 30; }};
  const std::vector<Finding> findings = diagnosed_faults(game, "yuka");
  REQUIRE_FALSE(findings.empty());
  CHECK(findings[0].cause == Cause::over_prediction);
  REQUIRE(findings[0].suggestion.game_values.size() == 1);
  CHECK(findings[0].suggestion.game_values[0].name == "predictionFactor");
  CHECK(findings[0].suggestion.game_values[0].from == doctest::Approx(20).epsilon(0.1));
}

TEST_CASE("a spring that swings past a logged target is given more damping") {
  const Game game{.start = {.target = {8, 6, 0}},
                  .update =
                      [](GameAgent& agent, double dt) {
                        agent.velocity += (0.36 * (agent.target - agent.position) - 0.3 * agent.velocity) * dt;
                      },
                  .seconds = 15};
  const std::vector<Finding> findings = diagnosed_faults(game, "love");
  REQUIRE_FALSE(findings.empty());
  CHECK(findings[0].cause == Cause::underdamped);
  REQUIRE(findings[0].suggestion.game_values.size() == 1);
  // Critical damping is 2 × √0.36, and 0.8 of that overshoots by under 2%.
  CHECK(findings[0].suggestion.game_values[0].value == doctest::Approx(1.1).epsilon(0.15));
}

TEST_CASE("a turn rate is given in the engine's unit of angle") {
  const Game game{.start = {.velocity = {6, 0, 0}, .target = {0, 4, 0}},
                  .update = [](GameAgent& agent, double dt) { agent.velocity = turned(agent.velocity, pi / 2 * dt); }};
  const std::vector<Finding> findings = diagnosed_faults(game, "unity");
  REQUIRE_FALSE(findings.empty());
  CHECK(findings[0].cause == Cause::turning_circle);
  CAPTURE(findings[0].suggestion.label);
  CHECK(findings[0].suggestion.label.starts_with("Raise NavMeshAgent.angularSpeed from "));
  CHECK(findings[0].suggestion.game_values.at(0).from == doctest::Approx(90).epsilon(0.01));
  // The circle through the target has a radius of 2 m, which at 6 m/s takes 3 rad/s.
  CHECK(findings[0].suggestion.game_values.at(0).value > 0.98 * glm::degrees(3.0));
}

TEST_CASE("a model does not overrule rows that show coasting") {
  Game game = arriving_game(10, 4, 6, 30);
  game.seconds = 12;
  game.update = [arrive = game.update](GameAgent& agent, double dt) {
    if (length(agent.target - agent.position) > 1.5) arrive(agent, dt);
  };
  CHECK(diagnosed_faults(game, "godot").at(0).cause == Cause::no_braking);
}

TEST_CASE("a change is converted to a steering library's own quantity") {
  // Yuka's deceleration is the slow radius over the top speed.
  const fit::Track track{.mass = 2};
  fit::Controller controller{.table =
                                 parse_value(R"({ max_speed = 6, forces = [{ type = "arrive", style = "yuka" }] })")};
  Suggestion cure{.edits = {parse_edit("critter.guard.forces.arrive.slow_radius=18")},
                  .is_proved = true,
                  .replaced = {Value::of_number(3)}};
  Suggestion for_unity{.edits = {parse_edit("critter.guard.max_force=10")}, .replaced = {Value::of_number(4)}};
  fit::GameWords(find_game_engine("yuka"), track, controller).translate(cure);
  fit::GameWords(find_game_engine("unity"), track, controller).translate(for_unity);
  CHECK(cure.label == "Raise deceleration from 0.5 to at least 3");
  CHECK(for_unity.label == "Raise NavMeshAgent.acceleration from 2 to 5");
}

}  // namespace feelforce
