#include "diagnostics/cures/trials.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/error.hpp"
#include "diagnostics/detectors/hysteresis.hpp"
#include "diagnostics/findings/quantity.hpp"
#include "diagnostics/run_checker.hpp"
#include "run/variant.hpp"

namespace feelforce {
namespace {

/// What a step costs with no critter in it, in steps of one critter.
constexpr int step_overhead = 3;

std::int64_t estimated_cost(const Scene& scene, double duration) {
  double critters = step_overhead;
  for (const Group& group : scene.model().groups) {
    if (group.origin != Group::Origin::kind) critters += static_cast<double>(group.start.count);
  }
  return static_cast<std::int64_t>(std::min(1e18, critters * duration / scene.model().settings.dt));
}

/// Whether the budget has room for the run as it is and with one change, and a search is worth the user's wait.
bool has_room_to_search(std::int64_t cost_of_run, std::int64_t budget) {
  // The usual budget holds eight such runs, and a search seldom finds a cure in fewer.
  constexpr std::int64_t costliest_run = 1'500'000;
  return cost_of_run <= costliest_run && 2 * cost_of_run <= budget;
}

/// A cure may only put a fault off, and a critter may need longer to arrive. So a run goes on for up to four times as
/// long, where that leaves the budget for a search.
double longest_trial(double duration, std::int64_t cost, std::int64_t budget) {
  constexpr double runs_in_a_search = 30;
  return duration *
         std::clamp(static_cast<double>(budget) / (runs_in_a_search * static_cast<double>(cost + 1)), 1.0, 4.0);
}

FaultKeys keys_of_faults(const std::vector<Finding>& findings) {
  FaultKeys keys;
  for (const Finding& finding : findings) {
    if (finding.is_fault()) keys.merge(fault_keys(finding));
  }
  return keys;
}

bool have_fault_in_common(const FaultKeys& some, const FaultKeys& others) {
  return std::ranges::any_of(some, [&](const auto& key) { return others.contains(key); });
}

/// Charges each step to the budget, and ends a run once that is gone or the outcome is plain.
class TrialLimit final : public Observer {
 public:
  explicit TrialLimit(std::int64_t& budget) : budget_(budget) {}

  void see_step(const RunSource& run, const StepReport& /*report*/) override {
    constexpr int steps_between_looks = 16;
    budget_ -= run.state().count() + step_overhead;
    if (is_decided && run.position() % steps_between_looks == 0) was_decided_ = is_decided();
  }
  bool wants_to_stop() const override { return budget_ < 0 || was_decided_; }

  std::function<bool()> is_decided;

 private:
  std::int64_t& budget_;
  bool was_decided_ = false;
};

/// A change that only just gets a flapping past the detector still looks like one.
void require_calm_switching(Trial& trial, double round_trip) {
  constexpr double least_round_trip = 1.2 * longest_flap;
  constexpr double calm_round_trip = 2 * longest_flap;  // Short of this, the search goes on for a better cure.
  if (trial.grade < Grade::proved || round_trip >= calm_round_trip) return;
  trial.grade = round_trip < least_round_trip ? Grade::costly : Grade::proved;
  if (trial.grade == Grade::costly) trial.flaw = "it still switches there and back every " + quantity(round_trip, "s");
}

std::string settling_text(double time) { return time == unlimited ? "never" : quantity(time, "s"); }

}  // namespace

bool CureSearch::can_afford(const Scene& scene) const {
  return has_room_to_search(estimated_cost(scene, duration), budget);
}

FaultKeys fault_keys(const Finding& finding) {
  if (!finding.expression.empty()) return {{finding.expression, -1}};
  FaultKeys keys;
  for (const int group : finding.symptom.groups) keys.emplace(finding.name, group);
  return keys;
}

std::vector<int> groups_named(const Model& model, const std::string& name) {
  if (const auto critter = model.find_name(name)) return {critter->group};
  if (const int spawn = model.find_group("spawn." + name); spawn >= 0) return {spawn};
  std::vector<int> groups;
  // From the last, so that the scene's own critters come before those that a rule may never make.
  for (int group = static_cast<int>(model.groups.size()) - 1; group >= 0; --group) {
    int kind = model.traits(group).kind;
    while (kind >= 0 && model.kinds[static_cast<std::size_t>(kind)].name != name)
      kind = model.kinds[static_cast<std::size_t>(kind)].parent;
    if (kind >= 0) groups.push_back(group);
  }
  return groups;
}

bool Trial::shows(const Finding& finding) const { return have_fault_in_common(fault_keys(finding), faults); }

Trials::Trials(Scene scene, Finding finding, CureSearch search, std::int64_t& budget)
    : scene_(std::move(scene)),
      finding_(std::move(finding)),
      search_(std::move(search)),
      budget_(budget),
      critter_(scene_.model().find_name(finding_.critter).value_or(CritterName{})),
      cost_of_run_(estimated_cost(scene_, search_.duration)),
      horizon_(longest_trial(search_.duration, cost_of_run_, search_.budget)),
      unchanged_{Arrivals(finding_.force, horizon_)} {}

Task<bool> Trials::run_unchanged(Watcher watcher) {
  if (!has_room_to_search(cost_of_run_, budget_)) {
    budget_ = std::min(budget_, cost_of_run_ - 1);
    co_return false;
  }
  const std::vector<Edit> none;
  const bool is_whole = co_await run(unchanged_, none, watcher);
  if (!is_whole) co_return false;
  co_return unchanged_.shows(finding_);
}

Task<const Trial*> Trials::attempt(std::vector<Edit> edits) {
  const Trial blank{Arrivals(finding_.force, horizon_)};
  const auto [place, is_new] = trials_.try_emplace(is_spent() ? "" : set_flags(edits), blank);
  Trial* trial = &place->second;
  if (!is_new || is_spent()) co_return trial;
  SwitchTally switches(finding_);
  const Watcher watcher = [&](const AgentSample& agent, const Scene& /*in_force*/) {
    if (critter_name_of(agent) == critter_) switches.see(agent);
  };
  const bool is_whole = co_await run(*trial, edits, watcher);
  if (is_whole) judge(*trial);
  require_calm_switching(*trial, switches.quickest_round_trip());
  co_return trial;
}

Task<bool> Trials::run(Trial& trial, std::vector<Edit> edits, Watcher watcher) {
  const bool is_changed = !edits.empty();
  const FaultKeys wanted_gone = fault_keys(finding_);
  edits.insert(edits.begin(), search_.setup.begin(), search_.setup.end());
  TrialLimit limit(budget_);
  try {
    RunChecker checker(std::make_unique<Simulation>(start_variant(scene_, edits)), &limit);
    checker.monitor().on_sample = [&](const AgentSample& agent) {
      if (is_watched(critter_name_of(agent).group)) trial.arrivals.see(agent);
      if (watcher) watcher(agent, checker.run().simulation()->scene());
    };
    // A critter that has not arrived yet may still do so. Every other fault stays once it is found.
    if (is_changed && finding_.symptom.shortfall == Shortfall::none)
      limit.is_decided = [&] { return have_fault_in_common(wanted_gone, keys_of_faults(checker.findings())); };
    StopRule stop{.time = search_.duration};
    const auto slice = [&](HasTime has_time) { return checker.advance(stop, has_time); };
    co_await InSlices(slice);
    if (limit.wants_to_stop()) co_return false;
    checker.finish(Expectations::Ending::final);
    trial.findings = checker.findings();
    trial.faults = keys_of_faults(trial.findings);
    if (is_changed && trial.shows(finding_)) co_return false;
    limit.is_decided = nullptr;
    while (true) {
      trial.ended_at = checker.run().state().time();
      trial.arrivals.note_departures(checker.run().view());
      if (checker.failure() || limit.wants_to_stop() || stop.time >= horizon_ || has_come_to_rest(trial)) break;
      stop.time = std::min(horizon_, stop.time + search_.duration / 4);
      co_await InSlices(slice);
    }
    trial.has_failed = checker.failure().has_value();
    trial.later_faults = keys_of_faults(checker.monitor().findings());
  } catch (const InputError&) {
    // The scene refuses the value, which is then no cure.
    co_return false;
  }
  co_return !limit.wants_to_stop();
}

bool Trials::is_watched(int group) const { return std::ranges::count(finding_.symptom.groups, group) > 0; }

bool Trials::has_come_to_rest(const Trial& trial) const {
  constexpr double least_stay = 0.25;  // Of the original run: time enough for a shake at the goal to show.
  return trial.arrivals.last_settled_at(Approach::bands.size() - 1) <= trial.ended_at - least_stay * search_.duration;
}

void Trials::judge(Trial& trial) const {
  if (have_fault_in_common(fault_keys(finding_), trial.later_faults)) return;
  trial.grade = Grade::trades;
  if (trial.flaw = new_fault(trial); !trial.flaw.empty()) return;
  trial.grade = Grade::costly;
  if (trial.flaw = failed_expectation(trial); !trial.flaw.empty()) return;
  if (trial.flaw = worse_arrival(trial); !trial.flaw.empty()) return;
  trial.grade = Grade::proved;
  const Approach& approach = trial.arrivals.of(critter_);
  const auto is_its_own = [&](const auto& key) { return is_watched(key.second); };
  if (std::ranges::any_of(trial.later_faults, is_its_own)) return;
  const bool is_clean = approach.can_stay ? approach.settled_at.back() < search_.duration &&
                                                approach.rebound <= Approach::tight_band * approach.trip
                                          : approach.nearest <= approach.touch;
  if (approach.goals != 1 || is_clean) {
    trial.grade = Grade::clean;
  } else {
    trial.grade = approach.can_stay && approach.settled_at.back() == unlimited ? Grade::whole : Grade::complete;
  }
}

std::string Trials::new_fault(const Trial& trial) const {
  if (trial.has_failed && (trial.ended_at < search_.duration || !unchanged_.has_failed))
    return "the run stops at t = " + quantity(trial.ended_at, "s");
  // A run that blew up never showed what else was wrong, and other critters' faults are not this change's doing.
  const auto is_new = [&](const auto& key, const FaultKeys& known) {
    return key.second >= 0 && !known.contains(key) && (is_watched(key.second) || !unchanged_.has_failed);
  };
  for (const auto& key : trial.faults) {
    if (is_new(key, unchanged_.faults)) return "it brings on " + key.first;
  }
  for (const auto& key : trial.later_faults) {
    const bool is_comparable = is_watched(key.second) || trial.ended_at <= unchanged_.ended_at;
    if (is_comparable && is_new(key, unchanged_.later_faults) && !unchanged_.faults.contains(key))
      return "it brings on " + key.first + " later";
  }
  // A change that keeps a critter from its goal removes any fault that it had on the way.
  const Approach& before = unchanged_.arrivals.of(critter_);
  const Approach& after = trial.arrivals.of(critter_);
  if (before.goals != 1 || after.goals != 1 || unchanged_.has_failed || after.settled_at[0] != unlimited) return "";
  // With no way round, a route only has it wait by the wall and not push at it.
  if (finding_.cause == Cause::blocked && after.can_stay) return "the critter still does not get to its goal";
  // A gap between two thresholds is meant to let it go further before it turns back.
  if (finding_.cause == Cause::no_hysteresis) return "";
  const double slack = Approach::tight_band * before.trip;
  const bool is_further = after.can_stay ? after.late_distance > before.late_distance + slack
                                         : after.nearest > std::max(before.nearest, after.touch) + slack;
  return is_further ? "it leaves the critter further from its goal" : "";
}

std::string Trials::failed_expectation(const Trial& trial) const {
  const auto is_about_it = [&](const std::string& name) {
    return std::ranges::any_of(groups_named(scene_.model(), name), [&](int group) { return is_watched(group); });
  };
  for (const Finding& failure : trial.findings) {
    if (failure.expression.empty()) continue;
    // One that failed already, and is only about other critters, waits for a cure of its own.
    const std::vector<std::string> names = Expression(failure.expression).names();
    if (!unchanged_.shows(failure) || names.empty() || std::ranges::any_of(names, is_about_it))
      return fmt::format("the expectation `{}` fails", failure.expression);
  }
  return "";
}

std::string Trials::worse_arrival(const Trial& trial) const {
  // Times are known only to a step, and nobody can see a hundredth of a trip's time.
  const auto is_later = [&](double before, double after) { return after > 1.01 * before + scene_.model().settings.dt; };
  const Approach& before = unchanged_.arrivals.of(critter_);
  const Approach& after = trial.arrivals.of(critter_);
  if (before.goals != after.goals || unchanged_.has_failed) return "";
  for (std::size_t band = 0; band < Approach::bands.size(); ++band) {
    const std::array times{std::pair(before.settled_at[band], after.settled_at[band]),
                           std::pair(unchanged_.arrivals.last_settled_at(band), trial.arrivals.last_settled_at(band))};
    for (const auto& [was, is] : times) {
      // One that is in the band as the longest run ends may only be passing through.
      if (was > 0.95 * horizon_ || !is_later(was, is)) continue;
      return is == unlimited ? "the critter no longer comes to stay at its goal"
                             : fmt::format("the critter comes to stay at its goal after {}, not {}", quantity(is, "s"),
                                           quantity(was, "s"));
    }
  }
  return "";
}

std::vector<BeforeAndAfter> Trials::figures(const Trial& trial, const Terms& terms) const {
  const Approach& before = unchanged_.arrivals.of(critter_);
  const Approach& after = trial.arrivals.of(critter_);
  std::vector<BeforeAndAfter> all;
  const auto add = [&](const char* what, double Approach::*figure, const char* unit) {
    // What is under a millionth of the trip would print as a row of digits that mean nothing.
    const auto text = [&](double value) { return quantity(value < 1e-6 * before.trip ? 0 : value, terms.unit(unit)); };
    if (text(before.*figure) != text(after.*figure)) all.push_back({what, text(before.*figure), text(after.*figure)});
  };
  if (before.goals == 0 || after.goals == 0) {
    add("Highest speed", &Approach::top_speed, "m/s");
  } else if (before.goals != after.goals) {
    // The figures below are of the latest goal, which is then not the same one.
  } else if (!after.can_stay && after.settled_at[0] == unlimited) {
    add("Nearest to its goal", &Approach::nearest, "m");
  } else if (after.settled_at[0] == unlimited && before.settled_at[0] == unlimited) {
    add("Distance from its goal at the end", &Approach::distance, "m");
  } else {
    const double was = before.settled_at[0] > 0.95 * horizon_ ? unlimited : before.settled_at[0];
    all.push_back({"Time to settle at its goal", settling_text(was - before.set_off_at),
                   settling_text(after.settled_at[0] - after.set_off_at)});
    if (before.rebound > Approach::tight_band * before.trip) add("Furthest past its goal", &Approach::rebound, "m");
  }
  for (BeforeAndAfter& figure : all) figure.what += finding_.count > 1 ? " (" + finding_.critter + ")" : "";
  const auto faults = [](const Trial& run) {
    return std::to_string(std::ranges::count_if(run.findings, &Finding::is_fault));
  };
  all.push_back({"Findings", faults(unchanged_), faults(trial)});
  return all;
}

}  // namespace feelforce
