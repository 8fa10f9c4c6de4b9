#include "sim/model/terms.hpp"

#include <algorithm>
#include <array>

namespace feelforce {

std::string Terms::unit(std::string_view si) const {
  // Each unit that has a length in it, in base units, with @ for the length.
  static constexpr auto in_base_units = std::to_array<std::pair<std::string_view, std::string_view>>({
      {"m", "@"},
      {"m/s", "@/s"},
      {"m/s²", "@/s²"},
      {"N", "kg·@/s²"},
      {"N/s", "kg·@/s³"},
      {"N·s", "kg·@/s"},
      {"N·m", "kg·@²/s²"},
      {"N m", "kg·@²/s²"},
      {"J", "kg·@²/s²"},
      {"J/kg", "@²/s²"},
      {"kg·m²", "kg·@²"},
      {"kg·m²/s", "kg·@²/s"},
  });
  const auto found = std::ranges::find_if(in_base_units, [&](const auto& each) { return each.first == si; });
  if (length_unit == "m" || found == in_base_units.end()) return std::string(si);
  std::string text(found->second);
  return text.replace(text.find('@'), 1, length_unit);
}

std::string_view Terms::word(std::string_view param) const {
  const auto found = std::ranges::find(words, param, &ParamWord::ours);
  return found == words.end() ? param : found->theirs;
}

}  // namespace feelforce
