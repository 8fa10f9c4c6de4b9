// What the user can do with a scene's cure.
#pragma once

#include "session/session.hpp"

namespace feelforce {

/// Runs the scene from just before the fault, beside a twin that has the cure.
void show_cure_as_twin(Session& session, const Finding& finding);

/// Makes the change, adds the expectation that guards it and runs the scene from the start. It is one step to undo.
void keep_cure(Session& session, const Finding& finding);

}  // namespace feelforce
