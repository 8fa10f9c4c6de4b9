// An integrator advances the world's motion by one step. Each is a file in integrators/.
#pragma once

#include <span>
#include <string_view>

#include "base/function_ref.hpp"
#include "sim/model/jacobian.hpp"
#include "sim/model/state.hpp"

namespace feelforce {

/// The accelerations of one chunk of critters; index 0 is the chunk's first.
struct Rates : CritterChunk {
  const Vec* linear = nullptr;
  const Vec* angular = nullptr;  ///< Null unless the critters are rigid bodies.
};

/// The world as a differential equation.
class Dynamics {
 public:
  Dynamics() = default;
  Dynamics(const Dynamics&) = delete;
  Dynamics& operator=(const Dynamics&) = delete;
  virtual ~Dynamics() = default;

  /// Works out the accelerations with the whole world at `at`, `elapsed` into the step, and hands them over a chunk
  /// at a time while they are still in the cache. `use` is called from several threads, and must not write to `at`.
  virtual void evaluate(const Motion& at, double elapsed, FunctionRef<void(const Rates&)> use) = 0;
  /// The same, for an evaluation that is only a means to solving an equation, and so is not shown as a stage.
  virtual void probe(const Motion& at, double elapsed, FunctionRef<void(const Rates&)> use) {
    evaluate(at, elapsed, use);
  }
  /// The Jacobians that the physical forces declare, with the world at `at`.
  virtual void linearise(const Motion& /*at*/, std::vector<JacobianBlock>& /*blocks*/) {}
  virtual double mass_of(int /*critter*/) const { return 1; }
  /// Visits every chunk, from several threads.
  virtual void each_chunk(FunctionRef<void(const CritterChunk&)> visit) = 0;
  /// Working space for a trial state. Each `slot` is another.
  virtual Motion& spare(int slot) = 0;
};

/// One step to take, and its outcome.
struct StepArgs {
  const Motion& start;
  Motion& end;
  double dt;
  double tolerance;
  bool missed_tolerance = false;
  int unconverged = -1;  ///< If an implicit step found no solution: the critter that was furthest from one.
};

struct Integrator {
  std::string_view name;
  int order;
  std::string_view help;
  void (*advance)(Dynamics& dynamics, StepArgs& args);
  double damping_limit;      ///< Past this c·dt/m, a drag throws a critter backwards or speeds it up.
  double spring_limit;       ///< Past this ω·dt, a spring's swing grows without bound.
  bool is_adaptive = false;  ///< It subdivides a step to meet `sim.tolerance`, so its error and cost do not follow dt.
  /// It adds energy to a spring at every dt, so only damping can hold one. Its step is a Taylor series cut at `order`.
  bool feeds_springs = false;
};

/// All of them, the default first.
std::span<const Integrator> integrators();
std::vector<std::string> integrator_names();
inline const Integrator& default_integrator() { return integrators().front(); }
/// The most accurate with a fixed step, against which others are measured.
const Integrator& reference_integrator();
/// The one to turn to when no fixed step is accurate enough.
const Integrator& adaptive_integrator();
/// By its exact name, which the loader has checked.
const Integrator& integrator_named(std::string_view name);

// The moves that integrators are made of. Each acts on one chunk, and on its turning as well. `to` may be `from`.

/// v = v₀ + a·h
void kick(Motion& to, const Motion& from, const Rates& rates, double h);
/// x = x₀ + v·h, with v taken from `moving` and cut to `max_speed`.
void drift(Motion& to, const Motion& from, const Motion& moving, const CritterChunk& chunk, double h);
/// Moves along the slope that was found at `at`, in a straight line through all of x, v, q and ω.
void follow_slope(Motion& to, const Motion& from, const Motion& at, const Rates& rates, double h);
/// A method with negative weights can outrun `max_speed` although no stage does. This takes the excess back.
void limit_travel(StepArgs& args, const CritterChunk& chunk);

}  // namespace feelforce
