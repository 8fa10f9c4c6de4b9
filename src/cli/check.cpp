#include <fmt/format.h>

#include <algorithm>
#include <functional>

#include "base/error.hpp"
#include "base/text.hpp"
#include "cli/finding_output.hpp"
#include "cli/json.hpp"
#include "cli/progress.hpp"
#include "cli/scene_options.hpp"
#include "cli/terminal.hpp"
#include "cli/trace_options.hpp"
#include "diagnostics/causes/diagnose.hpp"
#include "diagnostics/findings/root_first.hpp"
#include "diagnostics/run_checker.hpp"
#include "experiments/diagnose_log.hpp"
#include "run/trace_player.hpp"
#include "run/variant.hpp"
#include "trace/blind_spots.hpp"

namespace feelforce {
namespace {

/// The last line. `extent` says what was checked.
std::string tally_text(const std::vector<Finding>& findings, bool shows_notes, const std::string& extent) {
  const auto faults = std::ranges::count_if(findings, &Finding::is_fault);
  const auto notes = std::ssize(findings) - faults;
  const std::string text =
      fmt::format("{} finding{} in {}.", faults == 0 ? "No" : std::to_string(faults), faults == 1 ? "" : "s", extent);
  if (notes == 0) return text + "\n";
  return fmt::format("{} {} note{}{}.\n", text, notes, notes == 1 ? "" : "s",
                     shows_notes ? "" : ", which --notes shows");
}

/// A game that dies in its first frame leaves a log with nothing wrong in it, and must not pass.
void require_motion(const Trace& trace) {
  if (trace.row_count() > trace.agent_count() || !trace.non_finite().empty()) return;
  throw InputError(printable(trace.name()) +
                   ": no agent has two rows, so there is no motion to check. Did the game stop after its first frame, "
                   "or does an agent's id change in every row?");
}

class CheckCommand {
 public:
  Options options() {
    return scene_.options() + scene_.length_options() + from_game_.options() +
           Options{{"--json", "", "Print the findings as a JSON array", &as_json_},
                   {"--notes", "", "Also print what may be meant, or is harmless", &shows_notes_}};
  }

  int run() { return is_trace(scene_.scene_name()) ? check_log() : check_scene(); }

 private:
  int check_log() {
    scene_.refuse_for_trace();
    const StopRule stop = scene_.stop_rule(unlimited);
    const std::shared_ptr<const Trace> trace = from_game_.open(scene_.scene_name());
    require_motion(*trace);
    RunChecker checker(std::make_unique<TracePlayer>(trace, 0, Interpolation::few));
    bool is_whole = watch(checker, stop);
    for (const std::string& spot : blind_spots(*trace)) tell("note: " + spot);
    if (trace->notes().changed_after() > -unlimited)
      tell(
          "note: the game was retuned or restarted as it ran. Each fault is judged by the values that it first showed "
          "under");
    const std::string extent = fmt::format("{} frames of {}", checker.run().position() + 1, checker.run().name());
    std::vector<Finding> findings = checker.findings();
    if (is_whole) is_whole = take_result(diagnose_log(trace, findings), findings);
    return conclude(checker, std::move(findings), is_whole, extent);
  }

  int check_scene() {
    from_game_.refuse_for_scene();
    auto simulation = std::make_unique<Simulation>(scene_.start());
    const Scene scene = simulation->scene();
    check_silence(scene);
    const StopRule stop = scene_.has_length() ? scene_.stop_rule(0) : natural_end(scene);
    refuse_endless_run(*simulation, stop);
    const double planned = stop.step ? static_cast<double>(*stop.step) * scene.model().settings.dt : stop.time;
    FirstWarning warning;
    RunChecker checker(std::move(simulation), &warning);
    bool is_whole = watch(checker, stop);
    const double time = checker.run().state().time();
    if (const auto& failure = checker.failure()) {
      const int status = report_failure(checker.run().name(), *failure);
      // A blow-up is a finding. After a broken script or event, a list of findings would pass for a finished check.
      if (!failure->is_blow_up()) return status;
    }
    std::vector<Finding> findings = checker.findings();
    if (is_whole) is_whole = find_causes(scene, checker.failure() ? planned : time, findings);
    return conclude(checker, findings, is_whole, fmt::format("{:g} s of {}", time, checker.run().name()));
  }

  /// Takes the run to its end, and returns false if the user interrupts it. Throws InputError.
  static bool watch(RunChecker& checker, const StopRule& stop) {
    checker.expectations().stops_on_error = true;
    Progress progress;
    if (!checker.advance(stop, [&] { return progress.update(checker.run(), stop); })) return false;
    checker.finish(Expectations::Ending::final);
    return true;
  }

  bool find_causes(const Scene& scene, double duration, std::vector<Finding>& findings) const {
    CureSearch search{.duration = duration, .setup = scene_.overrides()};
    std::erase_if(search.setup, [&](const Edit& edit) { return !is_for_state_alone(edit, scene); });
    return take_result(diagnose(scene, findings, search), findings);
  }

  /// Returns false if the user interrupts the search, and then leaves the findings as they were.
  static bool take_result(Task<std::vector<Finding>> task, std::vector<Finding>& findings) {
    Progress progress;
    if (!task.advance([&] { return progress.update(0); })) return false;
    findings = task.result();
    return true;
  }

  /// Prints the findings, and returns the exit status. `extent` says what was checked.
  int conclude(RunChecker& checker, std::vector<Finding> findings, bool is_whole, std::string extent) const {
    const Expectations& stated = checker.expectations();
    if (is_whole && !checker.failure() && stated.count() > 0)
      extent += fmt::format("; {} of {} expectations met", stated.count() - stated.failures().size(), stated.count());
    put_roots_first(findings);
    const std::string tally = tally_text(findings, shows_notes_, extent);
    const bool is_clean = std::ranges::none_of(findings, &Finding::is_fault) && !checker.failure();
    if (!shows_notes_) std::erase_if(findings, std::not_fn(&Finding::is_fault));
    print_result(as_json_ ? json_text(findings_list(findings)) : findings_text(findings) + tally);
    if (is_whole) return is_clean ? exit_done : exit_fault;
    tell("interrupted; these are the findings so far");
    return exit_interrupted;
  }

  SceneOptions scene_;
  TraceOptions from_game_;
  bool as_json_ = false;
  bool shows_notes_ = false;
};

}  // namespace

Command check_command() {
  return make_command<CheckCommand>("check",
                                    "Find faults in a scene or a game's trace, and test the scene's expectations");
}

}  // namespace feelforce
