#pragma once

#include <algorithm>
#include <map>
#include <set>
#include <string>
#include <vector>

namespace feelforce::ui {

/// One press. GLFW numbers a key by its place, and names the place after the US layout.
struct Keystroke {
  int key = 0;
  bool with_control = false;  ///< Or Command.
  unsigned character = 0;     ///< What it typed, if anything.
  bool is_repeat = false;
  bool with_shift = false;
};

/// Filled from the window's events, so that a tap shorter than a slow frame is not lost.
struct Keyboard {
  std::vector<Keystroke> strokes;  ///< Since the last frame.
  std::set<int> down;              ///< The keys that are held, but for those pressed with Ctrl as part of a shortcut.

  /// Whether the key has gone down since the last frame, without Ctrl.
  bool was_pressed(int key) const {
    return std::ranges::any_of(strokes, [&](const Keystroke& stroke) {
      return stroke.key == key && !stroke.with_control && !stroke.is_repeat;
    });
  }
};

/// What each key of the main block types by itself, in lower case. It is the US layout until told otherwise.
class KeyLayout {
 public:
  KeyLayout();

  /// 0 is for a key that types nothing by itself, such as an accent. Keys outside the main block are ignored.
  void set(int key, unsigned character);
  const std::map<int, unsigned>& characters() const { return characters_; }
  unsigned character_on(int key) const { return characters_.contains(key) ? characters_.at(key) : 0; }
  /// The key that types a character by itself, or 0. The digit row does not count, since it always stands for digits.
  int key_with(unsigned character) const;
  /// The character that a key has on a US keyboard, if it should stand in for that here; otherwise 0.
  unsigned stand_in_on(int key) const;
  /// As it is printed on the key.
  std::string name_of(int key) const;

 private:
  std::map<int, unsigned> characters_;
};

/// The user's, which the platform keeps up to date.
KeyLayout& key_layout();

inline bool is_digit_key(int key) { return key >= '0' && key <= '9'; }
/// These two know Latin, Greek and Cyrillic capitals, and leave any other character as it is.
unsigned capital_of(unsigned character);
unsigned small_of(unsigned character);

}  // namespace feelforce::ui
