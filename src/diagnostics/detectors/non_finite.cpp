// Motion that stops being a number. The engine refuses such a step and names the force most to blame.
#include <fmt/format.h>

#include <map>

#include "diagnostics/detectors/detector.hpp"
#include "sim/integrators/stability.hpp"

namespace feelforce {
namespace {

class NonFiniteDetector final : public Detector {
 public:
  /// Such a row of a log may be in no frame, so each is reported at the last frame that does not come after it.
  void end_step(const WorldView& view, const Trace* trace, const Reporter& report) override {
    if (trace == nullptr) return;
    const std::vector<NonFinite>& rows = trace->non_finite();
    // A live game is judged afresh from each change, and what blew up before that has been reported.
    if (!std::exchange(has_begun_, true) && view.state.clock.step > 0) {
      while (queued_ < rows.size() && rows[queued_].time < view.time) ++queued_;
    }
    for (; queued_ < rows.size(); ++queued_) due_.emplace(rows[queued_].time, queued_);
    const std::int64_t next = view.state.clock.step + 1;
    const double until = next < trace->frame_count() ? trace->time_at(next) : unlimited;
    for (; !due_.empty() && due_.begin()->first < until; due_.erase(due_.begin())) {
      const NonFinite& row = rows[due_.begin()->second];
      report.findings.add_absent(
          {.name = std::string(report.type.name),
           .critter = row.agent,
           .time = row.time,
           .step = view.state.clock.step,
           .certain_at = view.time,
           .message = fmt::format("Its {} on line {} is not a finite number.", row.what, row.line),
           .is_failure = true});
    }
  }

  void see_blow_up(const WorldView& view, const StepFailure& blow_up, const Reporter& report) override {
    const int index = view.state.index_of(blow_up.id);
    if (index < 0) return;
    const Critter critter = view.critter(index);
    int force = critter.traits().row_count() - 1;
    while (force >= 0 && critter.traits().info(force).label != blow_up.force) --force;
    report.findings.add({report.type, critter, force, {blow_up.time, blow_up.step}}, [&] {
      Diagnosis found{fmt::format(
          "Its motion stopped being finite in step {}{}, from a speed of {}. The run ends here.", blow_up.step + 1,
          force < 0 ? "" : " under '" + blow_up.force + "'", quantity(length(critter.velocity()), "m/s"))};
      blame_step(critter, found);
      return found;
    });
  }

 private:
  static void blame_step(const Critter& critter, Diagnosis& found) {
    // A limit so far below the step that no game could afford it comes of a wrong parameter.
    constexpr double affordable_share = 1e-4;
    const double dt = critter.world().dt();
    const double safe = found.symptom.safe_dt = safe_step(critter.world().model, critter.traits()).dt;
    if (safe >= dt || safe < affordable_share * dt) return;
    found.cause = Cause::step_too_long;
    found.evidence = fmt::format("Its forces allow a dt of {}, and dt is {}.", quantity(safe, "s"), quantity(dt, "s"));
  }

  bool has_begun_ = false;
  std::size_t queued_ = 0;                  ///< How many of the log's non-finite rows have been put in `due_`.
  std::multimap<double, std::size_t> due_;  ///< The places of those still to be reported, by their time.
};

}  // namespace

extern const FindingType non_finite_finding{.name = "non-finite",
                                            .help = "A position or velocity stops being a finite number.",
                                            .make = make_detector<NonFiniteDetector>,
                                            .is_failure = true};

}  // namespace feelforce
