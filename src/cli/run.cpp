#include <fmt/format.h>

#include <deque>

#include "base/text.hpp"
#include "base/time_text.hpp"
#include "cli/outputs.hpp"
#include "cli/progress.hpp"
#include "cli/scene_options.hpp"
#include "cli/terminal.hpp"
#include "cli/trace_options.hpp"
#include "diagnostics/trace_export.hpp"
#include "run/evaluate.hpp"
#include "run/recording.hpp"
#include "run/trace_player.hpp"
#include "run/variant.hpp"
#include "trace/standard_form.hpp"

namespace feelforce {
namespace {

/// Writes a log's own rows in the standard form: each Nth frame, and the last. Unlike a TraceExport, it leaves out the
/// agents that a frame has only by interpolation, and the columns that the game did not log.
class LogExport final : public Observer {
 public:
  LogExport(const Trace& log, OutputFile* trace, OutputFile* force_log, std::int64_t every, StopRule end)
      : log_(log), trace_(trace), force_log_(force_log), every_(every), end_(end) {
    if (trace_ != nullptr) trace_->write(standard_header(log));
    if (force_log_ != nullptr) force_log_->write(force_log_header);
  }

  void see_state(const RunSource& run) override {
    if (run.position() % every_ != 0 && run.can_step() && end_.steps_left(run) > 0) return;
    if (trace_ != nullptr) write_rows(*trace_, log_, run.position());
    if (force_log_ != nullptr) write_forces(*force_log_, log_, run.position());
  }

 private:
  const Trace& log_;
  OutputFile* trace_;
  OutputFile* force_log_;
  std::int64_t every_;
  StopRule end_;
};

/// Counts the steps in which an adaptive integrator could not meet `sim.tolerance`.
class ToleranceMisses final : public Observer {
 public:
  void see_step(const RunSource& run, const StepReport& report) override {
    if (!report.missed_tolerance || count_++ > 0) return;
    first_time_ = run.state().time();
    integrator_ = run.model().settings.integrator;
  }

  void warn() const {
    if (count_ == 0) return;
    tell(fmt::format("warning: {} missed sim.tolerance in {} step(s) even at dt/1024, first at t = {:g} s", integrator_,
                     count_, first_time_));
  }

 private:
  std::int64_t count_ = 0;
  double first_time_ = 0;
  std::string integrator_;
};

std::string scene_summary(const RunSource& run) {
  const State& state = run.state();
  const Settings& settings = run.model().settings;
  std::string summary =
      fmt::format("scene       {}\nintegrator  {}, dt {:.6g} s\nsteps       {}, to t = {:.6g} s\ncritters    {}\n",
                  run.name(), settings.integrator, settings.dt, state.clock.step, state.time(), state.count());
  if (state.score != 0) summary += fmt::format("score       {}\n", state.score);
  return summary + fmt::format("state hash  {:016x}", state.hash());
}

std::string log_summary(const Trace& log) {
  const auto origin = [](bool is_derived) { return is_derived ? "derived" : "logged"; };
  return fmt::format(
      "trace       {}\nframes      {}, from t = {} to {} s\nagents      {}, in {} rows\n"
      "velocity    {}\nforces      {}",
      log.name(), log.frame_count(), time_text(log.time_at(0), 6), time_text(log.time_at(log.frame_count() - 1), 6),
      log.agent_count(), log.row_count(), origin(log.has_derived_velocity()), origin(log.has_derived_forces()));
}

class RunCommand {
 public:
  Options options() {
    return scene_.options() + scene_.length_options() + from_game_.options() +
           Options{
               {"--out", "FILE", "Write the trace as CSV (- is standard output)", &trace_name_},
               {"--forces", "FILE", "Write each force, asked and applied, as CSV (- is standard output)", &log_name_},
               {"--every", "N", "Write only each Nth step, and the first and last", &every_text_},
               {"--score", "EXPRESSION",
                "Print its value at the end, such as 'least(distance(\"a\", \"b\"))' (repeatable)", &score_texts_},
           };
  }

  int run() {
    if (every_text_) every_ = count_option("--every", *every_text_, 1, most_steps_option);
    for (const std::string& text : score_texts_) scores_.emplace_back(text, Over::end);
    try {
      return is_trace(scene_.scene_name()) ? convert_log() : simulate();
    } catch (const ClosedPipe&) {
      if (!trace_name_ || !log_name_) throw;
      const bool is_trace_piped = is_standard_output(*trace_name_);
      if (!is_trace_piped && !is_standard_output(*log_name_)) throw;
      throw OutputError("standard output was closed before the run ended, so " +
                        in_quotes(is_trace_piped ? *log_name_ : *trace_name_) + " was not saved");
    }
  }

 private:
  int simulate() {
    from_game_.refuse_for_scene();
    Simulation simulation = scene_.start();
    const StopRule stop = scene_.stop_rule(simulation.scene());
    refuse_endless_run(simulation, stop);
    open_outputs(inputs_of(simulation.scene()));
    TraceExport rows(trace_.get(), force_log_.get(), every_, stop);
    ToleranceMisses misses;
    const RunResult result = run_with_progress(simulation, stop, with_scores({&rows, &misses}));
    rows.finish(simulation);
    misses.warn();
    if (const int status = conclude(simulation, result, scene_summary(simulation)); status != exit_done) return status;
    const auto verdict = scene_.overrides().empty() ? judge_replay(simulation) : std::nullopt;
    if (verdict) tell(verdict->message);
    return !verdict || verdict->is_faithful ? exit_done : exit_fault;
  }

  int convert_log() {
    scene_.refuse_for_trace();
    const StopRule stop = scene_.stop_rule(unlimited);
    TraceFile file(scene_.scene_name(), from_game_.settings());
    const std::shared_ptr<const Trace> log = file.read();
    for (const std::string& warning : log->warnings()) tell("warning: " + warning);
    open_outputs(inputs_of(file.names()));
    TracePlayer player(log, 0, Interpolation::none);
    LogExport rows(*log, trace_.get(), force_log_.get(), every_, stop);
    return conclude(player, run_with_progress(player, stop, with_scores({&rows})), log_summary(*log));
  }

  std::vector<Observer*> with_scores(std::vector<Observer*> observers) {
    for (ExpressionObjective& score : scores_) observers.push_back(&score);
    return observers;
  }

  std::string score_lines(const RunSource& run) {
    std::string lines;
    for (std::size_t k = 0; k < scores_.size(); ++k) {
      const double value = scores_[k].score(run);
      lines += fmt::format("\n{} = {:.9g}", printable(score_texts_[k]), value);
      if (!std::isfinite(value)) lines += fmt::format(" ({})", scores_[k].why_not_finite());
    }
    return lines;
  }

  void open_outputs(const InputFiles& inputs) {
    check_outputs({trace_name_, log_name_}, inputs);
    if (trace_name_) trace_ = std::make_unique<OutputFile>(*trace_name_, OutputFile::Mode::draft);
    if (log_name_) force_log_ = std::make_unique<OutputFile>(*log_name_, OutputFile::Mode::draft);
  }

  void commit_outputs(bool may_replace) {
    // Both are written in full before either replaces a file.
    if (trace_) trace_->flush();
    if (force_log_) force_log_->flush();
    const auto commit = [&](OutputFile& file, const std::string& name) {
      if (may_replace || !would_replace_file(name)) return file.commit();
      tell("warning: the run made no step, so " + in_quotes(name) + " is left as it was");
    };
    if (trace_name_) commit(*trace_, *trace_name_);
    if (log_name_) commit(*force_log_, *log_name_);
  }

  /// Keeps the rows however the run ended, says how it ended, and returns the exit status.
  int conclude(const RunSource& run, const RunResult& result, const std::string& summary) {
    // A log of one frame has no step to make.
    commit_outputs(run.position() > 0 || !run.can_step());
    if (result.failure) return report_failure(run.name(), *result.failure);
    if (!result.is_over()) {
      tell(fmt::format("interrupted after step {}; the rows so far are kept", run.position()));
      return exit_interrupted;
    }
    print_summary({trace_name_, log_name_}, summary + score_lines(run));
    return exit_done;
  }

  SceneOptions scene_;
  TraceOptions from_game_;
  std::optional<std::string> trace_name_, log_name_, every_text_;
  std::vector<std::string> score_texts_;
  std::deque<ExpressionObjective> scores_;
  std::int64_t every_ = 1;
  std::unique_ptr<OutputFile> trace_, force_log_;
};

}  // namespace

Command run_command() {
  return make_command<RunCommand>(
      "run", "Simulate without a display, and print a state hash; or write a game's trace in the standard form");
}

}  // namespace feelforce
