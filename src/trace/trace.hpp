// A game's logged run, in the engine's own terms, so that the window and the findings treat it as they do a scene.
#pragma once

#include "scene/load/presentation.hpp"
#include "trace/store/frame_index.hpp"

namespace feelforce {

class Level;

/// What a log has columns for. An empty cell in one of them means that there is none, not that it is unknown.
struct TraceContents {
  bool targets = false;
  bool touching = false;
  bool forces = false;
};

/// One agent at one frame, in the engine's axes. Its id is its place in the order of first appearance.
struct LoggedAgent {
  Id id = nobody;
  int sample = 0;       ///< Its row in this frame; or its last row before, if it is interpolated.
  int next_frame = -1;  ///< The frame of its next row; -1 if it leaves.
  int state = -1;       ///< In `Trace::states`; -1 if its row has none.
  Touching touching = Touching::nothing;
  Vec position{};
  Vec velocity{};
  Vec heading{};
  double radius = 0;  ///< 0 if the row has none.
  std::optional<Vec> target;
  bool has_orientation = false;  ///< Its heading was logged, and is not that of its velocity.
};

/// The frames of a log of rows. It grows in place as the log does, and keeps its frames, ids and groups. Even its const
/// members move chunks to and from disk, so it is for one thread at a time.
class Trace {
 public:
  /// `rows` has at least one row, and `force_log` may be null. The newest frames are held back, as by `extend`. Throws
  /// ValueError.
  Trace(std::string name, std::shared_ptr<const RowLog> rows, std::shared_ptr<const RowLog> force_log = nullptr,
        std::shared_ptr<const Level> level = nullptr);
  ~Trace();

  /// Takes in the rows that the logs have gained, and publishes each frame that no later row can change. Returns false
  /// if the new rows would change published frames. Then, or once it has thrown ValueError, this trace keeps its frames
  /// and grows no more; a new one can be made from the same logs.
  bool extend();
  /// Publishes the frames that are held back, for a log that has ended. If it goes on after all, those frames still
  /// gain the agents and the derived motion that they lack. Throws ValueError if the force log is of another run.
  void complete();
  /// Frees the index of the published frames before this one, and returns the oldest row that is still needed.
  int forget_before(std::int64_t frame);
  /// Whether no frame is held back.
  bool is_complete() const { return frame_count_ == frames().frame_count(); }
  /// Changes whenever the trace grows.
  int revision() const { return revision_; }

  const std::string& name() const { return name_; }
  /// Has a group for each agent, at the agent's id. Their traits list the logged forces in `force_infos`.
  const Model& model() const;
  const Presentation& presentation() const;
  /// The walls, obstacles and checks that were given with the log; null if none were.
  const std::shared_ptr<const Level>& level() const { return level_; }
  /// 0, unless the oldest frames of a live game have been forgotten. One of those reads as this one.
  std::int64_t first_frame() const { return frames().first_frame(); }
  std::int64_t frame_count() const { return frame_count_; }
  double time_at(std::int64_t frame) const { return frames().time_at(static_cast<int>(frame)); }
  /// The last frame that is not later than `time`, or the first frame.
  std::int64_t frame_by(double time) const { return std::min(frames().frame_by(time), frame_count_ - 1); }
  int agent_count() const { return static_cast<int>(model().groups.size()); }
  bool has_agent(Id id) const { return id < model().groups.size(); }
  int row_count() const { return frames().sample_count(); }

  /// The agents of a frame in order of id, which are good until another frame is asked for.
  std::span<const LoggedAgent> agents(std::int64_t frame, Interpolation interpolation) const;
  /// An agent that is in the frame.
  const LoggedAgent& agent(std::int64_t frame, Id id) const;
  /// Fills a row for each of the agent's forces. Returns false if the agent's row has none of them.
  /// `see_constraint` is given each contact or limit that a force log has for it.
  bool forces_of(const LoggedAgent& agent, std::span<ForceRow> forces,
                 FunctionRef<void(Constraint, const ForceRow&)> see_constraint) const;

  /// The names of the logged states, in order of first appearance. The table only grows.
  const NameTable& states() const { return rows_->states; }
  /// The names, as in the file, of the columns that hold numbers and have no role. A vector in one cell gives NAME.x,
  /// NAME.y and NAME.z. The table only grows.
  const NameTable& number_names() const { return rows_->number_names; }
  /// One of those numbers, from the agent's row in its frame, or its last row before if it is interpolated.
  std::optional<double> number(const LoggedAgent& agent, int name) const {
    return rows_->number(frames().sample(agent.sample).row, name);
  }

  /// The clock's step is the frame's number, its time the frame's, and its dt the gap to the next. A state that is
  /// loaded again costs only the frame's agents.
  void load(std::int64_t frame, State& state, Interpolation interpolation = Interpolation::all) const;
  /// Records the forces of a loaded state's watched agents, and a note of the focus's target. `shown` is the trace's
  /// model, perhaps with more groups after the agents'.
  void explain(const Model& shown, const State& state, Recorder& recorder) const;
  void explain(const State& state, Recorder& recorder) const { explain(model(), state, recorder); }

  /// Whether velocities are worked out from positions, as the log has none.
  bool has_derived_velocity() const { return !basis_.has_velocity; }
  /// If so, each agent has mass 1 and a single steering force, "derived-acceleration".
  bool has_derived_forces() const { return !basis_.has_forces && !basis_.has_acceleration; }
  bool is_scene_export() const { return basis_.is_scene_export; }
  /// What the positions so far were rounded to, such as 0.01; 0 if they were not.
  double position_grain() const;
  TraceContents contents() const { return {rows_->columns.target, rows_->columns.touching, basis_.has_forces}; }
  /// What was left out or assumed in reading the log, each with its place.
  const std::vector<std::string>& warnings() const { return warnings_; }
  /// The agents that blew up in the game. The list only grows.
  const std::vector<NonFinite>& non_finite() const { return rows_->non_finite; }

  /// The game's declared values, and the marks where they changed or rows are missing.
  const GameNotes& notes() const { return rows_->notes; }

  bool is_made_of(const RowLog* rows, const RowLog* force_log) const {
    return rows == rows_.get() && force_log == force_log_.get();
  }
  const RowLog& rows() const { return *rows_; }
  const FrameIndex& frames() const;

 private:
  struct Parts;

  /// What the meaning of every frame rests on.
  struct Basis {
    bool has_velocity = false, has_acceleration = false, has_forces = false;
    bool is_flat = false, is_scene_export = false;
    bool trusts_orientations = true;
    LogAxes axes = LogAxes::as_written;
    const GameEngine* engine = nullptr;

    bool operator==(const Basis&) const = default;
  };

  /// The frame that was last asked for.
  struct Decoded {
    std::int64_t frame = -1;
    Interpolation interpolation = Interpolation::none;
    std::vector<LoggedAgent> agents;
  };

  bool index_new_rows();
  void publish(int frame_count);
  LoggedAgent decode(int frame, const FrameMember& member) const;
  Vec acceleration_force(const RowSample& sample) const;

  std::string name_;
  std::shared_ptr<const RowLog> rows_;
  std::shared_ptr<const RowLog> force_log_;
  std::shared_ptr<const Level> level_;
  std::unique_ptr<Parts> parts_;
  Basis basis_;
  int frame_count_ = 0;
  int revision_ = 0;
  bool can_grow_ = true;
  std::vector<std::string> warnings_;
  mutable Decoded decoded_;
  mutable std::vector<LoggedForce> scratch_forces_;
};

}  // namespace feelforce
