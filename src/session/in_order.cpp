#include "session/in_order.hpp"

namespace feelforce {

void InOrder::show(Observer* observer, std::int64_t step) {
  observer_ = observer;
  next_ = step;
  is_showing_step_ = has_shown_forces_ = false;
}

std::optional<std::int64_t> InOrder::wanted_step() const {
  const RunSource& source = run_.source();
  const std::int64_t next = std::max(next_, source.first_step());
  // A simulation's last step is seen when it is taken. Nothing may ever leave a log's last frame.
  const bool lacks_last_frame = source.trace() != nullptr && next == source.last_step() && !has_shown_forces_;
  return observer_ != nullptr && (next < source.last_step() || lacks_last_frame) ? std::optional(next) : std::nullopt;
}

void InOrder::see_changes(const RunSource& run, const SceneChanges& changes) {
  if (is_due(run)) observer_->see_changes(run, changes);
}

bool InOrder::watch(const RunSource& run, Recorder& recorder) {
  next_ = std::max(next_, run.first_step());
  is_showing_step_ = is_due(run);
  return is_showing_step_ && !std::exchange(has_shown_forces_, true) && observer_->watch(run, recorder);
}

void InOrder::see_forces(const RunSource& run, const WorldView& start, const Recorder& recorder) {
  observer_->see_forces(run, start, recorder);
}

void InOrder::see_step(const RunSource& run, const StepReport& report) {
  if (!is_showing_step_) return;
  observer_->see_step(run, report);
  has_shown_forces_ = false;
  if (!report.failure) ++next_;
}

void InOrder::see_state(const RunSource& run) {
  if (std::exchange(is_showing_step_, false)) observer_->see_state(run);
}

}  // namespace feelforce
