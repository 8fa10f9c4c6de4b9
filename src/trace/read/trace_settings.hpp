// What a trace cannot say for itself, and the one table of options that sets it from the command line, from a [trace]
// table and from the window.
#pragma once

#include <optional>
#include <span>
#include <string>

#include "trace/read/limits.hpp"
#include "trace/store/row_log.hpp"

namespace feelforce {

class Level;

/// An empty text leaves the matter to the file.
struct TraceSettings {
  /// "time=Zeit,id=Wer" says which column has which role; "time,id,x,y" names them all, in order.
  std::string columns;
  const GameEngine* engine = &no_engine;
  std::string up;
  std::string plane;
  /// Time is then the frame's number divided by this.
  std::optional<double> fps;
  std::string time_unit;
  std::string angles;
  std::string encoding;
  /// The force log that was written with the trace.
  std::string force_log;
  /// The reader only hands it on to the trace.
  std::shared_ptr<const Level> level;
  /// In bytes, for the rows and their index. What does not fit goes to a temporary file.
  std::size_t memory_budget = std::size_t{128} << 20U;
  ReadingLimits limits;
};

struct ReadingOption {
  enum class Type {
    text,
    list,  ///< Items with commas between. A command line may give it several times.
    number,
    choice,
    file,
  };

  std::string key;  ///< In a [trace] table: "force_log".
  Type type = Type::text;
  std::string value;  ///< What the help calls the value: "FILE".
  std::string help;
  std::vector<std::string> choices;
  /// Where the text is kept. Null for an option that `parse` and `print` convert.
  std::string TraceSettings::*text = nullptr;
  void (*parse)(TraceSettings&, const std::string&) = nullptr;
  std::string (*print)(const TraceSettings&) = nullptr;

  /// "--force-log".
  std::string flag() const;
  /// An empty text unsets it. Throws InputError, and then leaves the settings as they were.
  void set(TraceSettings& settings, const std::string& given) const;
  /// Empty if it is not set.
  std::string get(const TraceSettings& settings) const;
};

std::span<const ReadingOption> reading_options();

}  // namespace feelforce
