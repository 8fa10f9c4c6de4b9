#include "session/clip.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/error.hpp"

namespace feelforce {

Clip::Clip(Session& session, double from, double to)
    : session_(session), return_to_(session.playback.goal()), interval_(session.playback.speed / frames_a_second) {
  const RunSource& source = session.source();
  const double first = source.time_at(source.first_step());
  const double last = source.time_at(source.last_step());
  from_ = std::max(from, first);
  const double length = std::min(to, last) - from_;
  if (!(length > 0)) {
    throw InputError(
        fmt::format("there is nothing to animate from {:g} s to {:g} s: the run goes from {:g} s to {:g} s", from, to,
                    first, last));
  }
  refuse_too_long(length, session.playback.speed);
  frame_count_ = 1 + static_cast<int>(std::lround(length / interval_));
  seek_frame();
}

void Clip::refuse_too_long(double length, double speed) {
  if (length / speed <= longest) return;
  throw InputError(fmt::format("an animation may last {} s, and this one would last {:.0f} s; choose a shorter stretch",
                               longest, length / speed));
}

bool Clip::is_frame_ready() const {
  return !session_.playback.is_seeking() && !session_.is_catching_up() && !session_.twins.is_behind();
}

bool Clip::next() {
  const bool goes_on = ++frame_ < frame_count_;
  goes_on ? seek_frame() : end();
  return goes_on;
}

void Clip::seek_frame() { session_.playback.seek(session_.source().step_at(from_ + frame_ * interval_)); }

}  // namespace feelforce
