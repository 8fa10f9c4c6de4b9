#include "session/replay.hpp"

#include <algorithm>

namespace feelforce {

Replay::Replay(OpenRun& run, std::vector<DerivedView*> views) : run_(run), views_(std::move(views)) {
  run.listen([this](RunEvent event) {
    const bool is_new_run = event == RunEvent::opened || event == RunEvent::restarted;
    if (!is_new_run && event != RunEvent::branched && event != RunEvent::edited) return;
    failed_step_.reset();
    // An edit changes only the latest step, so a cursor whose record ends before it is still true.
    if (event != RunEvent::edited || (cursor_ && cursor_->last_step() >= run_.position())) cursor_.reset();
  });
}

DerivedView* Replay::next_in_line() const {
  const auto found = std::ranges::find_if(views_, [&](const DerivedView* view) {
    const auto wanted = view->wanted_step();
    // A live game's oldest steps may be gone.
    return wanted && *wanted >= run_.source().first_step() && (!failed_step_ || *wanted < *failed_step_);
  });
  return found == views_.end() ? nullptr : *found;
}

void Replay::move_cursor_towards(std::int64_t step) {
  const bool has_step = cursor_ && cursor_->last_step() >= std::min(step + 1, run_.source().last_step());
  if (!has_step) cursor_ = run_.source().fork(step);
}

void Replay::catch_up(HasTime has_time) {
  while (DerivedView* view = next_in_line()) {
    const std::int64_t step = *view->wanted_step();
    move_cursor_towards(step);
    if (!has_time() || !cursor_->seek(step, has_time)) return;
    if (cursor_->position() < step) {
      failed_step_ = cursor_->position();
    } else if (step == cursor_->last_step()) {
      if (Runner(*cursor_, {view}, Runner::FirstState::seen).explain()) failed_step_ = step;
    } else {
      Runner runner(*cursor_, {views_.begin(), views_.end()}, Runner::FirstState::seen);
      const auto goes_on = [&] {
        return cursor_->position() == step || (view->wanted_step() == cursor_->position() && has_time());
      };
      if (runner.run({cursor_->last_step()}, goes_on).failure) failed_step_ = cursor_->position();
    }
  }
  cursor_.reset();
}

}  // namespace feelforce
