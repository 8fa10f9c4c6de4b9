#include "diagnostics/trace_export.hpp"

#include "diagnostics/findings/agent_sample.hpp"

namespace feelforce {
namespace {

/// The goal's force, or else the first that asks to go somewhere. By list order, so that equals do not take turns.
int main_force_of(const AgentSample& agent) {
  if (agent.goal) return agent.goal->force;
  int first_other = -1;
  for (int row = 0; row < agent.row_count() && !agent.dithers; ++row) {
    if (!agent.is_among(row, purposes::steady) || is_zero(agent.row(row).asked)) continue;
    if (!agent.is_among(row, {Purpose::avoid, Purpose::other})) return row;
    if (first_other < 0) first_other = row;
  }
  return first_other;
}

ForceSum sum_for(const AgentSample& agent, int row, int main_force) {
  if (row == main_force) return main_steering;
  if (!agent.is_among(row, purposes::steering)) return physical_sum;
  return agent.is_among(row, purposes::steady) && !agent.dithers ? other_steering : restless_steering;
}

void add_goal_and_forces(RowExtras& extras, const AgentSample& agent) {
  // The column is for a force's target, and the end of a path is not one.
  if (agent.goal && agent.is_among(agent.goal->force, purposes::reaching))
    extras.target = agent.position() + agent.goal->offset;
  extras.touching = agent.touching;
  const int main_force = main_force_of(agent);
  for (int row = 0; row < agent.row_count(); ++row) {
    if (agent.info(row).is_group() || agent.row(row).status == Status::off) continue;
    std::optional<Vec>& sum = extras.sums.at(sum_for(agent, row, main_force));
    sum = sum.value_or(Vec{}) + agent.row(row).applied;
  }
}

}  // namespace

TraceExport::TraceExport(OutputFile* trace, OutputFile* force_log, std::int64_t every, StopRule end)
    : trace_(trace), force_log_(force_log), every_(every), end_(end) {
  if (trace_ != nullptr) trace_->write(ExtraColumns().header());
  if (force_log_ != nullptr) force_log_->write(force_log_header);
}

bool TraceExport::watch(const RunSource& run, Recorder& recorder) {
  if (trace_ == nullptr && force_log_ == nullptr) return false;
  if (run.position() % every_ != 0 && end_.steps_left(run) != 1) return false;
  recorder.watch_all = true;
  if (force_log_ != nullptr) recorder.with_constraints = true;
  return true;
}

void TraceExport::see_forces(const RunSource& /*run*/, const WorldView& start, const Recorder& recorder) {
  end_rows(start, recorder);
  if (force_log_ != nullptr) write_force_rows(*force_log_, start, recorder);
}

void TraceExport::see_state(const RunSource& run) {
  if (begun_step_ < 0 || run.position() % every_ == 0) begin_rows(run.view());
}

void TraceExport::finish(const RunSource& run) {
  begin_rows(run.view());
  end_rows();
}

void TraceExport::begin_rows(const WorldView& view) {
  if (trace_ == nullptr || begun_step_ == view.state.clock.step) return;
  end_rows();
  begun_step_ = view.state.clock.step;
  begun_count_ = static_cast<std::size_t>(view.state.count());
  if (begun_.size() < begun_count_) begun_.resize(begun_count_);
  for (int index = 0; index < view.state.count(); ++index) {
    const Critter critter = view.critter(index);
    BegunRow& row = begun_[static_cast<std::size_t>(index)];
    row.id = critter.id();
    row.extras = {critter.radius(), critter.mass()};
    if (critter.max_speed() != unlimited) row.extras.max_speed = critter.max_speed();
    row.extras.state = state_name(critter);
    start_trace_row(row.text, critter);
  }
}

void TraceExport::end_rows(const WorldView& start, const Recorder& recorder) {
  for (BegunRow& row : std::span(begun_).first(begun_count_)) {
    // An event may have removed the critter since its row was begun.
    const int index = start.state.index_of(row.id);
    if (index < 0 || start.critter(index).traits().fixed) continue;
    add_goal_and_forces(row.extras, AgentSample(start.critter(index), recorder, nullptr));
  }
  end_rows();
}

void TraceExport::end_rows() {
  for (BegunRow& row : std::span(begun_).first(std::exchange(begun_count_, 0))) {
    ExtraColumns().finish_row(row.text, row.extras);
    trace_->write(row.text);
  }
}

}  // namespace feelforce
