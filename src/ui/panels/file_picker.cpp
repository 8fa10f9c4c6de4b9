#include "session/files/listing.hpp"
#include "ui/panels/panels.hpp"

namespace feelforce::ui {
namespace {

struct FilePicker {
  Listing listing;
  std::string name;
  std::string error;
  bool wants_keys = true;

  void go_to(const std::filesystem::path& folder) {
    listing = Listing(folder);
    error = listing.error;
  }

  void folder_row(float width) {
    if (icon_button("picker up", Icon::up, "The folder above")) go_to(listing.folder.parent_path());
    // The end of a long path says more than its start.
    std::filesystem::path shown;
    for (auto part = listing.folder.end(); part != listing.folder.begin();) {
      const std::filesystem::path longer = shown.empty() ? *--part : *--part / shown;
      const bool fits = shown.empty() || text_size(longer.string()).x < width - buttons_width(2);
      shown = fits ? longer : "…" / shown;
      if (!fits) break;
    }
    ImGui::SameLine();
    text(shortened(shown.string(), width - buttons_width(1)), tone::dim);
  }

  /// True if a file was double-clicked.
  bool entries(ImVec2 size) {
    const WithColour ground(ImGuiCol_ChildBg, tone::panel);
    begin_padded_child("entries", size);
    std::string entered;
    bool is_chosen = false;
    for (const Listing::Entry& entry : listing.entries) {
      const ImVec2 icon = ImGui::GetCursorScreenPos() + ImVec2{ImGui::GetFontSize(), ImGui::GetFontSize()} / 2;
      if (selectable("picker=" + entry.name, "", entry.name == name)) (entry.is_folder ? entered : name) = entry.name;
      const bool is_double = ImGui::IsItemHovered() && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left);
      is_chosen = is_chosen || (is_double && !entry.is_folder && entry.name == name);
      draw_icon(entry.is_folder ? Icon::folder : Icon::page, icon, entry.is_folder ? tone::accent : tone::dim);
      ImGui::SameLine(0, ImGui::GetTextLineHeightWithSpacing());
      fitted_text(entry.name);
    }
    if (listing.entries.empty()) text("No scenes here", tone::dim);
    if (!entered.empty()) ImGui::SetScrollY(0);
    ImGui::EndChild();
    if (!entered.empty()) go_to(listing.folder / entered);
    return is_chosen;
  }

  /// The file that the name leads to. A folder is entered instead.
  std::optional<std::filesystem::path> accept(bool is_saving) {
    std::filesystem::path file = listing.resolve(name);
    std::error_code ignored;
    wants_keys = true;
    if (std::filesystem::is_directory(file, ignored)) {
      go_to(file);
      name.clear();
      return std::nullopt;
    }
    if (std::filesystem::exists(is_saving ? file.parent_path() : file, ignored)) return file;
    error = is_saving ? "There is no such folder." : "There is no such file.";
    return std::nullopt;
  }
};

FilePicker picker_for(const Files& files) {
  std::filesystem::path near = files.scene_file.path();
  if (near.empty() && !files.preferences.recent().empty()) near = files.preferences.recent().front();
  std::error_code ignored;
  FilePicker picker{Listing(std::filesystem::is_directory(near.parent_path(), ignored) ? near.parent_path() : ".")};
  if (files.prompts.wants_file_to(FileRequest::Purpose::save)) {
    picker.name = std::filesystem::path(files.scene_file.name()).filename().replace_extension(".toml").string();
  }
  return picker;
}

}  // namespace

std::optional<std::filesystem::path> file_picker(Workbench& bench, bool is_new, bool enters, bool escapes) {
  constexpr float rows_shown = 12;
  static std::optional<FilePicker> picker;
  if (is_new || !picker) picker = picker_for(bench.files);
  const bool is_saving = bench.files.prompts.wants_file_to(FileRequest::Purpose::save);
  const ImVec2 size = ImMin(pt(metric::paragraph + metric::field, rows_shown * metric::list_row),
                            ImGui::GetIO().DisplaySize * ImVec2{0.9F, 0.5F});
  picker->folder_row(size.x);
  bool is_done = picker->entries(size) || enters;
  if (std::exchange(picker->wants_keys, false)) ImGui::SetKeyboardFocusHere();
  text_field("picker name", picker->name, size.x, "A name, or a whole path");
  is_done = dialog_button("picker done", is_saving ? "Save" : "Open", true) || is_done;
  ImGui::SameLine();
  if (dialog_button("picker cancel", "Cancel") || escapes) return std::filesystem::path();
  ImGui::SameLine();
  fitted_text(picker->error, tone::warning);
  return is_done ? picker->accept(is_saving) : std::nullopt;
}

}  // namespace feelforce::ui
