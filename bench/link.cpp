// The live link with 1,000 agents. First a game on the real recorder at 60 frames a second, with the window's work but
// for its drawing: what a frame costs, and how long a slider's value takes to reach the game. Then a long run with no
// socket, as fast as it can be read: how memory and disk grow. The arguments are that run's minutes and agents.
#define FEELFORCE_LINK
#include <fmt/format.h>
#include <sys/resource.h>

#include <atomic>
#include <thread>

#include "experiments/live_judge.hpp"
#include "feelforce/recorder.hpp"
#include "session/session.hpp"
#include "timing.hpp"

namespace feelforce {
namespace {

constexpr int rate = 60;
constexpr auto frame_time = std::chrono::nanoseconds(1'000'000'000 / rate);

/// Each agent circles its own point.
void record_frame(TraceRecorder& recorder, int frame, int agents) {
  const double time = frame / double{rate};
  for (int agent = 0; agent < agents; ++agent) {
    const Vec out{std::cos(time + agent), std::sin(time + agent), 0};
    const int row = agent / 40;
    recorder.agent(time, agent, 4.0 * Vec{agent % 40, row, 0} + out)
        .velocity(Vec{-out.y, out.x, 0})
        .force("turn", -out);
  }
}

double share_below(std::vector<double> values, double share) {
  std::ranges::sort(values);
  return values[static_cast<std::size_t>(share * static_cast<double>(values.size() - 1))];
}

void in_real_time(int seconds) {
  Session session(bench_scene(""), 1);
  session.editor.open_log(std::make_unique<LinkFeed>(LinkOptions{.port = 0}));
  LinkFeed& link = *session.run.link();
  link.listen();

  // The slider's value is the number of the game's frame at which it was set, so the game can tell the delay.
  std::atomic<int> games_frame = 0;
  std::vector<double> delays;
  long long dropped = 0;
  std::jthread game([&, port = link.options.port] {
    TraceRecorder recorder(live_link(port));
    auto due = std::chrono::steady_clock::now();
    for (double value = 0; games_frame < seconds * rate; std::this_thread::sleep_until(due += frame_time)) {
      const int frame = ++games_frame;
      const double now = recorder.param("set_at", value, 0, 1e6);
      if (std::exchange(value, now) != now) delays.push_back(frame - now);
      record_frame(recorder, frame, 1000);
      recorder.flush();
    }
    dropped = recorder.dropped();
  });

  std::vector<double> costs;
  std::vector<double> lags;
  for (auto due = std::chrono::steady_clock::now(); games_frame < seconds * rate;
       std::this_thread::sleep_until(due += frame_time)) {
    const double began = wall_clock();
    session.playback.advance(1.0 / rate, 0.02);
    session.catch_up(0.008, 0);
    costs.push_back(1e3 * (wall_clock() - began));
    if (link.trace()) lags.push_back(games_frame - session.state().time() * rate);
    if (costs.size() % 20 == 0) link.set("set_at", games_frame);
  }
  game.join();
  fmt::print("{} s live: {:.1f} ms a frame (99th centile {:.1f}); the view is {:.0f} frames behind; {} rows dropped\n",
             seconds, share_below(costs, 0.5), share_below(costs, 0.99), share_below(lags, 0.5), dropped);
  fmt::print("{} values reached the game after {:.0f} of its frames, and at worst {:.0f}\n", delays.size(),
             share_below(delays, 0.5), share_below(delays, 1));
}

void long_run(int minutes, int agents) {
  Notices notices;
  LiveLog log("bench", {}, {}, notices);
  std::optional<LiveJudge> judge;
  double seconds = 0;
  std::string lines;
  for (int frame = 1; frame <= minutes * 60 * rate; ++frame) {
    lines.clear();
    const double time = frame / double{rate};
    const Vec out{std::cos(time), std::sin(time), 0};
    const std::string start = fmt::format(R"({{"time":{},"id":")", time);
    const std::string rest =
        fmt::format(R"(],"velocity":[{},{},0],"force.turn.applied":[{},{},0]}})", -out.y, out.x, -out.x, -out.y);
    for (int agent = 0; agent < agents; ++agent)
      fmt::format_to(std::back_inserter(lines), "{}{}\",\"position\":[{},{},0{}\n", start, agent, 4 * agent + out.x,
                     out.y, rest);
    const double began = wall_clock();
    log.add(lines);
    log.update(true);
    if (!judge && frame > rate) judge.emplace(log.trace());
    if (judge) judge->advance(no_deadline);
    seconds += wall_clock() - began;
    if (frame % (minutes * 10 * rate) != 0) continue;
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    fmt::print(
        "{:5.1f} min of {} agents: {:.2f} µs a row, peak memory {} MiB, {} MiB kept, which is the last {:.0f} s\n",
        time / 60, agents, 1e6 * seconds / frame / agents, usage.ru_maxrss / 1024,
        log.rows().cache()->bytes_in_use() >> 20U, time - log.trace()->time_at(0));
    std::fflush(stdout);
  }
}

}  // namespace
}  // namespace feelforce

int main(int count, char** arguments) {
  return feelforce::run_bench([&] {
    if (count == 1) feelforce::in_real_time(15);
    feelforce::long_run(count > 1 ? std::stoi(arguments[1]) : 5, count > 2 ? std::stoi(arguments[2]) : 1000);
  });
}
