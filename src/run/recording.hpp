// A recording is a scene whose events repeat what the user did, with the hash that the run must reach.
#pragma once

#include "run/timeline.hpp"

namespace feelforce {

/// The timeline's first scene, with an event for each change. Throws InputError if a script was reloaded during the
/// run, which no event can repeat.
Value recorded_document(const Timeline& timeline);
/// The text of a recording of the whole timeline. Throws as `recorded_document` does.
std::string recording_text(const Timeline& timeline);

/// What to tell the user if the world has just reached the end of a recording, before that step's events.
struct ReplayVerdict {
  bool is_faithful = false;
  std::string message;
};
std::optional<ReplayVerdict> judge_replay(const Simulation& simulation);

}  // namespace feelforce
