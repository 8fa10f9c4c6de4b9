#include <fstream>
#include <random>

#include "harness.hpp"
#include "trace/trace_file.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace feelforce;
  // With no extension, the content decides between CSV and JSON Lines.
  static const std::string name = "trace-" + std::to_string(std::random_device()());
  return fuzz(data, size, [](const std::string& text) {
    // Emptying the last file in place would make some file systems wait for the disk.
    std::filesystem::remove(name);
    std::ofstream game(name, std::ios::binary);
    TraceFile file(name);
    // One input in four is also seen half written.
    const std::size_t half = text.size() % 4 == 0 ? text.size() / 2 : 0;
    game << text.substr(0, half) << std::flush;
    if (half > 0) file.read_so_far();
    game << text.substr(half) << std::flush;

    const auto trace = file.read();
    static OutputFile nowhere("/dev/null");
    State state;
    Recorder recorder;
    for (std::int64_t frame = 0; frame < trace->frame_count(); ++frame) {
      trace->load(frame, state, recorder);
      trace->write_rows(nowhere, frame);
      trace->write_forces(nowhere, frame);
    }
  });
}
