// Opening a game's trace, and following it while the game still writes. docs/trace-formats.md describes the formats.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "trace/read/trace_settings.hpp"
#include "trace/trace.hpp"

namespace feelforce {

class TraceSource;

bool has_trace_extension(const std::string& name);
/// Whether a name is that of a trace and not a scene: by its extension, or failing that by how the file starts.
bool is_trace_file(const std::string& name);

class TraceFile {
 public:
  /// The name "-" is standard input, which is read once, to its end. Throws InputError if it cannot be opened, or the
  /// settings make no sense.
  explicit TraceFile(std::string name, TraceSettings settings = {});
  TraceFile(const TraceFile&) = delete;
  TraceFile& operator=(const TraceFile&) = delete;
  ~TraceFile();

  /// Does a slice of the work of `read`, so that a long file need not hold up a window. Gives the share that is done,
  /// or nothing once it is time to call `read`. Throws as that does.
  std::optional<double> read_ahead();
  /// The whole file, taken to be finished. Throws InputError with file, line and cause, as do the two below.
  std::unique_ptr<Trace> read();
  /// Like `read`, but an unfinished last line waits for the next call, and the newest frames are held back. Null while
  /// there is no row yet. Only new bytes are parsed, unless the game has started the file afresh.
  std::unique_ptr<Trace> read_so_far();
  /// Adds the file's new rows to a trace that was read from it. Returns false if they cannot extend it, as when the
  /// game has started the file afresh; the trace keeps its frames, and `read_so_far` gives its successor.
  bool extend(Trace& trace);
  /// Publishes the frames that a trace of this file holds back, once the file has stopped growing.
  void complete(Trace& trace) const;

  /// Whether the file's size has changed since the last read. Cheap enough to ask at every frame.
  bool has_grown() const;

  /// The files that are read: the trace, and its force log and level if it has them.
  std::vector<std::string> names() const;

 private:
  std::unique_ptr<TraceSource> open_source(const std::string& name, bool is_force_log) const;
  bool read_rows(bool is_finished);
  void catch_up(std::unique_ptr<TraceSource>& source, const std::string& name, bool is_finished) const;
  std::unique_ptr<Trace> make_trace() const;
  bool extend_with_rows(Trace& trace) const;

  std::string name_;
  TraceSettings settings_;
  std::unique_ptr<TraceSource> trace_;
  std::unique_ptr<TraceSource> log_;
  std::string pairing_note_;
  std::unique_ptr<Trace> ahead_;  ///< Of the rows that have been read ahead.
};

}  // namespace feelforce
