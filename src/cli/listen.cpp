#include <fmt/format.h>

#include <set>

#include "base/text.hpp"
#include "base/wall_clock.hpp"
#include "cli/finding_output.hpp"
#include "cli/link_flags.hpp"
#include "cli/outputs.hpp"
#include "cli/progress.hpp"
#include "cli/terminal.hpp"
#include "cli/trace_options.hpp"
#include "diagnostics/expectations.hpp"
#include "experiments/live_judge.hpp"
#include "run/link_feed.hpp"
#include "trace/level.hpp"
#include "trace/link/trace_keeper.hpp"

namespace feelforce {
namespace {

// In seconds. Reading gets the most, since rows that wait too long are dropped by the game, and judging can catch up.
constexpr double reading_slice = 0.03;
constexpr double judging_slice = 0.01;
constexpr double idle_wait = 0.1;

std::pair<std::string, double> parse_game_setting(const std::string& text) {
  const std::size_t equals = text.rfind('=');
  const auto value = equals == std::string::npos ? std::nullopt : parse_number(trimmed(text.substr(equals + 1)));
  if (!value || !std::isfinite(*value) || equals == 0)
    throw InputError("--set must be a name and a number, such as max_force=10, not " + in_quotes(text));
  return {std::string(trimmed(text.substr(0, equals))), *value};
}

class ListenCommand {
 public:
  Options options() {
    return Options{{"--out", "FILE", "Keep every row in this trace, as JSON Lines", &out_},
                   {"--set", "NAME=VALUE", "Send the game this value, as soon as it declares the name", &settings_}} +
           link_flags_.options() + from_game_.options();
  }

  int run() {
    start();
    Progress interrupt;
    tell_notices();
    bool is_idle = true;
    while (link_->games_ended() == 0 && interrupt.update(0)) {
      receive(is_idle ? idle_wait : 0);
      is_idle = judge();
    }
    link_->stop();
    receive(0);
    while (!judge() && interrupt.update(0)) {
    }
    if (judge_ && judge_->is_searching()) tell("interrupted while it looked for a cause");
    tell_of_unmet_settings();
    if (link_->trace()) print_expectations();
    print_summary({out_}, summary());
    return interrupt.update(0) ? exit_done : exit_interrupted;
  }

 private:
  /// Whether a finding's cause has been sought, which it is, and whether its cure is proved.
  using Known = std::tuple<bool, Cause, bool>;

  void start() {
    std::vector<std::pair<std::string, double>> chosen;
    for (const std::string& text : settings_) chosen.push_back(parse_game_setting(text));
    const TraceSettings reading = from_game_.settings();
    check_outputs({out_}, reading.level ? InputFiles{{reading.level->name(), "the level"}} : InputFiles{});
    LinkOptions link = link_flags_.settings();
    link.keeps_lines = false;
    link_.emplace(link, reading).listen();
    for (const auto& [name, value] : chosen) link_->set(name, value);
    if (!out_) return;
    keeper_.emplace(*out_, link_->notices);
    link_->log().copy_to = [this](std::string_view text) { keeper_->write(text); };
  }

  void tell_notices() {
    for (const Notice& notice : link_->notices.take()) tell((notice.is_warning ? "warning: " : "") + notice.text);
    std::fflush(stderr);
  }

  void receive(double wait) {
    const double now = wall_clock();
    const auto news = link_->receive(now, wait, [&] { return wall_clock() < now + reading_slice; });
    if (keeper_) keeper_->flush();
    if (news == TraceFeed::News::replaced) judge_.emplace(link_->trace());
    tell_notices();
  }

  /// Returns whether nothing is left to judge for now.
  bool judge() {
    if (!judge_) return true;
    const bool is_done = judge_->advance([until = wall_clock() + judging_slice] { return wall_clock() < until; });
    for (const LiveJudge::Stretch& stretch : judge_->stretches()) {
      for (const Finding& finding : stretch.findings) print_if_new(stretch, finding);
    }
    return is_done;
  }

  /// A fault is announced at once, and printed in full when the search for its cause has ended or has found more.
  void print_if_new(const LiveJudge::Stretch& stretch, const Finding& finding) {
    if (!finding.is_fault()) return;
    const bool is_diagnosed = stretch.searched_to.contains(fault_key(finding));
    const Known known{is_diagnosed, finding.cause, finding.suggestion.is_proved};
    if (!printed_.emplace(stretch.number, fault_key(finding), known).second) return;
    if (!is_diagnosed) return print_summary({out_}, finding_heading(finding) + ". Looking for the cause");
    const std::string text = finding_text(finding);
    std::string flags;
    for (const TunedValues::Setting& each : cure_to_send(finding, link_->notes()))
      flags += " --set " + shell_word(fmt::format("{}={:g}", each.name, each.value));
    print_summary({out_}, flags.empty() ? text : text + "  To send it:" + flags + "\n");
  }

  void tell_of_unmet_settings() const {
    std::vector<std::string> declared;
    for (const DeclaredValue& value : link_->notes().values()) declared.push_back(value.name);
    for (const auto& [name, value] : link_->tuning.due()) {
      tell("warning: --set: the game never declared " + in_quotes(name) + ", so it was not sent" +
           (declared.empty() ? "" : suggestion(name, declared)));
    }
    for (const TunedValues::Setting& each : link_->tuning.unconfirmed(link_->notes())) {
      tell(fmt::format(
          "warning: --set: the game was sent {} = {}, and has not declared that since. Does it read the link?",
          each.name, each.value));
    }
  }

  /// Those of the level, over what is kept of the run.
  void print_expectations() const {
    TracePlayer player(link_->trace(), 0, Interpolation::few);
    Expectations expectations(player);
    if (expectations.count() == 0) return;
    Runner(player, {&expectations}).run({});
    if (expectations.error()) throw InputError(*expectations.error());
    expectations.finish(player);
    for (const Finding& failure : expectations.failures()) print_summary({out_}, finding_text(failure));
  }

  std::string summary() const {
    if (!judge_) return "No row came.";
    const Trace& trace = *link_->trace();
    const LiveJudge::Stretch& last = judge_->stretches().back();
    const auto faults = std::ranges::count(last.findings, Severity::fault, &Finding::severity);
    return fmt::format("{} rows of {} agent(s) in {} frames{}. {} finding{}{}.", trace.rows().count(),
                       trace.agent_count(), trace.frame_count(), out_ ? ", kept in " + *out_ : "",
                       faults == 0 ? "No" : std::to_string(faults), faults == 1 ? "" : "s",
                       last.number == 0 ? ""
                                        : fmt::format(" since the last change or restart, at t = {:g} s",
                                                      trace.time_at(last.frames.first)));
  }

  std::optional<std::string> out_;
  std::vector<std::string> settings_;
  LinkFlags link_flags_;
  TraceOptions from_game_;
  std::optional<LinkFeed> link_;
  std::optional<TraceKeeper> keeper_;
  std::optional<LiveJudge> judge_;
  std::set<std::tuple<int, std::string, Known>> printed_;
};

}  // namespace

Command listen_command() {
  return make_command<ListenCommand>("listen", "Take a running game's rows over the live link, and print its findings");
}

}  // namespace feelforce
