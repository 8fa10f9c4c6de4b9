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

bool LiveJudge::advance(HasTime has_time) { return watch_new_frames(has_time); }

bool LiveJudge::watch_new_frames(HasTime has_time) {
  while (true) {
    const std::optional<std::int64_t> last = last_frame_of_stretch();
    const bool has_arrived = runner_->run({last.value_or(player_.last_step())}, has_time).is_over();
    // The last frame has forces too, though no step leaves it.
    if (has_arrived && (last || trace_->is_complete())) runner_->explain();
    stretches_.back().last_frame = player_.position();
    stretches_.back().findings = monitor_->findings();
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
  stretches_.push_back({number, frame, frame});
  player_.seek(frame, no_deadline);
  stretch_began_ = player_.state().time();
  runner_.emplace(player_, std::vector<Observer*>{&monitor_.emplace(FaultMonitor::all)});
}

}  // namespace feelforce
