#include "ui/shell/screen.hpp"

#include <utility>

#include "ui/panels/exports.hpp"
#include "ui/widgets/canvas.hpp"
#include "ui/widgets/text.hpp"

namespace feelforce::ui {

bool Screen::show_frame(bool must_draw) {
  const Sharing& sharing = bench_.sharing;
  const render::Area whole = framebuffer_area({{}, ImGui::GetIO().DisplaySize});
  const bool is_wanted = sharing.wants_picture || sharing.wanted_animation || animation_;
  if (is_wanted && whole.width > 0 && whole.height > 0) {
    shown_hash_ = 0;
    show_and_save(whole);
    return true;
  }
  const std::size_t hash = must_draw ? 0 : hash_of_frame();
  const bool is_new = std::exchange(shown_hash_, hash) != hash || must_draw;
  is_new ? render_frame(renderer_) : discard_frame();
  return is_new;
}

void Screen::show_and_save(const render::Area& whole) {
  // What is read from the screen itself is undefined wherever another window covers ours.
  const render::Capture capture(whole.width, whole.height);
  render_frame(renderer_);
  try {
    save_from(capture);
  } catch (const std::runtime_error& error) {
    cancel_animation();
    bench_.session().run.report(std::string("Not saved: ") + error.what());
  }
  capture.show();
  if (!animation_) return;
  const int bar = static_cast<int>(pt(metric::mark));
  render::fill({0, whole.height - bar, static_cast<int>(whole.width * animation_->progress()), bar}, tone::accent);
}

void Screen::save_from(const render::Capture& capture) {
  if (std::exchange(bench_.sharing.wants_picture, false)) {
    export_file(bench_, "picture", "png", render::png_of(capture.image(capture.whole())));
  }
  if (const auto request = std::exchange(bench_.sharing.wanted_animation, std::nullopt)) {
    animation_.emplace(bench_, *request);
  } else if (const auto gif = animation_ ? animation_->see_frame(capture) : std::nullopt) {
    animation_.reset();
    export_file(bench_, "animation", "gif", *gif);
  }
}

std::optional<double> Screen::animation_progress() const {
  return animation_ ? std::optional(animation_->progress()) : std::nullopt;
}

void Screen::cancel_animation() {
  if (animation_) animation_->cancel();
  animation_.reset();
}

}  // namespace feelforce::ui
