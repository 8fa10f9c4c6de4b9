#include <fmt/core.h>

#include <cerrno>
#include <cstdio>
#include <utility>

#include "cli/scene_options.hpp"
#include "cli/terminal.hpp"
#include "cli/trace_options.hpp"
#include "scene/catalogue.hpp"
#include "scene/starter.hpp"
#include "scene/text.hpp"
#include "sim/error.hpp"

namespace feelforce {
namespace {

/// Fails if anything has the name, even if it appeared a moment ago. Leaves nothing behind if writing fails.
void create_new_file(const std::filesystem::path& file, std::string_view bytes) {
  std::error_code ignored;
  std::filesystem::create_directories(file.parent_path(), ignored);
  std::FILE* stream = std::fopen(file.string().c_str(), "wbx");
  if (stream != nullptr) {
    const bool is_written = std::fwrite(bytes.data(), 1, bytes.size(), stream) == bytes.size();
    if (std::fclose(stream) == 0 && is_written) return;
  }
  const std::string cause = std::generic_category().message(errno);
  if (stream != nullptr) std::filesystem::remove(file, ignored);
  throw InputError(printable(file.string()) + ": cannot be written: " + cause);
}

bool is_name_taken(const std::filesystem::path& file) {
  std::error_code ignored;
  return std::filesystem::exists(std::filesystem::symlink_status(file, ignored));
}

/// Every script that the scene names, including those that only its events bring in.
std::map<std::string, std::string> scripts_of(Scene scene) {
  const std::vector<Event> events = scene.events();
  std::vector<Edit> due;
  for (std::size_t k = 0; k < events.size(); ++k) {
    for (const Edit& edit : events[k].edits) {
      if (!edits_state(edit.path)) due.push_back(edit);
    }
    const bool is_last_of_moment = k + 1 == events.size() || events[k + 1].at != events[k].at;
    if (is_last_of_moment && !due.empty()) scene = scene.edited(std::exchange(due, {}));
  }
  return scene.files();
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

class NewJob {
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
    for (const auto& [name, text] : scripts_of(Scene(source, program_registry()))) {
      const std::filesystem::path script = (file.parent_path() / name).lexically_normal();
      if (script == file.lexically_normal() || (is_name_taken(script) && as_utf8(read_text_file(script)) != text)) {
        throw InputError(in_quotes(script.string()) + " is taken, and the scene needs that name for a script of " +
                         "its own; choose another folder");
      }
      if (!is_name_taken(script)) scripts[script] = text;
    }
    for (const auto& [script, text] : scripts) {
      create_new_file(script, text);
      tell("wrote " + printable(script.string()));
    }
    create_new_file(file, commented_copy(source));
    tell(fmt::format("wrote {0}; open it with: feelforce {0}", printable(file.string())));
    return exit_done;
  }

 private:
  std::optional<std::string> file_, from_;
};

}  // namespace

Command new_command() { return make_command<NewJob>("new", "Write a commented scene to start from"); }

}  // namespace feelforce
