#include "trace/store/game_engines.hpp"

#include <algorithm>
#include <array>

#include "base/error.hpp"
#include "base/text.hpp"
#include "scene/steering_libraries.hpp"

namespace feelforce {
namespace {

constexpr Vec down_the_screen{0, -1, 0};

// The limits are those of each engine's own agent. Godot's has no limit on acceleration.
constexpr auto unity_words = std::to_array<ParamWord>({{"max_speed", "NavMeshAgent.speed"},
                                                       {"max_force", "NavMeshAgent.acceleration"},
                                                       {"max_turn_rate", "NavMeshAgent.angularSpeed"},
                                                       {"dt", "Time.deltaTime"}});
constexpr auto unreal_words = std::to_array<ParamWord>({{"max_speed", "MaxWalkSpeed"},
                                                        {"max_force", "MaxAcceleration"},
                                                        {"max_turn_rate", "RotationRate"},
                                                        {"dt", "DeltaTime"}});
constexpr auto godot_words = std::to_array<ParamWord>({{"dt", "delta"}});
constexpr auto yuka_words =
    std::to_array<ParamWord>({yuka_max_speed, yuka_max_force, {"max_turn_rate", "maxTurnRate"}, {"dt", "delta"}});

constexpr auto known_game_engines = std::to_array<GameEngine>({
    {.name = "unity",
     .is_left_handed = true,
     .forward = z_axis,
     .uses_degrees = true,
     .euler_order = "zxy",
     .words = unity_words},
    {.name = "unity-2d",
     .is_2d = true,
     .is_left_handed = true,
     .uses_degrees = true,
     .euler_order = "zxy",
     .words = unity_words},
    // A positive pitch lifts the nose and a positive roll drops the right side, both against the quaternion's sense.
    {.name = "unreal",
     .length_unit = "cm",
     .is_left_handed = true,
     .up = z_axis,
     .uses_degrees = true,
     .angle_signs = {-1, -1, 1},
     .words = unreal_words},
    {.name = "godot", .forward = {0, 0, -1}, .euler_order = "zxy", .words = godot_words, .library = "godot"},
    {.name = "godot-2d",
     .length_unit = "px",
     .is_2d = true,
     .up = down_the_screen,
     .words = godot_words,
     .library = "godot"},
    {.name = "love", .length_unit = "px", .is_2d = true, .up = down_the_screen},
    // Its angles go anticlockwise on the screen, although y points down.
    {.name = "gamemaker",
     .length_unit = "px",
     .is_2d = true,
     .up = down_the_screen,
     .uses_degrees = true,
     .angle_signs = {1, 1, -1}},
    {.name = "yuka", .forward = z_axis, .euler_order = "zxy", .words = yuka_words, .library = "yuka"},
    {.name = "three", .forward = z_axis, .euler_order = "zyx"},
});

Vec axis_called(char letter) {
  Vec axis{};
  axis[letter - 'x'] = 1;
  return axis;
}

/// How two of the game's axes lie on the screen, in a view that is not a mirror image.
ViewAxes view_of_plane(const GameEngine& engine, const Vec& first, const Vec& second) {
  if (glm::dot(first, engine.up) != 0) return {.right = y_axis, .up = x_axis * glm::dot(first, engine.up)};
  if (glm::dot(second, engine.up) != 0) return {.up = y_axis * glm::dot(second, engine.up)};
  // The ground, from above. In a right-handed world, right × up points at the viewer.
  const double sense = glm::dot(glm::cross(first, second), engine.up);
  return {.up = y_axis * (engine.is_left_handed ? -sense : sense)};
}

}  // namespace

Quat GameEngine::from_euler(const Vec& angles) const {
  Quat turn = no_rotation;
  for (const char letter : euler_order) turn = rotation(axis_called(letter) * angle_signs * angles) * turn;
  return turn;
}

Quat GameEngine::from_pitch_yaw_roll(double pitch, double yaw, double roll) const {
  const Vec yaw_axis = is_2d ? z_axis : up;
  const Vec roll_axis = glm::abs(forward);
  const Vec pitch_axis = Vec{1} - yaw_axis - roll_axis;
  return from_euler(pitch_axis * pitch + yaw_axis * yaw + roll_axis * roll);
}

Quat GameEngine::from_angle(double angle) const { return from_pitch_yaw_roll(0, angle, 0); }

Terms GameEngine::terms(std::string_view axis_names) const {
  Terms shown{.length_unit = length_unit, .axis_names = axis_names, .words = words};
  if (name.empty()) return shown;
  shown.view = axis_names.size() == 2
                   ? view_of_plane(*this, axis_called(axis_names[0]), axis_called(axis_names[1]))
                   : ViewAxes{.up = up, .back = glm::cross(x_axis, up) * (is_left_handed ? -1.0 : 1.0)};
  return shown;
}

std::span<const GameEngine> game_engines() { return known_game_engines; }

std::vector<std::string> game_engine_names() {
  std::vector<std::string> names;
  for (const GameEngine& engine : game_engines()) names.emplace_back(engine.name);
  return names;
}

const GameEngine& find_game_engine(std::string_view name, int line) {
  const auto found = std::ranges::find(game_engines(), lower_case(name), &GameEngine::name);
  if (found != game_engines().end()) return *found;
  throw ValueError("no engine is called " + in_quotes(name) + suggestion(name, game_engine_names()), line);
}

}  // namespace feelforce
