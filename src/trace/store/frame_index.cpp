#include "trace/store/frame_index.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "base/error.hpp"
#include "base/text.hpp"

namespace feelforce {
namespace {

/// An agent that misses frames has left, unless it is back within this many of its usual gaps. One missed row makes a
/// gap of 2, and an uneven clock one a little over 1.
constexpr double gaps_before_leaving = 1.5;

/// For Interpolation::few: how many agents may be interpolated for each that has a row in the frame.
constexpr int most_interpolated_per_row = 16;

/// The first index in [low, high) for which `is_before` is false, or `high`.
int first_not(int low, int high, FunctionRef<bool(int)> is_before) {
  while (low < high) {
    const int middle = low + (high - low) / 2;
    if (is_before(middle)) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return low;
}

}  // namespace

void GapHistogram::add(double gap) {
  // A fixed step gives few different gaps, and they are counted exactly. A real clock's all differ, so they share bins.
  constexpr std::size_t most_exact_bins = 64;
  constexpr double bin_width = 0.01;
  const double slack = bins_.size() < most_exact_bins ? 0 : bin_width * gap;
  auto bin = std::ranges::lower_bound(bins_, std::pair(gap - slack, 0));
  if (bin == bins_.end() || bin->first > gap + slack) bin = bins_.emplace(bin, gap, 0);
  ++bin->second;
  ++total_;
}

double GapHistogram::median() const {
  int below = (total_ - 1) / 2;
  for (const auto& [gap, count] : bins_) {
    below -= count;
    if (below < 0 && total_ >= 2) return gap;
  }
  return 0;
}

FrameIndex::FrameIndex(const RowLog& rows)
    : rows_(rows),
      frames_(*rows.cache()),
      samples_(*rows.cache()),
      members_(*rows.cache()),
      snapshots_(*rows.cache()),
      rows_taken_(rows.first()) {}

bool FrameIndex::extend(Visit visit) {
  const TimeOrder order(rows_, std::exchange(rows_taken_, rows_.count()));
  if (!survey(order)) return false;
  for (int first = 0, end = 0; first < order.count();) {
    const double time = rows_.stamp(order[first]).time;
    while (end < order.count() && rows_.stamp(order[end]).time == time) ++end;
    if (starts_frame(order, first, end)) open_frame(time);
    for (; first < end; ++first) add_sample(order[first], visit);
  }
  store_members();
  return true;
}

void FrameIndex::forget_before(int frame) {
  // The two newest frames are still being written.
  frames_.forget_before(std::min(frame, frame_count() - 2));
  const Frame oldest = frames_[first_frame()];
  samples_.forget_before(oldest.first);
  members_.forget_before(oldest.first);
  snapshots_.forget_before(oldest.snapshot.at);
}

/// Learns how often each agent is logged, before any of the new rows is placed. False if they cannot be placed.
bool FrameIndex::survey(const TimeOrder& order) {
  agents_.set_count(rows_.agents.count());
  std::vector<int> changed;
  for (int place = 0; place < order.count(); ++place) {
    const RowStamp stamp = rows_.stamp(order[place]);
    Agent& agent = agents_[stamp.agent];
    const double before = std::exchange(agent.surveyed_to, stamp.time);
    if (stamp.time < std::max(before, open_time_)) return false;
    if (before == -unlimited || before == stamp.time) continue;
    agent.gaps.add(stamp.time - before);
    if (!std::exchange(agent.has_new_gaps, true)) changed.push_back(stamp.agent);
  }
  const bool knew_span = frame_span_ != unlimited;
  for (const int number : changed) {
    Agent& agent = agents_[number];
    agent.has_new_gaps = false;
    agent.usual_gap = agent.gaps.median();
    if (agent.usual_gap > 0) frame_span_ = std::min(frame_span_, agent.usual_gap / 2);
  }
  // Until the span is known, each time gets a frame of its own, which may now prove to be wrong.
  return knew_span || frame_span_ == unlimited || closest_frames_ >= frame_span_;
}

/// Of some rows that share a time. A game that reads the clock for each row gives every agent a time of its own, so
/// times close together are one frame for as long as no agent comes twice.
bool FrameIndex::starts_frame(const TimeOrder& order, int first, int end) const {
  const double time = rows_.stamp(order[first]).time;
  if (time == open_time_) return false;
  if (frame_span_ == unlimited || time - open_time_ >= frame_span_) return true;
  for (int place = first; place < end; ++place) {
    const Agent& agent = agents_[rows_.stamp(order[place]).agent];
    if (agent.frame == frame_count() - 1 && agent.time != time) return true;
  }
  return false;
}

void FrameIndex::open_frame(double time) {
  store_members();
  open_members_.clear();
  closest_frames_ = std::min(closest_frames_, time - open_time_);
  open_time_ = time;
  Frame frame = frame_count() == 0 ? Frame{} : frames_[frame_count() - 1];
  frame.time = time;
  frame.first = sample_count();
  frames_.push_back(frame);
  if (frame_count() > 1) snapshot_if_due(frame_count() - 2);
}

void FrameIndex::snapshot_if_due(int closed_frame) {
  const Frame closed = frames_[closed_frame];
  if (closed.first - closed.snapshot.next_sample < closed.snapshot.size) return;
  std::erase_if(recent_, [&](const FrameMember& member) { return !is_waiting(member); });
  Waiting snapshot{.at = snapshots_.size(), .next_sample = closed.first};
  for (const FrameMember& member : recent_) {
    if (member.sample < closed.first) snapshots_.push_back(member);
  }
  snapshot.size = static_cast<int>(snapshots_.size() - snapshot.at);
  for (int index = closed_frame; index < frame_count(); ++index) {
    frames_.set(index, {frames_[index].time, frames_[index].first, snapshot});
  }
}

void FrameIndex::store_members() {
  const int first = sample_count() - static_cast<int>(open_members_.size());
  if (!std::ranges::is_sorted(open_members_, {}, &FrameMember::agent)) {
    std::ranges::sort(open_members_, {}, &FrameMember::agent);
  }
  for (int at = first; const FrameMember& member : open_members_) {
    at < members_.count() ? members_.set(at, member) : members_.push_back(member);
    ++at;
  }
}

void FrameIndex::add_sample(int row, Visit visit) {
  const RowStamp stamp = rows_.stamp(row);
  forces_.clear();
  const RowValues values = rows_.values(row, &forces_);
  Agent& agent = agents_[stamp.agent];
  if (agent.time == stamp.time) {
    const int earlier = samples_[agent.sample].row;
    ++repeats_;
    if (rows_.values(earlier).position == values.position) return;
    if (!rows_.has_ids) {
      throw ValueError(fmt::format("no column holds the agent's id, and this row and line {} give two places at t = {} "
                                   "s. Log an id, or name its column with --columns id=COLUMN",
                                   rows_.stamp(earlier).line, stamp.time),
                       stamp.line);
    }
    throw ValueError(fmt::format("{} is in two places at t = {} s, here and on line {}. Give each agent its own id and "
                                 "each run its own file, and log the time with more digits or count frames with --fps",
                                 in_quotes(rows_.agents[stamp.agent]), stamp.time, rows_.stamp(earlier).line),
                     stamp.line);
  }
  const Vec position = rows_.in_engine_axes(values.position);
  RowSample sample{row, frame_count() - 1};
  // The sample must exist before another links to it, in case the disk is full.
  samples_.push_back(sample);
  const bool continues = link(agent, stamp.time, position, sample);
  if (values.has_velocity) sample.velocity = rows_.in_engine_axes(values.velocity);
  const bool has_orientation = values.has_orientation && rows_.trusts_orientations;
  const Vec along = unit(has_orientation ? rows_.in_engine_axes(glm::normalize(values.orientation) * rows_.forward)
                                         : sample.velocity);
  if (!is_zero(along)) sample.heading = along;

  agent.lacks_velocity = !continues && !values.has_velocity;
  agent.has_orientation = has_orientation;
  agent.sample = sample_count() - 1;
  agent.frame = sample.frame;
  agent.time = stamp.time;
  agent.longest_wait = gaps_before_leaving * agent.usual_gap;
  agent.position = position;
  samples_.set(agent.sample, sample);
  open_members_.push_back({stamp.agent, agent.sample});
  recent_.push_back(open_members_.back());
  visit(stamp, values, forces_, continues);
}

/// Joins the newest sample to the agent's previous one, unless the agent had left. A missing velocity is the move that
/// led to the row, over its time. That is exactly the velocity of a game that does x += v·dt, and unlike a central
/// difference it does not smooth away jitter from frame to frame. An agent's first row takes the move that leaves it.
bool FrameIndex::link(Agent& agent, double time, const Vec& position, RowSample& sample) {
  if (agent.sample < first_sample() || rows_.notes.has_break_between(agent.time, time)) return false;
  if (sample.frame > agent.frame + 1 && time - agent.time > agent.longest_wait) return false;
  RowSample& previous = samples_.in_place(agent.sample);
  previous.next = sample_count() - 1;
  sample.velocity = (position - agent.position) / (time - agent.time);
  if (!is_finite(sample.velocity)) sample.velocity = {};
  if (agent.lacks_velocity) {
    previous.velocity = sample.velocity;
    if (!agent.has_orientation && !is_zero(unit(sample.velocity))) previous.heading = unit(sample.velocity);
  }
  sample.heading = previous.heading;
  return true;
}

/// Whether a row that is still to come could be linked to this sample.
bool FrameIndex::is_waiting(const FrameMember& member) const {
  const Agent& agent = agents_[member.agent];
  return agent.sample == member.sample &&
         (agent.frame + 2 >= frame_count() || open_time_ - agent.time <= agent.longest_wait);
}

int FrameIndex::settled_count() const {
  const auto oldest = std::ranges::find_if(recent_, [&](const FrameMember& member) { return is_waiting(member); });
  return oldest == recent_.end() ? 0 : agents_[oldest->agent].frame;
}

int FrameIndex::frame_by(double time) const {
  return first_not(first_frame() + 1, frame_count(), [&](int frame) { return time_at(frame) <= time; }) - 1;
}

int FrameIndex::find(int frame, int agent) const {
  if (frame < first_frame()) return -1;
  const int end = end_of(frame);
  const int place = first_not(frames_[frame].first, end, [&](int at) { return members_[at].agent < agent; });
  return place < end && members_[place].agent == agent ? members_[place].sample : -1;
}

std::vector<FrameMember> FrameIndex::members(int frame, Interpolation interpolation) const {
  frame = std::max(frame, first_frame());
  const Frame own = frames_[frame];
  const int logged = end_of(frame) - own.first;
  std::vector<FrameMember> present;
  present.reserve(static_cast<std::size_t>(logged));
  for (int k = 0; k < logged; ++k) present.push_back(members_[own.first + k]);
  if (interpolation == Interpolation::none) return present;
  if (interpolation == Interpolation::few && own.snapshot.size > most_interpolated_per_row * logged) return present;

  const auto add_if_spanning = [&](const FrameMember& member) {
    const int next = member.sample < first_sample() ? -1 : samples_[member.sample].next;
    if (next >= 0 && samples_[next].frame > frame) present.push_back(member);
  };
  for (int k = 0; k < own.snapshot.size; ++k) add_if_spanning(snapshots_[own.snapshot.at + k]);
  for (int at = std::max(own.snapshot.next_sample, first_sample()); at < own.first; ++at) add_if_spanning(members_[at]);
  if (std::ssize(present) > logged) std::ranges::sort(present, {}, &FrameMember::agent);
  return present;
}

}  // namespace feelforce
