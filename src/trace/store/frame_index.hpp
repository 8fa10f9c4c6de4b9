// Sorts a log's rows into frames, links each agent's rows, and derives the motion that the log leaves out.
#pragma once

#include "base/function_ref.hpp"
#include "trace/store/row_log.hpp"

namespace feelforce {

/// A row's place among the frames, with its motion in the engine's axes.
struct RowSample {
  int row = 0;
  int frame = 0;
  int next = -1;  ///< The agent's next sample; -1 if the agent leaves first.
  Vec velocity{};
  Vec heading = x_axis;
};

/// An agent in a frame. If the sample is of an earlier frame, the agent is between that sample and the next.
struct FrameMember {
  int agent = 0;
  int sample = 0;
};

/// Whether a frame holds the agents that are logged less often than the rest, and have no row in it.
enum class Interpolation {
  none,
  few,  ///< Only if they do not far outnumber the frame's rows, so that a pass over the frames costs what the rows do.
  all,
};

/// The median of the times between an agent's rows, in memory that does not grow with their number.
class GapHistogram {
 public:
  void add(double gap);
  /// 0 while there are fewer than two gaps.
  double median() const;

 private:
  std::vector<std::pair<double, int>> bins_;  ///< In order of gap, each with its count.
  int total_ = 0;
};

class FrameIndex {
 public:
  /// Told of each new sample in order of time. `continues` says that it is linked to the agent's previous one.
  using Visit = FunctionRef<void(const RowStamp&, const RowValues&, std::vector<LoggedForce>&, bool continues)>;

  explicit FrameIndex(const RowLog& rows);

  /// Takes in the log's new rows. Returns false if they belong in frames that are closed; the index must then be made
  /// again. Throws ValueError if an agent is in two places at once.
  bool extend(Visit visit);

  /// Frees the frames before this one, and their samples. What is forgotten reads as the oldest that is kept.
  void forget_before(int frame);

  int first_frame() const { return static_cast<int>(frames_.first()); }
  int frame_count() const { return frames_.count(); }
  /// How many frames at the start no later row can change: those before any agent's row that awaits the next one.
  int settled_count() const;
  double time_at(int frame) const { return frames_[frame].time; }
  /// The last frame that is not later than `time`, or the first frame.
  int frame_by(double time) const;

  int first_sample() const { return static_cast<int>(samples_.first()); }
  int sample_count() const { return samples_.count(); }
  RowSample sample(int index) const { return samples_[index]; }
  /// The index of an agent's own sample in a frame, or -1.
  int find(int frame, int agent) const;
  /// In order of agent.
  std::vector<FrameMember> members(int frame, Interpolation interpolation) const;
  /// How many rows were left out for repeating another.
  int repeats() const { return repeats_; }

 private:
  /// A snapshot of the samples that await their agent's next row. Only they, and the samples made since, can span a
  /// later frame. A new one is taken once the samples since outnumber it, so all together are about as long as the log.
  struct Waiting {
    std::int64_t at = 0;  ///< In `snapshots_`.
    int size = 0;
    int next_sample = 0;  ///< The first that is newer than the snapshot.
  };

  struct Frame {
    double time = 0;
    int first = 0;  ///< Of its samples and of its members, which run to the next frame's first.
    Waiting snapshot;
  };

  struct Agent {
    GapHistogram gaps;
    double usual_gap = 0;
    double surveyed_to = -unlimited;  ///< The time of the last row that `gaps` has counted.
    bool has_new_gaps = false;

    // Its latest sample.
    bool lacks_velocity = false, has_orientation = false;
    int sample = -1;
    int frame = -1;
    double time = -unlimited;
    double longest_wait = 0;  ///< If it misses frames for longer than this, it has left.
    Vec position{};
  };

  bool survey(const TimeOrder& order);
  bool starts_frame(const TimeOrder& order, int first, int end) const;
  void open_frame(double time);
  void snapshot_if_due(int closed_frame);
  void store_members();
  void add_sample(int row, Visit visit);
  bool link(Agent& agent, double time, const Vec& position, RowSample& sample);
  bool is_waiting(const FrameMember& member) const;
  int end_of(int frame) const { return frame + 1 < frame_count() ? frames_[frame + 1].first : members_.count(); }

  const RowLog& rows_;
  Paged<Frame> frames_;
  Paged<RowSample> samples_;
  Paged<FrameMember> members_;
  Paged<FrameMember> snapshots_;
  Column<Agent> agents_;
  int rows_taken_;
  int repeats_ = 0;
  double frame_span_ = unlimited;      ///< Rows this far apart in time are in different frames.
  double closest_frames_ = unlimited;  ///< The least time between two frames.
  double open_time_ = -unlimited;      ///< Of the last frame, which may yet get more rows.
  std::vector<FrameMember> open_members_;
  std::vector<FrameMember> recent_;  ///< The last snapshot, and every sample since.
  std::vector<LoggedForce> forces_;  ///< Of the row in hand.
};

}  // namespace feelforce
