#include "ui/workbench.hpp"

#include "scene/catalogue.hpp"

namespace feelforce::ui {

void Workbench::edit(Pane& pane, std::vector<Edit> edits) {
  later([&pane, edits = std::move(edits)] { pane.sandbox.apply(edits); });
}

void Workbench::update(double elapsed) {
  constexpr double stepping_budget = 0.02;
  if (elapsed > 0) frame_seconds += (elapsed - frame_seconds) * (frame_seconds == 0 ? 1 : 0.1);
  sandbox().advance(elapsed, stepping_budget);
  for (const auto& change : std::exchange(pending_, {})) change();
  if (std::exchange(opening_, sandbox().opening()) != sandbox().opening()) {
    layout.overlay = sandbox().scene().presentation().torque_overlay;
    layout.overlay_enlarged = false;
    layout.about = true;
  }
  const bool wants_overlay = sandbox().scene().presentation().torque_overlay;
  if (std::exchange(wanted_overlay_, wants_overlay) != wants_overlay) layout.overlay = wants_overlay;
  main.refresh(elapsed);
  if (layout.overlay) update_overlay(elapsed);
  step_seen_ = sandbox().state().clock.step;
}

void Workbench::update_overlay(double elapsed) {
  if (!overlay) {
    overlay.emplace(Sandbox(Scene(builtin_scene("torque"), sandbox().scene().shared_registry()), 1));
    overlay->shown.trails = false;
  }
  Sandbox& body = overlay->sandbox;
  const int reports = body.reports();
  const std::string& integrator = sandbox().model().settings.integrator;
  if (body.model().settings.integrator != integrator) body.apply({"sim.integrator", Value::of_text(integrator)});
  body.paused = sandbox().paused || !body.fault().empty();
  body.advance(elapsed, 0.004);
  if (sandbox().paused && sandbox().state().clock.step == step_seen_ + 1) body.step();
  overlay->refresh(elapsed);
  if (body.reports() != reports) sandbox().report("Torque overlay: " + body.messages().back().text);
}

}  // namespace feelforce::ui
