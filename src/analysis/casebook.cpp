#include "analysis/casebook.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "script/scripts.hpp"
#include "sim/error.hpp"

namespace feelforce {
namespace {

std::string expectations_as_text(const Scene& scene) {
  std::string text;
  for (const Expectation& each : scene.checks().expectations) {
    text +=
        fmt::format("{} {} {} {} {}\n", each.name, static_cast<int>(each.when), each.expression, each.from, each.by);
  }
  return text;
}

}  // namespace

StepReport Casebook::step(Timeline& timeline, Profile* profile) {
  if (timeline.position() < timeline.last_step()) return timeline.step(nullptr, profile);
  if (!stated_) renew_expectations(timeline);
  const bool is_level = tested_to_ == timeline.position();
  return timeline.step(&examiner_.recorder_for(timeline.now()), profile, [&](const StepReport& report) {
    examiner_.after_step(timeline.now(), report);
    if (is_level && !report.blow_up) test_expectations(timeline.now());
  });
}

void Casebook::forget_from(double time) {
  examiner_.forget_from(time);
  stated_.reset();
}

void Casebook::renew_expectations(const Timeline& timeline) {
  stated_ = expectations_as_text(timeline.now().scene());
  expectations_.reset();
  recheck_.reset();
  has_finished_ = false;
  if (stated_->empty()) return;
  try {
    expectations_.emplace(timeline.now().scene());
    test_expectations(Simulation(timeline.start(), 1));
  } catch (const InputError& error) {
    if (std::exchange(last_complaint_, error.what()) != error.what()) notice_ = error.what();
  }
}

void Casebook::test_expectations(const Simulation& simulation) {
  if (!expectations_) return;
  tested_to_ = simulation.state().clock.step;
  try {
    expectations_->see(simulation);
    // The window's run has no end, so "eventually" is judged where `feelforce check` would stop.
    const bool is_over = simulation.steps_until(simulation.model().settings.duration) == 0;
    if (is_over && !std::exchange(has_finished_, true)) expectations_->finish(simulation);
  } catch (const InputError& error) {
    if (std::exchange(last_complaint_, error.what()) != error.what()) notice_ = error.what();
    expectations_.reset();
  }
}

void Casebook::catch_up(const Timeline& timeline, FunctionRef<bool()> has_time) {
  // In the past, the scene in view may be older than the latest reload.
  const bool is_latest = timeline.position() == timeline.last_step();
  if (!stated_ || (is_latest && stated_ != expectations_as_text(timeline.now().scene()))) renew_expectations(timeline);
  try {
    while (expectations_ && tested_to_ < timeline.last_step()) {
      if (!recheck_ || recheck_->position() == recheck_->last_step()) recheck_ = timeline.fork(tested_to_);
      if (!has_time()) return;
      const bool is_new = recheck_->position() == tested_to_;
      const StepReport outcome = recheck_->step(nullptr, nullptr, [&](const StepReport& /*report*/) {
        if (is_new) test_expectations(recheck_->now());
      });
      if (outcome.blow_up) expectations_.reset();
    }
  } catch (const ScriptError& error) {
    notice_ = error.what();
    expectations_.reset();
  }
  recheck_.reset();
}

void Casebook::catch_up(const std::shared_ptr<const Trace>& trace, FunctionRef<bool()> has_time) {
  if (!pass_ && trace != trace_) {
    trace_ = trace;
    pass_ = TracePass();
  }
  if (!pass_) return;
  while (pass_->frame < trace_->frame_count()) {
    if (!has_time()) return;
    pass_->examiner.see_frame(*trace_, pass_->frame++);
  }
  examiner_ = std::move(pass_->examiner);
  pass_.reset();
}

std::vector<const Finding*> Casebook::findings() const {
  std::vector<const Finding*> all;
  const bool has_more = pass_ && pass_->examiner.findings().size() > examiner_.findings().size();
  for (const Finding& finding : (has_more ? pass_->examiner : examiner_).findings()) all.push_back(&finding);
  if (expectations_ && stated_) {
    for (const Finding& failure : expectations_->failures()) all.push_back(&failure);
  }
  std::ranges::stable_sort(all, {}, &Finding::time);
  return all;
}

int Casebook::count_by(double time, std::string_view name) const {
  return static_cast<int>(std::ranges::count_if(findings(), [&](const Finding* finding) {
    // A detector is certain during the step that starts then; an expectation is tested on the state itself.
    const bool is_on_state = finding->name == Expectations::finding_name;
    return (name.empty() || finding->name == name) &&
           (is_on_state ? finding->certain_at <= time : finding->certain_at < time);
  }));
}

}  // namespace feelforce
