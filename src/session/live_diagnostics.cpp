#include "session/live_diagnostics.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/wall_clock.hpp"

namespace feelforce {
namespace {

/// The step of the latest edit that changed the scene, and not only the state; -1 if there is none.
std::int64_t last_scene_edit(const Timeline& timeline) {
  const auto edits_scene = [](const TimedChange& each) {
    return each.change.scene || !std::ranges::all_of(each.change.edits, edits_state, &Edit::path);
  };
  const auto found = std::find_if(timeline.changes().rbegin(), timeline.changes().rend(), edits_scene);
  return found == timeline.changes().rend() ? -1 : found->step;
}

}  // namespace

LiveExpectations::LiveExpectations(OpenRun& run) : InOrder(run), run_(run), stated_in_(run.timeline().now().scene()) {
  start_again();
  run.listen([this](RunEvent event) {
    const bool is_new_history =
        event == RunEvent::opened || event == RunEvent::restarted || event == RunEvent::branched;
    const bool are_edited =
        event == RunEvent::edited && !stated_in_.has_same_section(run_.timeline().now().scene(), "expect");
    // What was judged at a log's end has to be judged again if the game goes on.
    const bool has_gone_on = event == RunEvent::grown && has_finished_;
    if (is_new_history || are_edited || has_gone_on) start_again();
  });
}

void LiveExpectations::start_again(std::int64_t from) {
  from_ = from;
  stated_in_ = run_.timeline().now().scene();
  show(nullptr, 0);
  expectations_.reset();
  has_finished_ = false;
  if (run_.source().checks().expectations.empty()) return;
  try {
    run_.can_edit() ? expectations_.emplace(stated_in_) : expectations_.emplace(run_.source());
  } catch (const InputError& error) {
    return complain(error.what());
  }
  show(&*expectations_, std::max<std::int64_t>(from, 0));
  if (from >= 0) return;
  // The state before the events and edits of step 0, which is the first that `feelforce check` sees.
  const std::unique_ptr<RunSource> start =
      run_.can_edit() ? std::make_unique<Simulation>(run_.timeline().start(), 1) : run_.source().fork(0);
  expectations_->see_state(*start);
  settle(*start);
}

void LiveExpectations::see_state(const RunSource& run) {
  InOrder::see_state(run);
  if (expectations_ && run.position() == next_step()) settle(run);
}

void LiveExpectations::settle(const RunSource& run) {
  // The window's run has no end, so "eventually" is judged where `feelforce check` would stop.
  const bool is_over = run.trace() != nullptr ? !run.can_step() && run.trace()->is_complete()
                                              : run.steps_until(run.model().settings.duration) == 0;
  if (is_over && !std::exchange(has_finished_, true)) expectations_->finish(run, Expectations::Ending::may_go_on);
  if (!expectations_->error()) return;
  // They may name a critter that an edit has added or renamed, and then cannot be tested on what came before.
  const std::int64_t edited_at = last_scene_edit(run_.timeline());
  const bool is_before_edit = run.position() <= edited_at && from_ < edited_at;
  is_before_edit ? start_again(edited_at) : complain(*expectations_->error());
}

void LiveExpectations::complain(const std::string& why) {
  if (std::exchange(last_complaint_, why) != why) run_.report(why);
}

LiveDiagnostics::LiveDiagnostics(OpenRun& run) : expectations(run), run_(run), faults_(run) {
  start_again();
  run.listen([this](RunEvent event) {
    if (event == RunEvent::opened) watches_all_ = false;
    if (event == RunEvent::opened || event == RunEvent::restarted) start_again();
    if (event == RunEvent::branched && faults_.next_step() >= run_.position()) {
      monitor_.forget_from(run_.source().state().time());
      faults_.show(&monitor_, run_.position());
    }
  });
}

void LiveDiagnostics::start_again() {
  // A log is not being stepped, which leaves the time to watch all of it.
  const bool watches_all = watches_all_ || !run_.can_edit();
  monitor_ = FaultMonitor(watches_all ? FaultMonitor::all : FaultMonitor::live_sample);
  judge_.reset();
  if (run_.link() != nullptr && run_.link()->trace()) judge_.emplace(run_.link()->trace());
  faults_.show(judge_ ? nullptr : &monitor_, run_.source().first_step());
}

void LiveDiagnostics::judge_live_game(double budget) {
  if (!judge_) return;
  constexpr double share_of_frame = 0.3;
  constexpr double most_seconds = 0.04;
  const double now = wall_clock();
  const double share = std::min(most_seconds, share_of_frame * (now - std::exchange(judged_at_, now)));
  judge_->advance([until = now + std::max(budget, share)] { return wall_clock() < until; });
}

void LiveDiagnostics::check_all() {
  watches_all_ = true;
  start_again();
}

std::vector<const Finding*> LiveDiagnostics::findings() const {
  std::vector<const Finding*> all;
  for (const Finding& finding : judge_ ? judge_->stretches().back().findings : monitor_.findings())
    all.push_back(&finding);
  if (const Expectations* tested = expectations.tested()) {
    for (const Finding& failure : tested->failures()) all.push_back(&failure);
  }
  if (!judge_) std::ranges::stable_sort(all, {}, &Finding::time);
  return all;
}

int LiveDiagnostics::count_by(double time, std::string_view name) const {
  return static_cast<int>(std::ranges::count_if(findings(), [&](const Finding* finding) {
    // A detector is certain during the step that starts then; an expectation is tested on the state itself.
    const bool is_on_state = finding->name == Expectations::finding_name;
    return (name.empty() || finding->name == name) &&
           (is_on_state ? finding->certain_at <= time : finding->certain_at < time);
  }));
}

}  // namespace feelforce
