// Opening several files at once, as when they are dropped on the window together.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/text.hpp"
#include "scene/catalogue.hpp"
#include "session/files/files.hpp"
#include "trace/level.hpp"

namespace feelforce {
namespace {

/// Files by what they are, each sort in the order given.
struct SortedFiles {
  std::vector<std::string> scenes, levels, logs, force_logs, others;
};

/// A level says how to read a log, or has nothing that moves.
bool is_level_file(const std::string& file, const std::shared_ptr<const Registry>& registry) {
  try {
    const Level level(file, registry);
    const auto moves = [](const Group& group) { return group.origin != Group::Origin::kind && !group.traits->fixed; };
    return !level.reading_options().items.empty() || std::ranges::none_of(level.scene().model().groups, moves);
  } catch (const InputError&) {
    return false;  // Opened as a scene, it shows its error.
  }
}

std::vector<std::string>& sort_of_file(SortedFiles& sorted, const std::string& file,
                                       const std::shared_ptr<const Registry>& registry) {
  const std::string extension = lower_case(std::filesystem::path(file).extension().string());
  if (extension == ".toml") return is_level_file(file, registry) ? sorted.levels : sorted.scenes;
  if (!is_trace_file(file)) return sorted.others;
  const TracePreview preview = preview_trace(file, {});
  if (preview.is_force_log) return sorted.force_logs;
  return preview.error.empty() || has_trace_extension(file) || extension == ".log" ? sorted.logs : sorted.others;
}

/// Empty if there is none left.
std::string take_first(std::vector<std::string>& files) {
  if (files.empty()) return "";
  std::string first = std::move(files.front());
  files.erase(files.begin());
  return first;
}

void report_unused(OpenRun& run, const SortedFiles& left) {
  std::vector<std::string> names;
  for (const auto* files : {&left.scenes, &left.levels, &left.logs, &left.force_logs, &left.others}) {
    for (const std::filesystem::path file : *files) {
      // A scene finds its scripts by itself.
      if (file.extension() != ".lua") names.push_back(file.filename().string());
    }
  }
  if (!names.empty()) run.report(fmt::format("Not opened with the others: {}", fmt::join(names, ", ")));
}

}  // namespace

void Files::open_together(const std::vector<std::string>& names) {
  if (names.size() == 1) return open(names.front());
  leave([this, names] {
    const auto registry = session_.scene().shared_registry();
    SortedFiles files;
    for (const std::string& name : names) sort_of_file(files, name, registry).push_back(name);
    if (files.scenes.empty() && files.logs.empty()) files.scenes.swap(files.levels);
    const std::string scene = take_first(files.scenes);
    const std::string log = take_first(files.logs);
    if (!scene.empty()) open_now(scene);
    if (!log.empty()) {
      logs.ask_with(log, take_first(files.levels), take_first(files.force_logs));
      if (scene.empty()) logs.form->next_over = take_first(files.logs);
      if (!scene.empty()) logs.lay_form_over();
    } else if (const std::string other = take_first(files.scenes); !other.empty()) {
      session_.run.attempt("Not opened: ",
                           [&] { session_.laid_over.open(Simulation(Scene(find_scene(other), registry), 1)); });
    }
    report_unused(session_.run, files);
  });
}

}  // namespace feelforce
