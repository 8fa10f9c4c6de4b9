// At the top of the left panel: a list of everything in the scene, and a box to search it.
#include "session/outline.hpp"
#include "ui/panels/panels.hpp"
#include "ui/tools/actions.hpp"
#include "ui/tools/bindings.hpp"

namespace feelforce::ui {
namespace {

std::vector<Id> critters_of_rows(std::span<const OutlineRow> rows, bool takes_kinds) {
  std::vector<Id> critters;
  for (const OutlineRow& row : rows) {
    if (takes_kinds || !row.thing.starts_with("kind."))
      critters.insert(critters.end(), row.critters.begin(), row.critters.end());
  }
  return critters;
}

bool is_row_selected(const Workbench& bench, const OutlineRow& row) {
  const Selection& selection = bench.session().selection;
  if (selection.wall()) return row.thing == fmt::format("wall.{}", *selection.wall());
  return row.thing == bench.tools.path ||
         (!row.thing.starts_with("kind.") && !row.critters.empty() && selection.has(row.critters.front()));
}

/// Ctrl adds the row's critters to the selection, and Shift all from the row that was last clicked.
void click_outline_row(Workbench& bench, std::span<const OutlineRow> rows, std::size_t at) {
  const OutlineRow& row = rows[at];
  Selection& selection = bench.session().selection;
  if (bench.tools.picking) return bench.later([&bench, row] { pick_thing(bench, row.thing, row.critters); });
  if (ImGui::GetIO().KeyShift) {
    const auto [first, last] = std::minmax({at, std::min(bench.tools.outliner.last_clicked, rows.size() - 1)});
    return bench.later([&selection, all = critters_of_rows(rows.subspan(first, last - first + 1), false)] {
      selection.select_all(all);
    });
  }
  bench.tools.outliner.last_clicked = at;
  if (ImGui::GetIO().KeyCtrl) return bench.later([&selection, row] { selection.toggle(row.critters); });
  bench.later([&bench, &selection, row] {
    select_thing(bench, row.thing);
    if (row.critters.size() == 1 && !row.thing.starts_with("kind.")) selection.select(row.critters.front());
  });
}

void outline_rows(Workbench& bench, const std::vector<OutlineRow>& rows) {
  ImGuiListClipper clipper;
  clipper.Begin(static_cast<int>(rows.size()));
  while (clipper.Step()) {
    for (auto at = static_cast<std::size_t>(clipper.DisplayStart); at < static_cast<std::size_t>(clipper.DisplayEnd);
         ++at) {
      const OutlineRow& row = rows[at];
      const bool is_member = !row.thing.ends_with("." + row.name) && row.critters.size() == 1;
      if (selectable("outline=" + (is_member ? row.name : row.thing), "", is_row_selected(bench, row)))
        click_outline_row(bench, rows, at);
      const ImVec2 margin{style().ItemSpacing.x, 0};
      const ImVec2 low = item_rect().Min + margin + ImVec2{static_cast<float>(row.depth) * ImGui::GetFontSize(), 0};
      text_in(low, item_rect().Max - margin, row.name);
      const float name_end = low.x + text_size(row.name).x + margin.x;
      const WithFace face(Face::small);
      text_in({name_end, low.y}, item_rect().Max - margin, row.detail, tone::dim, 1);
    }
  }
}

}  // namespace

void outliner(Workbench& bench) {
  constexpr float most_of_panel = 0.35F;
  OutlinerView& view = bench.tools.outliner;
  if (std::exchange(view.wants_focus, false)) ImGui::SetKeyboardFocusHere();
  const bool is_entered =
      text_field("outline search", view.search, available_width() - buttons_width(1) - style().ItemInnerSpacing.x,
                 "Find in the scene");
  tip(binding_named("find").tooltip(), "By name, kind, state or force. Enter selects every critter that is found.");
  same_line_close();
  const bool is_shown = view.is_open || !view.search.empty();
  if (icon_button("outliner", Icon::list, "Show or hide the outliner: a list of everything", is_shown)) {
    view.is_open = !is_shown;
    view.search.clear();
  }
  if (!is_shown) return;
  const std::vector<OutlineRow> rows = outline_of(bench.session().view(), view.search);
  probe::fact("outline rows", rows.size());
  if (rows.empty()) return text(view.search.empty() ? "The scene is empty." : "Nothing matches.", tone::dim);
  if (is_entered) {
    bench.later([&bench, all = critters_of_rows(rows, true), first = rows.front().thing] {
      all.empty() ? select_thing(bench, first) : bench.session().selection.select_all(all);
    });
  }
  const float whole = static_cast<float>(rows.size()) * ImGui::GetTextLineHeightWithSpacing();
  ImGui::BeginChild("outline", {0, std::min(whole, std::floor(ImGui::GetWindowHeight() * most_of_panel))});
  outline_rows(bench, rows);
  ImGui::EndChild();
}

}  // namespace feelforce::ui
