#include "run/trace_feed.hpp"

#include <utility>

#include "trace/level.hpp"

namespace feelforce {

TraceFeed::News TraceFeed::show(const std::shared_ptr<const Trace>& latest) {
  const bool is_new = latest && latest != shown_ && latest->frame_count() > 0;
  if (is_new && settings_.level) settings_.level->refuse_misfit(*latest);
  if (is_new) shown_ = latest;
  const bool has_grown = shown_ && std::exchange(revision_, shown_->revision()) != shown_->revision();
  if (is_new) return News::replaced;
  return has_grown ? News::grown : News::none;
}

}  // namespace feelforce
