#include "trace/link/notices.hpp"

#include <fmt/format.h>

#include "trace/read/cells.hpp"

namespace feelforce {

void Notices::warn(const std::string& cause, int line, int times) {
  // Whatever came from the game is in quotes or is a number, so the stems are few. A quote follows a space, as an
  // apostrophe does not.
  std::string stem = cause.substr(0, (' ' + cause).find(" '"));
  std::erase_if(stem, is_digit);
  Count& count = counts_[stem];
  count.seen += times;
  if (count.seen < count.next_told) return;
  while (count.next_told <= count.seen) count.next_told *= 10;
  untold_.push_back({(line > 0 ? fmt::format("line {}: ", line) : "") + cause +
                     (count.seen > 1 ? fmt::format(" ({} like it so far)", count.seen) : "")});
}

}  // namespace feelforce
