// Follows a trace's file while the game adds to it.
#pragma once

#include "run/trace_feed.hpp"
#include "trace/trace_file.hpp"

namespace feelforce {

class FileFeed final : public TraceFeed {
 public:
  /// Reads what is there, to its last frame. Throws InputError.
  explicit FileFeed(const std::string& file, const TraceSettings& options = {}) : FileFeed(file, options, Unread{}) {
    finish_opening();
  }

  struct Unread {};
  /// Reads nothing yet. Call `open_further` until it gives nothing, and only then use the feed.
  FileFeed(const std::string& file, const TraceSettings& options, Unread /*unused*/)
      : TraceFeed(file, options), file_(file, options) {}
  /// Gives the share of the file that has been read. Throws InputError.
  std::optional<double> open_further();

  std::vector<std::string> files() const override { return file_.names(); }
  /// Spends no more than a tenth of the time.
  News poll(double (*clock)()) override;
  bool is_growing(double now) const override { return now - grew_at_ < quiet_seconds; }

 private:
  /// A game that has written nothing for this long is taken to have stopped.
  static constexpr double quiet_seconds = 2;

  void finish_opening();
  void read_on(double began, double (*clock)());

  TraceFile file_;
  std::shared_ptr<Trace> latest_;
  double next_poll_ = -unlimited;
  double grew_at_ = -unlimited;
};

}  // namespace feelforce
