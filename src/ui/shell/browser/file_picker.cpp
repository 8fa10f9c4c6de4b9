// Takes the place of panels/file_picker.cpp. A page sees no folders: the browser picks what to open, and where to save.
#include "base/browser_page.hpp"
#include "base/text.hpp"
#include "ui/panels/panels.hpp"

namespace feelforce::ui {
namespace {

/// The chosen file comes later, as a dropped one does.
void ask_browser_for_file(bool is_new, bool enters) {
  text("Choose a file, or drop one on this page. It never leaves your computer.", tone::prose);
  if (dialog_button("picker choose", "Choose…", true) || is_new || enters) {
    browser::page()["files"].call<void>("choose");
  }
}

std::optional<std::filesystem::path> ask_for_download_name(const SceneFile& open, bool is_new, bool enters) {
  static std::string name;
  if (is_new) name = std::filesystem::path(open.name()).filename().replace_extension(".toml").string();
  text("The scene is saved as a download.", tone::prose);
  if (is_new) ImGui::SetKeyboardFocusHere();
  text_field("picker name", name, pt(metric::paragraph), "A name");
  const bool is_done = dialog_button("picker done", "Save", true) || enters;
  std::filesystem::path file = std::filesystem::path(trimmed(name)).filename();
  if (!is_done || file.empty()) return std::nullopt;
  if (!file.has_extension()) file += ".toml";
  file = std::filesystem::absolute(file);
  // Another file of that name is only the page's copy of one that the user has, so there is nothing to ask about.
  std::error_code ignored;
  if (file != open.path()) std::filesystem::remove(file, ignored);
  return file;
}

}  // namespace

std::optional<std::filesystem::path> file_picker(Workbench& bench, bool is_new, bool enters, bool escapes) {
  std::optional<std::filesystem::path> file;
  if (bench.files.prompts.wants_file_to(FileRequest::Purpose::save)) {
    file = ask_for_download_name(bench.files.scene_file, is_new, enters);
  } else {
    ask_browser_for_file(is_new, enters);
  }
  ImGui::SameLine();
  return dialog_button("picker cancel", "Cancel") || escapes ? std::filesystem::path() : file;
}

}  // namespace feelforce::ui
