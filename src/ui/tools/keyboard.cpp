#include "ui/tools/keyboard.hpp"

#include <array>

#include "base/utf8.hpp"

namespace feelforce::ui {
namespace {

/// GLFW's number for each of these keys is its character on a US keyboard.
constexpr std::string_view main_block = "`1234567890-=QWERTYUIOP[]\\ASDFGHJKL;'ZXCVBNM,./";

/// In each of these runs of Unicode, a small letter comes 32 places after its capital.
constexpr std::array<std::pair<unsigned, unsigned>, 5> capital_runs{
    {{'A', 'Z'}, {U'À', U'Ö'}, {U'Ø', U'Þ'}, {U'Α', U'Ω'}, {U'А', U'Я'}}};
constexpr unsigned capital_to_small = 32;

bool is_capital(unsigned character) {
  return std::ranges::any_of(capital_runs, [&](auto run) { return character >= run.first && character <= run.second; });
}

}  // namespace

unsigned capital_of(unsigned character) {
  return is_capital(character - capital_to_small) ? character - capital_to_small : character;
}

unsigned small_of(unsigned character) { return is_capital(character) ? character + capital_to_small : character; }

KeyLayout::KeyLayout() {
  for (const char key : main_block) characters_[key] = small_of(static_cast<unsigned>(key));
}

void KeyLayout::set(int key, unsigned character) {
  if (characters_.contains(key)) characters_[key] = small_of(character);
}

int KeyLayout::key_with(unsigned character) const {
  const auto found = std::ranges::find_if(
      characters_, [&](const auto& entry) { return entry.second == character && !is_digit_key(entry.first); });
  return found == characters_.end() ? 0 : found->first;
}

unsigned KeyLayout::stand_in_on(int key) const {
  if (!characters_.contains(key)) return 0;
  const unsigned american = small_of(static_cast<unsigned>(key));
  // A key with a Russian letter has the US punctuation printed on it too, wherever else the layout puts that.
  const bool is_printed_too = character_on(key) > 0x7f && !is_capital(static_cast<unsigned>(key));
  return key_with(american) == 0 || is_printed_too ? american : 0;
}

std::string KeyLayout::name_of(int key) const {
  std::string name;
  append_utf8(name, character_on(key) == 0 ? static_cast<unsigned>(key) : capital_of(character_on(key)));
  return name;
}

KeyLayout& key_layout() {
  static KeyLayout layout;
  return layout;
}

}  // namespace feelforce::ui
