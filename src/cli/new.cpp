#include <fmt/format.h>

#include "base/atomic_save.hpp"
#include "base/error.hpp"
#include "base/text.hpp"
#include "cli/scene_options.hpp"
#include "cli/terminal.hpp"
#include "cli/trace_options.hpp"
#include "scene/catalogue.hpp"
#include "scene/save/starter.hpp"

namespace feelforce {
namespace {

void create_with_folders(const std::filesystem::path& file, std::string_view bytes) {
  std::error_code ignored;
  std::filesystem::create_directories(file.parent_path(), ignored);
  create_atomically(file, bytes);
}

bool is_name_taken(const std::filesystem::path& file) {
  std::error_code ignored;
  return std::filesystem::exists(std::filesystem::symlink_status(file, ignored));
}

std::string commented_copy(const Source& source) {
  std::string text = as_utf8(source.text);
  if (text.starts_with('#')) return text;
  const char* line_end = text.find("\r\n") == std::string::npos ? "\n" : "\r\n";
  return fmt::format(
      "# A copy of a feelforce scene, yours to edit. Units are metres, kilograms and seconds; y is up.{0}"
      "# `feelforce list` shows every force and key.{0}{0}{1}",
      line_end, text);
}

class NewCommand {
 public:
  Options options() {
    return {{"FILE", "FILE", "The scene file to create", &file_, true},
            {"--from", "SCENE", "Copy this scene and its scripts, in place of the starting scene", &from_}};
  }

  int run() const {
    const std::filesystem::path file = file_.value_or("");
    if (!file.has_filename()) throw InputError("give the new file a name, such as mine.toml");
    if (is_name_taken(file)) throw InputError(in_quotes(file.string()) + " is already there; choose another name");
    if (is_trace(file.string())) {
      throw InputError(in_quotes(file.string()) + " would be opened as a game's trace; end the name with .toml");
    }
    const Source source = from_ ? find_scene(*from_) : Source{"new", {}, std::string(starter_scene_text())};

    // Everything is checked before anything is written.
    std::map<std::filesystem::path, std::string> scripts;
    const Scene scene(source, program_registry());
    for (const auto& [name, text] : scene.files()) {
      const std::filesystem::path script = (file.parent_path() / name).lexically_normal();
      if (script == file.lexically_normal() || (is_name_taken(script) && as_utf8(read_text_file(script)) != text)) {
        throw InputError(in_quotes(script.string()) + " is taken, and the scene needs that name for a script of " +
                         "its own; choose another folder");
      }
      if (!is_name_taken(script)) scripts[script] = text;
    }
    for (const auto& [script, text] : scripts) {
      create_with_folders(script, text);
      tell("wrote " + printable(script.string()));
    }
    create_with_folders(file, commented_copy(source));
    tell(fmt::format("wrote {}; open it with: feelforce {}", printable(file.string()),
                     printable(shell_word(file.string()))));
    return exit_done;
  }

 private:
  std::optional<std::string> file_, from_;
};

}  // namespace

Command new_command() { return make_command<NewCommand>("new", "Write a commented scene to start from"); }

}  // namespace feelforce
