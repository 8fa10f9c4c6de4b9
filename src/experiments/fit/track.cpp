#include "experiments/fit/track.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "base/quantile.hpp"
#include "base/value.hpp"
#include "experiments/fit/noise.hpp"

namespace feelforce::fit {
namespace {

/// A track as its rows come in.
struct RawTrack {
  Track track;
  std::vector<std::optional<Vec>> targets;
  bool shows_cut = false;
  bool has_ended = false;
};

void add_asked(const Trace& trace, const LoggedAgent& agent, RawTrack& raw) {
  const Traits& traits = trace.model().traits(static_cast<int>(agent.id));
  std::vector<ForceRow> rows(traits.force_infos.size());
  trace.forces_of(agent, rows, [](Constraint /*constraint*/, const ForceRow& /*row*/) {});
  Vec& sum = raw.track.asked.emplace_back();
  for (std::size_t row = 0; row < rows.size(); ++row) {
    if (!traits.force_infos[row].is_group()) sum += rows[row].asked;
    raw.shows_cut = raw.shows_cut || length(rows[row].asked) > 1.01 * length(rows[row].applied);
  }
}

void add_logged_row(const Trace& trace, std::int64_t frame, const LoggedAgent& agent, RawTrack& raw) {
  Track& track = raw.track;
  // Past this a run has blown up, and the squares of its errors would soon overflow.
  constexpr double largest_number = 1e30;
  raw.has_ended = raw.has_ended || !(length(agent.position) + length(agent.velocity) < largest_number);
  if (raw.has_ended) return;
  const RowValues values = trace.rows().values(trace.frames().sample(agent.sample).row);
  if (track.rows() == 0 && values.mass > 0) track.mass = values.mass;
  track.time.push_back(trace.time_at(frame));
  track.position.push_back(agent.position);
  track.velocity.push_back(agent.velocity);
  if (trace.rows().trusts_orientations && values.has_orientation) track.heading.push_back(agent.heading);
  track.touches.push_back(agent.touching == Touching::scenery || agent.touching == Touching::critter);
  raw.targets.push_back(agent.target && is_finite(*agent.target) ? agent.target : std::nullopt);
  if (trace.contents().forces) add_asked(trace, agent, raw);
  raw.has_ended = track.rows() == most_rows;
}

/// Leaves out a wait at the start that its target does not account for, as no controller would.
void drop_wait(Track& track) {
  constexpr std::size_t shortest_wait = 8;
  std::size_t last = 0;
  while (last + least_rows < track.rows() && track.position[last + 1] == track.position[0] &&
         is_zero(track.velocity[last]))
    ++last;
  const bool target_stays = track.target.empty() || track.target[last + 1] == track.target[0];
  if (last < shortest_wait || last + least_rows == track.rows() || !target_stays || !track.heading.empty()) return;
  const auto drop = [&](auto& series) {
    series.erase(series.begin(), series.begin() + std::min(std::ssize(series), static_cast<std::ptrdiff_t>(last)));
  };
  for (auto* series : {&track.position, &track.velocity, &track.target, &track.asked}) drop(*series);
  drop(track.time);
  drop(track.touches);
}

/// A fixed step that was logged with few digits, or by a wall clock, only looks uneven. Then the motion is smoother
/// against even times than against the logged ones.
void even_out_times(Track& track) {
  const double start = track.time.front();
  double dt = track.mean_dt();
  const double whole_rate = std::round(1 / dt);
  const auto drifts = [&](double step) {
    double furthest = 0;
    for (std::size_t row = 0; row < track.rows(); ++row)
      furthest = std::max(furthest, std::abs(start + static_cast<double>(row) * step - track.time[row]));
    return furthest / step;
  };
  constexpr double unseen_drift = 0.01;
  if (whole_rate >= 1 && drifts(1 / whole_rate) <= 2 * drifts(dt) + unseen_drift) dt = 1 / whole_rate;
  std::vector<double> even(track.rows());
  for (std::size_t row = 0; row < even.size(); ++row) even[row] = start + static_cast<double>(row) * dt;
  const auto noise_by = [&](const std::vector<double>& time) {
    return noise_of(time, track.position, track.position, track.dimensions);
  };
  if (drifts(dt) <= unseen_drift || (drifts(dt) < 1 && noise_by(even) <= 1.2 * noise_by(track.time))) track.time = even;
}

/// The velocity of the move to each row. No move leads to the first, so its velocity is extrapolated.
std::vector<Vec> arriving_velocities(const Track& track) {
  std::vector<Vec> moves(track.rows());
  for (std::size_t row = 1; row < track.rows(); ++row) {
    const Vec& from = track.position[row - 1];
    const Vec& to = track.position[row];
    const Vec turn = glm::cross(from, to);
    const Vec move = track.is_heading ? unit(turn) * std::atan2(length(turn), glm::dot(from, to)) : to - from;
    moves[row] = move / (track.time[row] - track.time[row - 1]);
  }
  moves[0] = 2.0 * moves[1] - moves[2];
  return moves;
}

VelocityTiming timing_of(const Track& track, const std::vector<Vec>& moves, double move_noise) {
  std::array<double, 3> errors{};
  double size = 0;
  for (std::size_t row = 1; row < track.rows(); ++row) {
    if (track.touches[row] || track.touches[row - 1]) continue;
    const Vec& before = track.velocity[row - 1];
    const Vec& after = track.velocity[row];
    errors[0] += squared(moves[row] - after);
    errors[1] += squared(moves[row] - before);
    errors[2] += squared(moves[row] - (before + after) / 2.0);
    size += squared(moves[row]) / 100 + 4 * track.dimensions * move_noise * move_noise;
  }
  const auto least = std::ranges::min_element(errors);
  constexpr std::array timings{VelocityTiming::arriving, VelocityTiming::leaving, VelocityTiming::midway};
  return *least > size ? VelocityTiming::derived : timings.at(static_cast<std::size_t>(least - errors.begin()));
}

/// Averages the velocity over as few rows as lift its changes clear of its noise.
void smooth_velocity(Track& track) {
  constexpr double clear_of_noise = 20;
  const std::vector<Vec> raw = track.velocity;
  const double raw_noise = track.velocity_noise;
  for (const int reach : {0, 1, 2, 4, 8, 16}) {
    const auto span = static_cast<std::size_t>(std::max(1, 2 * reach));
    if (reach > 0 && 8 * span > track.rows()) return;
    track.smoothing = reach;
    track.velocity = smoothed(raw, reach);
    // Differences of positions cancel in a sum, so their noise falls faster than a measured velocity's.
    const double count = 2 * reach + 1;
    track.velocity_noise = raw_noise / (track.timing == VelocityTiming::derived ? count : std::sqrt(count));
    std::vector<double> changes;
    for (std::size_t row = span; row + span + span < track.rows(); ++row)
      changes.push_back(length(track.velocity[row + span] - track.velocity[row]));
    if (quantile_of(changes, 0.97) >= clear_of_noise * track.velocity_noise ||
        track.velocity_noise < 3e-4 * track.top_speed())
      return;
  }
}

void settle_velocity(Track& track, bool is_logged) {
  const std::vector<Vec> moves = arriving_velocities(track);
  const double move_noise = std::numbers::sqrt2 * track.noise / track.mean_dt();
  track.timing = is_logged ? timing_of(track, moves, move_noise) : VelocityTiming::derived;
  if (track.timing == VelocityTiming::derived) {
    track.velocity = moves;
    track.velocity_noise = move_noise;
  } else {
    track.velocity_noise = noise_of(track.time, track.velocity, track.position, track.dimensions);
  }
  if (track.timing == VelocityTiming::leaving) std::shift_right(track.velocity.begin(), track.velocity.end(), 1);
  smooth_velocity(track);
}

void settle_target(Track& track) {
  if (track.target.empty()) return;
  std::vector<Vec>& target = track.target;
  track.target_velocity.assign(track.rows(), Vec{});
  const Vec middle = smoothed(target, 8)[std::min<std::size_t>(8, track.rows() / 2)];
  const double blur = 8 * noise_of(track.time, target, target, track.dimensions);
  if (std::ranges::all_of(target, [&](const Vec& at) { return at == target[0] || length(at - middle) < blur; })) {
    if (blur > 0) std::ranges::fill(target, middle);
    track.target_motion = TargetMotion::still;
    return;
  }
  track.target_motion = TargetMotion::jumping;
  for (std::size_t row = 1; row < track.rows(); ++row) {
    if (target[row] == target[row - 1] || Track::is_jump(target, row)) continue;
    track.target_motion = TargetMotion::moving;
    track.target_velocity[row] = (target[row] - target[row - 1]) / (track.time[row] - track.time[row - 1]);
  }
  track.target_velocity[0] = track.target_velocity[1];
  track.target_velocity = smoothed(track.target_velocity, track.smoothing);
}

double farthest_from(const Vec& start, const std::vector<Vec>& points) {
  double farthest = 0;
  for (const Vec& point : points) farthest = std::max(farthest, length(point - start));
  return farthest;
}

Track finished_track(const Trace& trace, RawTrack raw) {
  Track& track = raw.track;
  const Traits& traits = trace.model().traits(static_cast<int>(track.id));
  track.name = trace.model().group(static_cast<int>(track.id)).name;
  track.dimensions = trace.model().world.dimensions();
  track.radius = traits.radius;
  track.max_speed = traits.max_speed > 0 ? traits.max_speed : unlimited;
  track.max_force = traits.blend.max_force;
  if (track.heading.size() != track.rows()) track.heading.clear();
  if (!raw.shows_cut) track.asked.clear();
  if (track.rows() > 0) track.appears_at = track.time[0];
  if (track.rows() < least_rows) return track;

  const auto first_target = std::ranges::find_if(raw.targets, [](const auto& each) { return each.has_value(); });
  for (std::size_t row = 0; first_target != raw.targets.end() && row < track.rows(); ++row)
    track.target.push_back(raw.targets[row].value_or(row == 0 ? **first_target : track.target.back()));
  drop_wait(track);
  even_out_times(track);
  track.noise = std::max(noise_of(track.time, track.position, track.position, track.dimensions),
                         trace.position_grain() / std::sqrt(12));
  settle_velocity(track, !trace.has_derived_velocity());
  settle_target(track);
  track.trip =
      std::max(farthest_from(track.position[0], track.position), farthest_from(track.position[0], track.target));
  return track;
}

/// Gives every agent and every target a name of its own that a scene can hold.
void name_critters(std::vector<Track>& tracks) {
  std::set<std::string> taken;
  for (const Track& track : tracks) taken.insert(track.name);
  const auto free_name = [&](std::string name) {
    std::ranges::replace_if(
        name,
        [](char letter) {
          return !is_plain_name({&letter, 1});
        },
        '_');
    while (name.empty() || !taken.insert(name).second) name += '_';
    return name;
  };
  for (Track& track : tracks) track.critter = is_plain_name(track.name) ? track.name : free_name(track.name);
  for (Track& track : tracks) {
    const auto quarry = std::ranges::find_if(tracks, [&](const Track& other) {
      return &other != &track && !track.target.empty() && other.position == track.target;
    });
    track.chases_agent = quarry != tracks.end() && track.target_motion != TargetMotion::still;
    track.target_critter =
        track.chases_agent ? quarry->critter : free_name(tracks.size() == 1 ? "target" : track.critter + "-target");
  }
}

}  // namespace

double Track::top_speed() const { return farthest_from({}, velocity); }

double Track::peak_acceleration() const {
  double peak = 0;
  const auto span = static_cast<std::size_t>(std::max(1, 2 * smoothing));
  for (auto row = static_cast<std::size_t>(smoothing) + (timing == VelocityTiming::derived ? 1 : 0);
       row + span + static_cast<std::size_t>(smoothing) < rows(); ++row) {
    if (touches[row] || touches[row + span]) continue;
    peak = std::max(peak, length(velocity[row + span] - velocity[row]) / (time[row + span] - time[row]));
  }
  return peak;
}

bool Track::is_jump(const std::vector<Vec>& points, std::size_t row) {
  constexpr double times_its_neighbours = 8;
  const auto move = [&](std::size_t to) {
    return to >= 1 && to < points.size() ? length(points[to] - points[to - 1]) : 0;
  };
  return move(row) > times_its_neighbours * std::max(move(row - 1), move(row + 1));
}

Task<std::vector<Track>> read_tracks(const Trace& trace, std::vector<Id> agents) {
  std::map<Id, RawTrack> raw;
  for (const Id id : agents) raw[id].track.id = id;
  const auto has_ended = [](const auto& entry) { return entry.second.has_ended; };
  const std::int64_t frames = trace.frame_count();
  for (std::int64_t frame = trace.first_frame(); frame < frames && !std::ranges::all_of(raw, has_ended); ++frame) {
    co_await InSlices(while_there_is_time);
    for (const LoggedAgent& agent : trace.agents(frame, Interpolation::none)) {
      if (const auto found = raw.find(agent.id); found != raw.end()) add_logged_row(trace, frame, agent, found->second);
    }
  }
  std::vector<Track> tracks;
  for (const Id id : agents) {
    co_await InSlices(while_there_is_time);
    tracks.push_back(finished_track(trace, std::move(raw[id])));
  }
  name_critters(tracks);
  co_return tracks;
}

Track heading_track(const Track& track) {
  Track turning = track;
  turning.is_heading = true;
  turning.position = track.heading;
  turning.asked.clear();
  for (std::size_t row = 0; row < turning.target.size(); ++row) turning.target[row] -= track.position[row];
  turning.noise = noise_of(turning.time, turning.position, turning.position, turning.dimensions);
  settle_velocity(turning, false);
  turning.trip = farthest_from(turning.position[0], turning.position);
  return turning;
}

}  // namespace feelforce::fit
