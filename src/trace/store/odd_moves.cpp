#include "trace/store/odd_moves.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "base/time_text.hpp"
#include "scene/load/name_list.hpp"

namespace feelforce {
namespace {

/// A jump is this many times as long, and as fast, as the agent's other moves.
constexpr double jump_ratio = 10;
/// An agent that hops from tile to tile has no ordinary moves to measure a jump by.
constexpr int least_ordinary_moves = 10;

}  // namespace

/// By distance and by speed, as a long frame makes a long move and a short one magnifies rounding.
bool OddMoveFinder::Move::dwarfs(const Move& other) const {
  return distance > jump_ratio * other.distance && distance / seconds > jump_ratio * (other.distance / other.seconds);
}

OddMoveFinder::OddMoveFinder(const RowLog& rows)
    : rows_(rows), histories_(*rows.cache()), lone_long_moves_(*rows.cache()) {}

void OddMoveFinder::add(const RowStamp& stamp, const RowValues& values, bool continues) {
  while (histories_.count() <= stamp.agent) histories_.push_back({});
  History& history = histories_.in_place(stamp.agent);
  const Vec position = rows_.in_engine_axes(values.position);
  const Move move{history.time, stamp.time - history.time, length(position - history.position)};
  history.time = stamp.time;
  history.position = position;
  if (!continues) return;
  ++history.moves;
  if (const auto lone = find_lone_long_move(history, move)) lone_long_moves_.push_back({stamp.agent, *lone});
}

std::optional<OddMoveFinder::Move> OddMoveFinder::find_lone_long_move(History& history, const Move& move) {
  const Move middle = std::exchange(history.last, move);
  const Move before = std::exchange(history.before_last, middle);
  if (history.moves < 3) return std::nullopt;
  if (middle.dwarfs(before) && middle.dwarfs(move)) return middle;
  if (middle.distance > 0) ++history.ordinary;
  if (middle.distance > history.longest_ordinary.distance) history.longest_ordinary = middle;
  return std::nullopt;
}

void OddMoveFinder::judge() {
  for (int k = 0; k < lone_long_moves_.count(); ++k) {
    const auto [agent, move] = lone_long_moves_[k];
    History& history = histories_.in_place(agent);
    if (history.jump.dwarfs(history.longest_ordinary) || !move.dwarfs(history.longest_ordinary)) continue;
    history.jump = move;
    suspects_.insert(agent);
  }
  lone_long_moves_.clear();
}

std::string OddMoveFinder::first_jump(const History& history, std::string_view metres) {
  if (history.ordinary < least_ordinary_moves || !history.jump.dwarfs(history.longest_ordinary)) return "";
  return fmt::format(
      "jumps {:.3g} {} in the one frame after t = {} s, where its ordinary moves are at most {:.3g} {}. Was its "
      "position overwritten? A respawn or a wrapped edge looks the same.",
      history.jump.distance, metres, time_text(history.jump.time), history.longest_ordinary.distance, metres);
}

std::vector<std::string> OddMoveFinder::warnings() const {
  std::string warning;
  std::vector<std::string> others;
  for (const int agent : suspects_) {
    const std::string jump = first_jump(histories_[agent], rows_.length_unit());
    if (jump.empty()) continue;
    if (warning.empty()) {
      warning = in_quotes(rows_.agents[agent]) + " " + jump;
    } else {
      others.push_back(in_quotes(rows_.agents[agent]));
    }
  }
  if (warning.empty()) return {};
  return {others.empty() ? warning : warning + " Likewise " + name_list(others, others.size()) + "."};
}

}  // namespace feelforce
