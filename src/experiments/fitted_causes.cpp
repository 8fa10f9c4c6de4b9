#include "experiments/fitted_causes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "diagnostics/causes/diagnose.hpp"
#include "diagnostics/run_checker.hpp"
#include "experiments/fit/fit.hpp"
#include "experiments/fit/game_words.hpp"
#include "experiments/fit/report.hpp"
#include "experiments/fit/variations.hpp"
#include "run/simulation.hpp"
#include "trace/link/tuned_values.hpp"

namespace feelforce {
namespace {

// Each of these costs a fit or a search for cures, and more of them seldom have anything new to say.
constexpr std::size_t most_diagnosed_agents = 3;
constexpr std::size_t most_diagnosed_rivals = 3;
/// Smaller than any game's radius for a hit is likely to be.
constexpr double unlogged_radius_in_trips = 0.005;
constexpr std::size_t most_loose_values = 4;

/// Whether the cause may lie in the values of a controller, so that a fitted scene can prove a change to them.
bool may_lie_in_values(Cause cause) {
  using enum Cause;
  constexpr std::array causes{unknown,        force_limit,     underdamped,    no_braking,   arrival_radius,
                              turning_circle, over_prediction, opposed_forces, step_too_long};
  return std::ranges::count(causes, cause) > 0;
}

bool wants_fit(const Finding& finding) {
  return finding.is_fault() && !finding.is_failure && !finding.is_consequence && may_lie_in_values(finding.cause);
}

/// A wall or a crowd that holds an agent short of its goal can pass for a controller that stops there.
bool may_be_obstructed(const fit::Track& track, const Finding& finding) {
  return finding.symptom.shortfall == Shortfall::held_up || std::ranges::count(track.touches, true) > 0;
}

/// A log that never gets near its target cannot show how the agent would slow there. A cure has to hold even if it
/// slows from as far out as the log allows.
void assume_widest_slowing(fit::Controller& controller, const fit::Track& track) {
  constexpr double far_share = 0.1;  // Of the trip.
  if (controller.force_count() < 2 || track.target.empty()) return;
  Value& force = controller.force(0);
  double nearest = unlimited;
  for (std::size_t row = 0; row < track.rows(); ++row)
    nearest = std::min(nearest, length(track.target[row] - track.position[row]));
  const bool has_gain = force.text_at("style").empty() || force.text_at("style") == "yuka";
  if (force.text_at("type") != "seek" || !has_gain || nearest < far_share * track.trip) return;
  force.set("type", Value::of_text("arrive"));
  force.set("slow_radius", Value::of_number(to_digits(nearest, 4)));
}

/// Which pass hits a tiny radius is a matter of luck, so no path retraces such a log, though its steering is known.
/// A change to the radius can still be tried on a path with that steering.
void put_on_path(fit::AgentFit& agent) {
  if (!agent.moving_fits() || agent.moving->controller.follows_path()) return;
  const std::vector<fit::Controller> versions = fit::with_waypoints(agent.moving->controller, agent.track);
  if (versions.empty()) return;
  agent.moving->controller = versions.front();
  agent.moving->rivals.clear();
}

/// A scene's spring may be meant to swing, so no detector minds that. A log's target is a place to stop at.
std::string expectation_of_spring(const fit::AgentFit& agent) {
  const Value table = agent.chosen().controller.filled_table();
  const std::vector<Value>& forces = table.find("forces")->items;
  if (forces.empty() || forces[0].text_at("type") != "spring" || agent.track.target_motion > fit::TargetMotion::still)
    return "";
  const Vec target = forces[0].find("target")->as_vector();
  return fmt::format("\n[[expect]]\nalways = 'overshoot(position(\"{}\"), vec({}, {}, {})) < 0.02'\n",
                     agent.track.critter, target.x, target.y, target.z);
}

/// The diagnosed findings of the scene that one agent's fit makes.
Task<std::vector<Finding>> diagnose_fitted(fit::AgentFit agent, const fit::Origin& origin, std::int64_t budget) {
  if (agent.moving_fits()) assume_widest_slowing(agent.moving->controller, agent.track);
  const std::span<const fit::AgentFit> agents(&agent, 1);
  const fit::FittedScene fitted = co_await fit::write_scene(agents, origin, fit::Steps::even);
  const Scene scene({"the fitted scene", {}, fitted.text + expectation_of_spring(agent)}, fit::fitting_registry());
  const StopRule stop = natural_end(scene);
  RunChecker checker(std::make_unique<Simulation>(scene, 1));
  const auto slice = [&](HasTime has_time) { return checker.advance(stop, has_time); };
  co_await InSlices(slice);
  checker.finish(Expectations::Ending::final);

  const fit::GameWords words(*origin.engine, agent.track, agent.chosen().controller);
  const std::vector<ParamWord> unconverted = words.unconverted();
  CureSearch search{.duration = stop.time, .terms = origin.terms};
  search.terms->words = unconverted;
  search.budget = budget;
  const std::vector<Finding> found = checker.findings();
  std::vector<Finding> diagnosed = co_await diagnose(scene, found, search);
  for (Finding& finding : diagnosed) words.translate(finding.suggestion);
  co_return diagnosed;
}

/// The model's finding that stands for one of the log's. Null if it does not show that fault.
const Finding* counterpart_of(const Finding& logged, const std::vector<Finding>& modelled, const fit::Track& track) {
  const Finding* of_same_cause = nullptr;
  for (const Finding& each : modelled) {
    const bool is_of_spring = !each.expression.empty();
    if (!each.is_fault() || (each.critter != track.critter && !is_of_spring)) continue;
    if ((is_of_spring ? "overshoot" : each.name) == logged.name) return &each;
    // A scene knows its limits, so it may have a more exact name for the symptom.
    if (of_same_cause == nullptr && each.cause == logged.cause) of_same_cause = &each;
  }
  return of_same_cause;
}

/// A slow radius of about one frame's move can mimic a plain seek, and a wide tolerance is crossed with no braking.
bool really_brakes(const fit::AgentFit& agent, const Finding& finding) {
  const double least_radius = 1.5 * agent.track.top_speed() * agent.track.mean_dt();
  return std::ranges::none_of(agent.chosen().estimates, [&](const fit::Estimate& each) {
    return (each.unknown.key == "slow_radius" && each.low < least_radius) ||
           (each.unknown.key == "stop_radius" && each.unknown.value > finding.symptom.distance / 2);
  });
}

/// The rows measure braking only roughly. What else they show stands, whatever a model says.
bool may_overrule_rows(const fit::AgentFit& agent, const Finding& finding, Cause modelled) {
  using enum Cause;
  // A velocity that is set outright is fitted as well by a gain that is too high for the step.
  if (modelled == step_too_long) return false;
  if (finding.cause == no_braking) return really_brakes(agent, finding);
  return finding.cause == unknown || finding.cause == force_limit || finding.cause == underdamped;
}

bool is_loose(const GameValue& change, const fit::Identified& model, const fit::GameWords& words) {
  return std::ranges::any_of(model.estimates, [&](const fit::Estimate& each) {
    const int force = each.unknown.force;
    return !each.is_pinned() &&
           words.name(force < 0 ? "" : model.controller.force(force).text_at("type"), each.unknown.key) == change.name;
  });
}

/// A fitted value need not be the game's own: the log may leave it loose, or not give the mass. So a change starts from
/// the value that the game has declared, and otherwise says what it assumes.
void start_from_own_values(Suggestion& suggestion, const fit::AgentFit& agent, const Trace& trace) {
  const fit::GameWords words(*trace.rows().engine, agent.track, agent.chosen().controller);
  const auto add_caveat = [&](const std::string& text) {
    suggestion.caveat += (suggestion.caveat.empty() ? "" : " ") + text;
  };
  bool assumes_mass = false;
  for (GameValue& change : suggestion.game_values) {
    const bool is_known = !is_loose(change, agent.chosen(), words);
    // The range that spares the goal depends on where the threat is, which a straight approach does not show.
    if (!is_known && change.key == "radius") suggestion.is_proved = false;
    const DeclaredValue* declared = find_loosely(trace.notes(), change.name);
    if (declared == nullptr) declared = find_loosely(trace.notes(), change.key);
    if (declared == nullptr || declared->latest <= 0 || change.from <= 0) {
      if (!is_known)
        add_caveat(fmt::format("The log does not pin down {}, so yours may not be {:g}.", change.name, change.from));
      assumes_mass = assumes_mass || change.key == "max_force" || change.key == "intensity" || change.key == "damping";
      continue;
    }
    // A value that is pinned down differs from the game's only by a mass or a unit.
    const bool is_past_already = (change.value - declared->latest) * (change.value - change.from) <= 0;
    if (is_known || is_past_already) change.value = to_digits(change.value * declared->latest / change.from, 3);
    suggestion.is_proved = suggestion.is_proved && (is_known || !is_past_already);
    change.name = declared->name;
    change.from = declared->latest;
    change.is_declared = true;
  }
  if (assumes_mass && agent.moving_fits() && !trace.rows().columns.mass)
    add_caveat("No mass is logged, so that is for a mass of 1. For another, change your value in the same proportion.");
  words.relabel(suggestion);
}

/// Of one agent's findings that have the same proved cure, the later ones follow from the first.
void fold_alike(std::vector<Finding>& findings) {
  for (auto root = findings.begin(); root != findings.end(); ++root) {
    if (!root->suggestion.is_proved || root->is_consequence) continue;
    const auto end = std::stable_partition(root + 1, findings.end(), [&](const Finding& each) {
      return each.id == root->id && each.suggestion.label == root->suggestion.label;
    });
    std::for_each(root + 1, end, [](Finding& each) { each.is_consequence = true; });
  }
}

/// Whether both change the same one value the same way, and the first changes it further.
bool goes_further(const Suggestion& one, const Suggestion& other) {
  if (one.game_values.size() != 1 || other.game_values.size() != 1 || !one.is_proved) return false;
  const GameValue& a = one.game_values[0];
  const GameValue& b = other.game_values[0];
  return a.name == b.name && a.from == b.from && (a.value - b.value) * (b.value - b.from) > 0;
}

/// `models` has the findings of the chosen fit, and then those of each rival.
void take_verdict(Finding& finding, const std::vector<std::vector<Finding>>& models, const fit::AgentFit& agent,
                  const Trace& trace) {
  const Finding* verdict = counterpart_of(finding, models[0], agent.track);
  if (verdict == nullptr || verdict->cause == Cause::unknown) return;
  if (finding.cause != Cause::unknown && !verdict->suggestion.is_proved) return;
  if (verdict->cause != finding.cause && !may_overrule_rows(agent, finding, verdict->cause)) return;
  Suggestion suggestion = verdict->suggestion;
  for (const std::vector<Finding>& rival : std::span(models).subspan(1)) {
    const Finding* other = counterpart_of(finding, rival, agent.track);
    // One that lacks the fault is no model of it.
    if (other == nullptr) continue;
    if (other->cause != verdict->cause) {
      if (finding.cause != Cause::unknown) return;
      finding.evidence = fmt::format(
          "Models that fit the log equally well differ on the cause: {} in one, {} in another. A log in which it "
          "turns, or comes from another distance, may tell them apart.",
          name_of(verdict->cause), name_of(other->cause));
      return;
    }
    if (goes_further(other->suggestion, suggestion)) suggestion = other->suggestion;
  }
  const bool has_own_evidence = finding.cause == Cause::opposed_forces;
  finding.cause = verdict->cause;
  // Logged forces say more than a model's do.
  finding.evidence = fit::model_sentence(agent, *trace.rows().engine) + " " +
                     (has_own_evidence ? finding.evidence : verdict->evidence);
  start_from_own_values(suggestion, agent, trace);
  if (!suggestion.label.empty()) finding.suggestion = std::move(suggestion);
}

Task<> diagnose_agent(const Trace& trace, Id id, std::vector<Finding>& findings) {
  const std::vector<Id> ids{id};
  const fit::LogCopy log = co_await fit::copy_log(trace, ids);
  // A member of a crowd that has no target is nearly always flocking or wandering, which nothing fits.
  if (log.tracks.empty() || (log.tracks[0].target.empty() && log.tracks[0].heading.empty() && trace.agent_count() > 2))
    co_return;
  const auto is_wanted = [&](const Finding& each) {
    return each.id == id && wants_fit(each) && !may_be_obstructed(log.tracks[0], each);
  };
  if (std::ranges::none_of(findings, is_wanted)) co_return;
  const fit::ShowProgress unshown = [](double /*done*/) {};
  fit::AgentFit agent = co_await fit::fit_agent(log.tracks[0], *log.origin.engine, unshown);
  // A model that only resembles the game would give a confident wrong cause.
  if (!agent.fits() || agent.chosen().quality == fit::Identified::Quality::rough) co_return;
  // So many loose values can pass for almost anything.
  const std::vector<fit::Estimate>& estimates = agent.chosen().estimates;
  if (estimates.size() > most_loose_values && std::ranges::none_of(estimates, &fit::Estimate::is_pinned)) co_return;

  const auto misses_waypoint = [&](const Finding& each) {
    return is_wanted(each) && each.cause == Cause::arrival_radius;
  };
  if (std::ranges::any_of(findings, misses_waypoint)) put_on_path(agent);
  const auto circles = [&](const Finding& each) { return is_wanted(each) && each.cause == Cause::turning_circle; };
  // A near miss must not pass for a hit by grace of a radius that the game never gave.
  if (std::ranges::any_of(findings, circles) && !trace.rows().columns.radius)
    agent.track.radius = std::min(agent.track.radius, unlogged_radius_in_trips * agent.track.trip);

  fit::Origin origin = log.origin;
  origin.level = {};
  const std::int64_t budget = CureSearch().budget / 2;
  std::vector<std::vector<Finding>> models(1);
  models[0] = co_await diagnose_fitted(agent, origin, budget);
  const bool has_verdict =
      std::ranges::any_of(models[0], [](const Finding& each) { return each.cause != Cause::unknown; });
  for (const fit::Controller& controller : agent.chosen().rivals) {
    if (!has_verdict || models.size() > most_diagnosed_rivals) break;
    fit::AgentFit rival = agent;
    (agent.moving_fits() ? rival.moving : rival.turning) =
        fit::Identified{controller, agent.chosen().quality, agent.chosen().gap};
    std::vector<Finding> diagnosed = co_await diagnose_fitted(rival, origin, budget / 3);
    models.push_back(std::move(diagnosed));
  }
  for (Finding& finding : findings) {
    if (is_wanted(finding)) take_verdict(finding, models, agent, trace);
  }
}

}  // namespace

Task<> name_causes_from_fits(const Trace& trace, std::vector<Finding>& findings) {
  std::vector<Id> agents;
  for (const Finding& finding : findings) {
    const bool is_new = std::ranges::count(agents, finding.id) == 0 && agents.size() < most_diagnosed_agents;
    if (is_new && wants_fit(finding) && trace.has_agent(finding.id)) agents.push_back(finding.id);
  }
  for (const Id id : agents) co_await diagnose_agent(trace, id, findings);
  fold_alike(findings);
}

}  // namespace feelforce
