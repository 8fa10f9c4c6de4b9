// What to change in a force that jitters.
#pragma once

#include "analysis/findings/finding.hpp"
#include "analysis/findings/subject.hpp"

namespace feelforce {

/// For one that cuts in and out against the others.
Suggestion end_the_quarrel(const Subject& subject, int index);
/// For one that undoes its own corrections.
Suggestion soften(const Subject& subject, int index);

}  // namespace feelforce
