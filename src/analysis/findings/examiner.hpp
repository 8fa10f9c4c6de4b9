// Watches a run, step by step, and finds what is wrong with it.
//
//   const StepReport report = simulation.step(&examiner.recorder_for(simulation));
//   examiner.after_step(simulation, report);
#pragma once

#include <memory>

#include "analysis/findings/finding.hpp"
#include "scene/simulation.hpp"

namespace feelforce {

class Trace;

/// Between steps anything may happen. A critter that is moved by hand, or whose parameters change, is judged afresh
/// from then on; so is everyone after a jump in time. Seeing the same steps again adds nothing.
class Examiner {
 public:
  /// Few enough to cost little beside a step of a large crowd.
  static constexpr int live_sample = 512;
  /// For a run whose purpose is the examination.
  static constexpr int thorough_sample = 20'000;

  /// In a world of more than `most_watched` critters, each table of the scene gets a fair share of that number.
  explicit Examiner(int most_watched = live_sample);
  Examiner(Examiner&& other) noexcept;
  Examiner& operator=(Examiner&& other) noexcept;
  ~Examiner();

  /// Hand it to the simulation's next step. Its `focus` is the caller's to set.
  Recorder& recorder_for(const Simulation& simulation);
  void after_step(const Simulation& simulation, const StepReport& report);
  /// In place of both, for a game's trace. Take the frames in order.
  void see_frame(const Trace& trace, std::int64_t frame);

  /// In the order in which they became certain.
  const std::vector<Finding>& findings() const;
  /// For when the run from `time` on will not happen after all.
  void forget_from(double time);
  /// Whether some critters have gone unwatched, so that a finding's count may be too low.
  bool has_sampled() const;

 private:
  struct Work;
  std::unique_ptr<Work> work_;
};

/// The findings that a trace has the data for. Their suggestions are in words only.
std::vector<Finding> examine(const Trace& trace);

}  // namespace feelforce
