// A connection's bytes, in pieces, with a budget so small that the oldest rows are soon forgotten.
#include "harness.hpp"
#include "trace/link/admission.hpp"
#include "trace/link/live_log.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace feelforce;
  // Unlike a file, a link may refuse no input, so nothing is caught.
  const std::string bytes(data, data + size);
  classify_opening(bytes);
  is_allowed_origin(bytes, {});
  Notices notices;
  LiveLog log("fuzz", {}, {.disk_budget = size % 2 == 0 ? 0 : LinkOptions().disk_budget}, notices);
  State state;
  Recorder recorder;
  for (int connection = 0; connection < 2; ++connection) {
    log.start_stream();
    for (std::size_t at = 0, piece = 1 + size % 97; at < size; at += piece) {
      log.add(std::string_view(bytes).substr(at, piece));
      log.update(at % 5 != 0);
    }
    log.end_stream();
    log.update(false);
    const std::shared_ptr<const Trace> trace = log.trace();
    for (std::int64_t frame = 0; trace && frame < trace->frame_count(); ++frame) {
      trace->load(std::max(frame, trace->first_frame()), state);
      trace->explain(state, recorder);
    }
  }
  static OutputFile nowhere("/dev/null");
  log.save(nowhere);
  return 0;
}
