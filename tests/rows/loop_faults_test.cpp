// Each fault of a game's loop is planted in a small loop, beside a twin that is written soundly.
#include <doctest/doctest.h>
#include <fmt/format.h>

#include <fstream>

#include "base/random.hpp"
#include "diagnostics/fault_monitor.hpp"
#include "diagnostics/rows/row_causes.hpp"
#include "rows/game_loop.hpp"
#include "run/trace_player.hpp"
#include "trace/blind_spots.hpp"
#include "trace/trace_file.hpp"

namespace feelforce {
namespace {

constexpr Vec walking_pace{2.4, 1.8, 0};  // 3 m/s.

/// Walks by its pace times dt to this power, tuned to 3 m/s at 60 frames a second.
GameUpdate walk_with_dt_to_the(int power) {
  return [=](Mover& mover, double, double dt) {
    mover.velocity = walking_pace;
    mover.position += walking_pace * std::pow(60 * dt, power) / 60.0;
  };
}

/// Goes along each axis and each diagonal in turn, for a second each.
Vec held_keys(double time) {
  const Vec way = turned(x_axis, std::floor(time) * pi / 4);
  return {std::round(way.x), std::round(way.y), 0};
}

TEST_CASE("dt left out or applied twice is named with its power") {
  for (const GameSetup& game : in_many_games({.seconds = 5, .later_fps = 0.6})) {
    check_cause(log_of(game, {}, walk_with_dt_to_the(0)), Cause::frame_rate,
                "speed follows the frame time, as dt to the power -1");
    check_cause(log_of(game, {}, walk_with_dt_to_the(2)), Cause::frame_rate, "dt to the power 1");
    check_healthy(log_of(game, {}, walk_with_dt_to_the(1)));
  }
}

TEST_CASE("a swing or an orbit that grows at explicit Euler's rate is the integrator's doing") {
  const auto pulled = [](const std::function<Vec(const Vec&)>& pull, bool is_explicit) {
    return [=](Mover& mover, double, double dt) {
      const Vec before = std::exchange(mover.velocity, mover.velocity + pull(mover.position) * dt);
      mover.position += (is_explicit ? before : mover.velocity) * dt;
    };
  };
  const auto spring = [](const Vec& at) { return -4.0 * at; };
  const auto gravity = [](const Vec& at) { return -at * (100 / std::pow(length(at), 3)); };
  const Mover stretched{.position = {3, 0, 0}};
  const Mover in_orbit{.position = {4, 0, 0}, .velocity = {0, 5, 0}};
  for (const GameSetup& game : in_many_games({.seconds = 24})) {
    check_cause(log_of(game, stretched, pulled(spring, true)), Cause::integrator, "energy");
    check_healthy(log_of(game, stretched, pulled(spring, false)));
    check_cause(log_of(game, in_orbit, pulled(gravity, true)), Cause::integrator, "explicit Euler");
    check_healthy(log_of(game, in_orbit, pulled(gravity, false)));
  }
}

TEST_CASE("the tail of an arrival may be lost to a float's grain") {
  const auto ease = [](Mover& mover, double, double dt) {
    mover.velocity = (mover.target - mover.position) * 0.8;
    mover.position = Vec(glm::vec3(mover.position + mover.velocity * dt));
  };
  for (const bool logs_velocity : {true, false}) {
    const GameSetup game{.seconds = 60, .decimals = 7, .logs_velocity = logs_velocity, .logs_target = true};
    check_healthy(log_of(game, {.target = {700, 400, 0}}, ease));
  }
}

TEST_CASE("a lerp of the velocity for each frame is named, though it shows only as the agent sets off") {
  const auto shuttle = [](bool is_faulty) {
    return [=](Mover& mover, double time, double dt) {
      mover.target = x_axis * (std::fmod(time, 8) < 4 ? 9.0 : 0.0);
      const double share = is_faulty ? 0.08 : 1 - std::exp(-5 * dt);
      mover.velocity += (cut(mover.target - mover.position, 3) - mover.velocity) * share;
      mover.position += mover.velocity * dt;
    };
  };
  const GameSetup game{.seconds = 16, .later_fps = 144, .logs_velocity = true, .logs_target = true};
  check_cause(log_of(game, {}, shuttle(true)), Cause::frame_rate);
  check_healthy(log_of(game, {}, shuttle(false)));
}

TEST_CASE("a follower that stops and starts at one distance lacks hysteresis") {
  const auto follower = [](double stops_at) {
    return [=](Mover& mover, double time, double dt) {
      mover.target = x_axis * (6 + 1.3 * time);
      const double threshold = is_zero(mover.velocity) ? 3 : stops_at;
      mover.velocity = length(mover.target - mover.position) > threshold ? x_axis * 3.0 : Vec{};
      mover.position += mover.velocity * dt;
    };
  };
  for (const bool logs_velocity : {true, false}) {
    const GameSetup game{.logs_velocity = logs_velocity, .logs_target = true};
    check_cause(log_of(game, {.target = x_axis * 6.0}, follower(3)), Cause::no_hysteresis);
    check_healthy(log_of(game, {.target = x_axis * 6.0}, follower(1)));
  }
}

TEST_CASE("a way to the target that is not normalised beats the top speed") {
  const auto rush = [](Mover& mover, double, double dt) { mover.position += (mover.target - mover.position) * dt; };
  check_cause(log_of({.logs_target = true, .max_speed = 3}, {.target = {40, 9, 0}}, rush), Cause::too_fast,
              "normalised");
}

TEST_CASE("a dt in milliseconds shows against the top speed alone") {
  const auto hop = [](Mover& mover, double, double dt) {
    mover.position += unit(mover.target - mover.position) * 3.0 * 1000.0 * dt;
  };
  check_cause(log_of({.seconds = 2, .logs_target = true, .max_speed = 3}, {.target = {7, 4, 0}}, hop),
              Cause::velocity_mismatch, "milliseconds");
}

TEST_CASE("a damping, a lerp or an acceleration for each frame is named") {
  const auto puck = [](bool is_faulty) {
    return [=](Mover& mover, double time, double dt) {
      if (std::fmod(time, 3) < dt) mover.velocity = 3.0 * walking_pace;
      mover.velocity *= std::pow(0.985, is_faulty ? 1 : 60 * dt);
      mover.position += mover.velocity * dt;
    };
  };
  const auto camera = [](bool is_faulty) {
    return [=](Mover& mover, double time, double dt) {
      mover.target = {time < 3.2 ? 20 : -20, 5, 0};
      mover.position = glm::mix(mover.target, mover.position, std::pow(0.96, is_faulty ? 1 : 60 * dt));
    };
  };
  const auto rocket = [](bool is_faulty) {
    return [=](Mover& mover, double, double dt) {
      mover.velocity += walking_pace * (is_faulty ? 1 / 60.0 : dt);
      mover.position += mover.velocity * dt;
    };
  };
  for (const GameSetup& game : in_many_games({.seconds = 6, .later_fps = 1.5, .logs_velocity = true})) {
    check_cause(log_of(game, {}, puck(true)), Cause::frame_rate, "damping");
    check_healthy(log_of(game, {}, puck(false)));
    check_cause(log_of(game, {}, rocket(true)), Cause::frame_rate, "acceleration");
    check_healthy(log_of(game, {}, rocket(false)));
  }
  const GameSetup game{.seconds = 6, .later_fps = 144, .logs_target = true};
  check_cause(log_of(game, {.target = {20, 5, 0}}, camera(true)), Cause::frame_rate, "power -1");
  check_healthy(log_of(game, {.target = {20, 5, 0}}, camera(false)));
}

TEST_CASE("uneven frames show a missing dt, but uneven stamps on a fixed step do not") {
  check_cause(log_of({.jitter = 0.1}, {}, walk_with_dt_to_the(0)), Cause::frame_rate, "power -1");
  std::string stamped = "time,x,y\n";
  Random random(2);
  for (int frame = 0; frame < 480; ++frame)
    stamped += fmt::format("{:.6f},{:.5f},0\n", (frame + random.between(0, 0.3)) / 60, frame * 0.0517);
  check_healthy(stamped);
  // A game moves by the time that the last frame took.
  check_healthy(log_of({.later_fps = 30, .jitter = 0.2}, {}, [last = 0.0](Mover& mover, double, double dt) mutable {
    mover.position += walking_pace * std::exchange(last, dt);
  }));
}

TEST_CASE("a sprint that starts after the frame rate has doubled is not blamed on it") {
  check_healthy(log_of({.later_fps = 120}, {}, [](Mover& mover, double time, double dt) {
    mover.position += walking_pace * (time < 4.6 ? dt : 2 * dt);
  }));
}

TEST_CASE("a log at one frame rate asks for a second, and two logs settle it") {
  const auto at = [](double fps, int power) {
    return log_of({.seconds = 3, .fps = fps}, {}, walk_with_dt_to_the(power));
  };
  const auto asks = [](const std::string& text) {
    return contains(fmt::format("{}", fmt::join(blind_spots(*open_log(text)), " ")), "second frame rate");
  };
  check_healthy(at(60, 0));
  CHECK(asks(at(60, 0)));
  CHECK(!asks(log_of({.later_fps = 30}, {}, walk_with_dt_to_the(1))));
  CHECK(!frame_dependence_between(*open_log(at(60, 1)), *open_log(at(30, 1))));
  CHECK(!frame_dependence_between(*open_log(at(60, 0)), *open_log(at(60, 0))));

  const Folder folder;
  folder.write("60.csv", at(60, 0));
  folder.write("30.csv", at(30, 0));
  const Outcome outcome = folder.feelforce("diff 60.csv 30.csv");
  CHECK(outcome.status == 1);
  CHECK(contains(outcome.out, "3 m/s at 60 frames a second, and 1.5 m/s at 30 frames a second"));
}

TEST_CASE("fixed steps that are shown with no interpolation stutter") {
  const auto fixed_steps = [](double rate, bool interpolates) {
    return [=](Mover& mover, double time, double dt) {
      const double shown = interpolates ? time + dt : std::floor((time + dt) * rate + 1e-6) / rate;
      mover.position = turned(x_axis * 20.0, shown / 5);
    };
  };
  for (const GameSetup& game : in_many_games({.seconds = 4})) {
    for (const double share : {0.6, 1.4})
      check_cause(log_of(game, {}, fixed_steps(share * game.fps, false)), Cause::no_interpolation);
    check_healthy(log_of(game, {}, fixed_steps(0.6 * game.fps, true)));
  }
  check_cause(log_of({}, {}, fixed_steps(30, false)), Cause::no_interpolation, "30 steps a second, and is shown at 60");
  // Hopping from tile to tile, and a slow walk that is printed with one decimal.
  check_healthy(log_of({}, {}, fixed_steps(4, false)));
  check_healthy(log_of({.decimals = 1}, {}, walk_with_dt_to_the(1)));
}

TEST_CASE("a position that the game rounds is named, and one that is only printed so is not") {
  const auto walk = [](double speed, double (*keep)(double)) {
    return [=](Mover& mover, double time, double dt) {
      mover.velocity = held_keys(2 * std::floor(time / 2)) * speed;
      const Vec next = mover.position + mover.velocity * dt;
      mover.position = {keep(next.x), keep(next.y), 0};
    };
  };
  const auto whole = [](double x) { return std::trunc(x); };
  const auto single = [](double x) { return static_cast<double>(static_cast<float>(x)); };
  const auto exact = [](double x) { return x; };
  for (const bool logs_velocity : {true, false}) {
    for (const double fps : {30, 60, 144}) {
      const GameSetup pixels{.fps = fps, .decimals = 0, .logs_velocity = logs_velocity};
      const Mover start{.position = {900, 900, 0}};
      check_cause(log_of(pixels, start, walk(200, whole)), Cause::rounded_position, "whole number");
      check_healthy(log_of(pixels, start, walk(200, exact)));
    }
    const GameSetup far{.logs_velocity = logs_velocity};
    const Mover start{.position = {6e5, 6e5, 0}};  // Between 2^19 and 2^20, where the grain is 2^-4.
    check_cause(log_of(far, start, walk(5, single)), Cause::rounded_position, "steps of 0.0625 m");
    check_healthy(log_of(far, start, walk(5, exact)));
    check_healthy(log_of(far, {}, walk(5, single)));
  }
}

TEST_CASE("a move that is a thousand times too short is found in an agent that swings") {
  const auto swinger = [](Mover& mover, double time, double dt) {
    mover.velocity = x_axis * (3000 * std::sin(4 * time));
    mover.position += mover.velocity * dt / 1000.0;
  };
  check_cause(log_of({.seconds = 12, .logs_velocity = true}, {}, swinger), Cause::velocity_mismatch, "0.001 times");
}

TEST_CASE("a move that is not the velocity times dt is named with its ratio") {
  const auto moved_by = [](const std::function<Vec(Vec)>& wrong) {
    return [=](Mover& mover, double time, double dt) {
      mover.velocity = turned(walking_pace, time / 3);
      mover.position += wrong(mover.velocity) * dt;
    };
  };
  for (const GameSetup& game : in_many_games({.seconds = 4, .logs_velocity = true})) {
    check_cause(log_of(game, {}, moved_by([](Vec v) { return 2.0 * v; })), Cause::velocity_mismatch, "moved twice");
    check_healthy(log_of(game, {}, moved_by([](Vec v) { return v; })));
  }
  const auto check_slip = [&](const std::function<Vec(Vec)>& wrong, const std::string& words) {
    check_cause(log_of({.seconds = 3, .logs_velocity = true}, {}, moved_by(wrong)), Cause::velocity_mismatch, words);
  };
  check_slip([](Vec v) { return 1000.0 * v; }, "milliseconds");
  check_slip([](Vec v) { return 60.0 * v; }, "second frame rate");
  check_slip([](Vec v) { return v / 60.0; }, "applies dt twice");
  check_slip([](Vec v) { return 1.2 * v; }, "a step of 0.02 s");
  check_slip([](Vec v) { return left_of(v); }, "90 degrees off");
}

TEST_CASE("a wall, a teleport, and a velocity that is logged before the move are no mismatch") {
  const GameSetup game{.seconds = 5, .logs_velocity = true};
  check_healthy(log_of(game, {}, [](Mover& mover, double, double dt) {
    mover.velocity = walking_pace;
    mover.position = glm::min(mover.position + walking_pace * dt, Vec{1, 7, 0});
  }));
  check_healthy(log_of(game, {}, [](Mover& mover, double, double dt) {
    mover.velocity = walking_pace;
    mover.position += walking_pace * dt;
    if (mover.position.x > 2) mover.position.x = 0;
  }));
  check_healthy(log_of({.fps = 20, .logs_velocity = true}, {}, [](Mover& mover, double time, double dt) {
    mover.position += mover.velocity * dt;
    mover.velocity = turned(walking_pace, 2 * time);
  }));
}

TEST_CASE("a faster diagonal is named, with or without a top speed") {
  const auto keys = [](bool normalises) {
    return [=](Mover& mover, double time, double dt) {
      mover.position += (normalises ? unit(held_keys(time / 1.5)) : held_keys(time / 1.5)) * 3.0 * dt;
    };
  };
  for (const double max_speed : {0, 3}) {
    for (const GameSetup& game : in_many_games({.seconds = 5, .max_speed = max_speed})) {
      check_cause(log_of(game, {}, keys(false)), Cause::too_fast, "square root of 2");
      check_healthy(log_of(game, {}, keys(true)));
    }
  }
}

TEST_CASE("beating the top speed is a fault, unless it is a dash, a knock or a fall") {
  const auto at = [](const std::function<Vec(double)>& velocity) {
    return log_of({.seconds = 4, .max_speed = 3}, {},
                  [=](Mover& mover, double time, double dt) { mover.position += velocity(time) * dt; });
  };
  check_cause(at([](double) { return 1.5 * walking_pace; }), Cause::too_fast, "1.5 times max_speed");
  check_cause(at([](double) { return walking_pace / 60.0; }), Cause::too_slow, "applied twice");
  check_healthy(at([](double time) { return walking_pace * (std::abs(time - 2) < 0.15 ? 4.0 : 1.0); }));
  check_healthy(at([](double time) { return walking_pace * (1 + 5 * std::exp(-time)); }));
  check_healthy(at([](double time) { return Vec{3, -9.8 * time, 0}; }));
  check_healthy(at([](double) { return walking_pace / 4.0; }));
}

TEST_CASE("a quaternion that is never normalised drifts, and one with few digits does not") {
  const auto spin = [](bool normalises) {
    return [=](Mover& mover, double, double dt) {
      mover.orientation += Quat{0, Vec{0, 0, 6} * (dt / 2)} * mover.orientation;
      if (normalises) mover.orientation = glm::normalize(mover.orientation);
    };
  };
  for (const GameSetup& game : in_many_games({.seconds = 3, .logs_orientation = true})) {
    check_cause(log_of(game, {}, spin(false)), Cause::quaternion_drift);
    check_healthy(log_of(game, {}, spin(true)));
  }
  // Each of 100 steps multiplies the length by sqrt(1 + 0.05²), which comes to 1.133.
  check_cause(log_of({.seconds = 100.5 / 60, .logs_orientation = true}, {}, spin(false)), Cause::quaternion_drift,
              "1.133");
  check_healthy(log_of({.decimals = 1, .logs_orientation = true}, {}, spin(true)));
}

TEST_CASE("a fault is found while the log grows, and late in a log that is longer than the window") {
  const std::string text = log_of({.seconds = 6, .later_fps = 30}, {}, walk_with_dt_to_the(0));
  const Folder folder;
  const std::size_t cut = text.find('\n', text.size() / 2) + 1;
  folder.write("game.csv", text.substr(0, cut));
  TraceFile file((folder.path() / "game.csv").string());
  const std::shared_ptr<Trace> trace = file.read_so_far();
  TracePlayer player(trace);
  FaultMonitor monitor(FaultMonitor::all);
  Runner runner(player, {&monitor});
  runner.run({});
  CHECK(monitor.findings().empty());
  std::ofstream(folder.path() / "game.csv", std::ios::app) << text.substr(cut);
  REQUIRE(file.extend(*trace));
  runner.run({});
  REQUIRE(monitor.findings().size() == 1);
  CHECK(monitor.findings()[0].cause == Cause::frame_rate);

  check_cause(log_of({.seconds = 80, .fps = 240, .later_fps = 20}, {}, walk_with_dt_to_the(0)), Cause::frame_rate);
}

TEST_CASE("a log in which no agent has two rows is refused") {
  const Folder folder;
  folder.write("game.csv", "time,id,x,y\n0,a,0,0\n0.1,b,1,0\n");
  const Outcome outcome = folder.feelforce("check game.csv");
  CHECK(outcome.status == 2);
  CHECK(contains(outcome.err, "no agent has two rows"));
}

}  // namespace
}  // namespace feelforce
