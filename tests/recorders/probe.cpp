// The probe that test_recorders.py describes.
#define FEELFORCE_LINK
#include <feelforce/recorder.hpp>
#include <iostream>
#include <thread>
#include <vector>

int main(int count, char** arguments) {
  using Clock = std::chrono::steady_clock;
#ifdef __MINGW32__
  std::setlocale(LC_ALL, "");  // Its C++ library has no locale but "C".
#else
  std::locale::global(std::locale(""));
#endif
  const std::vector<std::string> words(arguments + 1, arguments + count);
  const bool is_port = words[0].find_first_not_of("0123456789") == std::string::npos;
  auto trace = is_port ? feelforce::TraceRecorder(feelforce::live_link(std::stoi(words[0])), "unity")
                       : feelforce::TraceRecorder(words[0], "unity");
  Clock::duration spent{};
  double gain = 0.5;
  for (int frame = 0; frame < std::stoi(words[1]); ++frame) {
    const auto start = Clock::now();
    gain = trace.param("gain", gain, 0, 20);
    for (int agent = 0, agents = std::stoi(words[2]); agent < agents; ++agent) {
      const feelforce::TraceRecorder::Vector position(frame + 1.0 / 3, agent, 1.25e-9);
      trace.agent(frame / 60.0, "Jörg \"" + std::to_string(agent) + "\"\\", position)
          .velocity(position)
          .value("gain", gain)
          .force("seek", {std::nan(""), HUGE_VAL, -2.5});
    }
    spent += Clock::now() - start;
    std::this_thread::sleep_for(std::chrono::milliseconds(std::stoi(words[3])));
  }
  trace.flush();
  std::cout << "dropped " << trace.dropped() << " microseconds " << spent / std::chrono::microseconds(1) << '\n';
}
