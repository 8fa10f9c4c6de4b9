// What a search with one of Lua's patterns costs. Lua's matcher can be neither counted nor stopped, and a bound for the
// worst case would refuse ordinary patterns. So the search is rehearsed here, by the rules in Lua's manual (6.4.1), and
// Lua's own then gives the result.
#pragma once

#include <cstddef>
#include <string_view>

namespace feelforce {

struct PatternSearch {
  std::string_view text;
  std::string_view pattern;
  std::size_t from = 0;
  bool is_plain = false;   ///< No character of the pattern is special.
  bool can_anchor = true;  ///< For `gmatch`, a ^ is an ordinary character.
  double most_matches = 1;
};

struct PatternCost {
  double steps = 0;  ///< About the number of characters that are compared.
  double matches = 0;
};

/// It gives up soon after `most_steps`.
PatternCost cost_of_search(const PatternSearch& search, double most_steps);

}  // namespace feelforce
