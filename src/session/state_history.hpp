// The states that one critter has been in, such as patrol and chase, as stretches of time.
#pragma once

#include "diagnostics/condition_probe.hpp"
#include "session/replay.hpp"
#include "session/selection.hpp"

namespace feelforce {

struct StateSpan {
  double from = 0;
  double to = 0;
  int state = 0;  ///< Its place among the states of the critter's kind or log, which gives it its colour.
  std::string name;
  std::int64_t step = 0;  ///< At `from`. In a scene, the transition is taken in the step that leaves this one.
};

/// Follows the selected critter. A log's states are read from its rows, and a scene's from its steps as they pass.
class StateHistory final : public DerivedView {
 public:
  StateHistory(OpenRun& run, const Selection& selection);

  /// Once a frame. Reads on through the frames of a log that it has not seen, for as long as there is time.
  void catch_up(HasTime has_time);
  /// In order of time. There is none while the critter is absent or has no state.
  const std::vector<StateSpan>& spans() const { return spans_; }
  /// Null if it had no state then.
  const StateSpan* at(double time) const;
  /// The span that begins with the nearest change of state before a step, or after it. Null if there is none.
  const StateSpan* change_before(std::int64_t step) const;
  const StateSpan* change_after(std::int64_t step) const;
  /// The selected critter's conditions in the step in view. They are good until the scene next changes.
  std::vector<ConditionReading> conditions() const;

  std::optional<std::int64_t> wanted_step() const override;
  void see_state(const RunSource& run) override;

 private:
  void start_again();
  void forget_from(std::int64_t step);
  void see_frame(const Trace& trace, int frame);
  void extend(StateSpan span);

  OpenRun& run_;
  const Selection& selection_;
  Id critter_ = nobody;
  std::int64_t next_step_ = 0;
  std::vector<StateSpan> spans_;
  mutable ConditionProbe probe_;  ///< Only a cache of compiled clauses.
};

}  // namespace feelforce
