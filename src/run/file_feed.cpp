#include "run/file_feed.hpp"

#include <algorithm>

#include "base/error.hpp"

namespace feelforce {
namespace {

constexpr double least_poll_interval = 0.1;
/// Seconds of rest for each second of reading, which leaves nine tenths of the time to the window.
constexpr double rest_per_read = 9;

}  // namespace

std::optional<double> FileFeed::open_further() {
  const std::optional<double> share = file_.read_ahead();
  if (!share) finish_opening();
  return share;
}

void FileFeed::finish_opening() {
  try {
    latest_ = file_.read();
  } catch (const InputError&) {
    // A game that has only just started has written no whole row, and is waited for.
    if (file_.read_so_far()) throw;
  }
  show(latest_);
}

void FileFeed::read_on(double began, double (*clock)()) {
  const auto rest = [&] {
    grew_at_ = clock();
    next_poll_ = grew_at_ + std::max(least_poll_interval, rest_per_read * (grew_at_ - began));
  };
  try {
    if (!latest_ || !file_.extend(*latest_)) latest_ = file_.read_so_far();
  } catch (const InputError&) {
    rest();
    throw;
  }
  rest();
}

TraceFeed::News FileFeed::poll(double (*clock)()) {
  const double began = clock();
  if (began < next_poll_) return News::none;
  next_poll_ = began + least_poll_interval;
  if (file_.has_grown()) {
    read_on(began, clock);
  } else if (latest_ && !latest_->is_complete() && !is_growing(began)) {
    file_.complete(*latest_);
  }
  return show(latest_);
}

}  // namespace feelforce
