#include "ui/window.hpp"

#include <fmt/format.h>

#include "render/capture.hpp"
#include "ui/bindings.hpp"
#include "ui/canvas.hpp"
#include "ui/panels/panels.hpp"
#include "ui/platform.hpp"
#include "ui/player.hpp"
#include "ui/probe.hpp"

namespace feelforce::ui {
namespace {

void tell_probe_of_run(Workbench& bench) {
  const Sandbox& sandbox = bench.sandbox();
  const State& state = sandbox.state();
  const auto fact = [](std::string_view name, const auto& value) { probe::fact(name, fmt::format("{}", value)); };
  fact("frame", ImGui::GetFrameCount());
  fact("frame-seconds", bench.frame_seconds);
  fact("typing", ImGui::GetIO().WantTextInput);
  fact("scene", sandbox.scene().source().name);
  fact("step", state.clock.step);
  fact("hash", fmt::format("{:016x}", state.hash()));
  fact("paused", sandbox.paused);
  fact("speed", sandbox.speed);
  fact("critters", state.count());
  fact("walls", sandbox.model().walls.size());
  fact("selected", sandbox.selected_index() < 0 ? "" : state.name_of(sandbox.model(), sandbox.selected_index()));
  fact("message", sandbox.messages().empty() ? "" : sandbox.messages().back().text);
  for (std::size_t key = 0; key < Input::key_count; ++key) {
    fact(std::string("input.") + Input::key_names[key], state.input.pressed[key]);
  }
  if (bench.overlay) fact("overlay:integrator", bench.overlay->sandbox.model().settings.integrator);
}

}  // namespace

void run_window(Workbench& bench) {
  Platform platform;
  render::Renderer renderer;
  Input held;
  double last = wall_clock();
  bool keys_are_taken = false;
  while (platform.begin_frame()) {
    // As of the last frame, so that the Enter or Esc that leaves a text box does nothing else.
    const Keyboard keyboard = keys_are_taken ? Keyboard{} : platform.keyboard();
    obey_keys(bench, keyboard);
    send_player_keys(bench, keyboard, held);
    const double now = wall_clock();
    bench.update(ImGui::GetFrameCount() == 1 ? 0 : now - last);
    last = now;

    lay_out_window(bench);
    keys_are_taken = ImGui::GetInputTextState(ImGui::GetActiveID()) != nullptr && ImGui::GetActiveID() != 0;
    if (probe::is_on()) tell_probe_of_run(bench);
    render_frame(renderer);
    platform.set_title(bench.sandbox().scene().source().name + " – feelforce");
    platform.end_frame();
    probe::publish();
  }
}

std::string photograph(Workbench& bench, int width, int height, const std::function<void()>& prepare) {
  Platform platform(width, height);
  render::Renderer renderer;
  const render::Capture capture(width, height);
  prepare();
  // Parts that size themselves to their content take a frame or two to settle.
  for (int frame = 0; frame < 3; ++frame) {
    platform.begin_frame();
    bench.update(0);
    lay_out_window(bench);
    render_frame(renderer);
  }
  return capture.png();
}

}  // namespace feelforce::ui
