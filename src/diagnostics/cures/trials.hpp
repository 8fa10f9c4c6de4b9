// Runs a scene again with a change, and judges whether the change cures a finding.
#pragma once

#include <functional>
#include <set>

#include "diagnostics/cures/arrivals.hpp"
#include "diagnostics/findings/finding.hpp"
#include "run/task.hpp"
#include "scene/scene.hpp"

namespace feelforce {

struct CureSearch {
  double duration = 0;         ///< The length of the run in which the findings were made.
  std::vector<Edit> setup;     ///< Edits of the state that come before every run, such as a key that is held down.
  std::optional<Terms> terms;  ///< A game's units and words, for a scene that was fitted to its log.
  /// The work allowed for all the runs, in steps of one critter. This many take several seconds.
  std::int64_t budget = 12'000'000;

  /// Whether the budget has room to run the scene as it is, and with at least one change.
  bool can_afford(const Scene& scene) const;
};

/// Each grade has the merits of those before it.
enum class Grade {
  fails,     ///< The fault is still there.
  trades,    ///< The fault is gone, and another has come.
  costly,    ///< No fault is new, but the critter arrives later or an expectation fails.
  proved,    ///< It is a cure.
  whole,     ///< The critter has no fault left.
  complete,  ///< It also comes to stay at its goal, if it has one to stay at.
  clean,     ///< It gets there within the original run, and swings past by no more than the tighter settling band.
};

/// What makes two runs' faults the same: the finding's name and the critter's table, or an expectation's text and -1.
using FaultKeys = std::set<std::pair<std::string, int>>;
FaultKeys fault_keys(const Finding& finding);

/// The tables whose critters a name means, be it a critter's, a spawn's or a kind's.
std::vector<int> groups_named(const Model& model, const std::string& name);

struct Trial {
  Arrivals arrivals;
  std::vector<Finding> findings;  ///< By the end of the original run.
  FaultKeys faults;               ///< Those of `findings`.
  FaultKeys later_faults;         ///< By the end of the longer run.
  double ended_at = 0;
  bool has_failed = false;  ///< It blew up, or a script broke.
  Grade grade = Grade::fails;
  std::string flaw;  ///< A clause on why it is no cure, if the fault is gone.

  bool shows(const Finding& finding) const;
};

class Trials {
 public:
  using Watcher = std::function<void(const AgentSample& agent, const Scene& in_force)>;

  /// `finding` must name a critter. The runs take their work from `budget`, which must outlive this.
  Trials(Scene scene, Finding finding, CureSearch search, std::int64_t& budget);

  /// Makes the run with no change, against which the others are judged. Returns false if it is too much work, or does
  /// not show the fault.
  Task<bool> run_unchanged(Watcher watcher);
  /// The result lasts as long as this object, and the same edits are run only once.
  Task<const Trial*> attempt(std::vector<Edit> edits);

  /// Whether too little of the budget is left for another run. Attempts then fail without being made.
  bool is_spent() const { return budget_ < cost_of_run_; }
  int count() const { return static_cast<int>(trials_.size()); }
  const Scene& scene() const { return scene_; }
  CritterName critter() const { return critter_; }
  /// What the change has done to the critter's run.
  std::vector<BeforeAndAfter> figures(const Trial& trial, const Terms& terms) const;

 private:
  /// Returns whether it ran for as long as is needed to judge it.
  Task<bool> run(Trial& trial, std::vector<Edit> edits, Watcher watcher);
  bool has_come_to_rest(const Trial& trial) const;
  void judge(Trial& trial) const;
  std::string new_fault(const Trial& trial) const;
  std::string failed_expectation(const Trial& trial) const;
  std::string worse_arrival(const Trial& trial) const;
  bool is_watched(int group) const;

  Scene scene_;
  Finding finding_;
  CureSearch search_;
  std::int64_t& budget_;
  CritterName critter_;
  std::int64_t cost_of_run_;
  double horizon_;  ///< How long a run may go on, when the original one ends too soon to tell.
  Trial unchanged_;
  std::map<std::string, Trial> trials_;
};

}  // namespace feelforce
