#include "experiments/live_judge.hpp"

#include <algorithm>

namespace feelforce {
namespace {

constexpr std::size_t most_kept_stretches = 50;

}  // namespace

LiveJudge::LiveJudge(std::shared_ptr<const Trace> trace)
    : trace_(std::move(trace)), player_(trace_, 0, Interpolation::few) {
  start_stretch(player_.position());
}

bool LiveJudge::advance(HasTime has_time) {
  if (!watch_new_frames(has_time)) return false;
  for (start_search_if_due(); search_; start_search_if_due()) {
    if (!search_->task.advance(has_time)) return false;
    end_search();
  }
  return true;
}

bool LiveJudge::watch_new_frames(HasTime has_time) {
  while (true) {
    const std::optional<std::int64_t> last = last_frame_of_stretch();
    const bool has_arrived = runner_->run({last.value_or(player_.last_step())}, has_time).is_over();
    // The last frame has forces too, though no step leaves it.
    if (has_arrived && (last || trace_->is_complete())) runner_->explain();
    Stretch& present = stretches_.back();
    present.frames.last = player_.position();
    present.findings = with_known_causes(monitor_->findings(), present.diagnosed);
    if (!has_arrived || !last) return has_arrived;
    start_stretch(std::max(*last, player_.position()) + 1);
  }
}

/// None until there is a frame after the change that ends it.
std::optional<std::int64_t> LiveJudge::last_frame_of_stretch() const {
  const std::deque<GameMark>& marks = trace_->notes().marks();
  const auto change = std::find_if(std::ranges::lower_bound(marks, stretch_began_, {}, &GameMark::after), marks.end(),
                                   [](const GameMark& mark) { return mark.kind != GameMark::Kind::gap; });
  if (change == marks.end()) return std::nullopt;
  const std::int64_t frame = std::max(trace_->frame_by(change->after), player_.position());
  return frame < player_.last_step() ? std::optional(frame) : std::nullopt;
}

void LiveJudge::start_stretch(std::int64_t frame) {
  const int number = stretches_.empty() ? 0 : stretches_.back().number + 1;
  if (!stretches_.empty() && stretches_.back().findings.empty()) stretches_.pop_back();
  if (stretches_.size() == most_kept_stretches) stretches_.pop_front();
  stretches_.push_back({number, {frame, frame}});
  player_.seek(frame, no_deadline);
  stretch_began_ = player_.state().time();
  runner_.emplace(player_, std::vector<Observer*>{&monitor_.emplace(FaultMonitor::all)});
}

/// A fault is often certain before the log shows enough to fit. So a search that proved nothing is made again once it
/// would have half as many frames more, and at the end.
bool LiveJudge::wants_search(const Stretch& stretch, const Finding& finding) const {
  if (!finding.is_fault()) return false;
  const auto searched = stretch.searched_to.find(fault_key(finding));
  if (searched == stretch.searched_to.end()) return true;
  if (finding.suggestion.is_proved || finding.is_consequence) return false;
  const FrameRange frames = frames_round(finding, *trace_, stretch.frames);
  const bool is_over = &stretch != &stretches_.back() || trace_->is_complete();
  return frames.last - searched->second >
         std::max<std::int64_t>(0, searched->second - frames.first) / (is_over ? 10 : 2);
}

/// The latest stretch comes first, and takes over from a search of an earlier one.
void LiveJudge::start_search_if_due() {
  for (auto stretch = stretches_.rbegin(); stretch != stretches_.rend(); ++stretch) {
    if (search_ && search_->stretch == stretch->number) return;
    const auto due =
        std::ranges::find_if(stretch->findings, [&](const Finding& each) { return wants_search(*stretch, each); });
    if (due == stretch->findings.end()) continue;
    const FrameRange frames = frames_round(*due, *trace_, stretch->frames);
    const auto asked = static_cast<std::size_t>(due - stretch->findings.begin());
    search_.emplace(Search{stretch->number, frames.last, diagnose_frames(trace_, frames, stretch->findings, asked)});
    return;
  }
}

void LiveJudge::end_search() {
  const std::vector<Finding> results = search_->task.result();
  const auto stretch = std::ranges::find(stretches_, search_->stretch, &Stretch::number);
  const std::int64_t last_frame = search_->last_frame;
  search_.reset();
  if (stretch == stretches_.end()) return;
  for (const Finding& result : results) {
    std::erase_if(stretch->diagnosed, [&](const Finding& old) { return fault_key(old) == fault_key(result); });
    stretch->searched_to[fault_key(result)] = last_frame;
  }
  std::ranges::copy(results, std::back_inserter(stretch->diagnosed));
  stretch->findings = with_known_causes(stretch->findings, stretch->diagnosed);
}

std::vector<TunedValues::Setting> cure_to_send(const Finding& finding, const GameNotes& notes) {
  if (!finding.suggestion.is_proved) return {};
  std::vector<TunedValues::Setting> settings;
  for (const GameValue& change : finding.suggestion.game_values) {
    const DeclaredValue* declared = find_loosely(notes, change.name);
    if (declared == nullptr) declared = find_loosely(notes, change.key);
    if (declared == nullptr) return {};
    settings.push_back({declared->name, change.value});
  }
  return settings;
}

}  // namespace feelforce
