#include "trace/link/row_queue.hpp"

#include <fmt/format.h>

#include "base/text.hpp"

namespace feelforce {
namespace {

/// In seconds. A game that logs from both its fixed step and its frame has two clocks, less than a long frame apart.
constexpr double most_lateness = 0.5;
/// Beyond any clock's reading in seconds. Carrying on from such a time would leave no digits for the frames.
constexpr double longest_leap = 1e10;
constexpr std::size_t most_held_rows = 50'000;

}  // namespace

RowQueue::RowQueue(RowReader& reader, RowLog& rows, Notices& notices)
    : reader_(reader), rows_(rows), notices_(notices) {
  reader.take_row = [this](RowStamp stamp, RowValues& values, auto forces, auto numbers) {
    take(stamp, values, forces, numbers);
  };
}

void RowQueue::take(RowStamp stamp, RowValues& values, std::span<const LoggedForce> forces,
                    std::span<const double> numbers) {
  if (last_rows_.count() <= stamp.agent) last_rows_.set_count(stamp.agent + 1);
  if (!(std::abs(stamp.time - (newest_ == -unlimited ? stamp.time : newest_)) < longest_leap))
    throw ValueError("the time leaps by centuries", stamp.line);
  LastRow& last = last_rows_[stamp.agent];
  if (stamp.time < last.time || stamp.time < newest_ - most_lateness) stamp.time = go_on_after_restart(stamp);
  if (is_repeat(stamp, values.position)) return;
  if (last.time > -unlimited) frame_time_ = stamp.time - last.time;
  last = {stamp.time, values.position};
  newest_ = std::max(newest_, stamp.time);
  rows_.notes.see_time(stamp.time);

  if (stamp.time < appended_) {
    patience_ = std::min(most_lateness, std::max(patience_, 2 * (newest_ - stamp.time)));
    return notices_.warn(
        "a row that is earlier than other agents' rows is not shown. From now on, such rows are waited for",
        stamp.line);
  }
  if (patience_ == 0) {
    appended_ = stamp.time;
    return rows_.append(stamp, values, forces, numbers);
  }
  held_.emplace(stamp.time, HeldRow{stamp, values, {forces.begin(), forces.end()}, {numbers.begin(), numbers.end()}});
  release(held_.size() > most_held_rows ? held_.begin()->first : newest_ - patience_);
}

/// A game that is paused may go on logging the same row.
bool RowQueue::is_repeat(const RowStamp& stamp, const Vec& position) const {
  const LastRow& last = last_rows_[stamp.agent];
  if (stamp.time > last.time) return false;
  if (position == last.position) return true;
  throw ValueError(fmt::format("an agent is in two places at once: {}, at t = {} s. Give each agent its own id, and "
                               "log the time with every digit",
                               in_quotes(rows_.agents[stamp.agent]), stamp.time),
                   stamp.line);
}

/// Moves the game's clock on so that the row comes a frame after the newest, and returns the row's new time.
double RowQueue::go_on_after_restart(const RowStamp& stamp) {
  // After a leap ahead, the latest gap is no frame's.
  const double gap = std::clamp(frame_time_, 1e-3, most_lateness);
  const double old_offset = reader_.time_offset();
  const double games_time = stamp.time - old_offset;
  // A row that has blown up is in no frame, and must still stay on its own side of the restart.
  const double latest = rows_.non_finite.empty() ? newest_ : std::max(newest_, rows_.non_finite.back().time);
  reader_.restart_clock(latest + gap - games_time);
  notices_.warn(fmt::format("the game's clock has restarted, going back from {:g} s to {:g} s. What came before is "
                            "kept, and the run goes on from {:g} s",
                            latest - old_offset, games_time, latest + gap),
                stamp.line);
  return games_time + reader_.time_offset();
}

void RowQueue::release(double up_to) {
  for (; !held_.empty() && held_.begin()->first <= up_to; held_.erase(held_.begin())) {
    HeldRow& row = held_.begin()->second;
    appended_ = row.stamp.time;
    rows_.append(row.stamp, row.values, row.forces, row.numbers);
  }
}

}  // namespace feelforce
