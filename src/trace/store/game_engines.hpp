// The conventions of the engines that games are made with. They say how to read a logged rotation and how to show the
// log; its positions, velocities and forces stay as they were logged.
#pragma once

#include <vector>

#include "sim/model/terms.hpp"

namespace feelforce {

struct GameEngine {
  std::string_view name;  ///< As `--engine` takes it.
  std::string_view length_unit = "m";
  bool is_2d = false;
  bool is_left_handed = false;
  Vec up = y_axis;       ///< In 2D, the direction that is up on the screen.
  Vec forward = x_axis;  ///< The way that an agent faces when it is not rotated.
  bool uses_degrees = false;
  /// The fixed axes that Euler angles turn about, first to last.
  std::string_view euler_order = "xyz";
  /// −1 for an axis about which a positive angle turns the opposite way to a quaternion's.
  Vec angle_signs{1, 1, 1};
  std::span<const ParamWord> words;
  std::string_view library;  ///< The steering library that is written for it, if there is one.

  /// Radians in the engine's unit of angle, for a column whose name gives no unit.
  double radians_per_unit() const { return uses_degrees ? pi / 180 : 1; }

  // These take radians, and give a rotation of the game's own axes.
  /// From the angles about x, y and z.
  Quat from_euler(const Vec& angles) const;
  Quat from_pitch_yaw_roll(double pitch, double yaw, double roll) const;
  /// From a lone angle: about z in 2D, and about the up axis in 3D.
  Quat from_angle(double angle) const;

  /// How to show a log whose vectors' components are these of the game's axes: "xyz", or two letters in 2D.
  Terms terms(std::string_view axis_names) const;
};

/// What holds when no engine is named: a scene's conventions, under an empty name.
inline constexpr GameEngine no_engine{.is_2d = true};

std::span<const GameEngine> game_engines();
std::vector<std::string> game_engine_names();
/// In any letter case. Throws ValueError, which suggests a name.
const GameEngine& find_game_engine(std::string_view name, int line = 0);

}  // namespace feelforce
