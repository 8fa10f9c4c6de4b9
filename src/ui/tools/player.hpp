// The keyboard and pointer as the input of a scene's listeners.
#pragma once

#include "ui/tools/keyboard.hpp"
#include "ui/workbench.hpp"

namespace feelforce::ui {

/// Who the player is in a scene.
struct Player {
  int index = -1;  ///< The first living critter with a listener.
  bool has_listener = false;
  bool uses_pointer = false;
};

Player find_player(const Session& session);

bool is_player_key(int key);
/// What is printed on the user's letter keys for these: "WASD" on a US keyboard.
std::string player_key_names(std::initializer_list<Input::Key> actions);

/// Sends the player's keys that have gone up or down to the run. `held` keeps what was last sent.
void send_player_keys(Workbench& bench, const Keyboard& keyboard, Input& held);
/// Sends the pointer, which is at `point` in the world, and its button, if they have changed.
void send_player_pointer(Workbench& bench, Vec point, bool is_pressed);

}  // namespace feelforce::ui
