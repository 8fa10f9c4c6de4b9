#include "experiments/search/search.hpp"

#include <doctest/doctest.h>

#include <stdexcept>

namespace feelforce {
namespace {

/// Its least value is 3, at (1, -2). It fails where x < -3.
double tilted_bowl(const Search::Point& at) {
  const double x = at[0] - 1;
  const double y = at[1] + 2;
  return at[0] < -3 ? unlimited : 3 + x * x + x * y + 2 * y * y;
}

Search bowl_search(Search::Method method) { return Search({method, {4, 4}, {1, 1}, {-5, -5}, {5, 5}, 1e-5, 300}); }

}  // namespace

TEST_CASE("a search finds the least value, and the same one however it is cut up") {
  for (const auto method : {Search::Method::direct, Search::Method::nelder_mead, Search::Method::bobyqa}) {
    CAPTURE(method);
    Search whole = bowl_search(method);
    REQUIRE(whole.advance([](const Search::Point& at) { return std::optional(tilted_bowl(at)); }));
    CHECK(whole.best().point[0] == doctest::Approx(1).epsilon(0.01));
    CHECK(whole.best().point[1] == doctest::Approx(-2).epsilon(0.01));

    for (const std::size_t threads : {1U, 4U}) {
      Search asked = bowl_search(method);
      for (auto points = asked.ask(threads); !points.empty(); points = asked.ask(threads)) {
        REQUIRE(points.size() <= threads);
        for (const Search::Point& point : points) asked.tell(point, tilted_bowl(point));
      }
      CHECK(asked.best().point == whole.best().point);
      CHECK(asked.points_used() == whole.points_used());
    }
  }
}

TEST_CASE("a search passes on what its function throws") {
  Search search = bowl_search(Search::Method::nelder_mead);
  const auto broken = [](const Search::Point&) -> std::optional<double> { throw std::range_error("broken"); };
  CHECK_THROWS_AS(search.advance(broken), std::range_error);
}

}  // namespace feelforce
