// Three documents meet here: the file's; the baseline, which is the file's with the command line's overrides; and the
// authored one. Merging carries each difference across without the others.
#include "session/files/scene_file.hpp"

#include <algorithm>

#include "base/atomic_save.hpp"
#include "base/browser.hpp"
#include "base/error.hpp"
#include "base/text.hpp"
#include "scene/catalogue.hpp"
#include "scene/save/save.hpp"
#include "session/editing/documents.hpp"

namespace feelforce {
namespace {

constexpr const char* example_script = R"(-- Saving this file changes the running scene at once.
function force(self, world, params)
  return -self.position * self.mass
end
)";

bool is_on_disk(const std::filesystem::path& file) {
  std::error_code ignored;
  return std::filesystem::exists(file, ignored);
}

bool disk_holds(const std::filesystem::path& file, const std::string& text, const std::string& encoding = "") {
  try {
    return as_utf8(read_text_file(file), encoding) == text;
  } catch (const InputError&) {
    return false;
  }
}

void write_with_folders(const std::filesystem::path& file, const std::string& bytes) {
  std::error_code ignored;
  std::filesystem::create_directories(file.parent_path(), ignored);
  write_atomically(file, bytes);
}

std::filesystem::path whole_path(const std::filesystem::path& file) {
  std::error_code error;
  const std::filesystem::path whole = std::filesystem::absolute(file, error);
  return error || file.empty() ? file : whole;
}

}  // namespace

SceneFile::SceneFile(OpenRun& run, Editor& editor, const Explanation& explanation, Prompts& prompts,
                     std::function<void()> on_saved)
    : run_(run), editor_(editor), explanation_(explanation), prompts_(prompts), on_saved_(std::move(on_saved)) {}

void SceneFile::start() {
  source_ = editor_.authored().source();
  source_.file = whole_path(source_.file);
  source_.text = as_utf8(source_.text);
  has_loaded_ = true;
  problem_.clear();
  watcher_ = {};
  scripts_on_disk_.clear();
}

void SceneFile::wait_until_mended(std::vector<Edit> overrides) {
  has_loaded_ = false;
  first_overrides_ = std::move(overrides);
  reload();
}

void SceneFile::watch(double now) {
  if (path().empty()) return;
  std::vector<std::filesystem::path> watched{path()};
  std::set<std::string> scripts = scripts_on_disk_;
  for (const auto& [name, text] : editor_.authored().files()) scripts.insert(name);
  for (const std::string& script : scripts) watched.push_back(path().parent_path() / script);
  if (watcher_.has_news(watched, now)) reload();
}

void SceneFile::reload() {
  try {
    const Source disk{source_.name, path(), as_utf8(read_text_file(path()), source_.encoding), source_.encoding};
    const Value theirs = document_of(disk);
    scripts_on_disk_ = scripts_named(theirs);
    const auto& registry = editor_.authored().shared_registry();
    if (!has_loaded_ && !editor_.document().has_unsaved_edits()) {
      const Scene scene(disk, registry, first_overrides_);
      if (!editor_.open(scene)) throw InputError(run_.messages.latest());
      return;
    }
    const Value base = document_of(source_);
    if (editor_.document().has_unsaved_edits() && !(theirs == base) && !(theirs == document_to_save())) {
      // There is nothing to choose until the file is sound.
      fresh_scene(disk, registry, theirs);
      return ask_which_version(disk);
    }
    load_version(disk, merged(base, editor_.document().value(), theirs));
  } catch (const InputError& error) {
    problem_ = error.what();
  }
}

/// Runs `document` from now on, as edits to this version of the file. Throws InputError.
void SceneFile::load_version(const Source& disk, const Value& document) {
  const auto registry = editor_.authored().shared_registry();
  const Value saved = merged(document_of(source_), editor_.document().baseline().document(), document_of(disk));
  const Scene scene = fresh_scene(disk, registry, document);
  const Scene baseline = saved == document ? scene : fresh_scene(disk, registry, saved);
  const bool has_same_scripts = std::ranges::all_of(scene.files(), [&](const auto& script) {
    const auto old = editor_.authored().files().find(script.first);
    return old != editor_.authored().files().end() && old->second == script.second;
  });
  const bool is_news = !has_same_scripts || !(document == editor_.document().value());
  if (is_news || disk.text != source_.text) {
    if (!editor_.take(scene)) throw InputError(run_.messages.latest());
  }
  if (is_news) run_.announce(RunEvent::reloaded);
  if (is_news || !problem_.empty()) prompts_.tell("Reloaded " + name());
  editor_.set_baseline(baseline);
  source_ = disk;
  has_loaded_ = true;
  problem_.clear();
}

void SceneFile::ask_which_version(const Source& disk) {
  const auto choose = [this, disk](const Value& document) {
    return [this, disk, document] {
      if (!run_.attempt("That version does not load: ", [&] { load_version(disk, document); })) ask_which_version(disk);
    };
  };
  const Value base = document_of(source_);
  const Value theirs = document_of(disk);
  problem_.clear();
  prompts_.question = {name() + " has changed",
                       "You have unsaved edits here too. Keep both puts them on top of the new file, and yours win "
                       "where the two changed the same value. Nothing is written until you save.",
                       {{"Keep both", choose(merged(base, editor_.document().value(), theirs))},
                        {"Use the file's", choose(merged(base, editor_.document().baseline().document(), theirs))},
                        {"Keep mine", choose(editor_.document().value())},
                        {"Decide later"}}};
}

Value SceneFile::document_to_save() const {
  return merged(editor_.document().baseline().document(), editor_.document().value(), document_of(source_));
}

void SceneFile::ask_where_to_save(const Then& then) {
  prompts_.file_request = {FileRequest::Purpose::save,
                           [this, then](const auto& file) { save_as(whole_path(file), then); }};
}

void SceneFile::save(const Then& then) {
  if (path().empty()) return ask_where_to_save(then);
  const auto is_as_known = [&] { return !is_on_disk(path()) || disk_holds(path(), source_.text, source_.encoding); };
  if (!is_as_known()) reload();
  if (prompts_.question) return;
  if (is_as_known()) return write_to(path(), then);
  prompts_.question = {name() + " has changed, and does not load",
                       problem_ + "\n\nSaving over it loses whatever was changed there.",
                       {{"Save as…", [this, then] { ask_where_to_save(then); }},
                        {"Save over it", [this, then] { write_to(path(), then); }},
                        {"Cancel"}}};
}

std::map<std::filesystem::path, std::string> SceneFile::scripts_to_copy(const std::filesystem::path& file) const {
  std::map<std::filesystem::path, std::string> scripts;
  std::error_code ignored;
  if (std::filesystem::equivalent(file.parent_path(), source_.file.parent_path(), ignored)) return scripts;
  for (const auto& [name, text] : editor_.authored().files()) {
    const std::filesystem::path copy = file.parent_path() / name;
    if (lower_case(name).ends_with(".lua") && !disk_holds(copy, text)) scripts[copy] = text;
  }
  return scripts;
}

void SceneFile::save_as(std::filesystem::path file, const Then& then) {
  if (!file.has_extension()) file += ".toml";
  if (file == source_.file) return save(then);
  std::string replaced = is_on_disk(file) ? "\n" + file.string() : "";
  for (const auto& [script, text] : scripts_to_copy(file)) replaced += is_on_disk(script) ? "\n" + script.string() : "";
  if (replaced.empty()) return write_to(file, then);
  prompts_.question = {"Replace what is there?",
                       "Saving here replaces:" + replaced,
                       {{"Choose another name", [this, then] { ask_where_to_save(then); }},
                        {"Replace", [this, file, then] { write_to(file, then); }},
                        {"Cancel"}}};
}

void SceneFile::write_to(const std::filesystem::path& file, const Then& then) {
  const bool is_elsewhere = file != source_.file;
  const bool went_well = run_.attempt("Not saved: ", [&] {
    // The bytes on disk may have an encoding or a byte-order mark to keep.
    // What needed --encoding is saved as UTF-8 with a mark, and then opens with the option or without.
    const std::string mark = source_.encoding.empty() ? "" : "\xef\xbb\xbf";
    const bool keeps_bytes = mark.empty() && disk_holds(source_.file, source_.text);
    const std::string original = keeps_bytes ? read_text_file(source_.file) : mark + source_.text;
    Value document = document_to_save();
    explanation_.keep_colours(editor_.authored(), document);
    const std::string bytes = patched_text(original, document);
    for (const auto& [script, text] : scripts_to_copy(file)) write_with_folders(script, mark + text);
    if (bytes != original || !disk_holds(file, source_.text)) write_atomically(file, bytes);
    source_ = {is_elsewhere ? file.string() : source_.name, file, as_utf8(bytes), source_.encoding};
    editor_.set_baseline(editor_.authored());
  });
  if (!went_well) return;
  has_loaded_ = true;
  try {
    problem_.clear();
    // Lines have moved, and scripts may now lie in another folder.
    editor_.take(fresh_scene(source_, editor_.authored().shared_registry(), editor_.document().value()));
  } catch (const InputError& error) {
    problem_ = error.what();
  }
  if constexpr (browser::is_host) {
    browser::download(file);
    for (const auto& [name, text] : editor_.authored().files()) browser::download_once(file.parent_path() / name);
  }
  on_saved_();
  prompts_.tell("Saved " + name());
  if (then) then();
}

bool SceneFile::start_script(const std::string& name) {
  return run_.attempt("The script cannot be made: ", [&] {
    const std::filesystem::path below = std::filesystem::path(name).lexically_normal();
    if (path().empty()) throw InputError("it lies beside the scene's file, so save the scene first");
    if (below.empty() || below.has_root_path() || *below.begin() == "..") {
      throw InputError("it must be in the scene's folder or below it");
    }
    if (!is_on_disk(path().parent_path() / below)) write_with_folders(path().parent_path() / below, example_script);
    if constexpr (browser::is_host) browser::download_once(path().parent_path() / below);
  });
}

}  // namespace feelforce
