// Each fault of steering is planted in a small loop, and its cause must be named from the rows with no fitted model.
#include <doctest/doctest.h>
#include <fmt/format.h>

#include "diagnostics/rows/advice.hpp"
#include "rows/game_loop.hpp"

namespace feelforce {
namespace {

constexpr double top_pace = 4;
const Mover far_from_goal{.position = {3, -2, 0}, .target = {11, 4, 0}};  // 10 m.

Vec way_to_goal(const Mover& mover) { return mover.target - mover.position; }

/// Takes its velocity at once.
GameUpdate walker(const std::function<Vec(const Mover&, double dt)>& velocity) {
  return [=](Mover& mover, double, double dt) {
    mover.velocity = velocity(mover, dt);
    mover.position += mover.velocity * dt;
  };
}

/// Has inertia.
GameUpdate vehicle(const std::function<Vec(const Mover&)>& acceleration) {
  return [=](Mover& mover, double, double dt) {
    mover.velocity = cut(mover.velocity + acceleration(mover) * dt, top_pace);
    mover.position += mover.velocity * dt;
  };
}

/// Its damping ratio is the square root of gain × slow_radius / (4 × top_pace).
Vec arrive_with(const Mover& mover, double gain, double slow_radius) {
  return gain * (cut(way_to_goal(mover) * (top_pace / slow_radius), top_pace) - mover.velocity);
}

TEST_CASE("noise that happens to reverse and grow for some frames, and stays under a millimetre, is no unstable step") {
  std::string log = "time,id,x,y\n";
  for (int frame = 0; frame < 480; ++frame) {
    const double noise = frame >= 300 && frame <= 310 ? 1e-7 * std::pow(-2.2, frame - 300) : 0;
    log += fmt::format("{:.6f},a,{:.9f},{:.9f}\n", frame / 60.0, top_pace * std::min(frame, 120) / 60, noise);
  }
  check_healthy(log);
}

TEST_CASE("how an agent slows before it overshoots tells no braking, too little force and too little damping apart") {
  for (const GameSetup& game : in_many_games({.seconds = 10, .logs_target = true})) {
    const auto log = [&](const std::function<Vec(const Mover&)>& push) {
      return log_of(game, far_from_goal, vehicle(push));
    };
    check_cause(log([](const Mover& m) { return arrive_with(m, 1.5, 1e-9); }), Cause::no_braking);
    check_cause(log([](const Mover& m) { return cut(arrive_with(m, 5, 4), 1.2); }), Cause::force_limit, "constant");
    check_cause(log([](const Mover& m) { return arrive_with(m, 0.7, 3); }), Cause::underdamped);
    check_healthy(log([](const Mover& m) { return arrive_with(m, 5, 4); }));
  }
  const GameSetup game{.seconds = 20, .logs_target = true};
  check_cause(
      log_of(game, far_from_goal, vehicle([](const Mover& m) { return 0.16 * way_to_goal(m) - 0.06 * m.velocity; })),
      Cause::underdamped);
  const auto lets_go = [](const Mover& m) { return length(way_to_goal(m)) < 1.5 ? Vec{} : arrive_with(m, 5, 4); };
  check_cause(log_of(game, far_from_goal, vehicle(lets_go)), Cause::no_braking, "coasted");
}

TEST_CASE("hopping across a target is told from dithering at a distance from it") {
  const auto full_speed = [](const Mover& m, double) { return unit(way_to_goal(m)) * 4.1; };
  const auto keeps_range = [](const Mover& m, double) {
    return unit(way_to_goal(m)) * (length(way_to_goal(m)) > 4 ? 4.0 : -4.0);
  };
  for (const GameSetup& game : in_many_games({.seconds = 6, .logs_target = true})) {
    check_cause(log_of(game, far_from_goal, walker(full_speed)), Cause::no_braking);
    check_cause(log_of(game, far_from_goal, walker(keeps_range)), Cause::no_hysteresis);
    check_healthy(
        log_of(game, far_from_goal, walker([](const Mover& m, double dt) { return cut(way_to_goal(m) / dt, 4); })));
  }
}

TEST_CASE("shaking with no target logged is put down to a state that switches with it") {
  std::string log = "time,id,x,y,state\n";
  double x = 0;
  for (int frame = 0; frame < 80; ++frame) {
    const bool retreats = x > 2;
    log += fmt::format("{},a,{:.6f},0,{}\n", frame / 20.0, x, retreats ? "retreat" : "approach");
    x += retreats ? -0.0712 : 0.089;
  }
  check_cause(log, Cause::no_hysteresis);
}

TEST_CASE("a turn at full rate that passes its aim in each frame has no braking") {
  const auto turret = [](bool stops) {
    return [=](Mover& mover, double, double dt) {
      const Vec heading = mover.orientation * x_axis;
      const double left = 1.03 - std::atan2(heading.y, heading.x);
      const double turn = stops ? std::clamp(left, -4 * dt, 4 * dt) : std::copysign(4 * dt, left);
      mover.orientation = glm::angleAxis(turn, z_axis) * mover.orientation;
    };
  };
  check_cause(log_of({.seconds = 3, .logs_orientation = true}, {}, turret(false)), Cause::no_braking, "229 degrees");
  check_healthy(log_of({.seconds = 3, .logs_orientation = true}, {}, turret(true)));
}

TEST_CASE("a waypoint that has to be passed again has too small a radius") {
  const auto patrol = [](double accepted) {
    return [=](Mover& mover, double time, double dt) {
      if (length(way_to_goal(mover)) < accepted) mover.target = left_of(mover.target);
      vehicle([](const Mover& m) { return arrive_with(m, 1.5, 1e-9); })(mover, time, dt);
    };
  };
  const Mover start{.position = {0, -6, 0}, .target = {6, 0, 0}};
  check_cause(log_of({.seconds = 20, .logs_target = true}, start, patrol(0.05)), Cause::arrival_radius);
  check_healthy(log_of({.seconds = 20, .logs_target = true}, start, patrol(3)));
}

TEST_CASE("a lerp of whole numbers stalls short of its target") {
  const auto lerp = [](bool rounds) {
    return [=](Mover& mover, double, double) {
      mover.position += way_to_goal(mover) * 0.02;
      if (rounds) mover.position = glm::trunc(mover.position);
    };
  };
  const GameSetup pixels{.seconds = 10, .decimals = 0, .logs_target = true};
  check_cause(log_of(pixels, {.target = {500, 300, 0}}, lerp(true)), Cause::rounded_position);
  check_healthy(log_of(pixels, {.target = {500, 300, 0}}, lerp(false)));
}

TEST_CASE("a wrong direction is named with its slip") {
  const auto check_slip = [](const std::function<Vec(const Mover&)>& way, const std::string& words) {
    const auto update = walker([&](const Mover& m, double dt) { return cut(way(m) / dt, top_pace); });
    check_cause(log_of({.seconds = 20, .logs_target = true}, far_from_goal, update), Cause::wrong_direction, words);
  };
  const auto bearing = [](const Mover& m) { return std::atan2(way_to_goal(m).y, way_to_goal(m).x); };
  check_slip([](const Mover& m) { return -way_to_goal(m); }, "a sign is wrong");
  check_slip([](const Mover& m) { return way_to_goal(m) * Vec{1, -1, 1}; }, "y negated");
  check_slip([](const Mover& m) { return Vec{way_to_goal(m).y, way_to_goal(m).x, 0}; }, "x and y swapped");
  check_slip([](const Mover& m) { return left_of(way_to_goal(m)); }, "quarter turn");
  check_slip([](const Mover& m) { return -m.position; }, "to the origin");
  check_slip([](const Mover& m) { return m.target; }, "not subtracted");
  check_slip([&](const Mover& m) { return turned(x_axis, bearing(m) * pi / 180); }, "radians are used as degrees");
  const auto sideways = [](const Mover& m) { return 5.0 * (unit(left_of(way_to_goal(m))) * top_pace - m.velocity); };
  check_cause(log_of({.seconds = 20, .logs_target = true}, far_from_goal, vehicle(sideways)), Cause::wrong_direction,
              "quarter turn");
}

TEST_CASE("a target inside the turning circle is named, with the circle's radius") {
  const auto car = [](double radius) {
    return walker([=](const Mover& m, double dt) {
      const Vec gap = way_to_goal(m);
      if (length(gap) < 0.3) return cut(gap / dt, top_pace);
      const double most = top_pace / radius * dt;
      const double wanted = std::atan2(glm::cross(m.velocity, gap).z, glm::dot(m.velocity, gap));
      return turned(m.velocity, std::clamp(wanted, -most, most));
    });
  };
  const Mover abeam{.velocity = x_axis * top_pace, .target = {0, 2, 0}};
  for (const GameSetup& game : in_many_games({.seconds = 12, .logs_target = true})) {
    check_cause(log_of(game, abeam, car(1.6)), Cause::turning_circle);
    check_healthy(log_of(game, abeam, car(0.5)));
  }
}

TEST_CASE("a wall that the log does not show is known by the slide along it") {
  const auto behind_wall_at = [](double wall) {
    return [=](Mover& mover, double, double dt) {
      mover.position += cut(way_to_goal(mover), top_pace * dt);
      mover.position.x = std::min(mover.position.x, wall);
    };
  };
  for (const GameSetup& game : in_many_games({.seconds = 12, .logs_target = true})) {
    check_cause(log_of(game, far_from_goal, behind_wall_at(6)), Cause::blocked);
    check_healthy(log_of(game, far_from_goal, behind_wall_at(12)));
  }
}

TEST_CASE("a wall that is met head on is known by a velocity that moves nothing") {
  const auto into_wall = [](Mover& mover, double, double dt) {
    mover.velocity = cut(way_to_goal(mover), top_pace);
    mover.position.x = std::min(mover.position.x + mover.velocity.x * dt, 6.3);
  };
  check_cause(log_of({.logs_velocity = true, .logs_target = true}, {.target = {12, 0, 0}}, into_wall), Cause::blocked);
}

TEST_CASE("one that stops part of the way along a route is not said to go the wrong way") {
  const auto to_corner = walker([](const Mover& m, double) {
    return cut(2.0 * (Vec{9, -1, 0} - m.position), top_pace);
  });
  for (const Finding& finding : findings_of_log(log_of({.seconds = 12, .logs_target = true}, far_from_goal, to_corner)))
    CHECK(finding.cause == Cause::unknown);
}

TEST_CASE("going into scenery is blamed on avoidance only if no other force may have starved it") {
  const auto cause_with = [](const std::string& columns, const std::string& cells) {
    const Folder folder;
    folder.write("level.toml", "[[critter]]\nname = 'rock'\nposition = [5, 0]\nradius = 1\nfixed = true\nsolid = true");
    std::string log = "time,id,x,y" + columns + "\n";
    for (int frame = 0; frame < 100; ++frame) log += fmt::format("{},a,{},0.1{}\n", frame / 50.0, frame / 12.0, cells);
    folder.write("game.csv", log);
    return folder.feelforce("check game.csv --with level.toml").out;
  };
  const std::string applied = ",force.drive.x,force.drive.y,force.dodge.x,force.dodge.y";
  const std::string asked = ",force.dodge.asked.x,force.dodge.asked.y";
  CHECK(contains(cause_with("", ""), "Cause: weak-avoidance"));
  CHECK(contains(cause_with(applied, ",2,0,0,0"), "Cause: unknown"));
  CHECK(contains(cause_with(applied + asked, ",2,0,0,0,0,5"), "Cause: starved"));
}

TEST_CASE("a hunter that leads its quarry too far is named") {
  const auto hunter = [](double factor) {
    return [=](Mover& mover, double time, double dt) {
      const Vec outward = turned(x_axis, 0.6 * time);
      mover.target = far_from_goal.target + 4.0 * outward;
      const Vec lead = left_of(outward) * 2.4 * factor * length(way_to_goal(mover)) / 6.4;
      mover.velocity = cut((way_to_goal(mover) + lead) / dt, top_pace);
      mover.position += mover.velocity * dt;
    };
  };
  const Mover start{.position = {-6, 0, 0}, .target = far_from_goal.target + x_axis * 4.0};
  check_cause(log_of({.seconds = 25, .logs_target = true}, start, hunter(15)), Cause::over_prediction);
  check_healthy(log_of({.seconds = 25, .logs_target = true}, start, hunter(1)));
}

TEST_CASE("a NaN is blamed on a zero vector only if the rows show one") {
  const GameSetup game{.seconds = 4, .logs_target = true};
  const auto normalised = [](const Vec& v) { return v / length(v); };
  check_cause(log_of(game, far_from_goal,
                     [&](Mover& m, double, double dt) {
                       const bool lands = !is_zero(way_to_goal(m)) && length(way_to_goal(m)) < top_pace * dt;
                       m.position = lands ? m.target : m.position + normalised(way_to_goal(m)) * top_pace * dt;
                     }),
              Cause::zero_vector, "the way to its target");
  check_cause(log_of({.seconds = 4}, {.velocity = x_axis},
                     [&](Mover& m, double, double dt) {
                       m.velocity = normalised(m.velocity) * std::max(0.0, length(m.velocity) - dt);
                       m.position += m.velocity * dt;
                     }),
              Cause::zero_vector, "its velocity");
  const Finding out_of_the_blue = first_fault(
      log_of(game, far_from_goal, walker([](const Mover& m, double) { return m.position.x > 4 ? Vec{NAN} : x_axis; })));
  CHECK(out_of_the_blue.name == "non-finite");
  CHECK(out_of_the_blue.cause == Cause::unknown);
  CHECK(contains(out_of_the_blue.suggestion.label, "Log its velocity"));
}

TEST_CASE("a lerp past one is a step that is too long, whether it settles or blows up") {
  const auto lerp = [](double share) {
    return [=](Mover& m, double, double) { m.position += way_to_goal(m) * share; };
  };
  check_cause(log_of({.seconds = 3, .logs_target = true}, far_from_goal, lerp(2)), Cause::step_too_long);
  for (const bool logs_target : {true, false}) {
    const GameSetup game{.seconds = 3, .fps = 20, .logs_target = logs_target};
    for (const double share : {1.7, 2.1}) check_cause(log_of(game, far_from_goal, lerp(share)), Cause::step_too_long);
    check_healthy(log_of(game, far_from_goal, lerp(0.8)));
  }
}

TEST_CASE("every cause has advice, in the engine's words") {
  const auto trace =
      open_log("{\"engine\": \"unity\"}\n{\"t\": 0, \"x\": 0, \"y\": 0}\n{\"t\": 1, \"x\": 1, \"y\": 0}\n");
  for (std::size_t k = 0; k < cause_names.size(); ++k) CHECK(!advice_for(static_cast<Cause>(k), *trace).empty());
  CHECK(contains(advice_for(Cause::frame_rate, *trace), "Time.deltaTime"));
}

}  // namespace
}  // namespace feelforce
