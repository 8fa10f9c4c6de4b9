#include "trace/store/game_notes.hpp"

#include <algorithm>
#include <utility>

namespace feelforce {

const DeclaredValue* GameNotes::find(std::string_view name) const {
  const auto found = std::ranges::find(values_, name, &DeclaredValue::name);
  return found == values_.end() ? nullptr : &*found;
}

bool GameNotes::declare(const std::string& name, double value, std::optional<double> min, std::optional<double> max) {
  const auto known = std::ranges::find(values_, name, &DeclaredValue::name);
  if (known == values_.end()) {
    if (values_.size() == most_values) return false;
    values_.push_back({name, value, value, value, min, max});
    return true;
  }
  if (min) known->min = min;
  if (max) known->max = max;
  known->latest = value;
  if (std::exchange(known->declared, value) != value) mark_value(name, value);
  return true;
}

void GameNotes::set(const std::string& name, double value) {
  const auto known = std::ranges::find(values_, name, &DeclaredValue::name);
  if (known != values_.end() && std::exchange(known->latest, value) != value) mark_value(name, value);
}

void GameNotes::count_dropped(double total) {
  // A total that falls is that of a game that has started again.
  const double more = total < games_total_ ? total : total - games_total_;
  games_total_ = total;
  dropped_ += more;
  if (more > 0) add({GameMark::Kind::gap, latest_time_, "", more});
}

/// The steps of one drag, and the game's answers to them, leave one mark at the last.
void GameNotes::mark_value(const std::string& name, double value) {
  constexpr double longest_pause_in_drag = 0.5;
  if (has_mark_since(latest_time_ - longest_pause_in_drag) && marks_.back().name == name) marks_.pop_back();
  add({GameMark::Kind::value, latest_time_, name, value});
}

void GameNotes::add(GameMark mark) {
  if (mark.after == -unlimited) return;
  if (mark.kind != GameMark::Kind::gap) changed_after_ = mark.after;
  if (marks_.size() == most_marks) marks_.pop_front();
  marks_.push_back(std::move(mark));
}

bool GameNotes::any_between(double earlier, double later, bool counts_values) const {
  auto mark = std::ranges::lower_bound(marks_, earlier, {}, &GameMark::after);
  for (; mark != marks_.end() && mark->after < later; ++mark) {
    if (counts_values || mark->kind != GameMark::Kind::value) return true;
  }
  return false;
}

}  // namespace feelforce
