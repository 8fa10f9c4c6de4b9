#include "session/state_history.hpp"

#include <algorithm>

namespace feelforce {

StateHistory::StateHistory(OpenRun& run, const Selection& selection) : run_(run), selection_(selection) {
  start_again();
  run.listen([this](RunEvent event) {
    if (event == RunEvent::opened || event == RunEvent::restarted) start_again();
    if (event == RunEvent::branched) forget_from(run_.position());
    // The row that ends the last frame's state may have come only now.
    if (event == RunEvent::grown) next_step_ = std::max<std::int64_t>(0, next_step_ - 1);
  });
}

void StateHistory::start_again() {
  critter_ = selection_.critter();
  next_step_ = 0;
  spans_.clear();
}

void StateHistory::forget_from(std::int64_t step) {
  next_step_ = std::min(next_step_, step);
  std::erase_if(spans_, [&](const StateSpan& span) { return span.step >= step; });
  if (!spans_.empty()) spans_.back().to = std::min(spans_.back().to, run_.source().state().time());
}

void StateHistory::extend(StateSpan span) {
  if (!spans_.empty() && spans_.back().name == span.name && spans_.back().to >= span.from) {
    spans_.back().to = span.to;
  } else {
    spans_.push_back(std::move(span));
  }
}

void StateHistory::catch_up(HasTime has_time) {
  constexpr int frames_between_looks = 1024;  // Looking at the clock costs more than a frame does.
  if (critter_ != selection_.critter()) start_again();
  const Trace* trace = run_.source().trace();
  if (trace == nullptr || trace->states().count() == 0 || !trace->has_agent(critter_)) return;
  while (next_step_ < trace->frame_count()) {
    see_frame(*trace, static_cast<int>(next_step_++));
    if (next_step_ % frames_between_looks == 0 && !has_time()) return;
  }
}

void StateHistory::see_frame(const Trace& trace, int frame) {
  const FrameIndex& frames = trace.frames();
  const int found = frames.find(frame, static_cast<int>(critter_));
  if (found < 0) return;
  const RowSample sample = frames.sample(found);
  const RowValues values = trace.rows().values(sample.row);
  if (!values.has_state) return;
  // A row's state lasts until the agent's next row.
  const double from = frames.time_at(frame);
  const double to = sample.next < 0 ? from : frames.time_at(frames.sample(sample.next).frame);
  extend({from, to, values.state, trace.states()[values.state], frame});
}

std::optional<std::int64_t> StateHistory::wanted_step() const {
  const RunSource& source = run_.source();
  const int index = source.state().index_of(critter_);
  if (index < 0 || !source.model().traits(source.state().group[index]).machine.is_set()) return std::nullopt;
  const std::int64_t step = std::max(next_step_, source.first_step());
  return step < source.last_step() ? std::optional(step) : std::nullopt;
}

void StateHistory::see_state(const RunSource& run) {
  // A transition is taken as a step begins, so the state that a step ends in is the one that it was taken in.
  const std::int64_t step = run.position() - 1;
  if (run.trace() != nullptr || step != std::max(next_step_, run_.source().first_step())) return;
  next_step_ = step + 1;
  const WorldView view = run.view();
  const int index = view.state.index_of(critter_);
  if (index < 0 || state_index(view.critter(index)) < 0) return;
  const Critter critter = view.critter(index);
  const double from = view.time - view.state.clock.dt;
  const bool follows_on = !spans_.empty() && from - spans_.back().to < view.state.clock.dt / 2;
  extend(
      {follows_on ? spans_.back().to : from, view.time, state_index(critter), std::string(state_name(critter)), step});
}

const StateSpan* StateHistory::at(double time) const {
  const auto later = std::ranges::upper_bound(spans_, time, {}, &StateSpan::from);
  return later == spans_.begin() || (later - 1)->to < time ? nullptr : &*(later - 1);
}

const StateSpan* StateHistory::change_before(std::int64_t step) const {
  const auto later = std::ranges::lower_bound(spans_, step, {}, &StateSpan::step);
  return later - spans_.begin() < 2 ? nullptr : &*(later - 1);
}

const StateSpan* StateHistory::change_after(std::int64_t step) const {
  const auto later = std::ranges::upper_bound(spans_, step, {}, &StateSpan::step);
  return later == spans_.end() ? nullptr : &*later;
}

std::vector<ConditionReading> StateHistory::conditions() const {
  const WorldView view = run_.source().view();
  return selection_.index() < 0 ? std::vector<ConditionReading>() : probe_.read(view.critter(selection_.index()));
}

}  // namespace feelforce
