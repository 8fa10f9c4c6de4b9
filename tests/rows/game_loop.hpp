// Small game loops, logged in the many ways that games log, and what a check says of them.
#pragma once

#include <functional>

#include "diagnostics/findings/finding.hpp"
#include "support/program.hpp"
#include "support/world.hpp"
#include "trace/trace.hpp"

namespace feelforce {

/// A game's one agent, in metres and on the ground.
struct Mover {
  Vec position{}, velocity{}, target{};
  Quat orientation = no_rotation;
};

/// What a game does in the frame that starts at `time`.
using GameUpdate = std::function<void(Mover&, double time, double dt)>;

struct GameSetup {
  double seconds = 8;
  double fps = 60;
  double later_fps = 0;  ///< For the second half, if not 0.
  double jitter = 0;     ///< The share by which a frame may be longer or shorter.
  double units = 1;      ///< In a metre.
  int decimals = 5;
  double noise = 0;    ///< In metres, on the logged position.
  bool is_3d = false;  ///< The ground is then x and z.
  bool logs_velocity = false, logs_target = false, logs_orientation = false;
  double max_speed = 0;  ///< Logged if not 0.
};

/// `setup` in metres, pixels and centimetres, in 2D and 3D, from 20 to 240 frames a second, with uneven frames, few
/// digits and noise. Its `later_fps`, if any, is taken as a share of the first.
std::vector<GameSetup> in_many_games(const GameSetup& setup);

std::string log_of(const GameSetup& setup, Mover mover, const GameUpdate& update);
std::shared_ptr<const Trace> open_log(const std::string& text);
/// With their causes, and roots first.
std::vector<Finding> findings_of_log(const std::string& text);
/// A finding with no name if the log has no fault.
Finding first_fault(const std::string& text);

/// Checks that the log's first fault has this cause, and these words in its message or evidence.
void check_cause(const std::string& text, Cause cause, const std::string& words = "");
void check_healthy(const std::string& text);

}  // namespace feelforce
