#include "experiments/live_diagnosis.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "diagnostics/findings/root_first.hpp"
#include "experiments/diagnose_log.hpp"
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

}  // namespace

FrameRange frames_round(const Finding& finding, const Trace& trace, FrameRange within) {
  if (finding.certain_at < trace.time_at(trace.first_frame())) return {};
  const std::int64_t last = std::min(within.last, trace.frame_by(finding.certain_at) + most_excerpt_frames / 2);
  return {std::max({within.first, trace.first_frame(), last - most_excerpt_frames}), last};
}

Task<std::vector<Finding>> diagnose_frames(std::shared_ptr<const Trace> trace, FrameRange frames,
                                           std::vector<Finding> findings) {
  if (frames.last <= frames.first || findings.empty()) co_return findings;
  const auto count = static_cast<std::size_t>(most_excerpt_rows / (frames.last - frames.first));
  const std::shared_ptr<const Trace> part =
      excerpt(*trace, frames.first, frames.last, agents_round(findings, *trace, count));
  if (!part) co_return findings;
  for (Finding& finding : findings) renumber(finding, *trace, *part);
  try {
    findings = co_await diagnose_log(part, findings);
  } catch (const InputError& error) {
    // The game runs on, and so must the link.
    findings.front().suggestion.caveat = std::string("The search for its cause failed: ") + error.what();
  }
  for (Finding& finding : findings) renumber(finding, *part, *trace);
  co_return findings;
}

Task<std::vector<Finding>> diagnose_stretches(std::shared_ptr<const Trace> trace, std::vector<Finding> findings) {
  if (trace->notes().changed_after() == -unlimited) co_return co_await diagnose_log(trace, findings);
  std::vector<Finding> all;
  for (std::span<Finding> rest(findings); !rest.empty();) {
    const Finding& first = rest.front();
    const FrameRange frames = frames_round(first, *trace, stretch_round(first.certain_at, *trace));
    const auto is_within = [&](const Finding& each) {
      const std::int64_t frame = trace->frame_by(each.certain_at);
      return frame >= frames.first && frame <= frames.last;
    };
    const auto end = std::stable_partition(rest.begin() + 1, rest.end(), is_within);
    const std::vector<Finding> asked(rest.begin(), end);
    const std::vector<Finding> diagnosed = co_await diagnose_frames(trace, frames, asked);
    all.insert(all.end(), diagnosed.begin(), diagnosed.end());
    rest = rest.subspan(asked.size());
  }
  put_roots_first(all);
  co_return all;
}

}  // namespace feelforce
