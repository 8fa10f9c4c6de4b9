#include "sim/model/part.hpp"

#include <algorithm>

#include "sim/model/force.hpp"

namespace feelforce {
namespace {

template <class Field>
Field* first_field(const Params& params) {
  for (const Param& param : params) {
    if (const auto* field = std::get_if<Field*>(&param.field)) return *field;
  }
  return nullptr;
}

}  // namespace

Params all_params(Part& part) {
  Params params = part.params();
  auto* target = first_field<Target>(params);
  auto* kind = first_field<KindSet>(params);
  if (target != nullptr && std::ranges::find(params, "offset", &Param::name) == params.end()) {
    params.push_back(param::vector("offset", target->offset, "m", 10, "From the target, in the target's own axes."));
  }
  if (target != nullptr || kind != nullptr) {
    params.push_back(param::flag("include_children",
                                 kind != nullptr ? kind->include_children : target->include_children,
                                 "Kinds that descend from the named kind count too."));
  }
  auto* force = dynamic_cast<Force*>(&part);
  // A script may have a parameter of its own with either name.
  if (force != nullptr && std::ranges::count(params, "states", &Param::name) == 0)
    params.push_back(param::states("states", force->gate.states, "The states in which it acts. Default: all."));
  if (force != nullptr && std::ranges::count(params, "if", &Param::name) == 0)
    params.push_back(param::condition("if", force->gate.condition, "It acts only in steps that begin with this true."));
  if (force != nullptr && force->steers()) {
    params.push_back(
        param::number("chance", force->chance, "", {0, 1}, "Of being tried, under priority-dither.").fraction());
  }
  params.push_back(param::flag("enabled", part.enabled, "False switches it off."));
  return params;
}

}  // namespace feelforce
