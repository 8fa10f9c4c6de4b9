// Going from one scene to another without losing edits: asking to save, keeping drafts and offering them back.
// Nothing here throws: a failure is a message.
#pragma once

#include "session/files/drafts.hpp"
#include "session/files/log_fitter.hpp"
#include "session/files/log_opener.hpp"
#include "session/files/preferences.hpp"
#include "session/files/scene_file.hpp"
#include "session/session.hpp"

namespace feelforce {

class Files {
 public:
  explicit Files(Session& session);

  /// Keeps preferences and drafts in this folder from now on, and offers what a window that died has left there.
  void keep_in(const std::filesystem::path& folder);
  /// Once a frame. `now` is in seconds.
  void update(double now);

  bool has_unsaved_edits() const { return session_.editor.document().has_unsaved_edits(); }

  // These ask first if they would lose edits.
  void open(const std::string& name);
  /// The first scene opens, with a log or a second scene laid over it. With no scene the first log opens, with a second
  /// laid over it. A level and a force log go with the first log, and a message names whatever is left.
  void open_together(const std::vector<std::string>& names);
  void open_new();
  /// It starts paused, so that what is placed and dragged is where the scene begins.
  void open_empty();
  /// Opens a live link, which stays shut, with a message, if it cannot listen.
  void listen();
  void restore(const Draft& draft);
  void close();
  bool is_closed() const { return is_closed_; }

  /// Has `create` write a file of a new name beside the open one, and tells of it. Returns whether that went well.
  bool export_file(std::string_view what, std::string_view extension,
                   FunctionRef<void(const std::filesystem::path&)> create);
  /// Exports what is kept of a live game.
  bool save_live_trace();

  void ask_what_to_open();
  /// Shows an empty world and the error until the file is mended, and then loads it with the overrides.
  void open_broken(const std::string& name, std::vector<Edit> overrides = {});

  /// Unsaved edits from before, the newest first.
  const std::vector<Draft>& drafts() const { return waiting_; }
  /// The one of them to offer now.
  std::optional<Draft> offer;
  void discard(const Draft& draft);

  Preferences preferences;
  LinkOptions link_options;  ///< For `listen`.
  Prompts prompts;
  SceneFile scene_file;
  LogOpener logs;
  LogFitter fitter;

 private:
  void see_new_scene();
  void add_to_recent(const std::filesystem::path& file);
  void find_draft_to_offer();
  void leave(const std::function<void()>& go);
  void open_now(const std::string& name);
  void restore_now(const Draft& draft);
  void keep_draft(double now);
  void drop_draft();

  Session& session_;
  bool is_closed_ = false;
  Drafts drafts_;
  std::vector<Draft> waiting_;
  std::set<std::string> left_with_edits_;  ///< Built-in scenes, by name.
  std::optional<Scene> drafted_;           ///< The version that is in this window's draft, or that the user gave up.
  double drafted_at_ = -1;
};

}  // namespace feelforce
