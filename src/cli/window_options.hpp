// What the window shows first: a scene, a game's trace, or one laid over another.
#pragma once

#include "base/error.hpp"
#include "cli/scene_options.hpp"
#include "cli/terminal.hpp"
#include "cli/trace_options.hpp"
#include "session/files/remembered_logs.hpp"
#include "session/session.hpp"

namespace feelforce {

class WindowOptions {
 public:
  /// Those that go with the scene's.
  Options options() {
    return Options{{"--over", "RUN", "Lay a game's trace or another scene over it, to see where they part", &over_},
                   {"--memory", "MIB", "The most that the timeline keeps for rewinding (512)", &memory_}} +
           from_game_.options();
  }

  /// Reads a log as the window last did, where the command line does not say otherwise.
  void remember_from(const std::filesystem::path& folder) { remembered_ = RememberedLogs(folder); }

  /// Throws InputError.
  TraceSettings settings_for(const std::string& log) const {
    const std::optional<RememberedLog> known = remembered_.of_file(log);
    TraceSettings last_used;
    try {
      if (known) last_used = known->settings(program_registry());
    } catch (const InputError& error) {
      tell(std::string("warning: the options that it was last opened with are left out: ") + error.what());
    }
    return from_game_.settings(last_used);
  }

  /// The options for reading a trace that the command line gives. Throws InputError.
  TraceSettings reading_flags() const { return from_game_.settings(); }

  /// Whether the command names a log that other reading options might open, and has nothing else wrong with it.
  bool can_ask_how_to_read(const SceneOptions& scene) const {
    std::error_code ignored;
    const std::string name = scene.scene_name();
    return !over_ && scene.overrides().empty() && std::filesystem::is_regular_file(name, ignored) && is_trace(name);
  }

  /// Throws InputError.
  std::unique_ptr<Session> start(const SceneOptions& scene) const {
    if (is_trace(scene.scene_name())) return start_trace(scene);
    if (!over_ || !is_trace(*over_)) from_game_.refuse_for_scene();
    auto session = std::make_unique<Session>(scene.start(), scene.threads());
    if (memory_)
      session->run.set_memory(static_cast<std::size_t>(count_option("--memory", *memory_, 1, 1 << 20)) << 20U);
    lay_over(*session, scene);
    return session;
  }

 private:
  std::unique_ptr<Session> start_trace(const SceneOptions& scene) const {
    if (!over_ || is_trace(*over_)) scene.refuse_for_trace();
    auto session = std::make_unique<Session>(Scene({}, program_registry()), scene.threads());
    session->editor.open_log(scene.scene_name(), settings_for(scene.scene_name()));
    if (session->source().trace() == nullptr) return session;
    for (const std::string& warning : session->source().trace()->warnings()) tell("warning: " + warning);
    lay_over(*session, scene);
    return session;
  }

  void lay_over(Session& session, const SceneOptions& scene) const {
    if (!over_) return;
    is_trace(*over_) ? session.laid_over.open(*over_, settings_for(*over_))
                     : session.laid_over.open(scene.start(*over_));
  }

  TraceOptions from_game_;
  RememberedLogs remembered_;
  std::optional<std::string> over_, memory_;
};

}  // namespace feelforce
