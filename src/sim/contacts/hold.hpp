// Resting contacts: sequential impulses, started from those of the last step (Catto 2005).
#pragma once

#include "sim/contacts/ledger.hpp"
#include "sim/contacts/round_island.hpp"

namespace feelforce {

class Holder {
 public:
  /// Solves the pairs that rest on each other at the start of the step, as if their impulses had been forces all
  /// through it. The integrator moves a critter by `drift` × dt × what a steady force adds to its velocity.
  void hold(Encounters& encounters, double drift, Ledger& ledger);

 private:
  struct Rest {
    int pair;
    Manifold manifold;
  };
  /// A solid, and its motion before it was held.
  struct Member {
    int solid;
    Vec velocity;
    Vec spin;
  };

  void find_islands(Encounters& encounters);
  int island_of(int solid);
  void join(Encounters& encounters, const Rest& rest);
  void iterate(Encounters& encounters);
  double pass();
  void refuse_energy(Encounters& encounters);
  void finish(Encounters& encounters, double drift, Ledger& ledger);

  Column<Rest> rests_;
  std::vector<std::pair<int, int>> order_;  ///< Island, and index in `rests_`.
  Column<int> parent_;                      ///< A union-find forest of the solids.
  Column<char> is_member_;

  // The island in hand.
  Column<Joint> joints_;
  Column<int> pairs_;
  std::vector<Member> members_;
  bool is_round_ = true;
  RoundIsland round_;
};

}  // namespace feelforce
