// Collisions, one at a time in the order in which they happen. Each keeps momentum and adds no energy, so the same
// is true of any chain of them.
#pragma once

#include <queue>

#include "sim/contacts/ledger.hpp"

namespace feelforce {

class Impacts {
 public:
  void play(Encounters& encounters, Ledger& ledger);

 private:
  struct Blow {
    double t;
    int pair;
    int forecast;  ///< The blow is void once the pair has had a later forecast.

    auto operator<=>(const Blow&) const = default;
  };

  void forecast(Encounters& encounters, int index, double from);

  std::priority_queue<Blow, std::vector<Blow>, std::greater<>> blows_;
};

}  // namespace feelforce
