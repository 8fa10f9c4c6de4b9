#include "ui/panels/exports.hpp"

#include "base/atomic_save.hpp"
#include "run/recording.hpp"

namespace feelforce::ui {

void export_file(Workbench& bench, std::string_view what, std::string_view extension, const std::string& bytes) {
  bench.files.export_file(what, extension, [&](const std::filesystem::path& path) { create_atomically(path, bytes); });
}

void save_recording(Workbench& bench) {
  const Scene& scene = bench.session().editor.starting_scene();
  try {
    const std::string text = recording_text(bench.session().run.timeline());
    // A built-in scene's scripts are not on disk, where its recording will look for them.
    for (const auto& [name, script] : scene.files()) {
      std::error_code ignored;
      if (scene.source().file.empty() && !std::filesystem::exists(name, ignored)) write_atomically(name, script);
    }
    export_file(bench, "recording", "toml", text);
  } catch (const std::runtime_error& error) {
    bench.session().run.report(std::string("The recording was not saved: ") + error.what());
  }
}

}  // namespace feelforce::ui
