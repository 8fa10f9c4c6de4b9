// What the keys do. The help is made from the same table.
#pragma once

#include "ui/tools/keyboard.hpp"
#include "ui/workbench.hpp"

namespace feelforce::ui {

struct Binding {
  enum class Topic {
    viewing,
    files,    ///< Leaves the scene or trace that is open.
    editing,  ///< Changes or saves the scene, so it does nothing while a trace is open.
  };

  std::string_view name;  ///< Buttons and menus find the binding by this.
  std::string_view help;
  std::vector<Keystroke> strokes;  ///< Those marked `is_repeat` also act while held.
  void (*act)(Workbench&);
  Topic topic = Topic::viewing;

  /// What to press on the user's keyboard, for each of its strokes.
  std::vector<std::string> keys() const;
  /// Its help with its first key.
  std::string tooltip() const;
  /// Acts in the next frame, as panels must.
  void act_later(Workbench& bench) const;
};

const std::vector<Binding>& bindings();
const Binding& binding_named(std::string_view name);
void handle_keys(Workbench& bench, const Keyboard& keyboard);

}  // namespace feelforce::ui
