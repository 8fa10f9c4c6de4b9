#include "ui/shell/window.hpp"

#include <GLFW/glfw3.h>
#include <fmt/format.h>

#include <algorithm>

#include "ui/panels/panels.hpp"
#include "ui/shell/shown_window.hpp"
#include "ui/tools/bindings.hpp"
#include "ui/tools/player.hpp"
#include "ui/widgets/canvas.hpp"

namespace feelforce::ui {
namespace {

std::string window_title(const Files& files) {
  return (files.has_unsaved_edits() ? "*" : "") + files.scene_file.name() + " – feelforce";
}

void probe_window(Workbench& bench, const Platform& platform) {
  const Session& session = bench.session();
  const State& state = session.state();
  using probe::fact;
  // Kept, since whoever reads the probe does not see every frame.
  static unsigned gl_error = 0;
  gl_error = std::max(gl_error, render::take_error());
  fact("gl-error", gl_error);
  fact("frame", ImGui::GetFrameCount());
  fact("frame-seconds", bench.frame_seconds);
  fact("scale", ui_scale());
  fact("asleep", platform.is_asleep());
  fact("minimised", platform.is_minimised());
  fact("title", window_title(bench.files));
  fact("problem", bench.files.scene_file.problem());
  fact("messages", session.run.messages.total());
  fact("typing", ImGui::GetIO().WantTextInput);
  fact("scene", session.source().name());
  fact("step", state.clock.step);
  fact("hash", fmt::format("{:016x}", state.hash()));
  fact("paused", session.playback.is_paused());
  fact("speed", session.playback.speed);
  fact("critters", state.count());
  fact("walls", session.model().walls.size());
  fact("selected", session.selection.index() < 0 ? "" : state.name_of(session.model(), session.selection.index()));
  fact("message", session.run.messages.latest());
  for (std::size_t key = 0; key < Input::key_count; ++key) {
    fact(std::string("input.") + Input::key_names[key], state.input.pressed[key]);
  }
  if (bench.overlay) fact("overlay:integrator", bench.overlay->session.model().settings.integrator);
}

void handle_system_events(Workbench& bench, const Platform& platform) {
  if (platform.is_asked_to_close()) bench.later([&bench] { bench.files.close(); });
  if (!platform.dropped_files().empty() && !has_dialog(bench)) {
    bench.later([&bench, files = platform.dropped_files()] { bench.files.open_together(files); });
  }
  bench.is_dragging = ImGui::IsMouseDown(ImGuiMouseButton_Left);
}

/// While an animation is being saved, Esc stops it and nothing else gets through.
void guard_animation(Screen& screen, const Platform& platform) {
  if (platform.keyboard().was_pressed(GLFW_KEY_ESCAPE) || platform.is_asked_to_close() ||
      !platform.dropped_files().empty())
    screen.cancel_animation();
  ImGuiConfigFlags& flags = ImGui::GetIO().ConfigFlags;
  flags = screen.animation_progress() ? flags | ImGuiConfigFlags_NoMouse : flags & ~ImGuiConfigFlags_NoMouse;
}

/// A window that nobody sees, and that draws into an image.
class HiddenWindow {
 public:
  HiddenWindow(int width, int height) : platform_(width, height), capture_(width, height) {}

  /// Parts that size themselves to their content take a frame or two to settle.
  const render::Capture& settle(Workbench& bench) {
    draw(bench, 0);
    draw(bench, 0);
    return draw(bench, 0);
  }

  const render::Capture& draw(Workbench& bench, double elapsed) {
    platform_.begin_frame();
    bench.update(elapsed);
    bench.finish_catching_up();
    lay_out_window(bench);
    render_frame(renderer_);
    return capture_;
  }

 private:
  Platform platform_;
  render::Renderer renderer_;
  render::Capture capture_;
};

}  // namespace

ShownWindow::ShownWindow(Workbench& bench, const std::filesystem::path& config_folder) : bench_(bench), screen_(bench) {
  bench.keep_in(config_folder);
}

void ShownWindow::frame() {
  platform_.begin_frame();
  // Whether a text box has the keys is as of the last frame, so that the Enter or Esc that leaves a text box does
  // nothing else.
  const bool is_busy = keys_are_taken_ || has_dialog(bench_) || screen_.animation_progress();
  const Keyboard free_keys = is_busy ? Keyboard{} : platform_.keyboard();
  guard_animation(screen_, platform_);
  handle_keys(bench_, free_keys);
  send_player_keys(bench_, free_keys, player_keys_);
  handle_system_events(bench_, platform_);
  const double now = wall_clock();
  bench_.update(ImGui::GetFrameCount() == 1 ? 0 : now - last_frame_);
  last_frame_ = now;

  lay_out_window(bench_);
  const Keyboard& keyboard = platform_.keyboard();
  dialogs(bench_, keyboard.was_pressed(GLFW_KEY_ENTER) || keyboard.was_pressed(GLFW_KEY_KP_ENTER),
          keyboard.was_pressed(GLFW_KEY_ESCAPE));
  // A list with a search box has the keyboard, but Esc must still close it.
  if (keys_are_taken_ && !has_dialog(bench_) && keyboard.was_pressed(GLFW_KEY_ESCAPE)) close_popups();
  keys_are_taken_ = ImGui::GetInputTextState(ImGui::GetActiveID()) != nullptr && ImGui::GetActiveID() != 0;
  if (probe::is_on()) probe_window(bench_, platform_);
  // While it plays, nearly every frame differs, and comparing them would only cost time.
  const bool is_drawn = screen_.show_frame(platform_.needs_repaint() || bench_.is_playing());
  frames_drawn_ += is_drawn ? 1 : 0;
  probe::fact("frames-drawn", frames_drawn_);
  platform_.set_title(screen_.animation_progress() ? "Saving the animation; Esc stops it" : window_title(bench_.files));
  probe::publish();
  const auto undrawn = bench_.is_busy() ? Platform::Frame::unchanged : Platform::Frame::idle;
  platform_.end_frame(is_drawn ? Platform::Frame::drawn : undrawn);
}

void run_window(Workbench& bench, const std::filesystem::path& config_folder) {
  ShownWindow window(bench, config_folder);
  while (!bench.files.is_closed()) window.frame();
}

std::string photograph(Workbench& bench, int width, int height, const std::function<void()>& prepare) {
  HiddenWindow window(width, height);
  prepare();
  const render::Capture& capture = window.settle(bench);
  return render::png_of(capture.image(capture.whole()));
}

std::string animate(Workbench& bench, int width, int height, const std::function<AnimationRequest()>& prepare) {
  HiddenWindow window(width, height);
  Animation animation(bench, prepare());
  window.settle(bench);
  while (true) {
    if (auto gif = animation.see_frame(window.draw(bench, 1.0 / Clip::frames_a_second))) return *std::move(gif);
  }
}

}  // namespace feelforce::ui
