// Watches a run, step by step, and finds what is wrong with it.
#pragma once

#include <functional>
#include <limits>
#include <memory>

#include "diagnostics/detectors/detector.hpp"
#include "diagnostics/watchlist.hpp"
#include "run/runner.hpp"
#include "run/simulation.hpp"

namespace feelforce {

/// A critter that an edit touches is judged afresh from then on, and so is everyone after a jump in time. Seeing the
/// same steps again adds nothing. When a log grows, the monitor carries on from where it was.
class FaultMonitor final : public Observer {
 public:
  /// Watches every critter, at a cost in line with their number.
  static constexpr int all = std::numeric_limits<int>::max();
  /// Few enough to cost little beside a step of a large crowd.
  static constexpr int live_sample = 512;

  /// In a world of more than `most_watched` critters, each table of the scene gets a fair share of that number.
  explicit FaultMonitor(int most_watched = live_sample);

  void see_changes(const RunSource& run, const SceneChanges& changes) override;
  bool watch(const RunSource& run, Recorder& recorder) override;
  void see_forces(const RunSource& run, const WorldView& start, const Recorder& recorder) override;
  void see_step(const RunSource& run, const StepReport& report) override;

  /// In the order in which they became certain. One that a critter never arrives is taken back if it then does.
  const std::vector<Finding>& findings() const { return findings_.findings(); }
  /// Drops the findings and the evidence from `time` on, since that part of the run will not happen after all.
  void forget_from(double time);
  /// Whether some critters have gone unwatched, so that a fault may be missed or a count too low.
  bool has_sampled() const { return watchlist_.has_sampled(); }

  /// If set, it is shown each watched critter after the detectors.
  std::function<void(const AgentSample&)> on_sample;

 private:
  template <class Visit>
  void each_detector(const Visit& visit);

  Watchlist watchlist_;
  std::vector<std::unique_ptr<Detector>> detectors_;  ///< One for each of `finding_types()`.
  FindingSet findings_;
};

/// Throws InputError if the scene silences a finding, or names a critter, spawn or kind, that does not exist.
void check_silence(const Scene& scene);
/// Checks only the findings' names, for a level: whom it names may be missing from any one log.
void check_silenced_findings(const Scene& scene);

}  // namespace feelforce
