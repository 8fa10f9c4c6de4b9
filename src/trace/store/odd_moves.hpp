// Jumps in a log, which may be respawns and so are only warned of.
#pragma once

#include <set>

#include "trace/store/row_log.hpp"

namespace feelforce {

/// Looks for agents that jump.
class OddMoveFinder {
 public:
  explicit OddMoveFinder(const RowLog& rows);

  /// Takes an agent's next row. Unless it `continues`, the agent has just appeared.
  void add(const RowStamp& stamp, const RowValues& values, bool continues);
  /// Judges the moves since the last call, against the agent's longest moves so far.
  void judge();
  /// At most one, which names every such agent.
  std::vector<std::string> warnings() const;

 private:
  /// An agent's move from one row to its next.
  struct Move {
    double time = 0;
    double seconds = 1;
    double distance = 0;

    bool dwarfs(const Move& other) const;
  };

  struct History {
    // The agent's latest row.
    double time = 0;
    Vec position{};
    int moves = 0;

    Move before_last, last;
    int ordinary = 0;  ///< Moves that are neither zero nor far longer than their neighbours.
    Move longest_ordinary;
    Move jump;
  };

  /// What waits for `judge`.
  struct Pending {
    int agent = 0;
    Move move;
  };

  /// Returns the move before this one, if it dwarfs the moves on both sides of it.
  static std::optional<Move> find_lone_long_move(History& history, const Move& move);
  static std::string first_jump(const History& history, std::string_view metres);

  const RowLog& rows_;
  Paged<History> histories_;
  Paged<Pending> lone_long_moves_;
  std::set<int> suspects_;
};

}  // namespace feelforce
