#include <algorithm>

#include "base/browser.hpp"
#include "scene/catalogue.hpp"
#include "session/editing/documents.hpp"
#include "ui/panels/dock.hpp"
#include "ui/panels/exports.hpp"
#include "ui/panels/panels.hpp"
#include "ui/tools/bindings.hpp"

namespace feelforce::ui {
namespace {

void binding_entry(Workbench& bench, Menu& menu, const std::string& words, std::string_view name,
                   bool is_enabled = true) {
  const Binding& binding = binding_named(name);
  if (menu.entry(words, binding.keys().at(0), is_enabled)) binding.act_later(bench);
}

void open_later(Workbench& bench, const std::string& name) {
  bench.later([&bench, name] { bench.files.open(name); });
}

void past_entries(Workbench& bench, Menu& menu) {
  const Files& files = bench.files;
  if (!files.preferences.recent().empty()) ImGui::Separator();
  for (const std::filesystem::path file : files.preferences.recent()) {
    // A page keeps scenes from one visit to the next, but no logs.
    if (browser::is_host && !std::filesystem::exists(file)) continue;
    if (menu.entry(file.filename().string(), file.parent_path().filename().string())) open_later(bench, file.string());
    tip(file.string());
  }
  if (!files.drafts().empty()) ImGui::Separator();
  for (const Draft& draft : files.drafts()) {
    if (menu.entry("Restore " + std::filesystem::path(draft.source.name).filename().string(), "unsaved edits")) {
      bench.later([&bench, draft] { bench.files.restore(draft); });
    }
  }
}

std::vector<Choice> builtin_scene_choices() {
  std::vector<Choice> choices;
  for (const std::string& name : builtin_scene_names()) {
    choices.push_back({name, std::string(document_of(builtin_scene(name)).text_at("title"))});
  }
  return choices;
}

void scene_combo(Workbench& bench, float width) {
  const Files& files = bench.files;
  // The user's own file stays on the list while they look at the others.
  static std::string own_file;
  if (!files.scene_file.path().empty()) own_file = files.scene_file.path().string();
  combo("scene", files.scene_file.name(), width, [&] {
    // Their titles mean parsing every scene, which waits until the list is first opened.
    static const std::vector<Choice> builtins = builtin_scene_choices();
    std::vector<Choice> choices = builtins;
    const std::string own_name = std::filesystem::path(own_file).filename().string();
    if (!own_file.empty()) choices.insert(choices.begin(), {own_name, own_file});
    if (const auto name = search_list("scene", choices)) open_later(bench, *name == own_name ? own_file : *name);
  });
  const bool is_unsaved = files.has_unsaved_edits();
  tip("Open a scene. [ and ] go through the built-in ones.", is_unsaved ? "The dot means unsaved edits." : "");
  if (is_unsaved)
    ImGui::GetWindowDrawList()->AddCircleFilled(item_rect().GetTR(), style().FrameRounding, packed(tone::accent));
}

}  // namespace

void file_menu(Workbench& bench, float combo_width) {
  if (Menu menu("file", button("file", "File")); menu.is_open()) {
    binding_entry(bench, menu, "New", "new");
    binding_entry(bench, menu, "New, empty", "new-empty");
    binding_entry(bench, menu, "Open…", "open");
    const bool is_link = bench.session().run.link() != nullptr;
    if (!browser::is_host && menu.entry(is_link ? "Listen afresh" : "Listen for a game"))
      bench.later([&bench] {
        bench.files.listen();
        open_dock_tab(bench, "findings");
      });
    const bool is_scene = bench.session().run.can_edit();
    if (menu.entry("Compare with…")) pick_run_to_lay_over(bench);
    binding_entry(bench, menu, "Save", "save", is_scene);
    binding_entry(bench, menu, "Save as…", "save-as", is_scene);
    if (menu.entry("Save recording", {}, is_scene)) bench.later([&bench] { save_recording(bench); });
    binding_entry(bench, menu, "Save picture", "picture");
    if (menu.entry("Save animation…")) bench.later([&bench] { ask_for_animation(bench); });
    if constexpr (browser::is_host) {
      if (menu.entry("Copy link", {}, is_scene)) bench.later([&bench] { copy_link(bench, browser::page_address()); });
    }
    past_entries(bench, menu);
    if constexpr (!browser::is_host) {
      ImGui::Separator();
      binding_entry(bench, menu, "Quit", "quit");
    }
  }
  same_line_close();
  scene_combo(bench, combo_width);
}

}  // namespace feelforce::ui
