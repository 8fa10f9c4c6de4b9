#include "cli/command.hpp"

namespace feelforce {

Command open_command();
Command run_command();
Command screenshot_command();
Command check_command();
Command listen_command();
Command explain_command();
Command values_command();
Command diff_command();
Command fit_command();
Command new_command();
Command compare_command();
Command frame_rates_command();
Command sweep_command();
Command tune_command();
Command list_command();

std::vector<Command> all_commands() {
  return {open_command(),    run_command(),         screenshot_command(), check_command(),  listen_command(),
          explain_command(), fit_command(),         diff_command(),       values_command(), new_command(),
          compare_command(), frame_rates_command(), sweep_command(),      tune_command(),   list_command()};
}

}  // namespace feelforce
