#include "sim/model/model.hpp"

#include <algorithm>
#include <charconv>

#include "base/sorted.hpp"

namespace feelforce {
namespace {

/// The groups whose stem is `stem`. A critter and a spawn may share one.
auto groups_with_stem(const Model& model, std::string_view stem) {
  return matching(model.by_stem, stem, [&](int index) -> std::string_view { return model.group(index).stem; });
}

std::optional<std::uint32_t> member_number(std::string_view digits) {
  std::uint32_t number = 0;
  std::from_chars(digits.data(), digits.data() + digits.size(), number);
  if (std::to_string(number) != digits) return std::nullopt;
  return number;
}

}  // namespace

Params Settings::params(std::vector<std::string> integrator_names) {
  using namespace param;
  return {
      number("dt", dt, "s", {0.001, 0.5}, "The length of a step.").positive().logarithmic(),
      choice("integrator", integrator, std::move(integrator_names), "How a step is taken.")
          .with_alias("euler", "semi-implicit-euler"),
      count("seed", seed, {0, 0x1p53}, "Every random draw follows from it."),
      number("duration", duration, "s", {1, 120}, "What a command runs when given no --time or --steps.")
          .non_negative(),
      number("tolerance", tolerance, "", {1e-12, 1e-2},
             "The error that rk45 allows in a step, of 1 + each value's size.")
          .positive()
          .logarithmic(),
  };
}

Params Bounds::params() {
  return {
      param::count("dimensions", dimension_count, {2, 3}, "How many components a vector has.")
          .start_only()
          .as_dimensions(),
      param::vector("size", size, "m", 200, "The world's full extents, about the origin.").positive(),
      param::choice("edges", edges, {"open", "wrap", "bounce", "clamp"}, "What happens to a critter at the edge."),
  };
}

Params Start::critter_params() {
  return {
      param::vector("position", position, "m", 20, "Where it starts."),
      param::vector("velocity", velocity, "m/s", 10, "How it moves at the start."),
      param::angle("heading", heading, {-pi, pi}, "Where it faces, from +x. Default: along its velocity."),
      param::rotation("orientation", orientation, "A quaternion w, x, y, z, in place of heading.")
          .instead_of("heading"),
      param::axial("spin", spin, "rad/s", 10, "A rigid body's angular velocity, in world axes."),
  };
}

Params Start::spawn_params() {
  const Params own{
      param::count("count", count, {0, static_cast<double>(max_critters)}, "How many critters."),
      param::number("speed", speed, "m/s", {0, 10}, "Each starts at this speed along its heading.").non_negative(),
      param::vector("spacing", spacing, "m", 5, "Lays them in a line from position, this far apart."),
      param::count("columns", columns, {0, static_cast<double>(max_critters)},
                   "With spacing: starts a new row after this many. 0: one line."),
      param::vector("row_spacing", row_spacing, "m", 5, "From each row to the next.").only_if(columns > 0),
  };
  return own + critter_params();
}

Vec Start::place_of(std::int64_t member) const {
  if (columns == 0) return position + spacing * static_cast<double>(member);
  const std::int64_t row = member / columns;
  return position + spacing * static_cast<double>(member % columns) + row_spacing * static_cast<double>(row);
}

Params Start::region_params() {
  return {
      param::vector("centre", region_centre, "m", 20, "The middle of the box that they start in."),
      param::vector("size", region_size, "m", 100, "Its full extents. Default: the world's.").non_negative(),
  };
}

std::string Group::path() const {
  if (origin == Origin::kind) return "kind." + name;
  return (origin == Origin::critter ? "critter." : "spawn.") + name;
}

std::string Group::member_name(std::uint32_t number) const {
  return origin == Origin::critter ? name : stem + "-" + std::to_string(number);
}

std::string_view Model::kind_name(const Traits& traits) const {
  return traits.kind < 0 ? std::string_view() : kinds[static_cast<std::size_t>(traits.kind)].name;
}

std::optional<CritterName> Model::find_name(std::string_view name) const {
  for (const int index : groups_with_stem(*this, name)) {
    if (group(index).origin == Group::Origin::critter) return CritterName{index, 0};
  }
  const std::size_t dash = name.rfind('-');
  const auto number = dash == std::string_view::npos ? std::nullopt : member_number(name.substr(dash + 1));
  if (!number) return std::nullopt;
  for (const int index : groups_with_stem(*this, name.substr(0, dash))) {
    const Group& found = group(index);
    const bool is_member = found.origin == Group::Origin::spawn && *number < found.start.count;
    if (is_member || found.origin == Group::Origin::kind) return CritterName{index, *number};
  }
  return std::nullopt;
}

int Model::find_group(std::string_view path) const {
  for (const int index : groups_with_stem(*this, path.substr(path.find('.') + 1))) {
    if (group(index).path() == path) return index;
  }
  // A kind's stem may differ from its name.
  for (int index = 0; index < static_cast<int>(kinds.size()); ++index) {
    if (group(index).path() == path) return index;
  }
  return -1;
}

}  // namespace feelforce
