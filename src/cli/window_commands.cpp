// The commands that need a screen. no_window.cpp takes this file's place in a build without the window.
#include <fmt/format.h>

#include <cstdlib>
#include <filesystem>

#include "base/error.hpp"
#include "base/output_file.hpp"
#include "base/platform.hpp"
#include "base/text.hpp"
#include "cli/link_flags.hpp"
#include "cli/outputs.hpp"
#include "cli/progress.hpp"
#include "cli/scene_options.hpp"
#include "cli/terminal.hpp"
#include "cli/window_options.hpp"
#include "run/variant.hpp"
#include "scene/catalogue.hpp"
#include "session/clip.hpp"
#include "ui/shell/window.hpp"

namespace feelforce {
namespace {

bool names_no_display() {
  const char* display = std::getenv("DISPLAY");
  return (display == nullptr || *display == '\0') && std::getenv("WAYLAND_DISPLAY") == nullptr;
}

class OpenCommand {
 public:
  Options options() {
    return scene_.options(false) + window_.options() +
           Options{{"--listen", "", "Wait for a running game to connect, in place of a scene", &listens_}} +
           link_.options();
  }

  int run() {
    window_.remember_from(user_config_folder());
    std::string flaw;
    const std::unique_ptr<Session> session = listens_ ? listen() : start(flaw);
    ui::Workbench bench(*session);
    if (listens_) ui::open_dock_tab(bench, "findings");
    bench.files.link_options = link_.settings();
    const std::string name = scene_.scene_name();
    if (!flaw.empty() && is_trace(name)) bench.files.logs.ask(name, window_.settings_for(name), flaw);
    if (!flaw.empty() && !is_trace(name)) bench.files.open_broken(name, scene_.overrides());
    try {
      ui::run_window(bench, user_config_folder());
    } catch (const ui::NoDisplay& error) {
      if (!flaw.empty()) throw InputError(flaw);
      if (listens_)
        throw InputError(
            fmt::format("there is no display to open the window on ({}). `feelforce listen` needs none", error.what()));
      throw InputError(
          fmt::format("there is no display to open the window on ({0}). These commands need none:\n"
                      "  feelforce run {1}: simulate, and print a summary\n"
                      "  feelforce screenshot {1} --out shot.png: save a picture of the window\n"
                      "  feelforce list: the scenes, forces, integrators and policies",
                      std::string(error.what()), scene_.scene_name()));
    }
    return exit_done;
  }

 private:
  std::unique_ptr<Session> listen() const {
    scene_.refuse_for_trace();
    auto session = std::make_unique<Session>(Scene({}, program_registry()), scene_.threads());
    session->editor.open_log(std::make_unique<LinkFeed>(link_.settings(), window_.reading_flags()));
    session->run.link()->listen();
    tell("Listening on " + session->run.link()->endpoint());
    return session;
  }

  /// If the scene's file is at fault, gives the cause and an empty world, in which to wait for a better version.
  std::unique_ptr<Session> start(std::string& flaw) const {
    try {
      return window_.start(scene_);
    } catch (const InputError& error) {
      if (!window_.can_ask_how_to_read(scene_) && !is_file_broken()) throw;
      flaw = error.what();
      return std::make_unique<Session>(Scene({}, program_registry()), scene_.threads());
    }
  }

  /// False if what is wrong is on the command line.
  bool is_file_broken() const {
    const std::filesystem::path file = scene_.scene_name();
    std::error_code ignored;
    if (file.extension() != ".toml" || !std::filesystem::is_regular_file(file, ignored)) return false;
    try {
      const Simulation trial(Scene(find_scene(file.string()), program_registry()), 1);
      return false;
    } catch (const InputError&) {
      return true;
    }
  }

  SceneOptions scene_;
  WindowOptions window_;
  LinkFlags link_;
  bool listens_ = false;
};

class ScreenshotCommand {
 public:
  Options options() {
    return scene_.options() + scene_.length_options() +
           Options{{"--out", "FILE.png", "Where to save the picture. FILE.gif is an animation of the run", &out_, true},
                   {"--from", "SECONDS", "When an animation starts (the start of the run)", &from_},
                   {"--size", "WxH", "The window's size in pixels (1280x720)", &size_},
                   {"--select", "NAME", "The critter to inspect", &select_},
                   {"--tab", "NAME", "The dock's tab to open, such as plots or findings", &tab_}} +
           window_.options();
  }

  int run() {
    const auto [width, height] = size();
    if (from_ && !is_animation()) throw InputError("--from is for an animation: give --out a name that ends in .gif");
    if (names_no_display()) platform::rerun_on_virtual_display();
    const std::unique_ptr<Session> session = window_.start(scene_);
    ui::Workbench bench(*session);
    if (tab_) ui::open_dock_tab(bench, *tab_);
    refuse_trace_trouble(*session);
    check_outputs({out_}, inputs_of(session->scene()));
    check_picture(out_);
    const StopRule stop = scene_.stop_rule(session->state().time() + 3 * session->playback.speed);
    if (const Simulation* simulation = session->source().simulation()) refuse_endless_run(*simulation, stop);
    if (is_animation()) refuse_large_animation(*session, stop, width * height);
    try {
      write_output(*out_, shoot(bench, width, height, stop));
    } catch (const ui::NoDisplay& error) {
      platform::rerun_on_virtual_display();
      throw InputError(
          fmt::format("a screenshot needs a display ({}). Install xvfb-run (on Debian: apt install xvfb "
                      "xauth), and this command will make its own.",
                      error.what()));
    }
    if (session->playback.fault().empty()) return was_interrupted_ ? exit_interrupted : exit_done;
    tell(session->playback.fault());
    return exit_fault;
  }

 private:
  std::pair<int, int> size() const {
    const std::string text = size_.value_or("1280x720");
    const std::size_t cross = text.find('x');
    if (cross == std::string::npos) throw InputError("--size must be a width and a height, such as 1280x720");
    return {static_cast<int>(count_option("--size", text.substr(0, cross), 320, 8192)),
            static_cast<int>(count_option("--size", text.substr(cross + 1), 240, 8192))};
  }

  bool is_animation() const { return lower_case(*out_).ends_with(".gif"); }

  /// Before the run, which may be long.
  void refuse_large_animation(const Session& session, const StopRule& stop, int pixels) const {
    if (pixels > 3840 * 2160)
      throw InputError("--size: an animation may have as many pixels as 3840x2160, and no more");
    if (!session.run.can_edit()) return;
    const double end = stop.step ? static_cast<double>(*stop.step) * session.state().clock.dt : stop.time;
    Clip::refuse_too_long(end - start_time(session), session.playback.speed);
  }

  double start_time(const Session& session) const {
    return from_ ? number_option("--from", *from_) : session.state().time();
  }

  std::string shoot(ui::Workbench& bench, int width, int height, const StopRule& stop) {
    if (!is_animation()) return ui::photograph(bench, width, height, [&] { play(bench, stop); });
    const double from = start_time(bench.session());
    return ui::animate(bench, width, height, [&] {
      play(bench, stop);
      return ui::AnimationRequest{from, bench.session().source().time_at(bench.session().playback.goal()), true};
    });
  }

  void refuse_trace_trouble(const Session& session) const {
    for (const TraceFeed* feed : {session.run.feed(), session.laid_over.feed()}) {
      if (feed == nullptr) continue;
      for (const std::string& file : feed->files()) refuse_same_file(*out_, file, "the trace");
      if (!feed->trace()) throw InputError(feed->name() + ": no row has a position");
    }
  }

  bool select(Session& session) const { return !select_ || session.selection.select_named(*select_); }

  void play(ui::Workbench& bench, const StopRule& stop) {
    Session& session = bench.session();
    select(session);  // Before the run if it is alive, so that it leaves a trail even in a crowd.
    bench.update(0);
    if (!session.run.can_edit()) {
      session.playback.seek(stop.step ? *stop.step : session.source().step_at(stop.time));
      bench.update(0);
    } else {
      Progress progress;
      const RunResult result = session.playback.run_to(stop, [&] { return progress.update(session.source(), stop); });
      if (result.failure) return;
      was_interrupted_ = !result.is_over();
    }
    if (!select(session)) throw InputError(fmt::format("--select: no critter called \"{}\" is alive then", *select_));
  }

  SceneOptions scene_;
  WindowOptions window_;
  std::optional<std::string> out_, from_, size_, select_, tab_;
  bool was_interrupted_ = false;
};

}  // namespace

Command open_command() { return make_command<OpenCommand>("open", "Open a scene or a game's trace in the window"); }

Command screenshot_command() {
  return make_command<ScreenshotCommand>("screenshot", "Save a picture or an animation of the whole window");
}

}  // namespace feelforce
