#include "diagnostics/expectations.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>
#include <utility>

#include "base/error.hpp"
#include "base/text.hpp"
#include "base/time_text.hpp"
#include "diagnostics/condition_probe.hpp"
#include "run/run_clock.hpp"
#include "script/expression_form.hpp"
#include "sim/model/logged_values.hpp"

namespace feelforce {
namespace {

/// A step's time is a product, and `from` and `by` are decimals, so they are compared to within this.
double time_slack(const WorldView& view) { return 1e-6 * view.dt(); }

bool has_begun(const Expectation& stated, const WorldView& view) { return view.time >= stated.from - time_slack(view); }

/// Sentences on what the comparisons' sides were when last read, and if asked, at their best.
std::string measured_values(const std::vector<ComparisonProbe>& probes, bool with_best) {
  std::vector<std::string> last;
  std::string best;
  for (const ComparisonProbe& probe : probes) {
    const std::string words = probe.last_reading();
    if (!words.empty() && std::ranges::find(last, words) == last.end()) last.push_back(words);
    if (with_best && !probe.best_reading().empty()) best += " " + probe.best_reading();
  }
  return (last.empty() ? "" : fmt::format(" At that moment {}.", fmt::join(last, "; "))) + best;
}

/// For each critter that the expression names: its state, and what each way out of it was waiting for.
std::string states_note(const Expression& expression, const WorldView& moment) {
  std::string note;
  for (const std::string& name : expression.names()) {
    const int index = moment.state.index_of(moment.model, name);
    if (index < 0 || moment.critter(index).traits().machine.names.empty()) continue;
    const std::string said = fmt::format(" {} was in {}.", in_quotes(name), state_name(moment.critter(index)));
    if (note.find(said) != std::string::npos) continue;
    note += said;
    for (const ConditionReading& way : ConditionProbe().read(moment.critter(index))) {
      const auto unmet = std::ranges::find(way.clauses, false, &ClauseReading::holds);
      if (way.transition == nullptr || way.is_met || unmet == way.clauses.end()) continue;
      note += fmt::format(" Its way to {} waited for `{}`{}.", way.transition->to, unmet->text,
                          unmet->values.empty() ? "" : ", at " + unmet->values);
    }
  }
  return note;
}

/// Why the moments that were tested prove nothing, if something that the expression names was never there.
std::optional<std::string> missing_subject(const Lookups& lookups) {
  const auto missing = std::ranges::find(lookups, false, &Lookup::is_present);
  if (missing == lookups.end()) return std::nullopt;
  const std::string name = missing->name.empty() ? "critter" : in_quotes(missing->name);
  switch (missing->type) {
    case Lookup::Type::critter:
      return fmt::format("the critter {} was not alive at any moment of the test", name);
    case Lookup::Type::member:
      return fmt::format("{} had no members at any moment of the test", name);
    case Lookup::Type::solid_member:
      return fmt::format("only solid critters touch walls, and no {} was solid. Give it solid = true", name);
    case Lookup::Type::column:
      return fmt::format("the log has no value of {} at any moment of the test", missing->name);
    default:
      return "the scene has no wall to touch";
  }
}

/// From 0 for a near miss to 1. A condition that was to come true is judged by how near it came, and one that was to
/// last by how long it did.
double width_of_miss(const Expectation& stated, const std::vector<ComparisonProbe>& probes, double time) {
  if (stated.when != Expectation::When::eventually) return 1 / (1 + std::max(0.0, time));
  double shortfall = probes.empty() ? unlimited : 0;
  for (const ComparisonProbe& probe : probes) shortfall += std::max(0.0, probe.least_shortfall());
  return 1 - 1 / (1 + shortfall);
}

std::string unfinished_note(const Expression& expression, const Expectation& stated) {
  const std::string unfinished = expression.unfinished();
  if (unfinished.empty()) return "";
  const bool is_too_soon = stated.when != Expectation::When::eventually && stated.from == 0;
  return fmt::format(" So far {}.{}", unfinished, is_too_soon ? " To judge the whole run, use `eventually`." : "");
}

bool has_name(const Model& model, const std::string& name) {
  return name == "wall" || model.find_name(name) || model.find_group("kind." + name) >= 0 ||
         model.find_group("spawn." + name) >= 0;
}

/// A scene says which states it has. An event may add some, so the text of the events is searched too.
std::optional<std::string> unknown_state(const std::vector<std::string>& compared, const Scene& scene) {
  std::set<std::string> known;
  for (const Group& group : scene.model().groups)
    known.insert(group.traits->machine.names.begin(), group.traits->machine.names.end());
  const Value* events = scene.written("event");
  for (const std::string& name : compared) {
    if (known.contains(name) || (events != nullptr && to_text(*events).find(name) != std::string::npos)) continue;
    return "no state is called " + in_quotes(name) + suggestion(name, std::vector(known.begin(), known.end()));
  }
  return std::nullopt;
}

/// A state that the log never has may be just what is expected, unless the log has it in another case.
std::optional<std::string> miscased_state(const std::vector<std::string>& compared, const Model& model) {
  if (model.logged == nullptr || compared.empty()) return std::nullopt;
  const std::vector<std::string> logged = model.logged->state_names();
  for (const std::string& name : compared) {
    const auto alike = std::ranges::find(logged, lower_case(name), lower_case);
    if (alike == logged.end() || std::ranges::count(logged, name) > 0) continue;
    return fmt::format("the log has no state {}; did you mean {}?", in_quotes(name), in_quotes(*alike));
  }
  return std::nullopt;
}

/// What a run that ends here has left out of the time that an expectation covers.
std::optional<std::string> missing_time(const Expectation& stated, const RunSource& run) {
  const WorldView end = run.view();
  const std::string ended = fmt::format("the run ended at t = {} s, before", time_text(end.time, 6));
  // A run ends at the step nearest to its length.
  if (stated.by != unlimited && stated.by > end.time + end.dt() / 2 + time_slack(end))
    return fmt::format("{} by = {:g} s", ended, stated.by);
  if (run.simulation() == nullptr) return std::nullopt;
  // An event is applied as the first step at or after its time begins.
  const double last_start = run.position() == 0 ? -1 : end.time - end.state.clock.dt + time_slack(end);
  for (const Event& event : run.simulation()->scene().events()) {
    if (event.at <= last_start || event.at >= stated.by) continue;
    return fmt::format("{} the event at t = {:g} s had any effect. Lengthen sim.duration or --time, or give `by`",
                       ended, event.at);
  }
  return std::nullopt;
}

}  // namespace

Expectations::Expectations(const RunSource& run)
    : Expectations(run.checks().file.empty() ? run.name() : run.checks().file, run.checks()) {
  // A game's clock starts somewhere else at each launch, so `from` and `by` count from the log's first frame.
  if (!has_own_clock(run)) return;
  for (Claim& claim : claims_) {
    claim.stated.from += run.time_at(0);
    claim.stated.by += run.time_at(0);
  }
}

Expectations::Expectations(std::string source_name, const Checks& checks) : source_name_(std::move(source_name)) {
  for (const Expectation& stated : checks.expectations) {
    try {
      claims_.push_back({stated, Expression(stated.expression), ComparisonProbe::all_in(stated.expression)});
      refuse_measure_as_condition(stated.expression);
      claims_.back().states = states_compared(stated.expression);
      claims_.back().unknown_names = claims_.back().expression.names();
    } catch (const InputError& error) {
      throw InputError(located(stated, std::string("expect: ") + error.what()));
    }
  }
}

std::string Expectations::located(const Expectation& stated, const std::string& cause) const {
  return printable(source_name_) + (stated.line > 0 ? fmt::format(":{}: ", stated.line) : ": ") + cause;
}

void Expectations::each_open(const RunSource& run, FunctionRef<void(Claim&)> work) {
  const WorldView now = run.view();
  for (Claim& claim : claims_) {
    if (!claim.is_open() || !(has_begun(claim.stated, now) || claim.expression.has_memory())) continue;
    try {
      if (const auto slip = miscased_state(claim.states, now.model)) throw InputError(*slip);
      if (!claim.is_tested && !claim.states.empty() && run.simulation() != nullptr) {
        if (const auto slip = unknown_state(claim.states, run.simulation()->scene())) throw InputError(*slip);
      }
      work(claim);
    } catch (const InputError& error) {
      claim.standing = Standing::failed;
      if (!error_)
        error_ = located(claim.stated, fmt::format("expect, at t = {} s: {}", time_text(now.time, 6), error.what()));
    }
  }
}

// An event can put a critter somewhere that the next step takes it straight out of.
void Expectations::see_changes(const RunSource& run, const SceneChanges& /*changes*/) { see_state(run); }

void Expectations::see_step(const RunSource& run, const StepReport& report) {
  if (!report.path) return;
  each_open(run, [&](Claim& claim) {
    claim.expression.evaluate_within(run.model(), *report.path, [&](const WorldView& moment, double value) {
      if (!claim.is_open() || !has_begun(claim.stated, moment) || moment.time > claim.stated.by + time_slack(moment))
        return;
      judge(claim, moment, value);
      claim.has_seen_state = &moment.motion == &run.state().motion;
    });
  });
}

void Expectations::see_state(const RunSource& run) {
  const WorldView now = run.view();
  each_open(run, [&](Claim& claim) {
    if (std::exchange(claim.has_seen_state, false)) return;
    // A span that falls between two steps is judged at the later one.
    if (now.time > claim.stated.by + time_slack(now) && claim.is_tested) {
      return close(claim, now, fmt::format("by t = {:g} s, and it had not", claim.stated.by));
    }
    const double value = claim.expression.evaluate(now);
    if (has_begun(claim.stated, now)) judge(claim, now, value);
  });
}

void Expectations::judge(Claim& claim, const WorldView& moment, double value) {
  const Expectation::When when = claim.stated.when;
  claim.is_tested = true;
  std::erase_if(claim.unknown_names, [&](const std::string& name) { return has_name(moment.model, name); });
  for (const Lookup& each : claim.expression.lookups()) claim.lookups.note(each.type, each.name, each.is_present);
  const bool is_true = value != 0 && !std::isnan(value);
  if (claim.held_at_revision != claim.expression.memory().revision) claim.held_at_revision.reset();
  if (when == Expectation::When::eventually && claim.expression.has_measures()) {
    // `overshoot(x, 0) < 0.1` is true of any run at its start, so it counts only while the measures keep their values.
    if (is_true) claim.held_at_revision = claim.expression.memory().revision;
    claim.standing = claim.held_at_revision ? Standing::holding : Standing::waiting;
    if (is_true) return;
  } else if (is_true == (when != Expectation::When::never)) {
    if (when != Expectation::When::eventually) claim.standing = Standing::holding;
    if (when == Expectation::When::eventually && !missing_subject(claim.lookups)) claim.standing = Standing::met;
    return;
  }
  for (ComparisonProbe& probe : claim.probes) probe.read(moment, claim.expression.memory());
  if (when == Expectation::When::always) fail(claim, moment, "should always hold, and it does not");
  if (when == Expectation::When::never) fail(claim, moment, "should never hold, and it does");
}

void Expectations::close(Claim& claim, const WorldView& moment, const std::string& how) {
  if (const auto why = missing_subject(claim.lookups)) return fail(claim, moment, "was not tested: " + *why);
  if (!claim.unknown_names.empty()) {
    return fail(claim, moment,
                "was not tested: nothing in the scene is called " + in_quotes(claim.unknown_names.front()));
  }
  if (claim.stated.when == Expectation::When::eventually && !claim.held_at_revision)
    return fail(claim, moment, "should hold " + how);
  claim.standing = Standing::met;
}

void Expectations::finish(const RunSource& run, Ending ending) {
  const WorldView end = run.view();
  for (Claim& claim : claims_) {
    const Expectation& stated = claim.stated;
    const bool names_later_time = (stated.by == unlimited ? stated.from : stated.by) > end.time + time_slack(end);
    if (!claim.is_open() || (ending == Ending::may_go_on && names_later_time)) continue;
    const auto left_out = ending == Ending::final ? missing_time(stated, run) : std::nullopt;
    if (!claim.is_tested) {
      fail(claim, end,
           fmt::format("was not tested: the run ended at t = {} s, before from = {:g} s", time_text(end.time, 6),
                       stated.from));
    } else if ((stated.when == Expectation::When::eventually && !(left_out && claim.held_at_revision)) ||
               missing_subject(claim.lookups) || !claim.unknown_names.empty()) {
      const std::string by = stated.by == unlimited ? "at some time" : fmt::format("by t = {:g} s", stated.by);
      close(claim, end, fmt::format("{}, and it had not when {}", by, left_out.value_or("the run ended")));
    } else if (left_out) {
      fail(claim, end, "was not tested in full: " + *left_out);
    }
  }
}

void Expectations::fail(Claim& claim, const WorldView& moment, const std::string& verdict) {
  claim.standing = Standing::failed;
  const Expectation& stated = claim.stated;
  violation_ += 1 + width_of_miss(stated, claim.probes, moment.time);
  const std::string title = stated.name.empty() ? "" : stated.name + ": ";
  const std::string values =
      measured_values(claim.probes, stated.when == Expectation::When::eventually && !claim.expression.has_measures()) +
      unfinished_note(claim.expression, stated) + (claim.states.empty() ? "" : states_note(claim.expression, moment));
  failures_.push_back(
      {.name = finding_name,
       .time = moment.time,
       .step = moment.state.clock.step,
       .certain_at = moment.state.time(),
       .message = located(stated, fmt::format("{}`{}` {}.{}", title, stated.expression, verdict, values)),
       .is_failure = true,
       .expression = stated.expression});
}

}  // namespace feelforce
