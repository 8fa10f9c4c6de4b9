// The options that every command that reads a game's trace shares.
#pragma once

#include <memory>

#include "cli/command.hpp"
#include "trace/trace_file.hpp"

namespace feelforce {

/// Whether a command's argument names a trace, and not a scene.
bool is_trace(const std::string& name);

class TraceOptions {
 public:
  /// --columns, --up, --plane, --fps and --force-log.
  Options options();

  /// For a TraceFile. Throws InputError.
  TraceSettings settings() const;
  /// Reads the trace and prints its warnings. Throws InputError.
  std::unique_ptr<Trace> open(const std::string& name) const;
  /// Throws InputError if any of the options was given, for a command that has no trace to apply them to.
  void refuse_for_scene() const;

 private:
  std::vector<std::string> columns_;
  std::optional<std::string> up_, plane_, fps_, force_log_;
};

}  // namespace feelforce
