#include "experiments/fit/game_words.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "base/text.hpp"
#include "scene/load/angles.hpp"

namespace feelforce::fit {
namespace {

constexpr std::string_view turn_rate_key = "max_turn_rate";

/// A scene may write a rate of turning as "90 deg".
std::optional<double> number_in(const Value& value) {
  if (value.is(Value::Type::number)) return value.number;
  return value.is(Value::Type::text) ? parse_angle(value.text, "/s") : std::nullopt;
}

}  // namespace

GameWords::GameWords(const GameEngine& engine, const Track& track, const Controller& controller)
    : engine_(engine), basis_{.mass = track.mass} {
  const Value table = controller.filled_table();
  if (const Value* speed = table.find("max_speed")) basis_.max_speed = speed->number;
  if (controller.force_count() == 0) return;
  main_force_ = controller.force(0).text_at("type");
  if (controller.force(0).text_at("style") == engine.library) library_ = find_library(engine.library);
}

std::optional<LibraryTerm> GameWords::term(std::string_view force, std::string_view key) const {
  if (library_ != nullptr) {
    const LibraryClass* counterpart = force.empty() ? &library_->agent : library_->force(force);
    if (const LibraryTerm* found = counterpart == nullptr ? nullptr : counterpart->term(key)) return *found;
  }
  const std::string_view word = engine_.terms("xyz").word(key);
  if (word == key) return std::nullopt;
  // An engine's own agent has no mass, so its limit is on acceleration.
  const bool is_acceleration = key == "max_force" && find_library(engine_.name) == nullptr;
  return LibraryTerm{
      key, word, {}, is_acceleration ? LibraryTerm::Conversion::per_mass : LibraryTerm::Conversion::same};
}

std::string GameWords::name(std::string_view force, std::string_view key) const {
  const auto theirs = term(force, key);
  const std::string_view word = theirs ? theirs->name : key;
  return force.empty() || force == main_force_ ? std::string(word) : fmt::format("{}.{}", force, word);
}

double GameWords::value(std::string_view force, std::string_view key, double ours) const {
  if (key == turn_rate_key) return ours / engine_.radians_per_unit();
  const auto theirs = term(force, key);
  return theirs ? theirs->to_library(ours, basis_) : ours;
}

std::string_view GameWords::unit(std::string_view key) const {
  if (key != turn_rate_key) return "";
  return engine_.uses_degrees ? " deg/s" : " rad/s";
}

std::vector<ParamWord> GameWords::unconverted() const {
  std::vector<ParamWord> words;
  const auto add = [&](std::string_view force, std::string_view key) {
    constexpr double any_number = 3;
    const auto theirs = term(force, key);
    if (theirs && theirs->to_library(any_number, basis_) == any_number) words.push_back({key, theirs->name});
  };
  for (const ParamWord& word : engine_.terms("xyz").words) add("", word.ours);
  if (library_ == nullptr) return words;
  for (const LibraryTerm& each : library_->agent.terms) add("", each.key);
  if (const LibraryClass* counterpart = library_->force(main_force_)) {
    for (const LibraryTerm& each : counterpart->terms) add(main_force_, each.key);
  }
  return words;
}

void GameWords::translate(Suggestion& suggestion) const {
  const std::vector<Edit> edits = std::exchange(suggestion.edits, {});
  const std::vector<Value> replaced = std::exchange(suggestion.replaced, {});
  for (std::size_t k = 0; k < std::min(edits.size(), replaced.size()); ++k) {
    const std::optional<double> before = number_in(replaced[k]);
    const std::optional<double> after = number_in(edits[k].value);
    if (!before || !after) break;
    const std::vector<std::string_view> path = split_path(edits[k].path);
    const std::string_view key = path.back();
    const std::string_view force = path.size() >= 3 && path.end()[-3] == "forces" ? path.end()[-2] : "";
    suggestion.game_values.push_back({name(force, key), std::string(key), to_digits(value(force, key, *before), 4),
                                      to_digits(value(force, key, *after), 4)});
  }
  // A change that is more than numbers needs new code in the game, and keeps its own label.
  if (suggestion.game_values.size() < edits.size()) suggestion.game_values.clear();
  relabel(suggestion);
}

void GameWords::relabel(Suggestion& suggestion) const {
  if (suggestion.game_values.empty()) return;
  std::vector<std::string> clauses;
  for (const GameValue& change : suggestion.game_values) {
    const bool raises = change.value > change.from;
    const bool is_bound = suggestion.is_proved && suggestion.game_values.size() == 1 && change.value > 0;
    const char* bound = raises ? "at least " : "at most ";
    clauses.push_back(fmt::format("{} {} from {:g} to {}{:g}{}", raises ? "raise" : "lower", change.name, change.from,
                                  is_bound ? bound : "", change.value, change.is_declared ? "" : unit(change.key)));
  }
  suggestion.label = fmt::format("{}", fmt::join(clauses, ", and "));
  suggestion.label[0] = static_cast<char>(std::toupper(suggestion.label[0]));
}

}  // namespace feelforce::fit
