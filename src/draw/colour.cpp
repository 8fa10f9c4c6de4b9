#include "draw/colour.hpp"

#include <algorithm>
#include <array>

namespace feelforce::draw {
namespace {

/// Whether a series colour is the pink of τ, the yellow of L or the violet of θ, which a body's forces leave alone.
bool is_like_turning_ink(Rgba colour) {
  return colour == series_colour(3) || colour == series_colour(4) || colour == series_colour(8);
}

}  // namespace

Rgba blended(Rgba from, Rgba to, double amount) {
  const auto channel = [&](int a, int b) { return static_cast<std::uint8_t>(std::lround(a + (b - a) * amount)); };
  return {channel(from.r, to.r), channel(from.g, to.g), channel(from.b, to.b), from.a};
}

Rgba series_colour(std::size_t index) {
  constexpr std::array<std::uint32_t, 9> series{0xf5a623, 0x56b4e9, 0x2fc99a, 0xe08fbf, 0xf0e442,
                                                0xf2703a, 0x6f8dff, 0xb9e28c, 0xc7a6ff};
  return rgb(series[index % series.size()]);
}

void Palette::learn(const Model& model) {
  std::size_t next = 0;
  for (const auto& [label, place] : places_) next = std::max(next, place + 1);
  for (const Group& group : model.groups) {
    for (const ForceInfo& force : group.traits->force_infos) {
      if (places_.contains(force.label)) continue;
      while (group.traits->is_body() && is_like_turning_ink(series_colour(next))) ++next;
      places_[force.label] = next++;
    }
  }
}

void Palette::take(const Value& colours) {
  for (const Value& colour : colours.items) places_[colour.key] = static_cast<std::size_t>(colour.number) - 1;
}

Value Palette::colours_in(const Model& model) const {
  Palette whole = *this;
  whole.learn(model);
  Value colours = Value::of_table();
  for (const auto& [label, place] : Palette(model).places_) {
    colours.set(label, Value::of_number(static_cast<double>(whole.places_.at(label) + 1)));
  }
  return colours;
}

Rgba Palette::of(const std::string& label) const {
  const auto found = places_.find(label);
  return found == places_.end() ? ink::note : series_colour(found->second);
}

Rgba critter_colour(const Model& model, int group) {
  // Paler than the forces' colours, so that arrows stand out from those they push.
  constexpr std::array<std::uint32_t, 6> pale{0xff8f85, 0x9fc3f5, 0xa6dcb9, 0xe9cf9b, 0xc9b6ee, 0x9ad9dd};
  const Traits& traits = model.traits(group);
  if (traits.colour.rgb != Colour::automatic) return rgb(traits.colour.rgb);
  if (model.is_log && traits.fixed) return ink::wall;  // An obstacle of its level.
  // The first, a red, is kept for the built-in kind, whose critters are bullets.
  if (traits.kind >= 0 && model.kinds[static_cast<std::size_t>(traits.kind)].is_builtin) return rgb(pale[0]);
  const auto place = static_cast<std::size_t>(traits.kind >= 0 ? traits.kind : group) + pale.size() - 2;
  return rgb(pale[1 + place % (pale.size() - 1)]);
}

}  // namespace feelforce::draw
