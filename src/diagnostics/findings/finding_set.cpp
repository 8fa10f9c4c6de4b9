#include "diagnostics/findings/finding_set.hpp"

#include <algorithm>
#include <set>

#include "base/text.hpp"
#include "scene/load/name_list.hpp"

namespace feelforce {
namespace {

/// Whether `name` is the critter's own, its table's, its kind's or that of an ancestor of its kind.
bool is_covered_by_name(const Critter& critter, std::string_view name) {
  if (critter.group().name == name || critter.name() == name) return true;
  const std::vector<Kind>& kinds = critter.world().model.kinds;
  for (int kind = critter.traits().kind; kind >= 0; kind = kinds[static_cast<std::size_t>(kind)].parent) {
    if (kinds[static_cast<std::size_t>(kind)].name == name) return true;
  }
  return false;
}

std::string blamed_label(const Sighting& sighting) {
  return sighting.row < 0 ? "" : sighting.critter.traits().info(sighting.row).label;
}

std::shared_ptr<const Finding> details_of(const Sighting& sighting, const Diagnosis& diagnosis) {
  return std::make_shared<Finding>(Finding{.name = std::string(sighting.type.name),
                                           .force = blamed_label(sighting),
                                           .time = sighting.onset.time,
                                           .step = sighting.onset.step,
                                           .message = diagnosis.message,
                                           .is_failure = sighting.type.is_failure,
                                           .severity = sighting.severity,
                                           .cause = diagnosis.cause,
                                           .evidence = diagnosis.evidence,
                                           .symptom = diagnosis.symptom,
                                           .candidates = diagnosis.candidates});
}

}  // namespace

SilenceEntry::SilenceEntry(std::string_view text) {
  const std::size_t colon = text.find(':');
  finding = lower_case(trimmed(text.substr(0, colon)));
  if (colon != std::string_view::npos) whom = trimmed(text.substr(colon + 1));
}

bool FindingSet::is_silenced(std::string_view name, const Critter& critter) const {
  return std::ranges::any_of(silence_, [&](const std::string& text) {
    const SilenceEntry entry(text);
    return entry.finding == name && (entry.whom.empty() || is_covered_by_name(critter, entry.whom));
  });
}

FindingSet::Report FindingSet::report_of(const Critter& critter, std::shared_ptr<const Finding> details) {
  const WorldView& view = critter.world();
  is_stale_ = true;
  return {.details = std::move(details),
          .critter = critter.name(),
          .id = critter.id(),
          .group = view.state.group[critter.index()],
          .kind = std::string(view.model.kind_name(critter.traits())),
          .certain_at = view.time,
          .serial = next_serial_++};
}

void FindingSet::add(const Sighting& sighting, FunctionRef<Diagnosis()> diagnose) {
  const Critter& critter = sighting.critter;
  const Topic topic{sighting.type.name, blamed_label(sighting), sighting.severity};
  if (final_.contains({topic, critter.id()}) || is_silenced(sighting.type.name, sighting.critter)) return;
  std::weak_ptr<const Finding>& of_group = details_by_group_[{topic, critter.world().state.group[critter.index()]}];
  const std::shared_ptr<const Finding> details =
      of_group.expired() ? details_of(sighting, diagnose()) : of_group.lock();
  of_group = details;
  final_.emplace(std::pair(topic, critter.id()), report_of(critter, details));
}

void FindingSet::add_absent(Finding finding) {
  is_stale_ = true;
  Report report{.critter = finding.critter, .certain_at = finding.certain_at, .serial = next_serial_++};
  report.details = std::make_shared<Finding>(std::move(finding));
  absent_.push_back(std::move(report));
}

void FindingSet::add_provisional(const Sighting& sighting, const Diagnosis& diagnosis) {
  if (is_silenced(sighting.type.name, sighting.critter)) return;
  Report latest = report_of(sighting.critter, details_of(sighting, diagnosis));
  Report& report = provisional_[{sighting.type.name, sighting.critter.id()}];
  if (report.details && report.details->severity == sighting.severity) {
    report.details = latest.details;
  } else {
    report = std::move(latest);
  }
}

void FindingSet::withdraw(const FindingType& type, Id id) {
  if (provisional_.erase({type.name, id}) > 0) is_stale_ = true;
}

void FindingSet::confirm(const FindingType& type, Id id) {
  const auto found = provisional_.extract({type.name, id});
  if (!found) return;
  const Finding& details = *found.mapped().details;
  final_.emplace(std::pair(Topic{type.name, details.force, details.severity}, id), found.mapped());
  is_stale_ = true;
}

void FindingSet::forget_from(double time) {
  const auto goes = [&](const auto& entry) { return entry.second.certain_at >= time; };
  std::erase_if(final_, goes);
  std::erase_if(provisional_, goes);
  std::erase_if(absent_, [&](const Report& report) { return report.certain_at >= time; });
  is_stale_ = true;
}

std::vector<const FindingSet::Report*> FindingSet::telling_reports() const {
  std::vector<const Report*> reports;
  for (const auto& [key, report] : final_) reports.push_back(&report);
  for (const auto& [key, report] : provisional_) reports.push_back(&report);
  for (const Report& report : absent_) reports.push_back(&report);
  std::set<std::pair<std::string_view, Id>> faults;
  for (const Report* report : reports) {
    if (report->details->severity == Severity::fault) faults.emplace(report->details->name, report->id);
  }
  std::erase_if(reports, [&](const Report* report) {
    return report->details->severity == Severity::note && faults.contains({report->details->name, report->id});
  });
  std::ranges::sort(reports, {}, &Report::serial);
  return reports;
}

const std::vector<Finding>& FindingSet::findings() const {
  if (!std::exchange(is_stale_, false)) return findings_;
  struct Members {
    std::size_t finding = 0;
    std::set<std::string_view> names;
    std::set<int> groups;
  };
  using Likeness = std::tuple<std::string_view, std::string_view, std::string_view, Severity, Cause, Shortfall>;
  std::map<Likeness, Members> alike;
  findings_.clear();
  for (const Report* report : telling_reports()) {
    const Finding& details = *report->details;
    const auto [place, is_first] = alike.try_emplace(
        {details.name, details.force, report->kind, details.severity, details.cause, details.symptom.shortfall},
        Members{findings_.size()});
    Members& members = place->second;
    Finding& finding = is_first ? findings_.emplace_back(details) : findings_[members.finding];
    if (is_first)
      std::tie(finding.critter, finding.id, finding.certain_at) =
          std::tie(report->critter, report->id, report->certain_at);
    if (!members.names.insert(report->critter).second) continue;
    finding.count = static_cast<int>(members.names.size());
    if (finding.critters.size() < most_names_listed) finding.critters.push_back(report->critter);
    if (report->group >= 0 && members.groups.insert(report->group).second)
      finding.symptom.groups.push_back(report->group);
    // A limit on the step must be quoted for the critter that needs the shortest.
    if (details.symptom.safe_dt < finding.symptom.safe_dt) {
      std::tie(finding.message, finding.evidence) = std::tie(details.message, details.evidence);
      finding.symptom.safe_dt = details.symptom.safe_dt;
    }
  }
  return findings_;
}

}  // namespace feelforce
