// The last word on positions: overlaps are removed without adding speed, and nothing ends beyond a wall.
#pragma once

#include "sim/contacts/ledger.hpp"

namespace feelforce {

/// Moves a solid's anchor straight towards `target`, sliding along any wall that would come too near its centre.
/// Returns the pair of the last such wall, or -1 if the way was clear.
int move_anchor(Encounters& encounters, int solid, Vec target);

class Separator {
 public:
  /// Also notes the pairs that touch without pushing.
  void separate(Encounters& encounters, const Bounds& world, Ledger& ledger);

 private:
  void find_near(const Encounters& encounters);

  std::vector<int> near_;  ///< Pairs. Those with scenery come last, so that a crowd cannot overrule a wall.
  std::vector<int> with_scenery_;
};

}  // namespace feelforce
