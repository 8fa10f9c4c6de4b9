// Collects what the detectors report: drops what is silenced or already known, and groups repeats.
#pragma once

#include <map>
#include <memory>
#include <string_view>
#include <tuple>

#include "diagnostics/findings/agent_sample.hpp"
#include "diagnostics/findings/finding.hpp"

namespace feelforce {

class Detector;

struct FindingType {
  std::string_view name;
  std::string_view help;
  std::unique_ptr<Detector> (*make)() = nullptr;  ///< Null if another type's detector reports it too.
  bool is_failure = false;                        ///< It is wrong whatever the scene's author meant.
  bool is_of_game_loop = false;                   ///< Only a game's log can show it, and no scene.
};

/// When a fault began.
struct Onset {
  double time = 0;
  std::int64_t step = 0;
};

/// What a detector has to say of one critter. `Finding` explains each member.
struct Diagnosis {
  std::string message;
  Cause cause = Cause::unknown;  ///< Only where the detector's own measurement settles it.
  std::string evidence;
  Symptom symptom;
  std::vector<Suggestion> candidates;
};

/// One critter that shows a symptom.
struct Sighting {
  const FindingType& type;
  const Critter& critter;
  int row = -1;  ///< Of the force to blame, or -1.
  Onset onset;
  Severity severity = Severity::fault;
};

/// An entry of `check.silence`, which is "FINDING" or "FINDING:NAME".
struct SilenceEntry {
  explicit SilenceEntry(std::string_view text);

  std::string finding;
  std::string_view whom;  ///< A critter, spawn or kind; empty for everyone.
};

class FindingSet {
 public:
  /// Takes the entries of `check.silence`, which apply to later reports.
  void silence(const std::vector<std::string>& entries) { silence_ = entries; }
  bool is_silenced(std::string_view name, const Critter& critter) const;
  /// `diagnose` is called only for the first critter of each table.
  void add(const Sighting& sighting, FunctionRef<Diagnosis()> diagnose);
  /// Adds a finding about a logged agent that is in no frame at the time. All such findings of one name are grouped.
  void add_absent(Finding finding);

  /// Adds what the rest of the run may yet disprove. It replaces the critter's last provisional report of that type.
  void add_provisional(const Sighting& sighting, const Diagnosis& diagnosis);
  /// Takes back a critter's provisional report, if it has one.
  void withdraw(const FindingType& type, Id id);
  /// Makes it final instead.
  void confirm(const FindingType& type, Id id);

  /// Forgets whatever became certain at or after `time`.
  void forget_from(double time);

  /// In the order in which they became certain.
  const std::vector<Finding>& findings() const;

 private:
  /// One critter's part in a finding.
  struct Report {
    std::shared_ptr<const Finding> details;  ///< The members of a table share those of the first.
    std::string critter;
    Id id = nobody;
    int group = -1;
    std::string kind;
    double certain_at = 0;
    std::int64_t serial = 0;  ///< Reports are numbered as they come.
  };

  /// The finding's name, the force's label and the severity.
  using Topic = std::tuple<std::string_view, std::string, Severity>;

  Report report_of(const Critter& critter, std::shared_ptr<const Finding> details);
  /// Every report in order, but for a note about a critter that has the same finding as a fault.
  std::vector<const Report*> telling_reports() const;

  std::vector<std::string> silence_;
  std::map<std::pair<Topic, Id>, Report> final_;
  std::map<std::pair<std::string_view, Id>, Report> provisional_;
  std::vector<Report> absent_;
  std::map<std::pair<Topic, int>, std::weak_ptr<const Finding>> details_by_group_;
  std::int64_t next_serial_ = 0;

  mutable std::vector<Finding> findings_;  ///< The reports, grouped.
  mutable bool is_stale_ = false;
};

/// What a detector calls to add a finding of its own type to the set. `row` is that of the force to blame, or -1.
/// An acceleration that was derived from a log is no force of the game's, and is never blamed.
struct Reporter {
  FindingSet& findings;
  const FindingType& type;

  void operator()(const AgentSample& agent, int row, Onset onset, FunctionRef<Diagnosis()> diagnose) const {
    findings.add({type, agent, agent.has_derived_forces() ? -1 : row, onset}, diagnose);
  }
  /// For what may be meant, or is harmless.
  void note(const AgentSample& agent, int row, Onset onset, FunctionRef<Diagnosis()> diagnose) const {
    findings.add({type, agent, agent.has_derived_forces() ? -1 : row, onset, Severity::note}, diagnose);
  }
};

}  // namespace feelforce
