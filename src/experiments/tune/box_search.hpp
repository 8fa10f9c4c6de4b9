// Looks for the least value in the unit box, for a function that may have cliffs, plateaus and several valleys.
#pragma once

#include "base/random.hpp"
#include "experiments/search/search.hpp"

namespace feelforce::tune {

/// First it samples the whole box evenly. Then, in rounds, it runs a few of NLopt's Nelder-Mead searches side by side
/// from the best points so far. Only the order of the values matters.
class BoxSearch {
 public:
  using Point = Search::Point;

  BoxSearch(std::size_t dimensions, int budget);

  /// The points whose values are needed next; none once the budget is spent. If there are fewer than `most`, guesses
  /// at later ones may make up the number. They never change the result.
  std::vector<Point> ask(std::size_t most);
  /// `value` must be finite.
  void tell(const Point& point, double value);

  /// As of the last `ask`. Of equals, it is the first that was found.
  Search::Best best() const;
  int points_used() const;

 private:
  void end_round();
  void start_round();
  /// The best of `found_`, each at least `apart` from those before it, as far as there are any.
  std::vector<Point> spread_starts(std::size_t count, double apart) const;

  int budget_;
  int used_ = 0;  ///< By the rounds that have ended.
  std::size_t round_ = 0;
  std::vector<Point> sample_;        ///< Empty once it has been asked for.
  std::vector<Search::Best> found_;  ///< The sample and each search's result, best first.
  std::vector<Search> searches_;
  Random random_{0};
};

}  // namespace feelforce::tune
