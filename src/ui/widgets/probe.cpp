#include "ui/widgets/probe.hpp"

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <utility>

namespace feelforce::ui::probe {
namespace {

const char* const probe_file = std::getenv("FEELFORCE_PROBE");
std::string probe_lines;

}  // namespace

bool is_on() { return probe_file != nullptr; }

void place(std::string_view name, ImVec2 low, ImVec2 high) {
  if (is_on())
    probe_lines += fmt::format("place\t{}\t{} {} {} {}\n", name, low.x, low.y, high.x - low.x, high.y - low.y);
}

void item(std::string_view name) {
  if (!is_on()) return;
  ImRect showing = item_rect();
  showing.ClipWithFull(ImGui::GetCurrentWindowRead()->ClipRect);
  if (showing.GetWidth() >= 2 && showing.GetHeight() >= 2) place(name, showing.Min, showing.Max);
}

void add_fact(std::string_view name, std::string value) {
  std::ranges::replace(value, '\n', ' ');
  probe_lines += fmt::format("fact\t{}\t{}\n", name, value);
}

void publish() {
  if (!is_on()) return;
  const std::string draft = std::string(probe_file) + ".draft";
  std::ofstream(draft, std::ios::binary) << std::exchange(probe_lines, {});
  std::error_code ignored;
  std::filesystem::rename(draft, probe_file, ignored);
}

}  // namespace feelforce::ui::probe
