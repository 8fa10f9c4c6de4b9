// The file of the open scene: saving it, and reloading it when it changes on disk.
// Nothing here throws: a failure is a message, or the file's `problem`.
#pragma once

#include <set>

#include "session/editor.hpp"
#include "session/explanation.hpp"
#include "session/files/prompts.hpp"
#include "session/files/watcher.hpp"

namespace feelforce {

class SceneFile {
 public:
  /// What to do once a save has succeeded, however many questions that takes. It may be empty.
  using Then = std::function<void()>;

  /// `on_saved` is called after every save.
  SceneFile(OpenRun& run, Editor& editor, const Explanation& explanation, Prompts& prompts,
            std::function<void()> on_saved);

  /// Takes on the file of the scene that has just been opened.
  void start();
  /// For an empty scene that stands in for a file which does not load. The overrides apply once it does.
  void wait_until_mended(std::vector<Edit> overrides);
  /// Loads the file again, and asks what to do if it has changed under unsaved edits.
  void reload();
  /// Once a frame: reloads the scene if it or a script has changed. `now` is in seconds.
  void watch(double now);

  /// The version of the file that the edits are made on. Its path is absolute, and empty until the scene has a file.
  const Source& source() const { return source_; }
  const std::filesystem::path& path() const { return source_.file; }
  /// The file's name without its folder, or a built-in scene's.
  std::string name() const { return path().empty() ? source_.name : path().filename().string(); }
  /// Why the version on disk is not the one that runs; empty if it is.
  const std::string& problem() const { return problem_; }
  /// False while a file that was opened broken has never loaded.
  bool has_loaded() const { return has_loaded_; }
  /// The user's edits on top of the file, without the command line's overrides.
  Value document_to_save() const;

  void save(const Then& then = {});
  void ask_where_to_save(const Then& then = {});
  /// Takes the scripts along, and asks before it replaces any file.
  void save_as(std::filesystem::path file, const Then& then = {});
  /// Makes a script with an example in it beside the scene, unless that file is there already.
  bool start_script(const std::string& name);

 private:
  void load_version(const Source& disk, const Value& document);
  void ask_which_version(const Source& disk);
  void write_to(const std::filesystem::path& file, const Then& then);
  /// The scripts that `file`'s folder lacks or has another version of, with their text.
  std::map<std::filesystem::path, std::string> scripts_to_copy(const std::filesystem::path& file) const;

  OpenRun& run_;
  Editor& editor_;
  const Explanation& explanation_;
  Prompts& prompts_;
  std::function<void()> on_saved_;
  Source source_;
  std::vector<Edit> first_overrides_;
  bool has_loaded_ = true;
  std::string problem_;
  Watcher watcher_;
  std::set<std::string> scripts_on_disk_;  ///< Those that the file names, even while it does not load.
};

}  // namespace feelforce
