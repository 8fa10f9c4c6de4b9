// What each thing's colour is, so that it is the same in the world, the panels and the charts.
#pragma once

#include <cstdint>
#include <map>
#include <string>

#include "base/value.hpp"
#include "sim/model/model.hpp"

namespace feelforce::draw {

struct Rgba {
  std::uint8_t r = 0;
  std::uint8_t g = 0;
  std::uint8_t b = 0;
  std::uint8_t a = 255;

  bool operator==(const Rgba&) const = default;
};

constexpr Rgba rgb(std::uint32_t hex) {
  return {static_cast<std::uint8_t>(hex >> 16U), static_cast<std::uint8_t>(hex >> 8U), static_cast<std::uint8_t>(hex)};
}

constexpr Rgba faded(Rgba colour, double opacity) {
  colour.a = static_cast<std::uint8_t>(colour.a * opacity);
  return colour;
}

/// `amount` of the way from one colour to the other. The opacity stays that of `from`.
Rgba blended(Rgba from, Rgba to, double amount);

namespace ink {
inline constexpr Rgba backdrop = rgb(0x0e1117);
inline constexpr Rgba grid = rgb(0x1a202b);
inline constexpr Rgba axis = rgb(0x273040);
inline constexpr Rgba wall = rgb(0x77839a);
inline constexpr Rgba note = rgb(0x9aa5b8);
inline constexpr Rgba net = rgb(0xffffff);
inline constexpr Rgba velocity = rgb(0x93a1ba);
inline constexpr Rgba contact = rgb(0xff7a6b);
inline constexpr Rgba limit = rgb(0xc9b79c);
inline constexpr Rgba lever = rgb(0xe8ecf3);
inline constexpr Rgba torque = rgb(0xf58fd0);
inline constexpr Rgba spin = rgb(0x5fe0e6);
inline constexpr Rgba momentum = rgb(0xf0e442);
}  // namespace ink

/// Okabe and Ito's colour-blind-safe palette, lightened for a dark ground. It repeats after nine.
Rgba series_colour(std::size_t index);

/// Forces with the same label share a colour, whatever critter they are on.
class Palette {
 public:
  Palette() = default;
  explicit Palette(const Model& model) { learn(model); }

  /// Gives colours to the forces that are new. The others keep theirs.
  void learn(const Model& model);
  /// Gives each label in a scene's [view] colours the series colour of that number, which counts from 1.
  void take(const Value& colours);
  /// The [view] colours that would give the model's forces the colours that they have now.
  Value colours_in(const Model& model) const;
  Rgba of(const ForceInfo& force) const { return of(force.label); }
  Rgba of(const std::string& label) const;

 private:
  std::map<std::string, std::size_t> places_;
};

/// The colour of a group's critters: their `colour` key, or else one chosen by their kind.
Rgba critter_colour(const Model& model, int group);

}  // namespace feelforce::draw
