#include "cli/terminal.hpp"

#include "base/output_file.hpp"
#include "base/platform.hpp"
#include "base/text.hpp"

namespace feelforce {

void tell(std::string_view message) {
  const std::string line = (platform::is_terminal(stderr) ? erase_line : "") + printable(message) + "\n";
  std::fputs(line.c_str(), stderr);
}

void print_result(std::string_view text) { write_output("-", printable(text)); }

}  // namespace feelforce
