#include <fstream>
#include <random>

#include "harness.hpp"
#include "trace/trace_file.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace feelforce;
  // With no extension, the content decides between CSV and JSON Lines.
  static const std::string name = "trace-" + std::to_string(std::random_device()());
  return fuzz(data, size, [](const std::string& text) {
    std::ofstream(name, std::ios::binary) << text;
    const auto trace = TraceFile(name).read();
    State state;
    Recorder recorder;
    for (std::int64_t frame = 0; frame < trace->frame_count(); ++frame) trace->load(frame, state, recorder);
  });
}
