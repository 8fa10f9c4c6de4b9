// What a trace's rows come to mean.
#include <fmt/core.h>

#include <fstream>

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
  CHECK(trace->target(0, 0).value_or(Vec{}) == Near{5, 6});
  CHECK(trace->target(0, 1).value_or(Vec{}) == Near{3, 3});
  CHECK(shown.force("a", "seek").applied == Near{1, 2});
  CHECK(shown.force("a", "Avoid walls").asked == Near{4, 0});
  CHECK(shown.force("a", "Avoid walls").status == Status::clipped);
  CHECK_FALSE(shown.traits("a").force(2).steers());
  CHECK(shown.traits("b").force_count() == 0);
  CHECK(contains(warnings_of(*trace), "not used: 'hp'."));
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

TEST_CASE("a file that grows a byte at a time shows each row once it is whole") {
  for (const std::string text : {"Title\nt,id,x,y\n0,a,1,25\n1,a,2,25\n2,b,3,25\n",
                                 "{\"t\":0,\"id\":\"a\",\"x\":1,\"y\":25}\n{\"t\":1,\"id\":\"a\",\"x\":2,\"y\":25}\n"
                                 "{\"t\":2,\"id\":\"b\",\"x\":3,\"y\":25}\n"}) {
    const Folder folder;
    std::ofstream game(folder.path() / "t.log", std::ios::binary);
    TraceFile file((folder.path() / "t.log").string());
    std::unique_ptr<LoggedTrace> trace;
    for (const char letter : text) {
      CHECK_FALSE(file.has_grown());
      game << letter << std::flush;
      CHECK(file.has_grown());
      trace = file.read_so_far();
      if (trace) CHECK(Shown(*trace, trace->frame_count() - 1).state.motion.position[0].y == 25);
    }
    CHECK(trace->frame_count() == 3);
    CHECK(warnings_of(*trace).empty());

    folder.write("t.log", "t,id,x,y\n9,c,1,2\n" + std::string(200, '\n'));
    CHECK(file.read_so_far()->time_at(0) == 9);
    CHECK(trace->time_at(0) == 0);
  }
}

TEST_CASE("a file of many megabytes loses no row where its pieces join") {
  std::string text = "t,id,x,y\r\n";
  for (int frame = 0; frame < 120'000; ++frame) text += fmt::format("{0},\"a \"\"b\"\"\",{0},0\r\n", frame);
  CHECK(trace_of(text)->row_count() == 120'000);
  CHECK(contains(trace_refusal(text + "0,a,bad,0\r\n"), "t.csv:120002: "));
}

}  // namespace
}  // namespace feelforce
