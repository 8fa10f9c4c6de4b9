#include "ui/panels/dock.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/error.hpp"
#include "base/text.hpp"
#include "ui/panels/comparing.hpp"

namespace feelforce::ui {
namespace {

struct DockTab {
  const char* name;
  void (*show)(Workbench&);
  /// How many things in it want attention. May be null.
  std::size_t (*count)(Workbench&);
  bool suits_trace = false;
  float height = 0;  ///< The dock grows to this many points when the tab is opened.
};

constexpr float chart_tab_height = 220;

const std::vector<DockTab> dock_tabs{
    {"Findings", findings_tab, [](Workbench& bench) { return bench.session().diagnostics.findings().size(); }, true,
     chart_tab_height},
    {"Plots", plots_tab, nullptr, true, chart_tab_height},
    {"Stages", stages_tab, nullptr, false, chart_tab_height},
    {"Breakpoints", breakpoints_tab, nullptr, true},
    {"Expect", expect_tab, nullptr, true},
    {"Twins", twins_tab, nullptr, false, chart_tab_height},
    {"Diff", diff_tab, nullptr, true, chart_tab_height},
    {"Lab", lab_tab, nullptr, false, chart_tab_height},
    {"Sweep", sweep_tab, nullptr, false, chart_tab_height},
    {"Profile", profile_tab, nullptr},
    {"Messages", messages_tab,
     [](Workbench& bench) {
       return bench.session().run.messages.kept().size() + bench.session().scene().warnings().size();
     },
     true},
};

bool offers_tab(Workbench& bench, int index) {
  return bench.session().run.can_edit() || dock_tabs[static_cast<std::size_t>(index)].suits_trace;
}

void open_tab_at(Layout& layout, int index) {
  layout.dock_tab = index;
  layout.dock = std::max(layout.dock, dock_tabs[static_cast<std::size_t>(index)].height);
}

/// A tab button and not a tab item, because a click on the open tab closes it and leaves none selected.
void dock_tab_button(Workbench& bench, int index) {
  const DockTab& tab = dock_tabs[static_cast<std::size_t>(index)];
  const std::size_t count = tab.count == nullptr ? 0 : tab.count(bench);
  const std::string title = count == 0 ? tab.name : fmt::format("{}  {}", tab.name, count);
  const bool is_open = bench.layout.dock_tab == index;
  const draw::Rgba quiet = is_open ? tone::text : tone::dim;
  const WithColour ink(ImGuiCol_Text, count > 0 ? tone::warning : quiet);
  const WithColour fill(ImGuiCol_Tab, is_open ? tone::fill : tone::clear);
  const WithColour lit(ImGuiCol_TabHovered, is_open ? highlighted(tone::fill) : tone::field);
  const bool is_clicked = ImGui::TabItemButton(widget_label(title, tab.name).c_str());
  probe::item(std::string("tab ") + tab.name);
  if (is_clicked && is_open) bench.layout.dock_tab = -1;
  if (is_clicked && !is_open) open_tab_at(bench.layout, index);
}

/// Fills `room` from the right, with as many of the figures as fit.
void run_status(Workbench& bench, ImRect room) {
  const Session& session = bench.session();
  const State& state = session.state();
  const WithFace face(Face::small);
  // Each has a least width, so that changing digits do not shake the others.
  const auto figure = [&](const std::string& words, draw::Rgba colour = tone::dim) {
    const float left = room.Max.x - std::max(pt(metric::short_field), text_size(words).x + style().ItemSpacing.x);
    if (left >= room.Min.x) text_in({left, room.Min.y}, room.Max, words, colour, 1);
    room.Max.x = left;
  };
  if (bench.frame_seconds > 0 && bench.is_playing()) figure(fmt::format("{:.0f} fps", 1 / bench.frame_seconds));
  figure(fmt::format("{} critter{}", state.count(), state.count() == 1 ? "" : "s"));
  figure(fmt::format("{} {}", session.run.can_edit() ? "step" : "frame", state.clock.step));
  if (session.playback.is_paused()) figure("Paused", tone::accent);
  if (session.playback.is_behind()) {
    figure(fmt::format("Falling behind: {:.0f}% of the chosen speed", 100 * session.playback.pace()), tone::warning);
  }
}

}  // namespace

void open_dock_tab(Workbench& bench, const std::string& name) {
  bench.debugger.opens_plots = false;
  std::vector<std::string> names;
  for (int index = 0; index < std::ssize(dock_tabs); ++index) {
    if (!offers_tab(bench, index)) continue;
    names.push_back(lower_case(dock_tabs[static_cast<std::size_t>(index)].name));
    if (names.back() == lower_case(name)) return open_tab_at(bench.layout, index);
  }
  throw InputError(
      fmt::format("there is no tab called {} here. The tabs are {}", in_quotes(name), fmt::join(names, ", ")));
}

float folded_dock_height() { return timeline_height() + ImGui::GetFrameHeightWithSpacing() + style().ItemSpacing.y; }

void dock(Workbench& bench) {
  timeline_bar(bench);
  if (bench.debugger.opens_plots) open_dock_tab(bench, "plots");
  if (bench.layout.dock_tab >= 0 && !offers_tab(bench, bench.layout.dock_tab)) bench.layout.dock_tab = -1;
  const int open = bench.layout.dock_tab;
  const float right = ImGui::GetCursorScreenPos().x + available_width();
  if (ImGui::BeginTabBar("tabs")) {
    for (int index = 0; index < std::ssize(dock_tabs); ++index) {
      if (offers_tab(bench, index)) dock_tab_button(bench, index);
    }
    run_status(bench, {item_rect().GetTR(), {right, ImGui::GetItemRectMax().y}});
    ImGui::EndTabBar();
  }
  if (open < 0) return;
  const ImVec2 low = ImGui::GetCursorScreenPos();
  const DockTab& tab = dock_tabs[static_cast<std::size_t>(open)];
  begin_region(tab.name, {low, low + ImGui::GetContentRegionAvail()}, style().ItemSpacing, true);
  tab.show(bench);
  ImGui::EndChild();
}

}  // namespace feelforce::ui
