#include "experiments/fit/fit.hpp"

#include <fmt/format.h>

#include "base/output_file.hpp"
#include "base/text.hpp"
#include "cli/outputs.hpp"
#include "cli/progress.hpp"
#include "cli/scene_options.hpp"
#include "cli/terminal.hpp"
#include "cli/trace_options.hpp"
#include "trace/level.hpp"
#include "trace/option_tables.hpp"

namespace feelforce {
namespace {

std::vector<Id> agents_called(const Trace& trace, const std::vector<std::string>& wanted) {
  std::vector<std::string> names;
  for (int id = 0; id < trace.agent_count(); ++id) names.push_back(trace.model().group(id).name);
  std::vector<Id> ids;
  for (const std::string& name : wanted) {
    const auto found = std::ranges::find(names, name);
    if (found == names.end())
      throw InputError("--agent: no agent is called " + in_quotes(name) + suggestion(name, names));
    const auto id = static_cast<Id>(found - names.begin());
    if (std::ranges::count(ids, id) == 0) ids.push_back(id);
  }
  return ids;
}

class FitCommand {
 public:
  Options options() {
    return Options{{"TRACE", "TRACE", "A game's log", &log_, true},
                   {"--out", "FILE.toml", "Where to write the scene; - is standard output", &out_},
                   {"--replace", "", "Let --out replace a file that is there", &may_replace_},
                   {"--agent", "NAME", "Fit only this agent; may be repeated", &agents_}} +
           from_game_.options();
  }

  int run() {
    const std::string name = log_.value_or("");
    if (!is_trace(name)) throw InputError(in_quotes(name) + " is not a game's log, and fit makes a scene from one");
    const TraceSettings settings = from_game_.settings();
    check_out(name, settings);
    const std::unique_ptr<Trace> trace = TraceFile(name, settings).read();
    for (const std::string& warning : trace->warnings()) tell("warning: " + warning);

    Task<fit::LogCopy> copying = fit::copy_log(*trace, agents_called(*trace, agents_));
    copying.advance(no_deadline);
    fit::LogCopy log = copying.result();
    if (out_) log.origin.ghost = ghost_table(is_standard_output(*out_) ? "" : *out_, name, settings);
    fit::LogFit fitted;
    Job job(0, fit::fit_log, std::move(log), fitted);
    if (!run_with_progress(job)) return exit_interrupted;

    if (fitted.scene.empty()) {
      tell(fitted.report + "No scene was written.");
      return exit_fault;
    }
    if (out_) write_output(*out_, fitted.scene);
    print_summary({out_}, fitted.report + next_step());
    return exit_done;
  }

 private:
  void check_out(const std::string& log, const TraceSettings& settings) const {
    if (!out_) return;
    refuse_same_file(*out_, log, "being read");
    if (settings.level) refuse_same_file(*out_, settings.level->name(), "the level");
    if (has_trace_extension(*out_))
      throw InputError(in_quotes(*out_) + " would be opened as a game's trace; end the name with .toml");
    if (would_replace_file(*out_) && !may_replace_)
      throw InputError(in_quotes(*out_) + " is already there; choose another name, or add --replace");
    refuse_unwritable(*out_);
  }

  std::string next_step() const {
    if (!out_) return "Add --out FILE.toml to write the scene.";
    return is_standard_output(*out_) ? "Wrote the scene."
                                     : fmt::format("Wrote {}. Open it with: feelforce {}", *out_, shell_word(*out_));
  }

  std::optional<std::string> log_, out_;
  bool may_replace_ = false;
  std::vector<std::string> agents_;
  TraceOptions from_game_;
};

}  // namespace

Command fit_command() { return make_command<FitCommand>("fit", "Make a scene that retraces a game's log"); }

}  // namespace feelforce
