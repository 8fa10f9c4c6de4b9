// The causes and cures of the open run's findings, sought a little in each frame.
#pragma once

#include "run/task.hpp"
#include "session/editor.hpp"
#include "session/live_diagnostics.hpp"

namespace feelforce {

/// A scene is diagnosed as `feelforce check` would do it: from its start, with the user's edits and with no player.
class LiveCauses {
 public:
  LiveCauses(OpenRun& run, const Editor& editor, const LiveDiagnostics& diagnostics);

  /// Starts a search if there is a fault that none has covered, and goes on with it while there is time.
  void search(HasTime has_time);
  bool is_searching() const;

  /// The run's findings with whatever is known of their causes, each root before its consequences.
  std::vector<Finding> findings() const;

 private:
  void forget();
  void follow_scene();
  void start();

  OpenRun& run_;
  const Editor& editor_;
  const LiveDiagnostics& diagnostics_;
  std::optional<Scene> scene_;  ///< The one that the search is of.
  std::vector<Finding> asked_;  ///< The faults that the run had when the search began.
  std::optional<Task<std::vector<Finding>>> search_;
  std::vector<Finding> diagnosed_;
};

}  // namespace feelforce
