// One agent's rows, copied out of a log and made ready for fitting.
#pragma once

#include <string>
#include <vector>

#include "run/task.hpp"
#include "trace/trace.hpp"

namespace feelforce::fit {

/// Which move a row's velocity goes with. It tells how the game integrates, and when it logs.
enum class VelocityTiming {
  derived,   ///< None was logged, or the agent does not move by it.
  arriving,  ///< The move to the row.
  leaving,   ///< The move from the row.
  midway,    ///< Neither: a higher-order method, or several steps between rows.
};

enum class TargetMotion { none, still, jumping, moving };

struct Track {
  Id id = nobody;
  std::string name;     ///< As logged.
  std::string critter;  ///< The name as a scene can hold it.
  int dimensions = 2;
  /// It tracks where the agent faces: `position` is then the heading, `velocity` the spin, and `target` an offset.
  bool is_heading = false;

  // As logged, or else a scene's defaults.
  double mass = 1;
  double radius = 0.5;
  double max_speed = unlimited;
  double max_force = unlimited;

  /// The time of its first row in the log, which is earlier than `time` if it waits to set off.
  double appears_at = 0;

  // One for each row.
  std::vector<double> time;
  std::vector<Vec> position;
  std::vector<Vec> velocity;  ///< That brought it to the row. Averaged over `smoothing` rows on each side.
  std::vector<Vec> heading;   ///< Empty unless an orientation was logged.
  std::vector<Vec> target;    ///< Empty if none was logged. A row without one has the last before it.
  std::vector<Vec> target_velocity;
  std::vector<Vec> asked;     ///< The sum of what its forces asked for. Empty unless the log shows that being cut.
  std::vector<bool> touches;  ///< Scenery or another agent, so that more than its controller moved it.

  VelocityTiming timing = VelocityTiming::derived;
  TargetMotion target_motion = TargetMotion::none;
  std::string target_critter;  ///< The name that a target which is not still has in a scene.
  bool chases_agent = false;   ///< That critter is another of the log's agents.

  double noise = 0;           ///< The standard deviation of a coordinate, from rounding or measuring.
  double velocity_noise = 0;  ///< Likewise, after smoothing.
  int smoothing = 0;
  double trip = 0;  ///< The farthest that it or its target gets from its start.

  std::size_t rows() const { return time.size(); }
  double duration() const { return time.back() - time.front(); }
  double mean_dt() const { return duration() / static_cast<double>(rows() - 1); }
  /// Whether the first row's velocity is known, and not guessed from the rows after it.
  bool has_exact_start() const {
    return smoothing == 0 && (timing == VelocityTiming::arriving || timing == VelocityTiming::midway);
  }
  /// Whether the noise in a position is too slight to mislead a step that starts from it.
  bool has_clean_positions() const { return noise <= 1e-4 * trip; }
  double top_speed() const;
  /// The greatest change of velocity for each second, leaving out contacts.
  double peak_acceleration() const;
  /// Whether a point of the series is a leap, as when a new target is chosen, and no part of a motion.
  static bool is_jump(const std::vector<Vec>& points, std::size_t row);
};

/// Fewer rows than this would fit any controller.
inline constexpr std::size_t least_rows = 12;
/// A longer track is cut short. This is five minutes at 60 frames a second.
inline constexpr std::size_t most_rows = 18'000;

/// The tracks of these agents, in the same order, from the frames that the trace has at the start of the call.
Task<std::vector<Track>> read_tracks(const Trace& trace, std::vector<Id> agents);

/// The turning of a track that has a `heading`, as a track of its own.
Track heading_track(const Track& track);

/// A checkpoint for `co_await InSlices(...)`, at which a task stops if its time is up.
inline constexpr auto while_there_is_time = [](HasTime has_time) { return has_time(); };

}  // namespace feelforce::fit
