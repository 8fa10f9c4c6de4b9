#include "experiments/tune/box_search.hpp"

#include <algorithm>
#include <array>
#include <numeric>
#include <utility>

namespace feelforce::tune {
namespace {

struct SearchRound {
  std::size_t searches;
  std::size_t at_best;  ///< This many of them start at the best point, and set off differently.
  double step;          ///< The size of the first simplex, as a share of the box.
};

// Nelder-Mead stalls at a cliff, so many short searches do more than a few long ones. The first round looks for the
// valleys, and the last polishes. If searches end early and leave some of the budget, the rounds begin again.
constexpr std::array search_rounds{SearchRound{4, 1, 0.2}, SearchRound{4, 2, 0.1}, SearchRound{2, 2, 0.05},
                                   SearchRound{2, 2, 0.01}};
// Shares of the budget. With the twelve searches above, they add up to all of it.
constexpr double sampled_share = 0.16;
constexpr double share_of_search = 0.07;
constexpr double least_move = 0.02;  ///< Of the first step.

/// The corners, where the best setting often is, and then points that fill the box evenly: Roberts's R-sequence, from
/// "The unreasonable effectiveness of quasirandom sequences" (2018).
std::vector<Search::Point> even_sample(std::size_t dimensions, std::size_t count) {
  std::vector<Search::Point> points;
  const bool has_room_for_corners = std::exp2(dimensions) <= static_cast<double>(count) / 4;
  for (std::size_t corner = 0; has_room_for_corners && corner >> dimensions == 0; ++corner) {
    Search::Point& point = points.emplace_back();
    for (std::size_t axis = 0; axis < dimensions; ++axis) point.push_back(static_cast<double>(corner >> axis & 1U));
  }
  double ratio = 2;  // Becomes the root of x^(d + 1) = x + 1, which for one dimension is the golden ratio.
  for (int pass = 0; pass < 40; ++pass) ratio = std::pow(1 + ratio, 1 / static_cast<double>(dimensions + 1));
  for (double number = 0; points.size() < count; ++number) {
    Search::Point& point = points.emplace_back();
    for (double stride = 1 / ratio; point.size() < dimensions; stride /= ratio) {
      point.push_back(std::fmod(0.5 + number * stride, 1));
    }
  }
  return points;
}

double largest_gap(const Search::Point& one, const Search::Point& other) {
  double gap = 0;
  for (std::size_t axis = 0; axis < one.size(); ++axis) gap = std::max(gap, std::abs(one[axis] - other[axis]));
  return gap;
}

}  // namespace

BoxSearch::BoxSearch(std::size_t dimensions, int budget)
    : budget_(budget), sample_(even_sample(dimensions, static_cast<std::size_t>(std::ceil(sampled_share * budget)))) {}

std::vector<BoxSearch::Point> BoxSearch::ask(std::size_t most) {
  if (!sample_.empty()) return std::exchange(sample_, {});
  for (;;) {
    std::vector<Point> wanted;
    for (Search& search : searches_) {
      std::ranges::copy(search.ask(std::max<std::size_t>(1, most / searches_.size())), std::back_inserter(wanted));
    }
    if (!wanted.empty()) return wanted;
    end_round();
    if (used_ >= budget_) return {};
    start_round();
  }
}

void BoxSearch::tell(const Point& point, double value) {
  for (Search& search : searches_) search.tell(point, value);
  if (round_ > 0) return;
  found_.push_back({point, value});
  ++used_;
}

void BoxSearch::end_round() {
  used_ = points_used();
  for (const Search& search : searches_) found_.push_back(search.best());
  searches_.clear();
  std::ranges::stable_sort(found_, {}, &Search::Best::value);
}

void BoxSearch::start_round() {
  const auto [count, at_best, step] = search_rounds.at(round_++ % search_rounds.size());
  std::vector<Point> starts = spread_starts(count - at_best + 1, step);
  starts.insert(starts.begin(), at_best - 1, found_.front().point);
  int left = budget_ - used_;
  // A search needs at least a few times as many points as its simplex has.
  const int each =
      std::max(static_cast<int>(std::ceil(share_of_search * budget_)), 3 * static_cast<int>(starts.front().size() + 1));
  for (const Point& start : starts) {
    if (left <= 0) break;
    Search::Plan plan{.start = start,
                      .low = Point(start.size(), 0),
                      .high = Point(start.size(), 1),
                      .tolerance = least_move,
                      .most_points = std::min(left, each)};
    while (plan.step.size() < start.size()) {
      const double size = step * random_.between(0.5, 1.5);
      plan.step.push_back(random_.uniform() < 0.5 ? -size : size);
    }
    left -= plan.most_points;
    searches_.emplace_back(std::move(plan));
  }
}

std::vector<BoxSearch::Point> BoxSearch::spread_starts(std::size_t count, double apart) const {
  std::vector<Point> starts;
  for (const Search::Best& each : found_) {
    const auto is_near = [&](const Point& start) { return largest_gap(start, each.point) < apart; };
    if (starts.size() < count && std::ranges::none_of(starts, is_near)) starts.push_back(each.point);
  }
  return starts;
}

Search::Best BoxSearch::best() const {
  Search::Best least = found_.empty() ? Search::Best{} : found_.front();
  for (const Search& search : searches_) {
    if (search.best().value < least.value) least = search.best();
  }
  return least;
}

int BoxSearch::points_used() const {
  return std::accumulate(searches_.begin(), searches_.end(), used_,
                         [](int sum, const Search& search) { return sum + search.points_used(); });
}

}  // namespace feelforce::tune
