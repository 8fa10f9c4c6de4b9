// Findings as the commands print them.
#pragma once

#include "diagnostics/findings/finding.hpp"

namespace feelforce {

/// "jitter: a and b, force 'seek', at t = 2 s (step 120)".
std::string finding_heading(const Finding& finding);
/// A few lines: who and when, the message, the cause and the cure. A consequence is indented, and has the first two.
std::string finding_text(const Finding& finding);
/// A paragraph for each root, with its consequences folded beneath it.
std::string findings_text(const std::vector<Finding>& findings);
/// For `--json`.
Value findings_list(const std::vector<Finding>& findings);

}  // namespace feelforce
