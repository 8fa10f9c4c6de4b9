#include "session/open_run.hpp"

#include "base/error.hpp"
#include "base/wall_clock.hpp"

namespace feelforce {

OpenRun::OpenRun(Simulation started, int threads) : threads_(threads), timeline_(std::move(started)) {}

void OpenRun::announce(RunEvent event) {
  for (const auto& listener : listeners_) listener(event);
}

bool OpenRun::attempt(std::string_view preface, FunctionRef<void()> action) {
  try {
    action();
    return true;
  } catch (const InputError& error) {
    report(std::string(preface) + error.what());
    return false;
  }
}

void OpenRun::start(const Scene& scene, RunEvent event) {
  timeline_ = Timeline(Simulation(scene, threads_), timeline_.budget());
  source_ = &timeline_;
  player_.reset();
  feed_.reset();
  if (event == RunEvent::opened) messages.clear();
  announce(event);
}

void OpenRun::show_log(std::unique_ptr<TraceFeed> feed) {
  feed_ = std::move(feed);
  if (feed_->trace()) play_log_from_start();
}

void OpenRun::play_log_from_start() {
  source_ = &player_.emplace(feed_->trace());
  announce(RunEvent::opened);
}

void OpenRun::poll_log() {
  try {
    const TraceFeed::News news = feed_ ? feed_->poll(wall_clock) : TraceFeed::News::none;
    if (news == TraceFeed::News::replaced) play_log_from_start();
    if (news == TraceFeed::News::grown) announce(RunEvent::grown);
  } catch (const InputError& error) {
    if (messages.latest() != error.what()) report(error.what());
  }
  if (link() == nullptr) return;
  // The view may be rewound, and the news is of the present.
  const double now = source_->time_at(source_->last_step());
  for (const Notice& notice : link()->notices.take()) {
    if (notice.is_warning) messages.add(notice, now);
  }
}

RunResult OpenRun::advance(std::vector<Observer*> observers, const StopRule& stop, HasTime has_time, Profile* profile) {
  if (feed_ && !player_) return {RunResult::End::exhausted};
  const std::int64_t from = position();
  Runner runner(*source_, std::move(observers), Runner::FirstState::seen);
  runner.profile = profile;
  RunResult result = runner.run(stop, has_time);
  if (const Notice notice = timeline_.take_notice(); !notice.text.empty())
    messages.add(notice, source_->state().time());
  if (position() != from) announce(RunEvent::stepped);
  return result;
}

bool OpenRun::seek(std::int64_t step, HasTime has_time) {
  const std::int64_t from = position();
  const bool has_arrived = source_->seek(step, has_time);
  timeline_.take_notice();  // The user saw it when these steps were first taken.
  if (position() != from) announce(RunEvent::jumped);
  return has_arrived;
}

void OpenRun::record(const Change& change) {
  const bool was_in_past = is_in_past();
  timeline_.apply(change);
  if (was_in_past) announce(RunEvent::branched);
  announce(RunEvent::edited);
}

void OpenRun::branch() {
  if (!can_edit() || !is_in_past()) return;
  timeline_.drop_future();
  announce(RunEvent::branched);
}

}  // namespace feelforce
