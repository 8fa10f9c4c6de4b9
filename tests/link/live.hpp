// A game's side of the live link, with no socket.
#pragma once

#include <doctest/doctest.h>
#include <fmt/format.h>

#include "support/program.hpp"
#include "trace/link/live_log.hpp"
#include "trace/trace_file.hpp"

namespace feelforce {

inline std::string row_line(double time, std::string_view id, double x, double y = 0) {
  return fmt::format(R"({{"time":{},"id":"{}","position":[{},{},0]}})", time, id, x, y) + '\n';
}

/// Frames `from` up to `to` at 8 a second, of an agent that walks along x at 2 m/s. Every number is exact.
inline std::string walk(int from, int to, std::string_view id = "orc") {
  std::string lines;
  for (int frame = from; frame < to; ++frame) lines += row_line(frame / 8.0, id, frame / 4.0);
  return lines;
}

inline bool has_text(std::string_view text, std::string_view part) { return text.find(part) != std::string_view::npos; }

struct LiveGame {
  explicit LiveGame(const LinkOptions& options = {}, const TraceSettings& settings = {})
      : log("game", settings, options, notices) {
    log.copy_to = [this](std::string_view text) { copied += text; };
    log.start_stream();
  }

  void send(std::string_view bytes) {
    log.add(bytes);
    log.update(true);
  }

  const Trace& end() {
    log.end_stream();
    log.update(false);
    REQUIRE(log.trace());
    return *log.trace();
  }

  /// Every notice so far, a line to each.
  const std::string& told() {
    for (const Notice& notice : notices.take()) all_told += notice.text + '\n';
    return all_told;
  }

  /// The copy, opened as any file is.
  std::unique_ptr<Trace> reopened() const {
    folder.write("kept.jsonl", copied);
    return TraceFile((folder.path() / "kept.jsonl").string()).read();
  }

  Notices notices;
  LiveLog log;
  std::string copied, all_told;
  Folder folder;
};

inline LoggedAgent first_agent(const Trace& trace, std::int64_t frame) {
  return trace.agents(frame, Interpolation::all).front();
}

}  // namespace feelforce
