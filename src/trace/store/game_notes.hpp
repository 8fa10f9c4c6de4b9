// What a game says between its rows: the values that it can be tuned by, and where its rows do not follow on.
#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "base/math.hpp"

namespace feelforce {

/// A number that the game has declared.
struct DeclaredValue {
  std::string name;
  double declared = 0;  ///< What the game last said that it is.
  double initial = 0;   ///< What it first said.
  double latest = 0;    ///< The same as `declared`, unless the game has been sent another since.
  std::optional<double> min, max;
};

struct GameMark {
  enum class Kind {
    value,    ///< A declared value changed.
    gap,      ///< The game dropped rows.
    restart,  ///< Its clock started again.
  };

  Kind kind = Kind::value;
  double after = 0;  ///< The time of the last row before it.
  std::string name;
  double value = 0;  ///< The new value, or how many rows were dropped.
};

class GameNotes {
 public:
  static constexpr std::size_t most_values = 256;
  /// Past this, the oldest are forgotten.
  static constexpr std::size_t most_marks = 10'000;

  /// Call it for each row. Marks come after the latest.
  void see_time(double time) { latest_time_ = std::max(latest_time_, time); }
  /// Returns false if there is no room for another value.
  bool declare(const std::string& name, double value, std::optional<double> min, std::optional<double> max);
  /// The game has been sent a new value.
  void set(const std::string& name, double value);
  /// `total` is the game's count so far.
  void count_dropped(double total);
  void restart() { add({GameMark::Kind::restart, latest_time_}); }
  /// For when a game connects anew, and will declare them again.
  void forget_values() { values_.clear(); }

  const std::vector<DeclaredValue>& values() const { return values_; }
  /// Null if the game has not declared it.
  const DeclaredValue* find(std::string_view name) const;
  /// In order of time.
  const std::deque<GameMark>& marks() const { return marks_; }
  double dropped() const { return dropped_; }

  /// Whether any mark lies between two rows of these times.
  bool has_mark_between(double earlier, double later) const {
    return has_mark_since(earlier) && any_between(earlier, later, true);
  }
  /// Whether rows are missing between them, so that the move from one to the other means nothing.
  bool has_break_between(double earlier, double later) const {
    return has_mark_since(earlier) && any_between(earlier, later, false);
  }
  /// The time of the last row before the game was last retuned or restarted; minus infinity if it never was.
  double changed_after() const { return changed_after_; }

 private:
  bool has_mark_since(double time) const { return !marks_.empty() && marks_.back().after >= time; }
  bool any_between(double earlier, double later, bool counts_values) const;
  void mark_value(const std::string& name, double value);
  void add(GameMark mark);

  std::vector<DeclaredValue> values_;
  std::deque<GameMark> marks_;
  double latest_time_ = -unlimited;
  double changed_after_ = -unlimited;
  double dropped_ = 0;
  double games_total_ = 0;
};

}  // namespace feelforce
