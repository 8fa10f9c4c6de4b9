#include "trace/trace.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <utility>

#include "base/error.hpp"
#include "base/text.hpp"
#include "trace/store/force_log_join.hpp"
#include "trace/store/odd_moves.hpp"
#include "trace/store/rounding.hpp"
#include "trace/store/totals.hpp"
#include "trace/store/trace_model.hpp"
#include "trace/trace_values.hpp"

namespace feelforce {

/// Each takes in the rows as they come, and keeps what it works out from them.
struct Trace::Parts {
  Parts(const RowLog& rows, const RowLog* force_log)
      : frames(rows), model(rows, force_log != nullptr ? *force_log : rows), totals(rows), odd_moves(rows) {
    if (force_log != nullptr) join.emplace(rows, frames, *force_log);
  }

  FrameIndex frames;
  TraceModel model;
  TotalFinder totals;
  OddMoveFinder odd_moves;
  RoundingFinder rounding;
  std::optional<ForceLogJoin> join;
  std::optional<TraceValues> values;
};

Trace::Trace(std::string name, std::shared_ptr<const RowLog> rows, std::shared_ptr<const RowLog> force_log,
             std::shared_ptr<const Level> level)
    : name_(std::move(name)),
      rows_(std::move(rows)),
      force_log_(std::move(force_log)),
      level_(std::move(level)),
      parts_(std::make_unique<Parts>(*rows_, force_log_.get())) {
  parts_->model.model.logged = &parts_->values.emplace(*this);
  parts_->model.presentation.title = std::filesystem::path(name_).filename().string();
  extend();
}

Trace::~Trace() = default;

const Model& Trace::model() const { return parts_->model.model; }

const Presentation& Trace::presentation() const { return parts_->model.presentation; }

const FrameIndex& Trace::frames() const { return parts_->frames; }

double Trace::position_grain() const { return parts_->rounding.grain(); }

bool Trace::extend() {
  const bool is_new = row_count() == 0;
  if (!std::exchange(can_grow_, false) || !index_new_rows()) return false;
  const std::optional<ForceLogJoin>& join = parts_->join;
  const Basis basis{.has_velocity = rows_->has_velocity,
                    .has_acceleration = rows_->has_acceleration,
                    .has_forces = join ? join->matches() > 0 : rows_->has_force,
                    .is_flat = parts_->model.is_flat(),
                    .is_scene_export = rows_->columns.sums,
                    .trusts_orientations = rows_->trusts_orientations,
                    .axes = rows_->axes,
                    .engine = rows_->engine};
  if (!is_new && basis != basis_) return false;
  basis_ = basis;
  const char* only_force = has_derived_forces() ? "derived-acceleration" : "acceleration";
  parts_->model.update(frames(), basis.has_forces ? "" : only_force, !has_derived_forces());
  const int settled =
      std::min(frames().settled_count(), basis.has_forces && join ? join->settled_count() : rows_->count());
  publish(std::max(frame_count_, settled));
  return can_grow_ = true;
}

bool Trace::index_new_rows() {
  Parts& parts = *parts_;
  // A scene's own trace is not suspected of anything: its rows may be far apart, and its world may wrap.
  const bool is_game = !rows_->columns.sums;
  if (is_game && !parts.join && !parts.totals.extend()) return false;
  const auto visit = [&](const RowStamp& stamp, const RowValues& values, std::vector<LoggedForce>& forces,
                         bool continues) {
    parts.model.add_row(stamp, values);
    if (is_game) parts.odd_moves.add(stamp, values, continues);
    if (is_game && !values.has_velocity)
      parts.rounding.add(stamp.agent, rows_->in_engine_axes(values.position), continues);
    if (parts.join) return;
    parts.totals.remove_totals(forces);
    parts.model.add_forces(stamp.agent, forces);
  };
  if (!parts.frames.extend(visit)) return false;
  parts.odd_moves.judge();
  return !parts.join || parts.join->extend([&](int agent, std::span<const LoggedForce> forces) {
    parts.model.add_forces(agent, forces);
  });
}

void Trace::complete() {
  if (can_grow_) publish(frames().frame_count());
}

int Trace::forget_before(std::int64_t frame) {
  parts_->frames.forget_before(std::min(static_cast<int>(frame), frame_count_ - 1));
  ++revision_;
  decoded_.frame = -1;
  return frames().sample(frames().first_sample()).row;
}

void Trace::publish(int frame_count) {
  const int strays = parts_->join ? parts_->join->strays(frame_count == frames().frame_count()) : 0;
  if (strays > 0 && !basis_.has_forces) {
    throw ValueError("no row of the force log has the time and critter of a row here; is it from another run?");
  }
  frame_count_ = frame_count;
  ++revision_;
  decoded_.frame = -1;

  warnings_.clear();
  const auto warn = [&](const std::string& cause) { warnings_.push_back(printable(name_) + ": " + cause); };
  if (frames().repeats() > 0) warn(fmt::format("{} row(s) that repeat another are left out", frames().repeats()));
  if (notes().dropped() > 0)
    warn(fmt::format("the game dropped {:.0f} row(s); motion is not judged across the gaps", notes().dropped()));
  if (strays > 0) warn(fmt::format("{} row(s) of the force log match no row here, and are left out", strays));
  std::ranges::for_each(parts_->totals.warnings(), warn);
  std::ranges::for_each(parts_->odd_moves.warnings(), warn);
  std::ranges::copy(rows_->warnings, std::back_inserter(warnings_));
  if (force_log_) std::ranges::copy(force_log_->warnings, std::back_inserter(warnings_));
}

LoggedAgent Trace::decode(int frame, const FrameMember& member) const {
  const FrameIndex& index = frames();
  const auto position_of = [&](const RowSample& at) { return rows_->in_engine_axes(rows_->values(at.row).position); };
  const RowSample sample = index.sample(member.sample);
  const RowValues values = rows_->values(sample.row);
  LoggedAgent agent{.id = static_cast<Id>(member.agent),
                    .sample = member.sample,
                    .next_frame = sample.next < 0 ? -1 : index.sample(sample.next).frame,
                    .state = values.has_state ? values.state : -1,
                    .touching = values.touching,
                    .position = rows_->in_engine_axes(values.position),
                    .velocity = sample.velocity,
                    .heading = sample.heading,
                    .radius = values.radius,
                    .has_orientation = values.has_orientation && rows_->trusts_orientations};
  if (values.has_target_point) agent.target = rows_->in_engine_axes(values.target);
  if (values.has_target_name) {
    const int other = index.find(sample.frame, rows_->agents.find(rows_->target_names[values.target_name]));
    if (other >= 0) agent.target = position_of(index.sample(other));
  }
  if (sample.frame < frame) {
    const RowSample next = index.sample(sample.next);
    const double share = (time_at(frame) - time_at(sample.frame)) / (time_at(next.frame) - time_at(sample.frame));
    agent.position = glm::mix(agent.position, position_of(next), share);
    agent.velocity = glm::mix(agent.velocity, next.velocity, share);
  }
  return agent;
}

std::span<const LoggedAgent> Trace::agents(std::int64_t frame, Interpolation interpolation) const {
  frame = std::max(frame, first_frame());
  if (decoded_.frame == frame && decoded_.interpolation == interpolation) return decoded_.agents;
  decoded_.frame = -1;
  decoded_.agents.clear();
  for (const FrameMember& member : frames().members(static_cast<int>(frame), interpolation)) {
    // If an extension failed part way, the last frame may hold an agent that never reached the model.
    if (member.agent < agent_count()) decoded_.agents.push_back(decode(static_cast<int>(frame), member));
  }
  decoded_.frame = frame;
  decoded_.interpolation = interpolation;
  return decoded_.agents;
}

const LoggedAgent& Trace::agent(std::int64_t frame, Id id) const {
  // The frame is nearly always decoded already. If not, the costly way to decode it is tried last.
  for (const Interpolation tried :
       {decoded_.frame == frame ? decoded_.interpolation : Interpolation::few, Interpolation::all}) {
    const std::span<const LoggedAgent> present = agents(frame, tried);
    if (id < present.size() && present[id].id == id) return present[id];
    const auto found = std::ranges::lower_bound(present, id, {}, &LoggedAgent::id);
    if (found != present.end() && found->id == id) return *found;
  }
  throw std::out_of_range("the agent is not in this frame of the trace");
}

void Trace::load(std::int64_t frame, State& state, Interpolation interpolation) const {
  const std::int64_t later = std::min<std::int64_t>(frame + 1, frames().frame_count() - 1);
  const double dt = later > 0 ? time_at(later) - time_at(later - 1) : model().settings.dt;
  // These two have an entry for every agent of the log, so they are kept from one frame to the next.
  state = {.clock = {frame, frame, time_at(frame), dt},
           .first_id = std::move(state.first_id),
           .births = std::move(state.births)};
  state.first_id.set_count(agent_count());
  state.births.set_count(agent_count());
  const std::span<const LoggedAgent> present = agents(frame, interpolation);
  state.reserve(static_cast<int>(present.size()));
  for (const LoggedAgent& each : present) {
    const auto group = static_cast<int>(each.id);
    state.next_id = each.id;
    state.births[group] = 0;
    const int index = state.add(model(), {group, each.position, each.velocity});
    state.heading[index] = each.heading;
    state.born[index] = parts_->model.first_time(group);
    if (each.radius > 0) state.scale[index] = each.radius / model().traits(group).radius;
  }
  state.next_id = static_cast<Id>(agent_count());
}

void Trace::explain(const Model& shown, const State& state, Recorder& recorder) const {
  recorder.begin(shown, state);
  for (int index = 0; index < state.count(); ++index) {
    if (recorder.first_row[index] < 0 || !has_agent(state.id[index])) continue;
    const LoggedAgent& each = agent(state.clock.step, state.id[index]);
    forces_of(
        each, {recorder.rows.data() + recorder.first_row[index], model().traits(state.group[index]).force_infos.size()},
        [&](Constraint constraint, const ForceRow& row) { recorder.add(index, constraint, row.applied, row.torque); });
    if (each.id == recorder.focus && each.target) {
      recorder.notes.push_back({Note::Figure::point, "target", *each.target, *each.target});
    }
  }
}

/// For a log with no forces: its acceleration times its mass, or else the change of velocity to the agent's next row.
Vec Trace::acceleration_force(const RowSample& sample) const {
  const RowValues values = basis_.has_acceleration ? rows_->values(sample.row) : RowValues{};
  if (values.has_acceleration) return rows_->in_engine_axes(values.acceleration) * (values.mass > 0 ? values.mass : 1);
  if (sample.next < 0) return {};
  const RowSample next = frames().sample(sample.next);
  const double time = rows_->stamp(next.row).time;
  const double dt = time - rows_->stamp(sample.row).time;
  const Vec change = next.velocity - sample.velocity;
  // A derived velocity wavers with the last bits of the times, the more so the longer the game's clock has run.
  const double wavering = 4 * std::numeric_limits<double>::epsilon() * std::abs(time) / dt * length(sample.velocity);
  return has_derived_velocity() && length(change) <= wavering ? Vec{} : change / dt;
}

bool Trace::forces_of(const LoggedAgent& agent, std::span<ForceRow> forces,
                      FunctionRef<void(Constraint, const ForceRow&)> see_constraint) const {
  const RowSample sample = frames().sample(agent.sample);
  if (!basis_.has_forces) {
    const Vec force = acceleration_force(sample);
    forces[0] = {force, force, {}, is_zero(force) ? Status::idle : Status::applied};
    return true;
  }
  std::vector<LoggedForce>& logged = scratch_forces_;
  logged.clear();
  if (parts_->join) {
    parts_->join->forces_of(agent.sample, logged);
  } else {
    rows_->values(sample.row, &logged);
    parts_->totals.remove_totals(logged);
  }
  std::ranges::fill(forces, ForceRow{});
  for (const LoggedForce& force : logged) {
    const ForceRow shown{rows_->in_engine_axes(force.asked), rows_->in_engine_axes(force.applied),
                         rows_->axial_in_engine_axes(force.torque), force.status};
    if (const auto constraint = parts_->model.constraint_of(force)) {
      see_constraint(*constraint, shown);
    } else if (const std::size_t row = parts_->model.row_of(static_cast<int>(agent.id), force); row < forces.size()) {
      forces[row] = shown;
    }
  }
  return !logged.empty();
}

}  // namespace feelforce
