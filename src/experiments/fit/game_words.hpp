// A fitted controller's values as the game's programmer knows them: "maxForce", "deceleration".
#pragma once

#include "diagnostics/findings/finding.hpp"
#include "experiments/fit/controller.hpp"
#include "experiments/fit/track.hpp"
#include "scene/steering_libraries.hpp"

namespace feelforce::fit {

class GameWords {
 public:
  /// They are those of the engine's steering library if the controller has its style, else the engine's, else ours.
  GameWords(const GameEngine& engine, const Track& track, const Controller& controller);

  /// `force` is a force's type, or empty for a key of the critter.
  std::string name(std::string_view force, std::string_view key) const;
  double value(std::string_view force, std::string_view key, double ours) const;
  /// To write after a value that games give in more than one unit: " rad/s". Empty for any other.
  std::string_view unit(std::string_view key) const;
  /// For text that quotes a scene's numbers, so only with the words whose numbers need no conversion.
  std::vector<ParamWord> unconverted() const;
  /// Makes a change to the fitted scene into one to the game: a label in its words, and `game_values` for the edits.
  void translate(Suggestion& suggestion) const;
  /// Writes the label again from the `game_values`, if there are any.
  void relabel(Suggestion& suggestion) const;

 private:
  /// Empty if the game has no word of its own for it.
  std::optional<LibraryTerm> term(std::string_view force, std::string_view key) const;

  const GameEngine& engine_;
  const SteeringLibrary* library_ = nullptr;
  std::string main_force_;
  ConversionBasis basis_;
};

}  // namespace feelforce::fit
