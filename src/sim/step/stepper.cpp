#include "sim/step/stepper.hpp"

#include <fmt/format.h>

#include <atomic>

#include "base/error.hpp"
#include "sim/model/driven.hpp"
#include "sim/model/steering_cache.hpp"
#include "sim/step/blow_up.hpp"
#include "sim/step/constrain.hpp"
#include "sim/step/constraint_meter.hpp"
#include "sim/step/decide.hpp"
#include "sim/step/limiter.hpp"
#include "sim/step/orca_phase.hpp"
#include "sim/step/react.hpp"
#include "sim/step/rollback.hpp"

namespace feelforce {
namespace {

/// Cuts an integrator's result to `max_speed`, and makes its quaternions of unit length. Returns false if it is not
/// finite.
bool normalise(Motion& motion, const CritterChunk& chunk) {
  const double max_speed = chunk.traits->max_speed;
  // Zero times a number is zero unless the number is not finite, so one test serves the whole chunk.
  Vec probe{};
  for (int i = chunk.first; i < chunk.last; ++i) {
    if (max_speed != unlimited) motion.velocity[i] = cut(motion.velocity[i], max_speed);
    probe += motion.position[i] * 0.0 + motion.velocity[i] * 0.0;
  }
  bool finite = is_finite(probe);
  for (int i = chunk.first; !motion.spin.empty() && i < chunk.last; ++i) {
    motion.orientation[i] =
        chunk.traits->is_body() ? motion.orientation[i] / glm::length(motion.orientation[i]) : no_rotation;
    if (!chunk.traits->is_body()) motion.spin[i] = {};
    finite = finite && is_finite(motion, i);
  }
  return finite;
}

void update_headings(State& state, const CritterChunk& chunk, const Decider& decider) {
  for (int i = chunk.first; chunk.traits->is_body() && i < chunk.last; ++i) {
    state.heading[i] = state.motion.orientation[i] * x_axis;
  }
  for (int i = chunk.first; chunk.traits->faces_velocity && i < chunk.last; ++i) {
    const double speed = length(state.motion.velocity[i]);
    if (speed >= tiny && !decider.holds_heading(*chunk.traits, i))
      state.heading[i] = unit(state.motion.velocity[i], speed);
  }
}

void count_thinks(const WorldView& view, State& state, const CritterChunk chunk) {
  const bool always_thinks = chunk.traits->think_every == 0;
  for (int i = chunk.first; i < chunk.last; ++i)
    state.thinks[i] += always_thinks || SteeringCache::is_due({view, i, *chunk.traits}) ? 1U : 0U;
}

/// Whether the recorder wants something that only the rest of the step can tell.
bool may_record_constraints(const StepContext& step) {
  const WorldView view(step.model, step.state);
  return OrcaPhase::is_needed(step) || std::ranges::any_of(step.recorder->constrained, [&](int index) {
           return std::ranges::any_of(every_constraint,
                                      [&](Constraint each) { return is_subject_to(view.critter(index), each); });
         });
}

/// Shows the state as it stands to whoever waits for the recording.
void announce_recording(const StepContext& step) {
  if (step.recorder != nullptr && step.recorder->when_recorded) step.recorder->when_recorded(step.view());
}

/// A user's C++ force has its exception nested in the error.
StepFailure script_failure(const State& state, const ScriptError& error) {
  const auto* nested = dynamic_cast<const std::nested_exception*>(&error);
  return {.cause = StepFailure::Cause::script,
          .step = state.clock.step,
          .time = state.time(),
          .message = error.what(),
          .thrown = nested == nullptr ? nullptr : nested->nested_ptr()};
}

StepFailure convergence_failure(const StepContext& step, int critter) {
  const State& state = step.state;
  StepFailure failure{StepFailure::Cause::unconverged, state.clock.step, state.time()};
  failure.id = state.id[critter];
  failure.critter = state.name_of(step.model, critter);
  failure.message = fmt::format(
      "{} did not converge in step {} (from t = {:g} s): it found no motion of critter '{}' that agrees with the "
      "forces "
      "that the motion leads to. Try a shorter dt or an explicit integrator.",
      step.model.settings.integrator, failure.step + 1, failure.time, failure.critter);
  return failure;
}

}  // namespace

struct Stepper::Workspace {
  explicit Workspace(int threads) : workers(threads) {}

  StepContext begin(const Model& model, State& state, Recorder* recorder, Profile* profile) {
    state.clock.set_dt(model.settings.dt);
    find_chunks(model, state, max_chunk_size, chunks);
    neighbours.forget_members(model);
    if (recorder != nullptr) recorder->begin(model, state);
    return {model, state, chunks, workers, neighbours, recorder, profile};
  }

  void decide(const StepContext& step) {
    limiter.begin(step);
    decider.decide(step);
    limiter.limit(step, step.state.motion);
  }

  /// Leaves the result in `other`.
  StepReport integrate(const StepContext& step) {
    const Settings& settings = step.model.settings;
    other.shape_like(step.state.motion);
    StepArgs args{step.state.motion, other, settings.dt, settings.tolerance};
    evaluator.begin(step);
    integrator_named(settings.integrator).advance(evaluator, args);
    StepReport report = evaluator.collect();
    report.missed_tolerance = args.missed_tolerance;
    if (args.unconverged >= 0) report.failure = convergence_failure(step, args.unconverged);
    return report;
  }

  /// Returns false if the integrator's result is not finite.
  bool normalise_result(const StepContext& step) {
    const Stopwatch stopwatch(step.profile, "constrain");
    limiter.limit(step, other);
    const ConstraintMeter meter(step, Constraint::max_speed, other);
    std::atomic<bool> finite = true;
    step.each_chunk([&](const CritterChunk& chunk, int /*worker*/) {
      if (!normalise(other, chunk)) finite = false;
    });
    return finite;
  }

  /// Makes the integrator's result the state's motion, and constrains it. Leaves the motion before it in `other`.
  void constrain(const StepContext& step) {
    orca.avoid(step, limiter, other);
    const Stopwatch stopwatch(step.profile, "constrain");
    advance_driven(step.model, step.state, step.chunks, other);
    if (step.recorder != nullptr) other_contacts = step.state.contacts;
    std::swap(step.state.motion, other);
    constrainer.constrain(step, other);
  }

  /// After `constrain`, puts the step's start back for as long as the recording is looked at, and for good if that
  /// throws.
  void announce_with_start(const StepContext& step) {
    if (step.recorder == nullptr) return;
    const auto swap_ends = [&] {
      std::swap(step.state.motion, other);
      std::swap(step.state.contacts, other_contacts);
    };
    swap_ends();
    announce_recording(step);
    swap_ends();
  }

  void advance_clock(const StepContext& step) const {
    const Stopwatch stopwatch(step.profile, "constrain");
    const WorldView view = step.view();
    step.each_chunk([&](const CritterChunk& chunk, int /*worker*/) {
      update_headings(step.state, chunk, decider);
      count_thinks(view, step.state, chunk);
    });
    ++step.state.clock.step;
  }

  Workers workers;
  std::vector<CritterChunk> chunks;
  Neighbours neighbours;
  Decider decider;
  Evaluator evaluator;
  VelocityLimiter limiter;
  OrcaPhase orca;
  Constrainer constrainer;
  Motion other;  ///< Takes turns with the state's motion.
  std::vector<Contact> other_contacts;
  State trial;  ///< What `explain` works on.
  State before_rules;
  std::vector<std::byte> rollback_buffer;
};

Stepper::Stepper(int threads) : work_(std::make_unique<Workspace>(threads)) {}
Stepper::Stepper(Stepper&& other) noexcept = default;
Stepper& Stepper::operator=(Stepper&& other) noexcept = default;
Stepper::~Stepper() = default;

StepReport Stepper::step(const Model& model, State& state, Recorder* recorder, Profile* profile) {
  try {
    const StepContext step = work_->begin(model, state, recorder, profile);
    Rollback rollback(step, work_->rollback_buffer);
    work_->decide(step);
    StepReport report = work_->integrate(step);
    if (report.failure || !work_->normalise_result(step)) {
      announce_recording(step);
      if (!report.failure) report.failure = diagnose_blow_up(step, work_->evaluator, work_->other);
      return report;
    }
    if (work_->evaluator.has_granted_lone_torque()) {
      state.correction.note(state.clock.step, "a policy no longer starves a force that asks only for a torque");
    }
    work_->constrain(step);
    work_->announce_with_start(step);
    rollback.commit();
    work_->orca.remember(step);
    work_->advance_clock(step);
    report.path = StepPath{&work_->other, &react(step, work_->before_rules)};
    return report;
  } catch (const ScriptError& error) {
    return {script_failure(state, error)};
  }
}

std::optional<StepFailure> Stepper::explain(const Model& model, const State& state, Recorder& recorder,
                                            bool with_stages) {
  work_->trial = state;
  try {
    const StepContext step = work_->begin(model, work_->trial, &recorder, nullptr);
    work_->decide(step);
    if (const bool constrains = may_record_constraints(step); with_stages || constrains) {
      const bool has_converged = !work_->integrate(step).failure;
      if (constrains && has_converged && work_->normalise_result(step)) work_->constrain(step);
      return std::nullopt;
    }
    work_->evaluator.begin(step);
    work_->evaluator.evaluate(step.state.motion, 0, [](const Rates& /*rates*/) {});
    return std::nullopt;
  } catch (const ScriptError& error) {
    std::ranges::fill(recorder.rows, ForceRow{});
    return script_failure(state, error);
  }
}

}  // namespace feelforce
