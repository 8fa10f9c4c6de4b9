#include "ui/tools/player.hpp"

#include <GLFW/glfw3.h>

#include <algorithm>

#include "sim/model/force.hpp"

namespace feelforce::ui {
namespace {

/// By place, in the order of Input::Key. None is Ctrl, or firing while moving down would be Ctrl+S.
const std::array<std::vector<int>, Input::button> player_keys{{{GLFW_KEY_UP, GLFW_KEY_W},
                                                               {GLFW_KEY_DOWN, GLFW_KEY_S},
                                                               {GLFW_KEY_LEFT, GLFW_KEY_A},
                                                               {GLFW_KEY_RIGHT, GLFW_KEY_D},
                                                               {GLFW_KEY_Z}}};

}  // namespace

bool is_player_key(int key) {
  return std::ranges::any_of(player_keys, [&](const auto& keys) { return std::ranges::count(keys, key) > 0; });
}

std::string player_key_names(std::initializer_list<Input::Key> actions) {
  std::string names;
  for (const Input::Key action : actions) names += key_layout().name_of(player_keys.at(action).back());
  return names;
}

Player find_player(const Session& session) {
  const Model& model = session.model();
  Player player;
  player.has_listener =
      std::ranges::any_of(model.groups, [](const Group& group) { return group.traits->listener() != nullptr; });
  for (int index = 0; player.has_listener && index < session.state().count(); ++index) {
    const Force* listener = model.traits(session.state().group[index]).listener();
    if (listener == nullptr) continue;
    if (player.index < 0) player.index = index;
    if (listener->enabled && listener->abilities().reads_pointer) player.uses_pointer = true;
  }
  return player;
}

void send_player_keys(Workbench& bench, const Keyboard& keyboard, Input& held) {
  if (!find_player(bench.session()).has_listener) return;
  for (std::size_t action = 0; action < player_keys.size(); ++action) {
    const bool is_down = std::ranges::any_of(
        player_keys[action], [&](int key) { return keyboard.down.contains(key) || keyboard.was_pressed(key); });
    // A key that the user leaves alone must not cancel a press by the scene's events. One that is held through a
    // restart must be sent again.
    const bool was_down = std::exchange(held.pressed[action], is_down);
    if ((is_down || was_down) && is_down != bench.session().state().input.pressed[action]) {
      bench.edit({std::string("input.") + Input::key_names[action], Value::of_flag(is_down)});
    }
  }
}

void send_player_pointer(Workbench& bench, Vec point, bool is_pressed) {
  const State& state = bench.session().state();
  const Model& model = bench.session().model();
  const std::string& follow = bench.session().presentation().follow;
  const int followed = follow.empty() ? -1 : state.index_of(model, follow);
  if (followed >= 0) point -= state.motion.position[followed];
  if (!state.input.has_pointer || length(point - state.input.pointer) * bench.main.camera.zoom() > 0.01) {
    bench.edit({"input.pointer", Value::of_vector(point, model.world.dimensions())});
  }
  if (is_pressed != state.input.pressed[Input::button]) bench.edit({"input.button", Value::of_flag(is_pressed)});
}

}  // namespace feelforce::ui
