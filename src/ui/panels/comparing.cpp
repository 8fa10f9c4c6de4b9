#include "ui/panels/comparing.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/text.hpp"

namespace feelforce::ui {

void controls_and_results(Workbench& bench, float points, void (*controls)(Workbench&), void (*results)(Workbench&)) {
  ImGui::BeginChild("controls", {std::floor(std::min(pt(points), available_width() / 2)), 0});
  controls(bench);
  ImGui::EndChild();
  same_line_apart();
  ImGui::BeginChild("results", {}, {}, ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
  results(bench);
  ImGui::EndChild();
}

bool job_button(const std::string& id, BackgroundJob& job, std::string_view help, std::string_view words) {
  probe::fact(id + " running", job.is_running());
  if (!job.is_running()) return button(id + " run", words, help, true, pt(metric::short_field));
  if (button(id + " cancel", "Cancel", "Stop the runs", false, pt(metric::short_field))) job.cancel();
  ImGui::SameLine();
  ImGui::ProgressBar(static_cast<float>(job.progress()), {pt(metric::long_field), 0});
  return false;
}

void text_table(const TextTable& table) {
  if (!table.title.empty()) heading(table.title);
  const WithFace face(Face::small);
  const auto flags =
      ImGuiTableFlags_SizingFixedFit | ImGuiTableFlags_NoHostExtendX | ImGuiTableFlags_NoKeepColumnsVisible;
  if (!ImGui::BeginTable(("table " + table.title).c_str(), static_cast<int>(table.header.size()), flags)) return;
  for (std::size_t k = 0; k < table.header.size(); ++k) {
    float width = text_size(table.header[k]).x;
    for (const auto& row : table.rows) width = std::max(width, text_size(row[k]).x);
    ImGui::TableSetupColumn("", ImGuiTableColumnFlags_WidthFixed, width + style().ItemSpacing.x);
  }
  const auto show = [&](const std::vector<std::string>& row, draw::Rgba colour) {
    for (std::size_t k = 0; k < row.size(); ++k) cell(row[k], colour, k < table.word_columns ? 0 : 1);
  };
  show(table.header, tone::dim);
  for (const auto& row : table.rows) show(row, tone::text);
  ImGui::EndTable();
}

void change_twins(Workbench& bench, std::function<void(Twins&, const Timeline&)> action) {
  bench.later([&bench, action = std::move(action)] { bench.session().twins.change(action); });
}

double typed_number(const std::string& text, std::string_view what) {
  const double number = parse_number(trimmed(text)).value_or(0);
  if (number > 0 && std::isfinite(number)) return number;
  throw InputError(fmt::format("The {} must be a number more than 0, and not {}.", what, in_quotes(text)));
}

}  // namespace feelforce::ui
