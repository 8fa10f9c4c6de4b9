#include "session/session.hpp"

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
  diagnostics.judge_live_game(budget);
  if (playback.is_seeking()) return;
  trails.follow_selection();
  dithers.follow_selection();
  histories.update();
  plots.show(plotted_steps);
  plots.see_step_in_view(explain());
  const double deadline = wall_clock() + budget;
  states.catch_up([&] { return wall_clock() < deadline; });
  replay.catch_up([&] { return wall_clock() < deadline; });
  causes.search([&] { return wall_clock() < deadline; });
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

}  // namespace feelforce
