#include "ui/panels/exports.hpp"

#include <fmt/format.h>

#include "base/atomic_save.hpp"
#include "base/browser.hpp"
#include "run/recording.hpp"
#include "session/files/shared_runs.hpp"
#include "ui/widgets/imgui.hpp"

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
      if constexpr (browser::is_host) browser::download_once(scene.source().file.parent_path() / name);
    }
    export_file(bench, "recording", "toml", text);
  } catch (const std::runtime_error& error) {
    bench.session().run.report(std::string("The recording was not saved: ") + error.what());
  }
}

void copy_link(Workbench& bench, const std::string& page) {
  bench.session().run.attempt("", [&] {
    const std::string link = page + "#" + encode_link(shared_run_of(bench.session()));
    ImGui::SetClipboardText(link.c_str());
    bench.files.prompts.tell(fmt::format("Copied a link to this moment, {} characters long", link.size()));
  });
}

}  // namespace feelforce::ui
