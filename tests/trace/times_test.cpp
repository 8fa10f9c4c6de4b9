// Times in any unit or as a clock shows them, and logs that have none.
#include "traces.hpp"

namespace feelforce {
namespace {

std::string two_times(const std::string& column, const std::string& first, const std::string& second) {
  return fmt::format("{};id;x;y\n{};a;0;0\n{};a;1;0\n", column, first, second);
}

void check_gap(const std::string& text, double seconds, const TraceSettings& settings = {}) {
  CAPTURE(text);
  REQUIRE(trace_refusal(text, settings) == "");
  const auto trace = trace_of(text, settings);
  CHECK(trace->time_at(1) - trace->time_at(0) == doctest::Approx(seconds).epsilon(1e-9));
  CHECK(Shown(*trace, 1).position("a").x == 1);
}

TEST_CASE("a time's unit comes from its column's name, its cell, a row of units or the option") {
  const std::vector<std::pair<std::string, double>> units{{"Time (min)", 60},
                                                          {"time_min", 60},
                                                          {"elapsedMinutes", 60},
                                                          {"t [h]", 3600},
                                                          {"time/ms", 1e-3},
                                                          {"timeMs", 1e-3},
                                                          {"time_us", 1e-6},
                                                          {"Time (µs)", 1e-6},
                                                          {"ticks_usec", 1e-6},
                                                          {"time_ns", 1e-9},
                                                          {"timestamp_ns", 1e-9},
                                                          {"nanoTime", 1e-9},
                                                          {"time_s", 1},
                                                          {"ts", 1},
                                                          {"times", 1}};
  for (const auto& [name, seconds] : units) check_gap(two_times(name, "2", "5"), 3 * seconds);
  check_refused(two_times("Time (ticks)", "0", "1"), "--time-unit");
  CHECK(contains(warnings_of(*trace_of(two_times("time", "0", "16"))), "--time-unit ms"));
  check_gap(two_times("t", "0.5s", "750 ms"), 0.25);
  check_gap("t,id,x,y\n(ms),,(m),(m)\n0,a,0,0\n250,a,1,0\n", 0.25);
  check_gap(two_times("Dauer_ms", "0", "250"), 0.25, {.columns = "time=Dauer_ms"});
  check_gap(two_times("time_ms", "0", "2"), 120, {.time_unit = "min"});
}

TEST_CASE("a count since 1970 keeps every digit, and one that could be in several units is refused") {
  check_gap(two_times("timestamp", "1766680000000", "1766680000016"), 0.016);
  check_gap(two_times("timestamp", "1766680000000000", "1766680000000016"), 16e-6);
  check_gap(two_times("timestamp", "1766680000000000001", "1766680000016000002"), 0.016000001);
  check_gap(two_times("timestamp", "1766680000", "1766680000.5"), 0.5);
  CHECK(contains(warnings_of(*trace_of(two_times("timestamp", "1766680000000", "1766680000016"))), "milliseconds"));
  const std::string ticks = two_times("time", "639022768000000001", "639022768000160001");
  check_refused(ticks, "--time-unit");
  check_gap(ticks, 0.016, {.time_unit = "ticks"});
  const std::string dates = two_times("time", "46095.5", "46095.500030517578125");
  check_refused(dates, "--time-unit days");
  check_gap(dates, 86400.0 / 32768, {.time_unit = "days"});
  check_gap(two_times("time", "46095.5", "46095.515625"), 1.0 / 64);
  // It could as well be the nanoseconds since the machine started.
  check_refused(two_times("time", "1766680000000", "1766680000016"), "t.csv:2: '1766680000000' is too large");
}

TEST_CASE("a clock may pass midnight, the hour or a change of its offset") {
  const std::vector<std::pair<std::string, std::string>> half_a_second{
      {"23:59:59.5", "00:00:00"},
      {"86399.75", "0.25"},
      {"23:59:59,75", "00:00:00,25"},
      {"59:59.5", "00:00.0"},
      {"59:59.5", "60:00.0"},
      {"23:59:59.5", "24:00:00"},
      {"23:59:59.5", "1.00:00:00"},
      {"10:00:00:250", "10:00:00:750"},
      {"11:59:59.5 PM", "12:00:00 AM"},
      {"12:59:59.5 PM", "1:00:00 PM"},
      {"[10:00:00.5]", "[10:00:01]"},
      {"12/31/2026 11:59:59.5 PM", "1/1/2027 12:00:00 AM"},
      {"31.12.2026 23:59:59,5", "01.01.2027 00:00:00"},
      {"2026/12/31 23:59:59.5", "2027/01/01 00:00:00"},
      {"2026.03.01-23.59.59:500", "2026.03.02-00.00.00:000"},
      {"2026-10-25T02:59:59.5+02:00", "2026-10-25T02:00:00+01:00"},
      {"2026-03-08 01:59:59.5 -0500", "2026-03-08 03:00:00 -0400"},
      {"2026-03-01T05:29:59.5+05:30", "2026-03-01 00:00:00 UTC"},
      {"Mar 14, 2026 23:59:59.5", "15 Mar 2026 00:00:00"},
      {"02:59:59.5+02", "02:00:00+01"}};
  for (const auto& [first, second] : half_a_second) check_gap(two_times("time", first, second), 0.5);
  check_is_the_run("t,id,x,y\n23:59:59.5,a,1.5,2\n00:00:00,a,2.5,2\n23:59:59.5,b,-3,4\n00:00:00,b,-3,4.25\n");
  // A stopwatch that starts again for the next agent has not come round.
  CHECK(trace_of("t,id,x,y\n00:00,a,0,0\n40:00,a,1,0\n00:00,b,0,0\n40:00,b,1,0\n")->frame_count() == 2);
  check_refused(two_times("time", "2026-10-25 02:59:59.5", "2026-10-25 02:00:00"),
                "t.csv:3: the clock goes back an hour");
}

TEST_CASE("whole times that are as far apart as milliseconds would be need a unit") {
  const std::string rows = ",x,y\n812,0,0\n828,1,0\n845,2,0\n";
  check_refused("time" + rows, "--time-unit ms");
  check_refused("time,x,y\n0,0,0\n16.667,1,0\n33.333,2,0\n", "--time-unit ms");
  CHECK(trace_of("time" + rows, {.time_unit = "s"})->time_at(1) == 828);
  CHECK(trace_of("Ticks" + rows, {.time_unit = "ms"})->time_at(1) == 0.828);
  CHECK(warnings_of(*trace_of("time,x,y\n0,0,0\n1,1,0\n2,2,0\n")) == "");
}

TEST_CASE("a second run in a file is refused, and rows that are only out of order are not") {
  const auto run = [](double start) {
    std::string text;
    for (int frame = 0; frame < 30; ++frame) text += fmt::format("{},{},0\n", start + frame / 8.0, frame);
    return text;
  };
  check_refused("t,x,y\n" + run(0) + run(0.01), "t.csv:32: the time goes back here");
  CHECK(trace_of("t,x,y\n" + run(3.75) + run(0))->frame_count() == 60);
  CHECK(trace_of("t,x,y\n" + run(0) + run(0))->frame_count() == 30);
}

TEST_CASE("with no time, the rate comes from a remark or --fps, and is never assumed") {
  const std::string frames = "frame,id,x,y\n0,a,0,0\n1,a,1,0\n";
  check_refused(frames, "t.csv:1: no column holds the time, and no remark gives the frame rate");
  check_refused(R"({"frame":0,"id":"a","x":0,"y":0})", "--fps");
  for (const char* remark :
       {"# framerate: 25 fps", "#fps=25", "// 25 FPS, 40 agents", "Build 12, frame rate 25", "# tick rate: 25 Hz",
        "# recorded at 25 frames per second", "# dt = 0,04", "# time step: 40 ms", "# dt=1/25, fps=25"}) {
    check_gap(remark + ("\n" + frames), 0.04);
  }
  check_gap("frame,id,x,y\n# fps: 25\n0,a,0,0\n1,a,1,0\n", 0.04);
  check_gap("# 25 fps\n" + frames, 0.1, {.fps = 10});
  check_gap("# 25 fps\n" + two_times("t", "0", "1"), 1);
  check_refused("# 25 fps\n# physics fps: 50\n" + frames, "both 25 and 50");
  check_refused("# monitor: 144 Hz\n" + frames, "--fps");
}

TEST_CASE("with no frames either, a frame ends when an agent comes again") {
  check_is_the_run("id,x,y\na,1.5,2\nb,-3,4\nb,-3,4.25\na,2.5,2\n", {.fps = 2});
  const auto lone = trace_of("x,y\n0,0\n1,0\n3,0\n", {.fps = 10});
  CHECK(Shown(*lone, 2).velocity("agent") == Near{20, 0});
  check_refused("id,x,y\na,0,0\na,1,0\nb,0,0\nb,1,0\n", "an agent at a time", {.fps = 2});
}

}  // namespace
}  // namespace feelforce
