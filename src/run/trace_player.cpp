#include "run/trace_player.hpp"

#include <algorithm>

#include "trace/level.hpp"

namespace feelforce {
namespace {

/// Gives each agent of `now` its motion in the frame before. One that is new keeps its present motion. So does one
/// that has gone more than twice as far as its speed explains, since a respawn passes nothing on its way.
void line_up_motion(const State& before, const State& now, Motion& start) {
  start = now.motion;
  const double span = now.time() - before.time();
  for (int index = 0; index < now.count(); ++index) {
    const int was = before.index_of(now.id[index]);
    if (was < 0) continue;
    const Vec& velocity = before.motion.velocity[was];
    if (length(now.motion.position[index] - before.motion.position[was]) > 2 * length(velocity) * span) continue;
    start.position[index] = before.motion.position[was];
    start.velocity[index] = velocity;
  }
}

}  // namespace

TracePlayer::TracePlayer(std::shared_ptr<const Trace> trace, std::int64_t frame, Interpolation interpolation)
    : trace_(std::move(trace)), interpolation_(interpolation) {
  load(frame);
}

void TracePlayer::load(std::int64_t frame) const {
  const Level* level = trace_->level().get();
  if (level != nullptr && revision_ != trace_->revision()) {
    model_with_level_ = level->model_with(*trace_);
    presentation_with_level_ = level->presentation_with(*trace_);
  }
  revision_ = trace_->revision();
  trace_->load(std::clamp(frame, first_step(), last_step()), state_, interpolation_);
  if (level != nullptr) level->add_obstacles(*trace_, *model_with_level_, state_);
}

void TracePlayer::see_growth() const {
  if (revision_ != trace_->revision()) load(state_.clock.step);
}

const Model& TracePlayer::model() const {
  if (!model_with_level_) return trace_->model();
  see_growth();
  return *model_with_level_;
}

const Presentation& TracePlayer::presentation() const {
  if (!model_with_level_) return trace_->presentation();
  see_growth();
  return presentation_with_level_;
}

const Checks& TracePlayer::checks() const {
  static const Checks none;
  return trace_->level() ? trace_->level()->checks() : none;
}

const State& TracePlayer::state() const {
  see_growth();
  return state_;
}

std::optional<StepFailure> TracePlayer::explain(Recorder& recorder) {
  trace_->explain(model(), state(), recorder);
  return std::nullopt;
}

double TracePlayer::time_at(std::int64_t step) const {
  return trace_->time_at(std::clamp(step, first_step(), last_step()));
}

std::int64_t TracePlayer::step_at(double time) const {
  const std::int64_t before = trace_->frame_by(time);
  const std::int64_t after = std::min(before + 1, last_step());
  return time - time_at(before) <= time_at(after) - time ? before : after;
}

bool TracePlayer::seek(std::int64_t step, HasTime /*has_time*/) {
  if (step != position()) load(step);
  return true;
}

std::unique_ptr<RunSource> TracePlayer::fork(std::int64_t step) const {
  return std::make_unique<TracePlayer>(trace_, step, std::min(interpolation_, Interpolation::few));
}

std::int64_t TracePlayer::steps_until(double time) const {
  // The next frame, which is yet to be logged, may not be later than `time` either.
  if (time > time_at(last_step()) + tiny) return last_step() + 1 - position();
  return std::max<std::int64_t>(0, trace_->frame_by(time + tiny) - position());
}

StepReport TracePlayer::step(Recorder* recorder, Profile* /*profile*/, WhenTaken when_taken) {
  if (recorder != nullptr) {
    explain(*recorder);
    if (recorder->when_recorded) recorder->when_recorded(view());
  }
  before_ = state();
  load(position() + 1);
  line_up_motion(before_, state_, step_start_);
  StepReport report{.path = StepPath{&step_start_, &state_, state_.time() - before_.time()}};
  when_taken(report);
  return report;
}

}  // namespace feelforce
