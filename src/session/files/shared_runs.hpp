// Taking what a link needs from the open run, and opening the run that a link holds.
#pragma once

#include "session/files/files.hpp"
#include "session/files/share_link.hpp"

namespace feelforce {

/// The scene that is open, at the step in view. Throws InputError.
SharedRun shared_run_of(const Session& session);

/// Nothing here throws: a failure is a message.
class SharedRunOpener {
 public:
  /// The files of each link go into a folder of their own inside `folder`, and are then opened like any others.
  SharedRunOpener(Session& session, Files& files, std::filesystem::path folder);

  /// Asks first if that would lose edits.
  void open(std::string_view fragment);
  /// Once a frame: runs the scene towards the link's moment, until it is there or the user does something else.
  void update(HasTime has_time);

  /// Whether the open scene is the last link's.
  bool is_open() const { return is_open_; }
  bool is_on_the_way() const { return is_on_the_way_; }

 private:
  void see_event(RunEvent event);
  void arrive();

  Session& session_;
  Files& files_;
  std::filesystem::path folder_;
  SharedRun run_;
  std::filesystem::path awaited_;  ///< The scene's file, until it has been opened.
  bool is_open_ = false;
  bool is_on_the_way_ = false;
};

}  // namespace feelforce
