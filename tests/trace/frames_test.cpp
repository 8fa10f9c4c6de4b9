// What a trace's rows come to mean.
#include <fmt/format.h>

#include "gameplay/gameplay.hpp"
#include "trace/store/force_purposes.hpp"
#include "traces.hpp"

namespace feelforce {
namespace {

TEST_CASE("derived motion is that of a game which does v += a·dt, x += v·dt, at uneven steps") {
  std::string text = "t,id,x,y\n";
  std::vector<double> speeds;
  double time = 0;
  double x = 0;
  double speed = 1;
  for (const double dt : {0.01, 0.03, 0.002, 0.05, 0.02}) {
    text += fmt::format("{},a,{},0\n", time, x);
    speeds.push_back(speed);
    speed += 4 * dt;
    x += speed * dt;
    time += dt;
  }
  const auto trace = trace_of(text);
  CHECK(trace->has_derived_velocity());
  CHECK(trace->has_derived_forces());
  for (int frame = 1; frame < 4; ++frame) {
    CHECK(Shown(*trace, frame).velocity("a") == Near{speeds[static_cast<std::size_t>(frame)], 0});
    CHECK(Shown(*trace, frame).force("a", "derived-acceleration").applied == Near{4, 0});
  }
  CHECK(Shown(*trace, 1).state.clock.dt == doctest::Approx(0.03));
}

TEST_CASE("an agent that leaves and comes back keeps its id, and gains no speed from the jump") {
  const auto trace = trace_of("t,id,x,y\n0,a,0,0\n1,a,1,0\n2,a,2,0\n4,a,90,0\n5,a,91,0\n1,b,0,0\n2,b,0,0\n3,b,0,0\n");
  CHECK_FALSE(Shown(*trace, 0).has("b"));
  CHECK_FALSE(Shown(*trace, 3).has("a"));
  CHECK(Shown(*trace, 3).state.id[0] == 1);
  CHECK(Shown(*trace, 4).state.id[0] == 0);
  CHECK(Shown(*trace, 4).velocity("a") == Near{1, 0});
}

TEST_CASE("agents with clocks or rates of their own share frames") {
  const auto staggered = trace_of("t,id,x,y\n0,a,0,0\n0.01,b,0,0\n1,a,1,0\n1.02,b,2.02,0\n2,a,2,0\n2.01,b,4,0\n");
  CHECK(staggered->frame_count() == 3);
  CHECK(Shown(*staggered, 1).velocity("b") == Near{2, 0});

  const auto seldom = trace_of("t,id,x,y\n0,a,0,0\n1,a,0,0\n2,a,0,0\n3,a,0,0\n4,a,0,0\n0,b,0,0\n2,b,4,0\n4,b,8,0\n");
  CHECK(Shown(*seldom, 3).position("b") == Near{6, 0});
  CHECK(seldom->row_count() == 8);
}

TEST_CASE("velocity, radius, kind, target and forces are used if they are there") {
  const auto trace = trace_of(
      "t,id,type,x,y,vx,vy,radius,target,seek_x,seek_y,force.Avoid walls.asked,force.Avoid walls.applied,gravity_fx,"
      "gravity_fy,hp\n"
      "0,a,orc,0,0,7,8,2,b,1,2,\"(4,0)\",\"(1,0)\",0,-9,100\n"
      "0,b,elf,5,6,0,0,1,\"(3, 3)\",,,,,,,100\n");
  const Shown shown(*trace, 0);
  CHECK_FALSE(trace->has_derived_velocity());
  CHECK_FALSE(trace->has_derived_forces());
  CHECK(shown.velocity("a") == Near{7, 8});
  CHECK(shown.traits("a").radius == 2);
  CHECK(shown.model.kind_name(shown.traits("b")) == "elf");
  CHECK(trace->agent(0, 0).target.value_or(Vec{}) == Near{5, 6});
  CHECK(trace->agent(0, 1).target.value_or(Vec{}) == Near{3, 3});
  CHECK(shown.force("a", "seek").applied == Near{1, 2});
  CHECK(shown.force("a", "Avoid walls").asked == Near{4, 0});
  CHECK(shown.force("a", "Avoid walls").status == Status::clipped);
  CHECK_FALSE(shown.traits("a").info(2).steers);
  CHECK(shown.traits("b").row_count() == 0);
  CHECK(trace->number_names().find("hp") == 0);
}

TEST_CASE("an agent that blows up is reported, and the rest is kept") {
  for (const std::string bad : {"NaN", "-nan(ind)", "Infinity", "-1.#IND", "∞"}) {
    const auto trace = trace_of("t,id,x,y\n0,a,0,0\n1,a," + bad + ",0\n1,b,2,3\n");
    REQUIRE(trace->non_finite().size() == 1);
    CHECK(trace->non_finite()[0].time == 1);
    CHECK(trace->non_finite()[0].line == 3);
    CHECK(trace->row_count() == 2);
  }
}

TEST_CASE("a pass over the frames leaves out seldom-logged agents between their rows, only if they are many") {
  const auto with_seldom = [](int count) {
    std::string text = "t,id,x,y\n";
    for (int frame = 0; frame <= 300; ++frame) {
      text += fmt::format("{0},hero,{0},0\n", frame);
      for (int k = 0; k < count && frame % 100 == 0; ++k) text += fmt::format("{0},tree {1},{0},{1}\n", frame, k);
    }
    return trace_of(text);
  };
  const auto many = with_seldom(50);
  for (std::int64_t frame = 0; frame <= 300; ++frame) {
    CHECK(many->agents(frame, Interpolation::few).size() == (frame % 100 == 0 ? 51 : 1));
    CHECK(Shown(*many, frame).position("tree 49") == Near{static_cast<double>(frame), 49});
  }
  CHECK(many->agent(100, 1).next_frame == 200);
  CHECK(many->agent(300, 1).next_frame == -1);
  CHECK(with_seldom(10)->agents(150, Interpolation::few).size() == 11);
}

TEST_CASE("the usual gap is the median, to a hundredth, however many different gaps there are") {
  GapHistogram gaps;
  gaps.add(3);
  CHECK(gaps.median() == 0);
  gaps.add(1);
  gaps.add(2);
  CHECK(gaps.median() == 2);
  for (int k = 0; k < 10'000; ++k) gaps.add(1 + k * 7919 % 10'000 / 2500.0);
  CHECK(gaps.median() == doctest::Approx(3).epsilon(0.01).scale(0));
}

TEST_CASE("a logged force has the purpose that the built-in force of its type declares") {
  for (const ForceType& type : standard_registry().forces) {
    CAPTURE(type.name);
    const ForceInfo declared = type.make()->info();
    const ForceInfo logged = logged_force_info("any name", type.name);
    CHECK(logged.purpose == declared.purpose);
    // A limiter such as orca is a part of the steering in a log, which has no policy for it to come after.
    CHECK(logged.steers == (declared.purpose != Purpose::physical));
  }
  CHECK(logged_force_info("Arrive", "").purpose == Purpose::reach);
  CHECK(logged_force_info("steer", "").purpose == Purpose::unknown);
  CHECK(logged_force_info("seek", "chase.lua").purpose == Purpose::unknown);
  CHECK(logged_force_info("drag", "listener").purpose == Purpose::player);
}

TEST_CASE("a file of many megabytes loses no row where its pieces join") {
  std::string text = "t,id,x,y\r\n";
  for (int frame = 0; frame < 120'000; ++frame) text += fmt::format("{0},\"a \"\"b\"\"\",{0},0\r\n", frame);
  CHECK(trace_of(text)->row_count() == 120'000);
  CHECK(contains(trace_refusal(text + "0,a,bad,0\r\n"), "t.csv:120002: "));
}

}  // namespace
}  // namespace feelforce
