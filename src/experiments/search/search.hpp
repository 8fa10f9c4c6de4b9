// Looks for the least value of a function of a few numbers, with NLopt, in a form that can stop and go on.
//
// NLopt keeps the loop to itself and only calls back. Its methods are deterministic, though, so a search that has
// stopped is taken up by running it again over the values that are remembered, as far as the first new point.
#pragma once

#include <map>
#include <optional>
#include <vector>

#include "base/function_ref.hpp"
#include "base/math.hpp"

namespace feelforce {

class Search {
 public:
  using Point = std::vector<double>;

  enum class Method {
    direct,       ///< Global: DIRECT-L divides the whole box. It ignores `start` and `step`, and needs both bounds.
    nelder_mead,  ///< Local. It only compares values, so it copes with kinks, jumps and failures.
    bobyqa,       ///< Local. It fits a quadratic, which needs far fewer points where the function is smooth.
  };

  struct Plan {
    Method method = Method::nelder_mead;
    Point start;             ///< Within the bounds.
    Point step;              ///< The first move along each axis. For `bobyqa`, at most half of the box.
    Point low, high;         ///< Empty for no bound.
    double tolerance = 0;    ///< A local search ends when its moves are this share of `step`.
    int most_points = 1000;  ///< Counting those that it comes back to.
  };

  struct Best {
    Point point;
    double value = unlimited;
  };

  explicit Search(Plan plan);

  /// The point whose value is needed next; none if the search has ended. For callers with several threads, it is
  /// followed by guesses at those after it, up to `most` in all. A wrong guess wastes a run and changes no result.
  std::vector<Point> ask(std::size_t most = 1);
  /// A value that is not finite means that the point failed.
  void tell(const Point& point, double value) { values_[point] = value; }

  /// For a cheap function, which would spend its time on replays with `ask`. Goes on until `function` gives no value,
  /// and returns whether the search has ended. Throws what `function` throws.
  bool advance(FunctionRef<std::optional<double>(const Point&)> function);

  /// As of the last `ask` or `advance`. Its value is infinite while every point has failed.
  const Best& best() const { return best_; }
  /// How many points the search itself has used, likewise.
  int points_used() const { return points_used_; }

 private:
  /// Runs NLopt from the start, until it ends or `value_at` gives nothing. Returns whether it ended.
  bool replay(FunctionRef<std::optional<double>(const Point&)> value_at) const;
  /// Counts a known value towards the result, and returns it in a form that NLopt can do arithmetic on.
  double use(const Point& point, double value);
  void forget_path();

  Plan plan_;
  std::map<Point, double> values_;
  Best best_;
  double worst_ = -unlimited;
  int points_used_ = 0;
};

}  // namespace feelforce
