// Holds a run to its scene's [[expect]] tables.
#pragma once

#include <vector>

#include "diagnostics/comparison_probe.hpp"
#include "diagnostics/findings/finding.hpp"
#include "run/runner.hpp"
#include "run/simulation.hpp"

namespace feelforce {

/// Tests them on every state, and at the moments within each step that `Expression::evaluate_within` finds.
class Expectations final : public Observer {
 public:
  /// The name under which a failure is reported.
  static constexpr const char* finding_name = "expectation";

  /// Throws InputError, with the place, for an expression that does not parse.
  explicit Expectations(const RunSource& run);
  explicit Expectations(const Scene& scene) : Expectations(scene.source().name, scene.checks()) {}

  void see_changes(const RunSource& run, const SceneChanges& changes) override;
  void see_step(const RunSource& run, const StepReport& report) override;
  void see_state(const RunSource& run) override;
  bool wants_to_stop() const override { return stops_on_error && error_; }

  enum class Ending { final, may_go_on };
  /// Call it at the end. What was to happen eventually has now failed to, and what the run never really tested fails
  /// too. If the run may go on, whatever names a later time keeps waiting.
  void finish(const RunSource& run, Ending ending = Ending::final);

  /// At most one for each expectation.
  const std::vector<Finding>& failures() const { return failures_; }
  std::size_t count() const { return claims_.size(); }
  /// The first expression that could not be evaluated, as a message with its place. That is bad input, and not a
  /// finding. Its expectation stands as failed, and the others are still tested.
  const std::optional<std::string>& error() const { return error_; }
  bool stops_on_error = false;

  enum class Standing { waiting, holding, met, failed };
  /// Of the scene's expectation at this place.
  Standing standing_of(std::size_t at) const { return claims_.at(at).standing; }
  /// How badly the expectations have failed, for a search to go by. Each failure adds 1, and up to 1 more if it was a
  /// wide miss or an early breach.
  double violation() const { return violation_; }

 private:
  struct Claim {
    Expectation stated;
    Expression expression;
    std::vector<ComparisonProbe> probes;
    std::vector<std::string> unknown_names;  ///< Those in the expression that the scene has never had so far.
    std::vector<std::string> states;         ///< Those of a log that the expression names.
    Standing standing = Standing::waiting;
    Lookups lookups;  ///< From every moment tested so far.
    /// For an `eventually` with measures: it has held since they last changed, which was at this revision.
    std::optional<std::int64_t> held_at_revision;
    bool is_tested = false;
    bool has_seen_state = false;  ///< The last step ended in the very state that `see_state` will be shown.

    bool is_open() const { return standing == Standing::waiting || standing == Standing::holding; }
  };

  Expectations(std::string source_name, const Checks& checks);
  std::string located(const Expectation& stated, const std::string& cause) const;
  /// Calls `work` for each claim that is open, and has begun or must remember what comes before, and catches its
  /// errors.
  void each_open(const RunSource& run, FunctionRef<void(Claim&)> work);
  void judge(Claim& claim, const WorldView& moment, double value);
  /// Settles a claim whose time is over. `how` completes "It should hold ..." for an `eventually`.
  void close(Claim& claim, const WorldView& moment, const std::string& how);
  void fail(Claim& claim, const WorldView& moment, const std::string& verdict);

  std::string source_name_;
  std::vector<Claim> claims_;
  std::vector<Finding> failures_;
  double violation_ = 0;
  std::optional<std::string> error_;
};

}  // namespace feelforce
