#include "run/timeline.hpp"

#include <algorithm>

#include "run/recording.hpp"
#include "run/runner.hpp"
#include "run/variant.hpp"

namespace feelforce {

Timeline::Timeline(Simulation simulation, std::size_t budget)
    : simulation_(std::move(simulation)), budget_(budget), last_step_(position()) {
  keep_keyframe();
  arrive();
}

double Timeline::time_at(std::int64_t step) const {
  Clock clock = std::prev(clocks_.upper_bound(std::max(step, first_step())))->second;
  clock.step = step;
  return clock.time();
}

std::int64_t Timeline::step_at(double time) const {
  const auto later = std::find_if(std::next(clocks_.begin()), clocks_.end(),
                                  [&](const auto& entry) { return entry.second.base_time > time; });
  const Clock& clock = std::prev(later)->second;
  const double step = static_cast<double>(clock.base_step) + std::round((time - clock.base_time) / clock.dt);
  return static_cast<std::int64_t>(
      std::clamp(step, static_cast<double>(first_step()), static_cast<double>(last_step_)));
}

std::size_t Timeline::changes_by(std::int64_t step) const {
  return static_cast<std::size_t>(std::ranges::upper_bound(changes_, step, {}, &TimedChange::step) - changes_.begin());
}

void Timeline::perform(const Change& change) {
  if (change.scene) simulation_.adopt(*change.scene);
  change.built ? simulation_.apply(*change.built) : simulation_.apply(change.edits);
}

/// Brings a world that has just reached its step up to date: the scene's events, then what the user did here.
void Timeline::arrive() {
  // An event that an edit has made impossible is left out, and will be again in every replay.
  if (const auto failure = simulation_.prepare_step()) notice_ = {failure->message};
  for (std::size_t k = changes_by(position() - 1); k < changes_by(position()); ++k) perform(changes_[k].change);
  note_clock();
}

void Timeline::note_clock() {
  const Clock& clock = simulation_.state().clock;
  if (clocks_.empty() || clock.base_step == clock.step) clocks_[clock.step] = clock;
}

void Timeline::note_switch(const Scene& before, bool continues_drag) {
  const Scene& after = simulation_.scene();
  if (after.is_same_version(before)) return;
  const auto differs_beyond_dt = [&](const Scene& earlier) {
    return earlier.model().settings.integrator != after.model().settings.integrator ||
           !has_same_policies(earlier.model(), after.model());
  };
  if (before.model().settings.dt == after.model().settings.dt && !differs_beyond_dt(before)) return;
  const bool continues =
      continues_drag && !switches_.empty() && !differs_beyond_dt(before) && !differs_beyond_dt(switches_.back().before);
  switches_.push_back(continues ? TimedSwitch{position(), switches_.back().began, switches_.back().before, after}
                                : TimedSwitch{position(), position(), before, after});
}

StepReport Timeline::step(Recorder* recorder, Profile* profile, WhenTaken when_taken) {
  StepReport report = simulation_.step(recorder, profile, when_taken);
  if (report.failure) return report;
  if (position() > last_step_ && changes_.empty()) {
    if (const auto verdict = judge_replay(simulation_)) notice_ = {verdict->message, !verdict->is_faithful};
  }
  const bool is_new = position() > last_step_;
  last_step_ = std::max(last_step_, position());
  if (position() % spacing_ == 0 && budget_ > 0) keep_keyframe();
  const Scene before_events = simulation_.scene();
  arrive();
  // A recording has a drag as a string of events, a few steps apart.
  constexpr std::int64_t longest_pause_in_drag = 15;
  if (is_new) {
    note_switch(before_events, !switches_.empty() && position() - switches_.back().step <= longest_pause_in_drag);
  }
  return report;
}

void Timeline::apply(const Change& change) {
  if (change.scene) {
    // Two things to do, and the second may be refused.
    Simulation trial(simulation_.snapshot(), 1);
    trial.adopt(*change.scene);
    trial.apply(change.edits);
  }
  const Scene before = simulation_.scene();
  perform(change);
  drop_future();
  note_switch(before, change.continues_drag);
  changes_.push_back({position(), state().time(), change});
  note_clock();
}

void Timeline::drop_future() {
  if (position() == last_step_) return;
  for (auto later = keyframes_.upper_bound(position()); later != keyframes_.end();) later = drop_keyframe(later);
  changes_.resize(changes_by(position()));
  while (!switches_.empty() && switches_.back().step > position()) switches_.pop_back();
  clocks_.erase(clocks_.upper_bound(position()), clocks_.end());
  last_step_ = position();
}

void Timeline::set_budget(std::size_t budget) {
  budget_ = budget;
  thin_keyframes();
}

void Timeline::keep_keyframe() {
  if (keyframes_.contains(position())) return;
  bytes_ += simulation_.state().bytes();
  keyframes_[position()] = std::make_shared<const Snapshot>(simulation_.snapshot());
  thin_keyframes();
}

/// Doubles the spacing, so that the whole run stays evenly covered and every seek costs about the same.
void Timeline::thin_keyframes() {
  while (bytes_ > budget_ && keyframes_.size() > 1) {
    spacing_ *= 2;
    for (auto each = std::next(keyframes_.begin()); each != keyframes_.end();) {
      each = each->first % spacing_ == 0 ? std::next(each) : drop_keyframe(each);
    }
  }
}

Timeline::Keyframes::iterator Timeline::drop_keyframe(Keyframes::iterator keyframe) {
  bytes_ -= keyframe->second->state.bytes();
  return keyframes_.erase(keyframe);
}

void Timeline::restore_before(std::int64_t step) {
  simulation_.restore(*std::prev(keyframes_.upper_bound(step))->second);
  simulation_.take_changes();  // They were made at the step that has just been left.
  arrive();
}

bool Timeline::seek(std::int64_t step, HasTime has_time) {
  step = std::clamp(step, first_step(), last_step_);
  const std::int64_t keyframe = std::prev(keyframes_.upper_bound(step))->first;
  if (position() > step || position() < keyframe) restore_before(step);
  return Runner(*this).run({step}, has_time).is_over();
}

Timeline Timeline::replay_from(std::int64_t step) const {
  Timeline other(Simulation(start(), 1), 0);
  other.keyframes_ = keyframes_;
  other.changes_ = changes_;
  other.clocks_ = clocks_;
  other.last_step_ = last_step_;
  other.restore_before(std::max(step, first_step()));
  return other;
}

}  // namespace feelforce
