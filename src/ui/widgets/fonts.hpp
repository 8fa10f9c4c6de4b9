// The window's fonts. Inter is built in, and the system's fonts give the letters that it lacks.
#pragma once

#include <string_view>

namespace feelforce::ui {

/// Replaces Dear ImGui's fonts, between frames. `pixels` is the number of them to a point.
void load_fonts(float pixels);

/// Whatever shows users' text tells this of it. All of Chinese, Japanese and Korean would not fit in a texture, so only
/// the letters that have been shown are loaded.
void note_letters(std::string_view words);
/// Whether there are letters that the next `load_fonts` would add.
bool has_new_letters();

}  // namespace feelforce::ui
