#include "trace/store/force_purposes.hpp"

#include <algorithm>
#include <vector>

#include "base/text.hpp"
#include "trace/store/export_columns.hpp"

namespace feelforce {
namespace {

/// The built-in types of force, and the sums of a scene's trace. A test holds this to what the built-in forces declare.
Purpose purpose_of_name(std::string_view name) {
  using enum Purpose;
  static const std::vector<std::pair<Purpose, std::vector<std::string_view>>> table{
      {physical,
       {"angular-drag", "attraction", "drag", "face", "gravity", "link", "look-where-going", "push", "smooth-follow",
        "spring", "spring-rod", "turn-back", "turn-to", "vortex", force_sum_names[physical_sum]}},
      {reach, {"arrive", "intercept", "navigate", "pursue", "seek"}},
      {travel, {"follow-path", "hide", "interpose", "offset-pursuit"}},
      {crowd, {"alignment", "avoid-critters", "cohesion", "queue", "separation", force_sum_names[restless_steering]}},
      {wander, {"wander"}},
      {player, {listener_type}},
      {group, {"group"}},
      {avoid, {"avoid-obstacles", "avoid-walls", "contain", "orca", "stay-on-path"}},
      {other,
       {"evade", "evade-bullet", "evade-predicted", "flee", "flow-field", "match-velocity", "steer",
        force_sum_names[other_steering]}},
  };
  for (const auto& [purpose, names] : table) {
    if (std::ranges::find(names, name) != names.end()) return purpose;
  }
  return unknown;
}

}  // namespace

ForceInfo logged_force_info(const std::string& name, const std::string& type) {
  // A game's "steer" is all its steering, and not the built-in force of that name, which is a constant push.
  const bool is_all_steering = type.empty() && lower_case(name) == "steer";
  const Purpose purpose = is_all_steering ? Purpose::unknown : purpose_of_name(type.empty() ? lower_case(name) : type);
  return {.name = name,
          .label = name,
          .type = type.empty() ? std::string(untyped_force) : type,
          .purpose = purpose,
          .steers = purpose != Purpose::physical,
          .abilities = {.feedback = type == "steer" ? Feedback::none : Feedback::velocity}};
}

}  // namespace feelforce
