// One step of the world: Decide, Integrate, Constrain, React.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "sim/recorder.hpp"

namespace feelforce {

/// A step that produced a number that is not finite.
struct BlowUp {
  std::int64_t step = 0;  ///< Of the last good state.
  double time = 0;
  Id id = nobody;
  std::string critter;
  std::string force;  ///< The label of the force most to blame; empty if the critter has none.

  std::string message() const;
};

struct StepReport {
  std::optional<BlowUp> blow_up;
  int evaluations = 0;                ///< Of the whole world.
  std::int64_t forces_evaluated = 0;  ///< One force on one critter counts 1.
  bool missed_tolerance = false;      ///< rk45 reached its smallest step without meeting `sim.tolerance`.
};

/// Holds the threads and working memory that stepping needs, and nothing that affects a result.
class Stepper {
 public:
  /// 0 threads means one for each core.
  explicit Stepper(int threads = 0);
  Stepper(Stepper&& other) noexcept;
  Stepper& operator=(Stepper&& other) noexcept;
  ~Stepper();

  /// After a blow-up the state is still at the start of the step.
  StepReport step(const Model& model, State& state, Recorder* recorder = nullptr, Profile* profile = nullptr);

  /// Records what the next step would, and leaves the state alone. The focus's later stages cost the rest of the
  /// integration, so they are recorded only `with_stages`.
  void explain(const Model& model, const State& state, Recorder& recorder, bool with_stages = false);

 private:
  struct Workspace;
  std::unique_ptr<Workspace> work_;
};

}  // namespace feelforce
