#include "scene/catalogue.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <fstream>
#include <tuple>

#include "base/error.hpp"
#include "base/shared_files.hpp"
#include "base/text.hpp"
#include "scene/load/limits.hpp"

namespace feelforce {

// Made at build time from the folder scenes/.
std::map<std::string_view, std::string_view> builtin_scene_files();

std::vector<std::string> builtin_scene_names() {
  std::vector<std::string> names;
  for (const auto& [file, text] : builtin_scene_files()) {
    if (file.ends_with(".toml")) names.emplace_back(file.substr(0, file.rfind('.')));
  }
  std::ranges::sort(names, {}, [](const std::string& name) {
    return std::tuple(name != default_scene, name.starts_with("clinic-"), name);
  });
  return names;
}

Source builtin_scene(const std::string& name) {
  return {name, {}, std::string(builtin_scene_files().at(name + ".toml"))};
}

namespace {

/// Version 0.1.0 could save a scene as UTF-16 with no byte order mark. TOML starts with an ASCII character and allows
/// no zero byte, so the place of a zero in the first two gives the order for certain. Empty for any other file.
std::string unmarked_utf16(std::string_view bytes) {
  if (bytes.size() < 2 || (bytes[0] == 0) == (bytes[1] == 0)) return "";
  return bytes[0] == 0 ? "utf-16be" : "utf-16le";
}

}  // namespace

Source find_scene(const std::string& name, const std::string& encoding) {
  std::error_code ignored;
  const auto files = builtin_scene_files();
  const auto builtin = files.find(lower_case(name) + ".toml");
  const bool is_there = std::filesystem::exists(name, ignored);
  if (builtin != files.end() && (!is_there || std::filesystem::is_directory(name, ignored))) {
    return builtin_scene(lower_case(name));
  }
  if (!is_there && is_plain_name(name)) {
    throw InputError("no file or built-in scene is called " + in_quotes(name) +
                     suggestion(name, builtin_scene_names()));
  }
  const std::string bytes = read_text_file(name);
  const std::string used = encoding.empty() ? unmarked_utf16(bytes) : encoding;
  try {
    return {name, name, used.empty() ? bytes : as_utf8(bytes, used), used};
  } catch (const ValueError& error) {
    throw InputError(fmt::format("{}:{}: {}", printable(name), error.line(), error.what()));
  }
}

std::string read_text_file(const std::filesystem::path& file) {
  const auto refuse = [&](const std::string& cause) { return InputError(printable(file.string()) + ": " + cause); };
  std::error_code ignored;
  if (std::filesystem::is_directory(file, ignored)) throw refuse("this is a folder, not a file");
  std::ifstream stream(file, std::ios::binary);
  if (!stream) throw refuse("cannot be read: " + platform::last_file_error().message());
  std::string bytes;
  std::array<char, 65536> buffer{};
  while (stream.read(buffer.data(), buffer.size()) || stream.gcount() > 0) {
    bytes.append(buffer.data(), static_cast<std::size_t>(stream.gcount()));
    if (bytes.size() > max_scene_bytes)
      throw refuse(fmt::format("larger than {} MiB, which is the limit", max_scene_bytes >> 20U));
  }
  if (stream.bad()) throw refuse("cannot be read: " + platform::last_file_error().message());
  return bytes;
}

std::string read_beside(const Source& scene, const std::string& name) {
  const auto files = builtin_scene_files();
  const auto builtin = files.find(name);
  if (scene.file.empty() && builtin != files.end()) return std::string(builtin->second);
  // Scenes get passed around, and a link among their files must not show a script's error with another file's text.
  std::error_code ignored;
  const auto folder = std::filesystem::weakly_canonical(
      std::filesystem::absolute(scene.file.empty() ? "scene" : scene.file).parent_path(), ignored);
  const auto real = std::filesystem::weakly_canonical(folder / name, ignored);
  if (real.extension() != std::filesystem::path(name).extension()) {
    throw ValueError(in_quotes(name) + " is a link to another sort of file");
  }
  try {
    // Lua takes any bytes, so a script is not held to UTF-8. Beside a scene in UTF-16, scripts are saved as UTF-8.
    const bool is_code_page = !lower_case(scene.encoding).starts_with("utf");
    return as_utf8(read_text_file(scene.file.parent_path() / name), is_code_page ? scene.encoding : "");
  } catch (const InputError& error) {
    throw ValueError(error.what());
  }
}

}  // namespace feelforce
