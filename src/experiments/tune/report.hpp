#pragma once

#include "base/text_table.hpp"
#include "experiments/tune/tune.hpp"

namespace feelforce::tune {

/// What a search has found, in the words that the command and the window share.
struct Report {
  std::string verdict;
  TextTable values;  ///< The best setting, or the nearest miss, with the ranges.
  std::vector<std::string> notes;
  std::vector<Edit> edits;  ///< Empty if no setting is acceptable.
};

Report report_of(const sweep::Plan& plan, const Tuning& tuning);

}  // namespace feelforce::tune
