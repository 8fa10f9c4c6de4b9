#include "experiments/diagnose_log.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "diagnostics/findings/root_first.hpp"
#include "diagnostics/rows/row_causes.hpp"
#include "experiments/fitted_causes.hpp"
#include "trace/excerpt.hpp"

namespace feelforce {
namespace {

/// A minute at 60 a second, which holds a whole approach to a goal.
constexpr std::int64_t most_excerpt_frames = 3600;
/// Few enough to be copied in about two of the window's frames.
constexpr std::int64_t most_excerpt_rows = 60'000;

/// The findings' own agents, and then those that were nearest to the first of them, up to `count`.
std::vector<Id> agents_round(const std::vector<Finding>& findings, const Trace& trace, std::size_t count) {
  std::vector<Id> chosen;
  const auto choose = [&](Id id) {
    if (trace.has_agent(id) && std::ranges::count(chosen, id) == 0) chosen.push_back(id);
  };
  for (const Finding& finding : findings) choose(static_cast<Id>(trace.rows().agents.find(finding.critter)));
  const auto in_frame = trace.agents(trace.frame_by(findings.front().certain_at), Interpolation::all);
  std::vector<LoggedAgent> others(in_frame.begin(), in_frame.end());
  if (const auto own = std::ranges::find(others, findings.front().id, &LoggedAgent::id); own != others.end()) {
    const Vec centre = own->position;
    std::ranges::stable_sort(others, {}, [&](const LoggedAgent& each) { return length(each.position - centre); });
  }
  for (std::size_t k = 0; k < others.size() && chosen.size() < count; ++k) choose(others[k].id);
  std::ranges::sort(chosen);
  return chosen;
}

/// Gives a finding of one trace the ids and the step that it has in another.
void renumber(Finding& finding, const Trace& from, const Trace& to) {
  const auto number_of = [&](int agent) {
    return from.has_agent(static_cast<Id>(agent)) ? to.rows().agents.find(from.rows().agents[agent]) : -1;
  };
  const int id = number_of(static_cast<int>(finding.id));
  finding.id = id < 0 ? nobody : static_cast<Id>(id);
  finding.step = to.frame_by(finding.time);
  for (int& group : finding.symptom.groups) group = number_of(group);
  std::erase(finding.symptom.groups, -1);
}

/// The frames round this time in which the game was neither retuned nor restarted.
FrameRange stretch_round(double time, const Trace& trace) {
  FrameRange frames{trace.first_frame(), trace.frame_count() - 1};
  for (const GameMark& mark : trace.notes().marks()) {
    if (mark.kind == GameMark::Kind::gap) continue;
    if (mark.after >= time) return {frames.first, trace.frame_by(mark.after)};
    frames.first = trace.frame_by(mark.after) + 1;
  }
  return frames;
}

bool is_certain_in(FrameRange frames, const Finding& finding, const Trace& trace) {
  const std::int64_t frame = trace.frame_by(finding.certain_at);
  return frame >= frames.first && frame <= frames.last;
}

/// The one that is asked about, and then the others that became certain in these frames.
std::vector<Finding> findings_with(const std::vector<Finding>& findings, std::size_t asked, FrameRange frames,
                                   const Trace& trace) {
  std::vector<Finding> together{findings[asked]};
  for (const Finding& other : findings) {
    if (&other != &findings[asked] && is_certain_in(frames, other, trace)) together.push_back(other);
  }
  for (Finding& each : together) each.is_consequence = false;
  return together;
}

Task<> diagnose_unbroken_log(const Trace& trace, std::vector<Finding>& findings) {
  name_causes_from_rows(trace, findings);
  co_await name_causes_from_fits(trace, findings);
  put_roots_first(findings);
}

}  // namespace

FrameRange frames_round(const Finding& finding, const Trace& trace, FrameRange within) {
  if (finding.certain_at < trace.time_at(trace.first_frame())) return {};
  const std::int64_t last = std::min(within.last, trace.frame_by(finding.certain_at) + most_excerpt_frames / 2);
  return {std::max({within.first, trace.first_frame(), last - most_excerpt_frames}), last};
}

Task<std::vector<Finding>> diagnose_frames(std::shared_ptr<const Trace> trace, FrameRange frames,
                                           std::vector<Finding> findings, std::size_t asked) {
  findings = findings_with(findings, asked, frames, *trace);
  if (frames.last <= frames.first) co_return findings;
  const auto count = static_cast<std::size_t>(most_excerpt_rows / (frames.last - frames.first));
  const std::shared_ptr<const Trace> part =
      excerpt(*trace, frames.first, frames.last, agents_round(findings, *trace, count));
  if (!part) co_return findings;
  for (Finding& finding : findings) renumber(finding, *trace, *part);
  try {
    co_await diagnose_unbroken_log(*part, findings);
  } catch (const InputError& error) {
    // The game runs on, and so must the link.
    findings.front().suggestion.caveat = std::string("The search for its cause failed: ") + error.what();
  }
  for (Finding& finding : findings) renumber(finding, *part, *trace);
  co_return findings;
}

Task<std::vector<Finding>> diagnose_log(std::shared_ptr<const Trace> trace, std::vector<Finding> findings) {
  if (trace->notes().changed_after() == -unlimited) {
    co_await diagnose_unbroken_log(*trace, findings);
    co_return findings;
  }
  std::vector<Finding> all;
  while (!findings.empty()) {
    const FrameRange frames = frames_round(findings[0], *trace, stretch_round(findings[0].certain_at, *trace));
    const std::vector<Finding> diagnosed = co_await diagnose_frames(trace, frames, findings, 0);
    all.insert(all.end(), diagnosed.begin(), diagnosed.end());
    findings.erase(findings.begin());
    std::erase_if(findings, [&](const Finding& each) { return is_certain_in(frames, each, *trace); });
  }
  put_roots_first(all);
  co_return all;
}

}  // namespace feelforce
