#include "ui/workbench.hpp"

#include <algorithm>

namespace feelforce::ui {
namespace {

// Seconds of each frame. Stepping gets the most, and a slow scene then still draws 30 frames a second.
constexpr double stepping_budget = 0.02;
constexpr double overlay_budget = 0.004;
/// Where the lab and sweeps have no thread, they get half of each frame, within these bounds.
constexpr double least_experiments_budget = 0.008;
constexpr double most_experiments_budget = 0.1;
constexpr double replay_budget = 0.008;
constexpr double paused_replay_budget = 0.025;
/// Work that is spread over frames uses up its budget in each. An update that is quicker than all of them had none.
constexpr double least_work = 0.003;

const std::map<std::string, float Layout::*> kept_sizes{
    {"left", &Layout::left}, {"right", &Layout::right}, {"dock", &Layout::dock}};

struct KeptOverlaySize {
  const char* name;
  float OverlayView::*size;
  double least;
};

constexpr std::array<KeptOverlaySize, 5> kept_overlay_sizes{
    {{"overlay_docked_height", &OverlayView::docked_height, 230},
     {"overlay_x", &OverlayView::x, 0},
     {"overlay_y", &OverlayView::y, 0},
     {"overlay_width", &OverlayView::width, 290},
     {"overlay_height", &OverlayView::height, 260}}};
constexpr const char* kept_overlay_dock = "overlay_dock";
constexpr double largest_kept_size = 4000;

void place_overlay_as_kept(OverlayView& view, const std::map<std::string, double>& kept) {
  for (const auto& [name, size, least] : kept_overlay_sizes) {
    if (kept.contains(name)) view.*size = static_cast<float>(std::clamp(kept.at(name), least, largest_kept_size));
  }
  for (const auto dock : {OverlayView::Dock::left, OverlayView::Dock::floating}) {
    if (kept.contains(kept_overlay_dock) && kept.at(kept_overlay_dock) == static_cast<int>(dock)) view.dock = dock;
  }
}

std::map<std::string, double> sizes_to_keep(const Layout& layout, const OverlayView& view) {
  std::map<std::string, double> sizes;
  for (const auto& [name, size] : kept_sizes) sizes[name] = std::round(layout.*size);
  for (const KeptOverlaySize& kept : kept_overlay_sizes) sizes[kept.name] = std::round(view.*kept.size);
  sizes[kept_overlay_dock] = static_cast<int>(view.dock);
  return sizes;
}

}  // namespace

Workbench::Workbench(Session& session) : main(session), editor(session.editor), files(session) {
  see_new_scene();
  session.run.listen([this](RunEvent event) {
    if (event == RunEvent::opened) see_new_scene();
  });
}

void Workbench::see_new_scene() {
  ++scene_serial;
  tools = {};
  experiments.forget_scene();
  layout.overlay = wanted_overlay_ = session().presentation().torque_overlay;
  overlay_view.is_enlarged = false;
  layout.about = true;
  debugger.opens_plots = !session().presentation().plots.empty();
  debugger.plot_set = debugger.opens_plots ? PlotSet::expressions : PlotSet::forces;
}

void Workbench::edit(Pane& pane, std::vector<Edit> edits) {
  later([&pane, edits = std::move(edits)] { pane.session.editor.apply(edits); });
}

void Workbench::change(std::function<void(Value&)> edit) {
  later([this, edit = std::move(edit)] { editor.change(edit); });
}

void Workbench::keep_in(const std::filesystem::path& folder) {
  files.keep_in(folder);
  for (const auto& [name, size] : files.preferences.layout()) {
    const double least = name == "dock" ? 60 : 220;
    if (kept_sizes.contains(name))
      layout.*kept_sizes.at(name) = static_cast<float>(std::clamp(size, least, largest_kept_size));
  }
  place_overlay_as_kept(overlay_view, files.preferences.layout());
  kept_layout_ = sizes_to_keep(layout, overlay_view);
}

void Workbench::keep_layout() {
  const auto sizes = sizes_to_keep(layout, overlay_view);
  if (is_dragging || std::exchange(kept_layout_, sizes) == sizes) return;
  session().run.attempt("The layout cannot be kept: ", [&] { files.preferences.set_layout(sizes); });
}

bool Workbench::is_playing() const {
  const Playback& playback = session().playback;
  return playback.is_live() ? session().run.feed()->is_growing(wall_clock()) : !playback.is_paused();
}

void Workbench::update(double elapsed) {
  const double began = wall_clock();
  if (elapsed > 0 && is_playing()) frame_seconds += (elapsed - frame_seconds) * (frame_seconds == 0 ? 1 : 0.1);
  const bool is_held = shows_overlay() && overlay->session.playback.is_held;
  if (!session().twins.is_behind() && !is_held) session().playback.advance(elapsed, stepping_budget);
  for (const auto& change : std::exchange(pending_, {})) change();
  if (!is_dragging) editor.end_undo_step();
  files.update(wall_clock());
  keep_layout();
  if (session().selection.critter() != nobody || session().selection.wall()) tools.path.clear();

  const bool wants_overlay = session().presentation().torque_overlay;
  if (std::exchange(wanted_overlay_, wants_overlay) != wants_overlay) layout.overlay = wants_overlay;
  plotted_steps_ = std::exchange(debugger.plotted_steps, 0);
  session().catch_up(session().playback.is_paused() ? paused_replay_budget : replay_budget, plotted_steps_);
  const double experiments_budget = std::clamp(elapsed / 2, least_experiments_budget, most_experiments_budget);
  experiments.update([until = wall_clock() + experiments_budget] { return wall_clock() < until; });
  main.refresh(elapsed);
  if (layout.overlay) update_overlay(elapsed);
  has_worked_ = wall_clock() - began > least_work;
}

void Workbench::update_overlay(double elapsed) {
  if (!overlay) {
    overlay.emplace(overlay_run.emplace(session()).body());
    overlay->shown.trails = false;
  }
  if (!is_dragging) overlay->session.editor.end_undo_step();
  // With no time elapsed, as for a screenshot, the body takes as long as it needs.
  overlay_run->follow(elapsed > 0 ? overlay_budget : unlimited, std::exchange(overlay_view.plotted_steps, 0));
  overlay->refresh(elapsed);
}

}  // namespace feelforce::ui
