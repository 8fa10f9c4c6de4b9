// Hands the page's mouse, keys and clipboard to Dear ImGui and to our own Keyboard.
#pragma once

#include "ui/tools/keyboard.hpp"

namespace feelforce::ui {

/// Call it once, when Dear ImGui has its context.
void connect_page_input();
/// Call it before each of Dear ImGui's frames. Returns whether there was any.
bool take_page_input(Keyboard& keyboard);

}  // namespace feelforce::ui
