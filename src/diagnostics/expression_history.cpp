#include "diagnostics/expression_history.hpp"

#include <algorithm>
#include <utility>

#include "base/error.hpp"
#include "base/lua_tokens.hpp"

namespace feelforce {
namespace {

/// For each thing that the expression remembers, so that checkpoints cost a few bytes a step even for a crowd.
constexpr std::int64_t steps_between_checkpoints = 32;

ExpressionHistory::Reading reading_of(const Measure& measure) {
  const Measure::Sample& latest = measure.latest();
  const Measure::Sample decisive = measure.decisive();
  return {.result = measure.result(),
          .level = measure.level_of(latest),
          .goal = latest.is_vector ? 0 : latest.goal.x,
          .tolerance = measure.tolerance(),
          .decisive_time = decisive.time,
          .decisive_level = measure.level_of(decisive)};
}

}  // namespace

std::optional<double> ExpressionHistory::value_at(std::int64_t step) const {
  return step >= 0 && step <= last_step() ? std::optional(values_[static_cast<std::size_t>(step)]) : std::nullopt;
}

std::span<const ExpressionHistory::Reading> ExpressionHistory::readings_at(std::int64_t step) const {
  if (!value_at(step)) return {};
  const std::size_t calls = expression_.measure_calls().size();
  return std::span(readings_).subspan(static_cast<std::size_t>(step) * calls, calls);
}

void ExpressionHistory::follow(Id self) {
  if (std::exchange(self_, self) != self && std::ranges::count(lua_tokens(expression_.text()), "self") > 0)
    forget_all();
}

void ExpressionHistory::forget_after(std::int64_t step) {
  if (step >= last_step()) return;
  checkpoints_.erase(checkpoints_.upper_bound(step), checkpoints_.end());
  if (checkpoints_.empty()) return forget_all();
  const auto& [kept, memory] = *checkpoints_.rbegin();
  keep_first(kept + 1);
  expression_.recall(memory);
}

void ExpressionHistory::forget_all() {
  keep_first(0);
  checkpoints_.clear();
  expression_.recall({});
  error_.clear();
}

void ExpressionHistory::keep_first(std::int64_t steps) {
  values_.resize(static_cast<std::size_t>(steps), Measure::none);
  readings_.resize(values_.size() * expression_.measure_calls().size());
}

std::optional<std::int64_t> ExpressionHistory::wanted_step(const RunSource& run) const {
  return last_step() < run.last_step() ? std::optional(std::max(last_step(), run.first_step())) : std::nullopt;
}

// The step's events and edits have been applied since its state was first seen, so it is read again.
bool ExpressionHistory::watch(const RunSource& run, Recorder& /*recorder*/) {
  is_taking_step_ = run.position() == std::max(last_step(), run.first_step());
  if (is_taking_step_) record(run);
  return false;
}

void ExpressionHistory::see_step(const RunSource& run, const StepReport& report) {
  is_taking_step_ = is_taking_step_ && !report.failure;
  if (!is_taking_step_ || !report.path) return;
  try {
    expression_.evaluate_within(
        run.model(), *report.path, [](const WorldView&, double) {}, self_);
  } catch (const InputError& failure) {
    error_ = failure.what();
  }
}

void ExpressionHistory::see_state(const RunSource& run) {
  if (!std::exchange(is_taking_step_, false)) return;
  record(run);
  const ExpressionMemory& memory = expression_.memory();
  const std::int64_t previous = checkpoints_.empty() ? 0 : checkpoints_.rbegin()->first;
  const std::int64_t remembered = std::ssize(memory.measures) + std::ssize(memory.progress);
  if (last_step() - previous > steps_between_checkpoints * remembered) checkpoints_[last_step()] = memory;
}

void ExpressionHistory::record(const RunSource& run) {
  keep_first(run.position());
  try {
    values_.push_back(expression_.evaluate(run.view(), self_));
    error_.clear();
  } catch (const InputError& failure) {
    values_.push_back(Measure::none);
    error_ = failure.what();
  }
  const auto& measures = expression_.memory().measures;
  for (const MeasureCall& call : expression_.measure_calls()) {
    const auto found = measures.find({call.key, 0});
    readings_.push_back(found == measures.end() ? Reading{} : reading_of(found->second));
  }
}

}  // namespace feelforce
