#pragma once

namespace feelforce {

/// Runs the command that the arguments name, reports any error, and returns the exit status.
int run_command_line(int argc, const char* const* argv);

}  // namespace feelforce
