// The list of keys and gestures that F1 shows.
#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "ui/panels/panels.hpp"
#include "ui/tools/bindings.hpp"
#include "ui/tools/player.hpp"

namespace feelforce::ui {
namespace {

/// With no meaning, it is a title.
struct HelpLine {
  std::string keys;
  std::string_view meaning;
};

std::vector<HelpLine> pointer_help() {
  return {{"Mouse"},
          {"Click", "Select a critter, wall or path"},
          {"Ctrl+click, drag", "Select several critters"},
          {"Drag", "Move a critter, target, wall or handle"},
          {"Double click", "Add a point to a path"},
          {"Right drag", "Pan, or orbit in 3D"},
          {"Middle drag", "Pan"},
          {"Wheel", "Zoom at the pointer"},
          {},
          {"Numbers"},
          {"Drag", "Change it; Shift for fine steps"},
          {"Click", "Type it: 2.5, 1/120, none"},
          {},
          {"Playing"},
          {"Arrows or " + player_key_names({Input::up, Input::left, Input::down, Input::right}),
           "Move the player, if the scene has one"},
          {player_key_names({Input::fire}), "Fire"},
          {"Shift+click", "Select, where the player has the mouse"}};
}

void help_cells(const HelpLine& line) {
  ImGui::TableNextColumn();
  if (line.meaning.empty()) {
    bold_text(line.keys);
  } else {
    text(line.keys, tone::accent);
  }
  ImGui::TableNextColumn();
  text(line.meaning);
  probe::fact("help:" + std::string(line.meaning), line.keys);
}

}  // namespace

void help_sheet(Workbench& bench) {
  std::array<std::vector<HelpLine>, 3> lists{{{HelpLine{"Keys"}}, {HelpLine{"Editing"}}, pointer_help()}};
  for (const Binding& binding : bindings()) {
    if (binding.keys().at(0).empty()) continue;
    lists.at(binding.topic == Binding::Topic::viewing ? 0 : 1)
        .push_back({fmt::format("{}", fmt::join(binding.keys(), " or ")), binding.help});
  }
  const std::size_t rows = std::max({lists[0].size(), lists[1].size(), lists[2].size()});
  for (auto& list : lists) list.resize(rows);

  begin_card("help", ImGui::GetIO().DisplaySize / 2, {0.5F, 0.5F}, tone::dim, ImGuiWindowFlags_HorizontalScrollbar);
  ImGui::PushStyleVar(ImGuiStyleVar_CellPadding, ImVec2{style().WindowPadding.x, style().CellPadding.y});
  if (ImGui::BeginTable("help", 2 * static_cast<int>(lists.size()),
                        ImGuiTableFlags_SizingFixedFit | ImGuiTableFlags_NoKeepColumnsVisible |
                            ImGuiTableFlags_NoHostExtendX | ImGuiTableFlags_PadOuterX)) {
    for (std::size_t row = 0; row < rows; ++row) {
      for (const auto& list : lists) help_cells(list[row]);
    }
    ImGui::EndTable();
  }
  ImGui::PopStyleVar();
  ImGui::SameLine();
  if (flat_button("close-help", Icon::close, "Close  (Esc)")) bench.layout.help = false;
  ImGui::End();
}

}  // namespace feelforce::ui
