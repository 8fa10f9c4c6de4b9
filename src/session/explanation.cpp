#include "session/explanation.hpp"

#include <algorithm>

#include "draw/world.hpp"

namespace feelforce {
namespace {

/// The colours that a model's forces get when it is opened with this [view] colours, which may be null.
draw::Palette palette_on_opening(const Model& model, const Value* colours) {
  draw::Palette palette;
  if (colours != nullptr) palette.take(*colours);
  palette.learn(model);
  return palette;
}

}  // namespace

Explanation::Explanation(OpenRun& run, const Selection& selection) : run_(run), selection_(selection) {
  reset_palette();
  recorder_.with_constraints = true;
  run.listen([this](RunEvent event) {
    is_current_ = false;
    if (event == RunEvent::opened) reset_palette();
    if (event != RunEvent::edited && event != RunEvent::reloaded) return;
    if (const Value* colours = written_colours()) palette_.take(*colours);
  });
}

const Value* Explanation::written_colours() const { return run_.timeline().now().scene().written("view.colours"); }

void Explanation::reset_palette() {
  palette_ = palette_on_opening(run_.source().model(), run_.can_edit() ? written_colours() : nullptr);
}

void Explanation::keep_colours(const Scene& scene, Value& document) const {
  const Model& model = scene.model();
  Value* view = document.find("view");
  const Value colours = palette_.colours_in(model);
  if (palette_on_opening(model, view == nullptr ? nullptr : view->find("colours")).colours_in(model) == colours) return;
  (view == nullptr ? document.set("view", Value::of_table()) : *view).set("colours", colours);
}

std::optional<StepFailure> Explanation::update() {
  if (is_current_ && recorder_.focus == selection_.critter()) return std::nullopt;
  is_current_ = true;
  const RunSource& source = run_.source();
  recorder_.focus = selection_.critter();
  recorder_.watch_all = source.state().count() <= draw::most_critters_with_arrows;
  auto failure = run_.explain(recorder_);
  if (failure) {
    recorder_.begin(source.model(), source.state());
    std::ranges::fill(recorder_.first_row, -1);
    recorder_.constrained.clear();
  }
  palette_.learn(source.model());
  return failure;
}

}  // namespace feelforce
