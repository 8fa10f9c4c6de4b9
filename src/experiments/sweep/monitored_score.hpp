#pragma once

#include "diagnostics/findings/instability.hpp"
#include "experiments/sweep/plan.hpp"

namespace feelforce::sweep {

/// Scores a run and watches it for instability.
class MonitoredScore : public Objective {
 public:
  explicit MonitoredScore(const Plan& plan) : score_(plan.score, plan.over) {}

  void see_changes(const RunSource& run, const SceneChanges& changes) override { monitor_.see_changes(run, changes); }
  bool watch(const RunSource& run, Recorder& recorder) override {
    score_.watch(run, recorder);
    return monitor_.watch(run, recorder);
  }
  void see_forces(const RunSource& run, const WorldView& start, const Recorder& recorder) override {
    monitor_.see_forces(run, start, recorder);
  }
  void see_step(const RunSource& run, const StepReport& report) override {
    score_.see_step(run, report);
    monitor_.see_step(run, report);
  }
  double score(const RunSource& run) override { return score_.score(run); }
  std::string why_not_finite() const override { return score_.why_not_finite(); }
  std::string instability() const override { return monitor_.sign(); }

 private:
  ExpressionObjective score_;
  InstabilityMonitor monitor_;
};

}  // namespace feelforce::sweep
