#include "ui/panels/log_dialog.hpp"

#include <imgui_stdlib.h>

#include <algorithm>

#include "base/text.hpp"
#include "trace/level.hpp"
#include "ui/widgets/fonts.hpp"

namespace feelforce::ui {
namespace {

constexpr float log_dialog_points = 2 * metric::paragraph + metric::field;
constexpr float most_of_screen = 0.9F;
constexpr float message_lines = 3;
constexpr std::size_t previewed_rows = 5;
/// Dear ImGui's tables have at most 64 columns. The others' roles can be given in the `columns` box.
constexpr std::size_t previewed_columns = 64;
constexpr const char* no_role_words = "no role";
constexpr const char* unset_option_words = "not set";

std::vector<Choice> choices_after(const char* first, const std::vector<std::string>& names) {
  std::vector<Choice> choices{{first}};
  for (const std::string& name : names) choices.push_back({name});
  return choices;
}

void role_combo(Workbench& bench, std::size_t at, float width) {
  const LogForm& form = *bench.files.logs.form;
  const std::string& role = form.preview.roles[at];
  static const std::vector<Choice> choices = choices_after(no_role_words, column_roles());
  const WithColour colour(ImGuiCol_Text, role.empty() ? tone::dim : tone::accent);
  const auto chosen = combo(fmt::format("role {}", at), role.empty() ? no_role_words : role, choices, width);
  tip("What this column holds. Numbers with no role can still be plotted and used in expressions.");
  probe::fact(fmt::format("role {}", at), role);
  if (!chosen) return;
  bench.later([&bench, at, chosen] {
    bench.files.logs.set_role(static_cast<int>(at), *chosen == no_role_words ? "" : *chosen);
  });
}

/// Wide enough for the column's name, role and cells, within limits.
float preview_column_width(const TracePreview& preview, std::size_t at) {
  const float combo_trim = ImGui::GetFontSize() + 2 * style().FramePadding.x + 1;
  float width = text_size(preview.roles[at].empty() ? no_role_words : preview.roles[at]).x + combo_trim;
  width = std::max(width, text_size(preview.columns[at]).x * 1.1F);
  for (const auto& row : preview.rows) width = std::max(width, text_size(row[at]).x + 1);
  return std::ceil(std::min(width, pt(metric::long_field + metric::short_field)));
}

void preview_table(Workbench& bench, float width) {
  const TracePreview& preview = bench.files.logs.form->preview;
  const std::size_t columns = std::min(preview.columns.size(), previewed_columns);
  if (columns == 0) return text("No row could be read yet.", tone::dim);
  const float row_padding = 2 * style().CellPadding.y;
  const float height = (ImGui::GetTextLineHeight() + row_padding) * (previewed_rows + 1) + ImGui::GetFrameHeight() +
                       row_padding + style().ScrollbarSize + style().CellPadding.y;
  constexpr ImGuiTableFlags flags = ImGuiTableFlags_ScrollX | ImGuiTableFlags_BordersInnerV | ImGuiTableFlags_PadOuterX;
  const WithColour ground(ImGuiCol_ChildBg, tone::panel);
  if (!ImGui::BeginTable("first rows", static_cast<int>(columns), flags, {width, height})) return;
  for (std::size_t at = 0; at < columns; ++at) {
    ImGui::TableSetupColumn("", ImGuiTableColumnFlags_WidthFixed, preview_column_width(preview, at));
  }
  for (std::size_t at = 0; at < columns; ++at) {
    ImGui::TableNextColumn();
    role_combo(bench, at, available_width());
  }
  for (std::size_t at = 0; at < columns; ++at) {
    const WithFace face(Face::bold);
    cell(printable(preview.columns[at]));
  }
  for (const auto& row : std::span(preview.rows).first(std::min(preview.rows.size(), previewed_rows))) {
    for (std::size_t at = 0; at < columns; ++at)
      cell(printable(row[at]), preview.roles[at].empty() ? tone::dim : tone::prose);
  }
  ImGui::EndTable();
}

/// Gives the text after each keystroke, so that the rows and the message follow as it is typed.
std::optional<std::string> live_text_box(const std::string& id, std::string content) {
  static std::optional<std::string> last_given;
  ImGui::SetNextItemWidth(available_width());
  const bool differs = ImGui::InputText(widget_label("", id).c_str(), &content, ImGuiInputTextFlags_AutoSelectAll);
  note_letters(content);
  probe::item(id);
  if (ImGui::IsItemActivated()) last_given.reset();
  // A text that was refused differs from the option's in every frame.
  return differs && std::exchange(last_given, content) != content ? last_given : std::nullopt;
}

/// A box for a file's name, with a button that asks for the file. `take` is called in a later frame.
void file_field(Workbench& bench, const std::string& id, const std::string& name,
                const std::function<void(const std::string&)>& take) {
  const auto typed = text_box(id, name, available_width() - buttons_width(1) - style().ItemInnerSpacing.x);
  if (typed) bench.later([take, typed] { take(*typed); });
  same_line_close();
  if (!icon_button(id + " choose", Icon::folder, "Choose the file")) return;
  bench.later([&bench, take] {
    bench.files.prompts.file_request = {FileRequest::Purpose::open, [take](const auto& file) { take(file.string()); }};
  });
}

/// Goes to the next cell of the options' table, names the option there, and goes on to the cell for its control.
void option_name(std::string_view words, std::string_view help) {
  ImGui::TableNextColumn();
  ImGui::AlignTextToFramePadding();
  fitted_text(words, tone::dim, 1);
  tip(help);
  ImGui::TableNextColumn();
}

void option_field(Workbench& bench, const ReadingOption& option) {
  const std::string id = "option " + option.key;
  const std::string current = option.get(bench.files.logs.form->settings);
  const auto set = [&bench, &option](const std::string& given) { bench.files.logs.set(option, given); };
  option_name(option.flag(), option.help);  // The reader's messages name options by their flags.
  if (option.type == ReadingOption::Type::file) return file_field(bench, id, current, set);
  const auto given = option.type == ReadingOption::Type::choice
                         ? combo(id, current.empty() ? unset_option_words : current,
                                 choices_after(unset_option_words, option.choices), available_width())
                         : live_text_box(id, current);
  tip(option.help);
  if (given) bench.later([set, given] { set(*given == unset_option_words ? "" : *given); });
}

/// The options with a word or a number, four to a row, and then those with a long text, two to a row.
void option_fields(Workbench& bench) {
  const auto is_long = [](const ReadingOption& option) {
    return option.type == ReadingOption::Type::list || option.type == ReadingOption::Type::file;
  };
  const float name = text_size("--time-unit").x + style().ItemSpacing.x;
  const WithStyle spacing(ImGuiStyleVar_CellPadding, style().ItemInnerSpacing);
  using column::stretch;
  if (begin_table("short options", {name, stretch, name, stretch, name, stretch, name, stretch})) {
    for (const ReadingOption& option : reading_options()) {
      if (!is_long(option)) option_field(bench, option);
    }
    ImGui::EndTable();
  }
  if (!begin_table("long options", {name, stretch, name, stretch})) return;
  const std::shared_ptr<const Level>& level = bench.files.logs.form->settings.level;
  option_name("level", "a file with the game's walls, obstacles, expectations and reading options, as --with takes");
  file_field(bench, "option level", level ? level->name() : "",
             [&bench](const std::string& file) { bench.files.logs.set_level(file); });
  for (const ReadingOption& option : reading_options()) {
    if (is_long(option)) option_field(bench, option);
  }
  ImGui::EndTable();
}

void log_dialog_buttons(Workbench& bench, bool enters, bool escapes) {
  LogOpener& logs = bench.files.logs;
  if (dialog_button("log open", logs.form->lays_over ? "Lay over" : "Open", true) || enters) {
    bench.later([&logs] { logs.open(); });
  }
  ImGui::SameLine();
  if (dialog_button("log cancel", "Cancel") || escapes) bench.later([&logs] { logs.form.reset(); });
  same_line_apart();
  if (checkbox("log remember", "Remember for next time", logs.form->remembers)) {
    logs.form->remembers = !logs.form->remembers;
  }
  const std::string save =
      "Save options in " + shortened(logs.level_file().filename().string(), pt(metric::long_field));
  same_line_at_end(text_size(save).x + 2 * style().FramePadding.x);
  if (button("log save", save, "Write them as that file's [trace] table, so that a command can read them by --with.")) {
    bench.later([&logs] { logs.save_in_level(); });
  }
}

}  // namespace

void log_dialog(Workbench& bench, bool enters, bool escapes) {
  const LogForm& form = *bench.files.logs.form;
  // The Enter or Esc that leaves a text box or a list does nothing else.
  const bool has_keys = !ImGui::GetIO().WantTextInput && !close_inner_popups(escapes);
  const float width = std::min(pt(log_dialog_points), most_of_screen * ImGui::GetIO().DisplaySize.x);
  preview_table(bench, width);
  ImGui::Dummy({width, 0});  // The dialog is as wide when there is no table.
  option_fields(bench);
  const std::string& problem = form.problem.empty() ? form.preview.error : form.problem;
  probe::fact("log problem", problem);
  // Its height is fixed, so that the buttons do not move away under a click that also ends an edit.
  ImGui::BeginChild("message", {0, message_lines * ImGui::GetTextLineHeight()});
  if (form.share_read) {
    ImGui::ProgressBar(static_cast<float>(*form.share_read));
  } else {
    wrapped_text(problem.empty() ? form.note : problem, problem.empty() ? tone::good : tone::warning);
  }
  ImGui::EndChild();
  log_dialog_buttons(bench, enters && has_keys, escapes && has_keys);
}

}  // namespace feelforce::ui
