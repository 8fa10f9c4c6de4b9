// Causes that lie in how the scene is integrated.
#include <fmt/format.h>

#include "diagnostics/causes/hypothesis.hpp"
#include "sim/integrators/integrator.hpp"
#include "sim/integrators/stability.hpp"

namespace feelforce {
namespace {

RemedyTier switch_to_integrator(const Levers& levers, const Integrator& method) {
  return {Remedy(set_controls(levers.setting("integrator", 0).controls, Value::of_text(std::string(method.name))))};
}

}  // namespace

Hypothesis suspect_integrator(const Inquiry& inquiry) {
  const Levers& levers = inquiry.levers;
  const bool is_adaptive = integrator_named(levers.scene().model().settings.integrator).is_adaptive;
  if (is_adaptive) return {.cause = Cause::integrator, .remedies = {{levers.setting("tolerance", -2)}}};
  // The cheapest method first.
  return {.cause = Cause::integrator,
          .remedies = {switch_to_integrator(levers, default_integrator()),
                       switch_to_integrator(levers, reference_integrator()),
                       switch_to_integrator(levers, adaptive_integrator()),
                       {shorter_step(levers, unlimited)}}};
}

Hypothesis suspect_long_step(const Inquiry& inquiry) {
  const Levers& levers = inquiry.levers;
  const Model& model = levers.scene().model();
  const SafeStep safe = safe_step(model, inquiry.traits());
  const int row = inquiry.seen.subject >= 0 || safe.dt > model.settings.dt ? inquiry.suspect() : safe.force;
  const double damping = row < 0 ? 0 : inquiry.force(row).response(inquiry.traits()).damping;
  // One think takes this share off an error in the velocity. Past 1 it leaves an error the other way.
  const double undone = damping * inquiry.seen.think / inquiry.seen.mass;
  Hypothesis hypothesis{.cause = Cause::step_too_long, .is_suspected = undone > 1 || safe.dt < model.settings.dt};
  hypothesis.evidence =
      undone > 1
          ? fmt::format("In the {} for which it is held, {} corrects an error in the velocity {} times over.",
                        inquiry.amount(inquiry.seen.think, "s"), inquiry.name(row), inquiry.amount(undone, ""))
          : fmt::format("{} is stable only up to a step of {}, and {} is {}.", inquiry.name(safe.force),
                        inquiry.amount(safe.dt, "s"), inquiry.terms.word("dt"), inquiry.amount(model.settings.dt, "s"));
  // A script declares no response, so there it has to show in the force.
  const FaultSpan& span = inquiry.seen.span;
  if (!hypothesis.is_suspected && inquiry.has_purpose(row, {Purpose::unknown}) && span.reversing > span.seconds / 2) {
    hypothesis.is_suspected = true;
    hypothesis.evidence = fmt::format("{} reversed from one step to the next for {} of {}.", inquiry.name(row),
                                      inquiry.amount(span.reversing, "s"), inquiry.amount(span.seconds, "s"));
  }

  const Dial gain = levers.in_role(row, ParamRole::gain, Levers::down);
  const Dial weaker = undone > 1 ? gain.from(gain.value() * inquiry.highest_calm_gain() / damping) : gain;
  const RemedyTier shorter{shorter_step(levers, std::min(safe.dt, inquiry.finding.symptom.safe_dt))};
  RemedyTier softer{weaker, levers.in_role(row, ParamRole::damping, Levers::down)};
  if (inquiry.seen.subject < 0 && !hypothesis.is_suspected) {
    // No force is to blame, so it leaps over something. A solid critter's whole path is tested.
    hypothesis.remedies = {{Remedy(levers.set_trait("solid", Value::of_flag(true)))}, shorter};
  } else if (row >= 0 && (inquiry.force(row).steers() || inquiry.force(row).makes_torque())) {
    // A controller's gain is only a choice, and lowering it costs nothing. A shorter step slows the whole game.
    const Dial wider = inquiry.wider_slow_radius(row);
    hypothesis.remedies = {softer,
                           {levers.trait("think_every", Levers::down).within(1, unlimited), wider},
                           inquiry.other_numbers(row),
                           {{weaker, wider}, {weaker, softer[1].dials[0]}},
                           shorter};
  } else if (swing_growth_rate(model, safe, safe.dt) > 0) {
    // Under this integrator, neither a shorter step nor a softer spring does more than put the blow-up off.
    const RemedyTier other = switch_to_integrator(levers, default_integrator());
    hypothesis.remedies = {other, {Remedy(other[0].fixed, shorter[0].dials)}};
    hypothesis.evidence = fmt::format(
        "{} adds energy to {} at any dt, and it takes a step under {} to follow its swing.", model.settings.integrator,
        inquiry.name(safe.force), inquiry.amount(2 / std::sqrt(safe.swing.stiffness), "s"));
  } else {
    // A drag or a spring is part of the world, and the step must suit it.
    hypothesis.remedies = {shorter, switch_to_integrator(levers, default_integrator()), softer,
                           inquiry.other_numbers(row)};
  }
  return hypothesis;
}

}  // namespace feelforce
