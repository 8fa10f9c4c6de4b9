// The program as a web page. web/main.js loads it, and then calls `frame` for each frame.
#include <emscripten/bind.h>

#include <algorithm>

#include "base/browser_page.hpp"
#include "base/text.hpp"
#include "gameplay/gameplay.hpp"
#include "scene/catalogue.hpp"
#include "script/scripts.hpp"
#include "session/files/shared_runs.hpp"
#include "ui/shell/shown_window.hpp"

namespace feelforce::ui {
namespace {

using emscripten::val;

/// Seconds of each frame for running to a link's moment.
constexpr double link_budget = 0.04;

bool is_builtin(const std::string& name) { return std::ranges::count(builtin_scene_names(), name) > 0; }

/// The window, and what reaches it from outside: files, links and the browser's refusals.
class Tab {
 public:
  Tab() {
    session_.run.listen([this](RunEvent event) { has_new_scene_ = has_new_scene_ || event == RunEvent::opened; });
    const val start = browser::page().call<val>("start");
    const auto fragment = start["fragment"].as<std::string>();
    const auto last_scene = start["scene"].as<std::string>();
    const auto draft =
        std::ranges::find(files_.drafts(), std::filesystem::path(start["draft"].as<std::string>()), &Draft::kept_in);
    if (draft != files_.drafts().end() && !draft->was_set_aside) {
      files_.restore(*draft);
      return;
    }
    // The edits of a tab that has been closed are offered whichever scene opens.
    const std::optional<Draft> orphan = files_.offer;
    if (!fragment.empty()) {
      follow(fragment);
    } else if (is_builtin(last_scene) || std::filesystem::is_regular_file(last_scene)) {
      files_.open(last_scene);
    }
    if (!files_.offer) files_.offer = orphan;
  }

  void frame() {
    for (const val& arrival : browser::page().call<val>("takeArrivals")) see(arrival);
    links_.update([until = wall_clock() + link_budget] { return wall_clock() < until; });
    window_.frame();
    const Source& open = files_.scene_file.source();
    const std::string scene = open.file.empty() ? open.name : open.file.string();
    if (std::exchange(scene_, scene) != scene || std::exchange(has_new_scene_, false)) {
      browser::page().call<void>("showsScene", scene, links_.is_open());
    }
  }

 private:
  void see(const val& arrival) {
    const auto type = arrival["type"].as<std::string>();
    if (type == "message") session_.run.report(arrival["text"].as<std::string>());
    if (type == "fragment") follow(arrival["text"].as<std::string>());
    if (type == "files") take_files(emscripten::vecFromJSArray<std::string>(arrival["names"]));
  }

  void follow(const std::string& fragment) {
    if (is_builtin(fragment)) return files_.open(fragment);
    const std::string hint = suggestion(fragment, builtin_scene_names());
    hint.ends_with('?') ? session_.run.report("No scene is called " + in_quotes(fragment) + hint)
                        : links_.open(fragment);
  }

  /// With no names, the browser's picker was cancelled.
  void take_files(std::vector<std::string> names) {
    const auto is_script = [](const std::string& name) { return lower_case(name).ends_with(".lua"); };
    if (!names.empty() && std::ranges::all_of(names, is_script)) files_.prompts.tell("Scenes can now use " + names[0]);
    std::erase_if(names, is_script);
    if (names.size() <= 1 && files_.prompts.wants_file_to(FileRequest::Purpose::open)) {
      return files_.prompts.pick(names.empty() ? "" : names[0]);
    }
    // A new version of the open scene is reloaded as if an editor had saved it, as is one of its scripts.
    if (names.empty() || (names.size() == 1 && std::filesystem::absolute(names[0]) == files_.scene_file.path())) return;
    files_.prompts.file_request.reset();
    files_.logs.form.reset();
    files_.open_together(names);
  }

  Session session_{Scene(builtin_scene(default_scene), std::make_shared<Registry>(with_scripts(standard_registry())))};
  Workbench bench_{session_};
  Files& files_ = bench_.files;
  ShownWindow window_{bench_, browser::page()["files"]["settingsFolder"].as<std::string>()};
  SharedRunOpener links_{session_, files_, ""};
  std::string scene_;  ///< The file or built-in scene that the page was last told of.
  bool has_new_scene_ = false;
};

/// Returns why the program cannot go on, or nothing if it can.
std::string draw_frame() {
  try {
    static Tab tab;
    tab.frame();
    return "";
  } catch (const std::bad_alloc&) {
    return "it ran out of memory. A page has 2 GiB, so use fewer critters or a shorter log";
  } catch (const std::exception& error) {
    return error.what();
  }
}

}  // namespace
}  // namespace feelforce::ui

EMSCRIPTEN_BINDINGS(feelforce) { emscripten::function("frame", feelforce::ui::draw_frame); }
