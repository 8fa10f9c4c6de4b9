#pragma once

#include "run/run_source.hpp"
#include "trace/trace.hpp"

namespace feelforce {

/// A game's log, one frame at a time, in its level if it has one. It carries on as the log grows.
class TracePlayer final : public RunSource {
 public:
  /// At `frame`, or the nearest that there is. A pass that judges every frame should interpolate `few`. Throws
  /// InputError if the level does not fit the log.
  explicit TracePlayer(std::shared_ptr<const Trace> trace, std::int64_t frame = 0,
                       Interpolation interpolation = Interpolation::all);

  const std::string& name() const override { return trace_->name(); }
  const Model& model() const override;
  const State& state() const override;
  const Presentation& presentation() const override;
  const Checks& checks() const override;
  std::optional<StepFailure> explain(Recorder& recorder) override;
  const Trace* trace() const override { return trace_.get(); }

  std::int64_t first_step() const override { return trace_->first_frame(); }
  std::int64_t last_step() const override { return trace_->frame_count() - 1; }
  double time_at(std::int64_t step) const override;
  std::int64_t step_at(double time) const override;
  bool seek(std::int64_t step, HasTime has_time) override;
  /// A fork is for a pass over the frames, so it interpolates at most `few`.
  std::unique_ptr<RunSource> fork(std::int64_t step) const override;

  /// Counts the frames that are not later than `time`.
  std::int64_t steps_until(double time) const override;
  StepReport step(Recorder* recorder, Profile* profile, WhenTaken when_taken) override;

 private:
  void see_growth() const;
  void load(std::int64_t frame) const;

  std::shared_ptr<const Trace> trace_;
  Interpolation interpolation_;
  State before_;       ///< The frame that the last step left.
  Motion step_start_;  ///< Its motion, in the order of the agents in view.
  // The state is loaded again when the trace has grown, so that it always fits the model.
  mutable State state_;
  mutable int revision_ = 0;
  mutable std::optional<Model> model_with_level_;
  mutable Presentation presentation_with_level_;
};

}  // namespace feelforce
