#include "cli/progress.hpp"

#include <fmt/format.h>

#include <csignal>

#include "base/platform.hpp"
#include "cli/command.hpp"
#include "cli/terminal.hpp"

namespace feelforce {
namespace {

std::atomic<bool> was_interrupted = false;

void note_interrupt(int signal) {
  was_interrupted = true;
  // A second Ctrl+C ends the program at once.
  std::signal(signal, SIG_DFL);
}

// Seconds between reports. A terminal rewrites one line; a log file keeps every line, so it gets fewer.
constexpr double terminal_report_interval = 0.25;
constexpr double log_report_interval = 5;

}  // namespace

void FirstWarning::see_step(const RunSource& /*run*/, const StepReport& report) {
  if (!report.warning.empty() && !std::exchange(has_warned_, true)) tell("warning: " + report.warning);
}

Progress::Progress() : began_(std::chrono::steady_clock::now()), rewrites_line_(platform::is_terminal(stderr)) {
  was_interrupted = false;
  std::signal(SIGINT, note_interrupt);
  std::signal(SIGTERM, note_interrupt);
}

Progress::~Progress() {
  std::signal(SIGINT, SIG_DFL);
  std::signal(SIGTERM, SIG_DFL);
  if (rewrites_line_) std::fputs(erase_line, stderr);
}

bool Progress::update(double fraction_done) {
  const double elapsed = std::chrono::duration<double>(std::chrono::steady_clock::now() - began_).count();
  const double next = elapsed + (rewrites_line_ ? terminal_report_interval : log_report_interval);
  double due = next_report_;
  if (elapsed >= due && fraction_done > 0 && next_report_.compare_exchange_strong(due, next)) {
    const std::string report =
        fmt::format("{:.0f}% done, about {:.0f} s left", 100 * fraction_done, elapsed / fraction_done - elapsed);
    std::fputs((rewrites_line_ ? erase_line + report : report + "\n").c_str(), stderr);
  }
  return !was_interrupted;
}

bool Progress::update(const RunSource& run, const StopRule& stop) {
  const auto done = static_cast<double>(run.position());
  return update(done / (done + static_cast<double>(stop.steps_left(run))));
}

RunResult run_with_progress(RunSource& run, const StopRule& stop, std::vector<Observer*> observers) {
  FirstWarning warning;
  observers.push_back(&warning);
  Progress progress;
  return Runner(run, std::move(observers)).run(stop, [&] { return progress.update(run, stop); });
}

bool run_with_progress(Job& job) {
  Progress progress;
  return job.advance([&] { return progress.update(job.progress()); });
}

int report_failure(const std::string& name, const StepFailure& failure) {
  // The other failures name their own file and line.
  tell("error: " + (failure.is_blow_up() ? name + ": " : "") + failure.message);
  return failure.cause == StepFailure::Cause::event ? exit_bad_input : exit_fault;
}

}  // namespace feelforce
