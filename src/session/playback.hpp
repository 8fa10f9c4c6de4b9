// Playing, pausing, seeking and playing backwards, against the clock on the wall.
#pragma once

#include <set>

#include "diagnostics/findings/runaway.hpp"
#include "session/breakpoints.hpp"
#include "session/step_meter.hpp"

namespace feelforce {

class Playback final : private Observer {
 public:
  enum class Mode {
    paused,
    forwards,
    backwards,
    at_end_of_log,  ///< Paused by no wish of the user's, so it goes on when the log grows.
    live,           ///< Keeps to the newest frame of a live game, whatever the speed.
  };

  /// The observers see every step that is played forwards, and the breakpoints see it after them.
  Playback(OpenRun& run, Selection& selection, Breakpoints& breakpoints, std::vector<Observer*> observers);

  bool is_paused() const { return mode_ == Mode::paused || mode_ == Mode::at_end_of_log; }
  bool is_backwards() const { return mode_ == Mode::backwards; }
  bool is_live() const { return mode_ == Mode::live; }
  /// At the end of a log, it plays from the start.
  void play();
  void pause() { set_mode(Mode::paused); }
  void toggle_pause() { is_paused() ? play() : pause(); }
  void toggle_backwards() { set_mode(mode_ == Mode::backwards ? Mode::paused : Mode::backwards); }
  /// Goes back to the first step, and keeps playing unless the user had paused.
  void rewind();
  /// Goes to the last step and pauses, or keeps to the present if a game is live.
  void go_to_latest();

  /// Takes the steps that `elapsed` seconds on the wall call for, but stops once it has worked for `budget` seconds.
  /// Steps that do not fit are not made up later: the run slows down and its result stays the same.
  void advance(double elapsed, double budget);
  /// Plays up to a stop rule, paused or not, and however long that takes on the wall.
  RunResult run_to(const StopRule& stop, HasTime has_time = no_deadline);
  /// One step, paused or not. Returns false if it failed or met a breakpoint.
  bool step();
  /// Pauses because of a step that failed.
  void stop_for(const StepFailure& failure);

  /// Pauses, and sets off for a recorded step. `advance` takes it there, over several frames if need be.
  void seek(std::int64_t step, std::function<void()> on_arrival = {});
  /// The step that a seek is heading for, or else the step in view.
  std::int64_t goal() const { return seek_ ? seek_->to : run_.position(); }
  bool is_seeking() const { return seek_.has_value(); }
  /// From 0 to 1, while a seek is under way.
  std::optional<double> seek_progress() const;

  /// Why the run cannot go on; empty if it can.
  const std::string& fault() const { return fault_; }
  /// If the recorded run ends in an explosion: the last step at which it still looked sane.
  std::optional<std::int64_t> step_before_explosion() const { return runaway_.last_sane_step(has_overflowed_); }
  /// The same, but only while a later step is in view.
  std::optional<std::int64_t> last_sane_step() const;
  /// The state at that step, or else the one in view. A camera should follow this one.
  const State& sane_state();
  /// Which breakpoint stopped the run at the step in view; empty if none did.
  const std::string& breakpoint_hit() const { return breakpoint_hit_; }
  /// The speed reached, as a fraction of the speed asked for.
  double pace() const { return pace_; }
  bool is_behind() const;
  /// The mean cost of a recent step.
  const Profile& profile() const { return meter_.mean(); }

  double speed = 1;      ///< Simulated seconds for each second on the wall.
  bool is_held = false;  ///< Time stands still for as long as the pointer holds something.

 private:
  struct PendingSeek {
    std::int64_t to = 0;
    std::function<void()> on_arrival;
    std::optional<std::int64_t> from;  ///< The keyframe that it steps from, once it has begun.
  };

  void see_event(RunEvent event);
  bool watch(const RunSource& run, Recorder& recorder) override;
  void see_step(const RunSource& run, const StepReport& report) override;
  void set_mode(Mode mode);
  void play_forwards(double elapsed, double deadline);
  void keep_to_present(double deadline);
  void play_backwards(double elapsed);
  void go_on_seeking(double deadline);
  void release_recorded_keys();

  OpenRun& run_;
  Selection& selection_;
  Breakpoints& breakpoints_;
  std::vector<Observer*> observers_;
  Mode mode_ = Mode::forwards;
  std::optional<PendingSeek> seek_;
  double owed_ = 0;  ///< Simulated seconds that are due, and less than a step.
  double pace_ = 1;
  bool has_rewound_ = false;  ///< The player's keys have been the recording's since the run was last at its end.
  std::string fault_;
  Runaway runaway_;
  bool has_overflowed_ = false;      ///< In the step after the last recorded.
  std::optional<State> sane_state_;  ///< Kept, since finding it takes a replay.
  std::string breakpoint_hit_;
  std::set<std::string> warnings_;  ///< Those that steps of this run have given, each of which is reported once.
  StepMeter meter_;
};

}  // namespace feelforce
