#include "trace/read/length_units.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"
#include "trace/read/column_names.hpp"

namespace feelforce {
namespace {

struct LengthUnit {
  std::string_view symbol;
  std::string_view names;
  double metres = 0;  ///< 0 for a unit of no fixed length.
};

constexpr std::array<LengthUnit, 5> length_units{{{"m", "m metre metres meter meters mps", 1},
                                                  {"cm", "cm", 0.01},
                                                  {"mm", "mm", 0.001},
                                                  {"km", "km", 1000},
                                                  {"px", "px pixel pixels"}}};

const LengthUnit* length_unit_of(const std::string& label) {
  const std::string unit = unit_in_name(label);
  const std::size_t slash = unit.find('/');
  // Such as km/h is not a length a second.
  if (slash != std::string::npos && unit[slash + 1] != 's') return nullptr;
  const auto found =
      std::ranges::find_if(length_units, [&](auto& each) { return is_listed(each.names, unit.substr(0, slash)); });
  return found == length_units.end() ? nullptr : &*found;
}

}  // namespace

LengthUnits::LengthUnits(const Layout& layout, std::span<const std::string> labels) {
  const int position = layout.first().position.first();
  const LengthUnit* own = position < 0 || position >= std::ssize(labels)
                              ? nullptr
                              : length_unit_of(labels[static_cast<std::size_t>(position)]);
  if (own == nullptr) return;
  of_position = own->symbol;
  for (const Roles& roles : layout.agents) {
    for (const int each :
         {roles.velocity.first(), roles.acceleration.first(), roles.target.first(), roles.radius, roles.max_speed}) {
      const auto column = static_cast<std::size_t>(each);
      const LengthUnit* unit = column < labels.size() ? length_unit_of(labels[column]) : nullptr;
      if (unit == nullptr || unit == own) continue;
      const std::string both = fmt::format("{} is in {} and the position in {}", in_quotes(layout.header[column]),
                                           unit->symbol, own->symbol);
      if (unit->metres == 0 || own->metres == 0) {
        clash =
            fmt::format("{}. Log both in one unit, or go without it with --columns {}=", both, layout.roles[column]);
        continue;
      }
      scales.resize(layout.header.size(), 1);
      scales[column] = unit->metres / own->metres;
      converted = both + ", so it is converted";
    }
  }
}

}  // namespace feelforce
