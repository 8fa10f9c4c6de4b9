#pragma once

#include <string_view>

namespace feelforce {

/// The text of a small scene whose comments explain it, for a user to start from.
std::string_view starter_scene_text();
/// The text of a scene with nothing in it, to build on in the window.
std::string_view empty_scene_text();

}  // namespace feelforce
