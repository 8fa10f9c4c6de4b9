#pragma once

#include <memory>
#include <string>

#include "script/evaluation_log.hpp"
#include "script/remembering_source.hpp"
#include "sim/model/world_view.hpp"
#include "sim/step/step_report.hpp"

namespace feelforce {

/// A Lua expression over the world, such as `distance("wolf", "sheep") < 1`. docs/scripts.md lists what it can use.
/// One thread at a time may evaluate it. One that `has_memory` remembers each moment that it is evaluated at, so it
/// must be shown every moment of one run, in order.
class Expression {
 public:
  /// Throws InputError on a syntax error.
  explicit Expression(std::string text);
  Expression(Expression&& other) noexcept;
  Expression& operator=(Expression&& other) noexcept;
  ~Expression();

  /// True is 1; false and nil are 0. A dead critter is infinitely far away and its other quantities are NaN, so the
  /// result need not be finite. Throws InputError on a run-time error, and can still be used afterwards.
  /// `was_on` is for a force's `if`: whether the force acted in the step before. `figures` gets what it looked at.
  double evaluate(const WorldView& view, Id self = nobody, bool was_on = false, std::vector<Note>* figures = nullptr);
  double evaluate(const Model& model, const State& state, Id self = nobody) { return evaluate({model, state}, self); }
  /// Evaluates it at the moments of a step that the states on either side do not show, in order: wherever a distance,
  /// length or `abs` in it passes through a minimum, or two critters touch in passing; and at the step's end, before
  /// rules have moved or removed anybody.
  void evaluate_within(const Model& model, const StepPath& path,
                       FunctionRef<void(const WorldView& moment, double value)> visit, Id self = nobody);

  /// What the last value, returned or visited, was read from.
  const Lookups& lookups() const { return lookups_; }
  /// The critters, kinds and spawns that it passes to functions by name, even in branches that never run.
  std::vector<std::string> names() const;
  const std::string& text() const { return text_; }

  /// Whether it has a measure, such as `overshoot`, whose last value sums up the whole run.
  bool has_measures() const { return source_.has_measures; }
  /// Whether it has a measure, or follows progress along a path.
  bool has_memory() const { return source_.has_memory; }
  const std::vector<MeasureCall>& measure_calls() const { return source_.calls; }
  const ExpressionMemory& memory() const { return memory_; }
  /// Takes an earlier memory of its own, or that of an expression that it is a part of.
  void recall(ExpressionMemory memory) { memory_ = std::move(memory); }
  /// A clause on a measure that is infinite because what it waits for has not come; empty if there is none.
  std::string unfinished() const;

 private:
  struct Compiled;

  double run(const WorldView& view, Id self, EvaluationLog& log);

  std::string text_;
  RememberingSource source_;
  ExpressionMemory memory_;
  Lookups lookups_;
  std::unique_ptr<Compiled> compiled_;
};

}  // namespace feelforce
