// A trace that a game is still adding to, through a file or a live link.
#pragma once

#include "trace/read/trace_settings.hpp"
#include "trace/trace.hpp"

namespace feelforce {

class TraceFeed {
 public:
  enum class News {
    none,
    grown,     ///< The same trace has more in it, and its readers can carry on.
    replaced,  ///< There is a new trace, because the game started afresh or its new rows change the earlier frames.
  };

  TraceFeed(const TraceFeed&) = delete;
  TraceFeed& operator=(const TraceFeed&) = delete;
  virtual ~TraceFeed() = default;

  const std::string& name() const { return name_; }
  const TraceSettings& settings() const { return settings_; }
  /// Those that are being read.
  virtual std::vector<std::string> files() const = 0;
  /// Null until there is a frame to show.
  const std::shared_ptr<const Trace>& trace() const { return shown_; }
  /// Reads on, for a small share of `clock`'s time. The newest frames are held back while the trace is growing. If it
  /// throws InputError, the last good trace stays.
  virtual News poll(double (*clock)()) = 0;
  virtual bool is_growing(double now) const = 0;

 protected:
  TraceFeed(std::string name, TraceSettings settings) : name_(std::move(name)), settings_(std::move(settings)) {}

  /// Shows the latest trace once it has a frame, and says what is new since the last call. Throws InputError if the
  /// level does not fit it.
  News show(const std::shared_ptr<const Trace>& latest);

 private:
  std::string name_;
  TraceSettings settings_;
  std::shared_ptr<const Trace> shown_;
  int revision_ = 0;
};

}  // namespace feelforce
