// Where the watched critters are going, for telling a deadlock or a shared goal from a queue.
#pragma once

#include "diagnostics/detectors/nearby.hpp"
#include "diagnostics/findings/agent_sample.hpp"

namespace feelforce {

class Traffic {
 public:
  /// What the critters about one that is held up are doing.
  struct Jam {
    int neighbour = -1;       ///< The index of any critter that is in its way.
    int oncoming = -1;        ///< Of one that wants to go the other way, and is held up too.
    int claimant = -1;        ///< Of one that has the same goal, and is at it or next to it.
    bool is_pressed = false;  ///< It is as good as touching another.
  };

  void add(const AgentSample& agent, bool is_slow);
  Jam jam_around(const AgentSample& agent);

 private:
  struct Traveller {
    Id id = nobody;
    Vec goal{};
    bool is_slow = false;
  };

  /// Null for a critter that has had no goal.
  const Traveller* traveller(const Critter& critter) const;

  Column<Traveller> travellers_;  ///< By index.
  NearbyCritters nearby_{15};     ///< Those that matter hardly move.
};

}  // namespace feelforce
