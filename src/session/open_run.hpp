// The run that is open: a scene's timeline or a game's log. Every change to it goes through here, and is announced.
#pragma once

#include <functional>

#include "run/file_feed.hpp"
#include "run/link_feed.hpp"
#include "run/runner.hpp"
#include "run/timeline.hpp"
#include "run/trace_player.hpp"
#include "session/messages.hpp"

namespace feelforce {

enum class RunEvent {
  opened,     ///< Another scene or log has taken the run's place.
  restarted,  ///< The scene has begun again at step 0, with a new timeline.
  stepped,    ///< The step in view has gone forwards, through every step on the way.
  jumped,     ///< The step in view has changed by a seek.
  branched,   ///< What was recorded after the step in view has been dropped.
  edited,     ///< The world in view has been changed.
  reloaded,   ///< The scene or a script has been loaded again from a file that has changed.
  grown,      ///< The log has more frames.
};

class OpenRun {
 public:
  /// `threads` is for the simulations that later take this one's place.
  OpenRun(Simulation started, int threads);
  OpenRun(const OpenRun&) = delete;
  OpenRun& operator=(const OpenRun&) = delete;

  /// Listeners are called after each event, in the order in which they were added.
  void listen(std::function<void(RunEvent)> listener) { listeners_.push_back(std::move(listener)); }
  void announce(RunEvent event);

  const RunSource& source() const { return *source_; }
  std::int64_t position() const { return source_->position(); }
  bool is_in_past() const { return position() < source_->last_step(); }
  /// False for a log, which is a record of what a game did.
  bool can_edit() const { return !feed_; }
  /// While a log is open, the timeline of an empty scene.
  const Timeline& timeline() const { return timeline_; }
  /// Null for a scene.
  const TraceFeed* feed() const { return feed_.get(); }
  /// The feed, if it is a live link.
  LinkFeed* link() const { return dynamic_cast<LinkFeed*>(feed_.get()); }
  /// How many bytes of keyframes this run, and every later one, may keep.
  void set_memory(std::size_t bytes) { timeline_.set_budget(bytes); }

  /// Runs a scene from step 0, and announces `opened` or `restarted`. Throws InputError, and then nothing has changed.
  void start(const Scene& scene, RunEvent event);
  /// Shows a log in place of the scene, as soon as the log has a row.
  void show_log(std::unique_ptr<TraceFeed> feed);
  /// Reads the rows that the game has added to the log.
  void poll_log();

  RunResult advance(std::vector<Observer*> observers, const StopRule& stop, HasTime has_time, Profile* profile);
  /// Returns whether it got there.
  bool seek(std::int64_t step, HasTime has_time);
  std::optional<StepFailure> explain(Recorder& recorder) { return source_->explain(recorder); }
  /// Changes the world in view, which in the past drops the recorded future. Throws InputError, as `start` does.
  void record(const Change& change);
  /// Drops the recorded future.
  void branch();

  void report(const std::string& text) { messages.add({text}, source_->state().time()); }
  /// Reports the InputError that `action` throws, after `preface`, and says whether it went well.
  bool attempt(std::string_view preface, FunctionRef<void()> action);
  Messages messages;

 private:
  void play_log_from_start();

  int threads_;
  Timeline timeline_;
  std::unique_ptr<TraceFeed> feed_;
  std::optional<TracePlayer> player_;
  RunSource* source_ = &timeline_;
  std::vector<std::function<void(RunEvent)>> listeners_;
};

}  // namespace feelforce
