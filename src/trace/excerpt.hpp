#pragma once

#include "trace/trace.hpp"

namespace feelforce {

/// A finished trace of its own, with the rows that some agents have from one frame to another. Those that they name as
/// targets come too. The agents keep their names, and not their ids. Null if they have no row there.
std::shared_ptr<const Trace> excerpt(const Trace& trace, std::int64_t first_frame, std::int64_t last_frame,
                                     std::vector<Id> agents);

}  // namespace feelforce
