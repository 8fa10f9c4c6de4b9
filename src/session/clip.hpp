// A stretch of the timeline, visited one frame of an animation at a time.
#pragma once

#include "session/session.hpp"

namespace feelforce {

class Clip {
 public:
  /// A GIF counts time in hundredths of a second, and many viewers slow down anything quicker than this.
  static constexpr int frames_a_second = 25;
  /// In seconds of watching. A minute of a whole window is already about 100 MB.
  static constexpr double longest = 60;

  /// Sets off for the first frame. The times are simulated ones, and the clip plays at the session's speed.
  /// Throws InputError if nothing is recorded between them, or too much.
  Clip(Session& session, double from, double to);
  /// Throws InputError if so many simulated seconds take too long to watch at this speed.
  static void refuse_too_long(double length, double speed);

  /// Whether the world, its trails and its twins have all reached the frame that is due.
  bool is_frame_ready() const;
  /// Sets off for the next frame. After the last, it ends the clip and returns false.
  bool next();
  /// Goes back to the moment that was in view before the clip.
  void end() { session_.playback.seek(return_to_); }

  double progress() const { return static_cast<double>(frame_) / frame_count_; }

 private:
  void seek_frame();

  Session& session_;
  std::int64_t return_to_;
  double from_;
  double interval_;  ///< Simulated seconds from one frame to the next.
  int frame_count_ = 0;
  int frame_ = 0;
};

}  // namespace feelforce
