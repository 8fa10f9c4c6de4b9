// A run's findings go on changing while their causes are sought. This joins the two again.
#pragma once

#include "diagnostics/findings/finding.hpp"

namespace feelforce {

/// The same for two reports of one fault.
std::string fault_key(const Finding& finding);

/// `seen` has the latest counts, and lacks any finding that has been withdrawn. Each gets the cause and the cure of the
/// same fault in `diagnosed`, and each root comes before its consequences.
std::vector<Finding> with_known_causes(std::vector<Finding> seen, const std::vector<Finding>& diagnosed);

}  // namespace feelforce
