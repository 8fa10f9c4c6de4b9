#include "session/session.hpp"

#include <algorithm>

namespace feelforce {

Source Session::file() const {
  return run.can_edit() ? editor.authored().source() : Source{run.feed()->name(), run.feed()->name()};
}

const Recorder& Session::explain() {
  if (const auto failure = explanation.update()) playback.stop_for(*failure);
  return explanation.recorder();
}

void Session::catch_up(double budget, std::int64_t plotted_steps) {
  run.poll_log();
  const double share_ends = wall_clock() + budget / 2;
  laid_over.catch_up([&] { return wall_clock() < share_ends; });
  diagnostics.judge_live_game([until = wall_clock() + budget] { return wall_clock() < until; });
  if (playback.is_seeking()) return;
  trails.follow_selection();
  dithers.follow_selection();
  histories.update();
  plots.show(plotted_steps);
  plots.see_step_in_view(explain());
  const double deadline = wall_clock() + budget;
  states.catch_up([&] { return wall_clock() < deadline; });
  replay.catch_up([&] { return wall_clock() < deadline; });
}

bool Session::restart() {
  if (run.can_edit()) return editor.restart();
  playback.rewind();
  return true;
}

void Session::show(const Finding& finding) {
  playback.seek(finding.step);
  if (finding.id != nobody) selection.select(finding.id);
}

void Session::try_suggestion(const Finding& finding) {
  // A fault has a run-up, in which the cure must already act. But the edit that brought it on has to stay.
  constexpr double least_seconds_watched = 5;
  const double run_up = std::max(least_seconds_watched * presentation().speed, 2 * (finding.certain_at - finding.time));
  const std::int64_t earliest = editor.document().last_edit_by(finding.step);
  show(finding);
  playback.seek(std::clamp(source().step_at(finding.time - run_up), earliest, finding.step),
                [this, edits = finding.suggestion.edits] {
                  if (!edits.empty() && editor.apply(edits)) playback.play();
                });
}

}  // namespace feelforce
