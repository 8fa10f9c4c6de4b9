#include "session/playback.hpp"

#include <algorithm>

namespace feelforce {
namespace {

/// In seconds. A longer frame is a stall, such as a drag of the window, and the run should not leap after it.
constexpr double longest_frame = 0.25;
/// A pace below this is slow enough to see.
constexpr double noticeable_pace = 0.9;

}  // namespace

Playback::Playback(OpenRun& run, Selection& selection, Breakpoints& breakpoints, std::vector<Observer*> observers)
    : speed(run.source().presentation().speed),
      run_(run),
      selection_(selection),
      breakpoints_(breakpoints),
      observers_(std::move(observers)) {
  observers_.push_back(&breakpoints);
  observers_.push_back(this);
  run.listen([this](RunEvent event) { see_event(event); });
}

void Playback::see_event(RunEvent event) {
  switch (event) {
    case RunEvent::opened:
      speed = run_.source().presentation().speed;
      mode_ = Mode::forwards;
      [[fallthrough]];
    case RunEvent::restarted:
      set_mode(mode_ == Mode::paused && fault_.empty() ? Mode::paused : Mode::forwards);
      if (run_.link() != nullptr) set_mode(Mode::live);
      seek_.reset();
      warnings_.clear();
      runaway_ = {};
      has_overflowed_ = false;
      sane_state_.reset();
      [[fallthrough]];
    case RunEvent::jumped:
      has_rewound_ = event == RunEvent::jumped;
      // Why the run exploded is still of use while looking at how it began.
      if (!step_before_explosion()) fault_.clear();
      breakpoint_hit_.clear();
      break;
    case RunEvent::branched:
      if (mode_ == Mode::backwards) pause();
      runaway_.forget_after(run_.position());
      has_overflowed_ = false;
      sane_state_.reset();
      [[fallthrough]];
    case RunEvent::edited:
      seek_.reset();
      break;
    case RunEvent::grown:
      if (mode_ == Mode::at_end_of_log) set_mode(Mode::forwards);
      break;
    case RunEvent::reloaded:
      if (!fault_.empty()) set_mode(Mode::forwards);  // The new version may be the cure.
      break;
    case RunEvent::stepped:
      break;
  }
}

bool Playback::watch(const RunSource& run, Recorder& /*recorder*/) {
  if (run_.can_edit()) runaway_.add(run.view());
  return false;
}

std::optional<std::int64_t> Playback::last_sane_step() const {
  const auto step = step_before_explosion();
  return step && *step < run_.position() ? step : std::nullopt;
}

const State& Playback::sane_state() {
  const auto step = last_sane_step();
  if (!step) return run_.source().state();
  if (sane_state_ && sane_state_->clock.step == *step) return *sane_state_;
  Timeline past = run_.timeline().replay_from(*step);
  past.seek(*step);
  return sane_state_.emplace(past.state());
}

void Playback::see_step(const RunSource& run, const StepReport& report) {
  breakpoint_hit_.clear();
  if (run.position() >= run.last_step()) has_overflowed_ = report.failure && report.failure->is_blow_up();
  if (report.failure) return;
  if (run_.can_edit()) runaway_.add(run.view());
  if (report.missed_tolerance) run_.report("rk45 reached its smallest step without meeting sim.tolerance.");
  if (!report.warning.empty() && warnings_.insert(report.warning).second) run_.report(report.warning);
  fault_.clear();
  meter_.count_step();
}

void Playback::set_mode(Mode mode) {
  mode_ = mode;
  owed_ = 0;
}

void Playback::play() { mode_ == Mode::at_end_of_log ? rewind() : set_mode(Mode::forwards); }

void Playback::rewind() {
  const Mode after = mode_ == Mode::paused ? Mode::paused : Mode::forwards;
  seek(run_.source().first_step());
  set_mode(after);
}

void Playback::go_to_latest() {
  seek(run_.source().last_step());
  if (run_.link() != nullptr) set_mode(Mode::live);
}

bool Playback::is_behind() const { return !is_paused() && !is_live() && pace_ < noticeable_pace; }

void Playback::advance(double elapsed, double budget) {
  const double deadline = wall_clock() + budget;
  if (!is_held && elapsed > 0 && !seek_) {
    if (mode_ == Mode::backwards) play_backwards(elapsed);
    if (mode_ == Mode::forwards) play_forwards(elapsed, deadline);
    if (mode_ == Mode::live) keep_to_present(deadline);
  }
  if (seek_) go_on_seeking(deadline);
}

void Playback::play_forwards(double elapsed, double deadline) {
  const double wanted = std::min(elapsed, longest_frame) * speed;
  owed_ += wanted;
  double dropped = 0;
  bool has_stepped = false;
  const auto is_step_due = [&] {
    const double dt = std::max(run_.source().state().clock.dt, std::numeric_limits<double>::min());
    if (owed_ < dt * (1 - tiny)) return false;
    if (std::exchange(has_stepped, true) && wall_clock() >= deadline) {
      dropped = owed_ - std::fmod(owed_, dt);
      owed_ -= dropped;
      return false;
    }
    owed_ -= dt;
    return true;
  };
  const RunResult result = run_to({}, is_step_due);
  // The last finite state of an explosion has nothing left in view.
  if (const auto sane = last_sane_step(); sane && result.failure) seek(*sane);
  if (result.is_over()) return;
  // Smoothed over about half a second, so that one slow frame raises no warning.
  pace_ += (std::max(wanted - dropped, 0.0) / (elapsed * speed) - pace_) * std::min(2 * elapsed, 0.3);
}

/// The frames on the way are stepped through, so that trails and breakpoints see them. Those that there is no time for
/// are jumped over.
void Playback::keep_to_present(double deadline) {
  if (!run_to({}, [&] { return wall_clock() < deadline; }).is_over()) seek_ = {run_.source().last_step()};
}

void Playback::play_backwards(double elapsed) {
  const RunSource& source = run_.source();
  owed_ += std::min(elapsed, longest_frame) * speed;
  pace_ = 1;
  const std::int64_t step = source.step_at(source.state().time() - owed_);
  owed_ -= source.state().time() - source.time_at(step);
  if (step != source.position()) seek_ = {step};
  if (step == source.first_step()) pause();
}

RunResult Playback::run_to(const StopRule& stop, HasTime has_time) {
  const auto goes_on = [&] {
    if (!has_time()) return false;
    if (!run_.is_in_past() && std::exchange(has_rewound_, false)) release_recorded_keys();
    return true;
  };
  RunResult result = run_.advance(observers_, stop, goes_on, meter_.sums());
  if (result.failure) stop_for(*result.failure);
  if (result.end == RunResult::End::exhausted) {
    const bool is_log_over = run_.source().trace() != nullptr && !run_.feed()->is_growing(wall_clock());
    const Mode at_end = run_.link() != nullptr ? Mode::live : Mode::at_end_of_log;
    set_mode(mode_ == Mode::forwards && (is_log_over || at_end == Mode::live) ? at_end : mode_);
  }
  if (const auto hit = breakpoints_.take_hit()) {
    pause();
    breakpoint_hit_ = hit->message;
    if (hit->critter != nobody) selection_.select(hit->critter);
  }
  return result;
}

bool Playback::step() {
  if (!seek_) return run_to({run_.position() + 1}).end == RunResult::End::reached;
  seek_ = {std::min(seek_->to + 1, run_.source().last_step())};
  return true;
}

void Playback::stop_for(const StepFailure& failure) {
  pause();
  if (failure.id != nobody) selection_.select(failure.id);
  if (std::exchange(fault_, failure.message) != failure.message) run_.report(fault_);
}

void Playback::seek(std::int64_t step, std::function<void()> on_arrival) {
  pause();
  step = std::clamp(step, run_.source().first_step(), run_.source().last_step());
  if (step != goal() || on_arrival) seek_ = {step, std::move(on_arrival)};
}

std::optional<double> Playback::seek_progress() const {
  if (!seek_ || !seek_->from || seek_->to == *seek_->from) return std::nullopt;
  return static_cast<double>(run_.position() - *seek_->from) / static_cast<double>(seek_->to - *seek_->from);
}

void Playback::go_on_seeking(double deadline) {
  // At least one step each time, however little time there is.
  bool has_stepped = false;
  const bool has_arrived = run_.seek(seek_->to, [&] {
    if (!seek_->from) seek_->from = run_.position();
    return !std::exchange(has_stepped, true) || wall_clock() < deadline;
  });
  if (!has_arrived) return;
  if (const auto on_arrival = std::exchange(seek_, std::nullopt)->on_arrival) on_arrival();
}

/// The player may have let go while the recording had the keys. The window sends a key that is still held again.
void Playback::release_recorded_keys() {
  std::vector<Edit> releases;
  for (std::size_t key = 0; key < Input::key_count; ++key) {
    if (!run_.source().state().input.pressed[key]) continue;
    const std::string path = std::string("input.") + Input::key_names[key];
    bool is_players = false;
    for (const TimedChange& each : run_.timeline().changes()) {
      const auto edit = std::ranges::find(each.change.edits, path, &Edit::path);
      if (edit != each.change.edits.end()) is_players = edit->value.number != 0;
    }
    if (is_players) releases.push_back({path, Value::of_flag(false)});
  }
  if (!releases.empty()) run_.record({releases});
}

}  // namespace feelforce
