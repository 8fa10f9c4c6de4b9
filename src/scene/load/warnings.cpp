#include "scene/load/warnings.hpp"

#include <fmt/format.h>

#include <set>

#include "scene/load/name_list.hpp"
#include "sim/integrators/integrator.hpp"
#include "sim/integrators/stability.hpp"
#include "sim/model/force.hpp"

namespace feelforce {
namespace {

/// The most warnings of one sort.
constexpr std::size_t screenful = 10;
/// A dt that equals its limit but for rounding is not too long.
constexpr double rounding_slack = 1 + 1e-9;

void warn_of_policies(const Group& group, std::vector<Warning>& warnings) {
  const Traits& traits = *group.traits;
  const auto warn_of_blend = [&](const Blend& blend, const std::string& where) {
    if (!blend.policy->needs_limit || blend.max_force != unlimited || blend.members.empty()) return;
    warnings.push_back({fmt::format("{}: the policy {} has no max_force to share out, so it is the same as sum", where,
                                    blend.policy_name),
                        group.line});
  };
  warn_of_blend(traits.blend, group.path());
  for (const auto& force : traits.forces) {
    if (force->blend() != nullptr) warn_of_blend(*force->blend(), group.path() + "." + force->path);
  }
}

void warn_of_speeds(const Group& group, std::vector<Warning>& warnings) {
  const Traits& traits = *group.traits;
  if (traits.turning.min_speed <= traits.max_speed) return;
  warnings.push_back({fmt::format("{}: min_speed ({:g}) is above max_speed ({:g}), so it stays at max_speed",
                                  group.path(), traits.turning.min_speed, traits.max_speed),
                      group.line});
}

void warn_of_standstill(const Group& group, std::vector<Warning>& warnings) {
  const Traits& traits = *group.traits;
  const bool starts_at_rest = group.origin == Group::Origin::critter && is_zero(group.start.velocity);
  if (!starts_at_rest || traits.turning.min_speed > 0 || traits.force_count() != 1) return;
  if (!traits.info(0).abilities.only_turns) return;
  warnings.push_back({fmt::format("{}: '{}' only turns it, so it will never move. Give it a min_speed or a velocity",
                                  group.path(), traits.info(0).label),
                      group.line});
}

void warn_of_fixed_turret(const Group& group, std::vector<Warning>& warnings) {
  const Traits& traits = *group.traits;
  for (const auto& force : traits.forces) {
    if (!traits.fixed || !force->enabled || force->turning_response(traits).stiffness == 0) continue;
    warnings.push_back(
        {fmt::format("{}: it is fixed, so '{}' cannot turn it. Leave fixed off: a torque alone does not move it",
                     group.path(), force->label),
         group.line});
  }
}

/// Returns whether it warned. A spring that merely gains some energy is left for `check` to find.
bool warn_of_fed_spring(const Model& model, const std::vector<const Group*>& groups, std::vector<Warning>& warnings) {
  const double most_growth = std::log(1000.0);
  const Settings& settings = model.settings;
  for (const Group* group : groups) {
    const SafeStep safe = safe_step(model, *group->traits);
    const double rate = swing_growth_rate(model, safe, std::min(settings.dt, safe.dt));
    if (rate == 0 || (settings.dt <= safe.dt && rate * settings.duration < most_growth)) continue;
    warnings.push_back({fmt::format("{}: {} adds energy to a spring at every step, and '{}' has too little damping to "
                                    "take it out, so it will blow up. Use another integrator, such as {}",
                                    group->path(), settings.integrator, group->traits->force(safe.force).label,
                                    default_integrator().name),
                        group->line});
    return true;
  }
  return false;
}

/// There is one dt, so there is one warning, about the table that needs the shortest.
void warn_of_step(const Model& model, const std::vector<const Group*>& groups, std::vector<Warning>& warnings) {
  const Group* tightest = nullptr;
  SafeStep least;
  std::vector<std::string> paths;
  for (const Group* group : groups) {
    const SafeStep safe = safe_step(model, *group->traits);
    if (model.settings.dt <= safe.dt * rounding_slack) continue;
    // A steering gain that overcorrects a little settles all the same, and no velocity is thrown backwards.
    if (group->traits->force(safe.force).steers() && !is_surely_unstable(model, *group->traits, safe)) continue;
    paths.push_back(group->path());
    if (safe.dt * rounding_slack >= least.dt) continue;
    least = safe;
    tightest = group;
  }
  if (tightest == nullptr) return;
  std::erase(paths, tightest->path());
  const Traits& traits = *tightest->traits;
  warnings.push_back(
      {fmt::format("{}: dt = {:.4g} s is too long for '{}' on a mass of {:.4g} kg under {}, so it will overshoot. "
                   "Keep dt under {:.3g} s, or {}{}",
                   tightest->path(), model.settings.dt, traits.force(least.force).label, traits.mass,
                   model.settings.integrator, least.dt,
                   traits.force(least.force).owner.empty() ? "soften them" : "lower its intensity",
                   paths.empty() ? "" : ". That dt also cures " + name_list(paths, paths.size())),
       tightest->line});
}

/// Each once, though many tables may inherit one angle.
void warn_of_angles(const BuiltModel& built, const std::vector<AngleNote>& more_notes, std::vector<Warning>& warnings) {
  std::set<std::string_view> said;
  const auto say = [&](const AngleNote& note) {
    if (said.insert(note.cause).second && said.size() <= screenful) warnings.push_back({note.cause, note.line});
  };
  for (const BuiltModel::GroupSource& source : built.sources) std::ranges::for_each(source.traits->angle_notes, say);
  std::ranges::for_each(more_notes, say);
  if (said.size() > screenful)
    warnings.push_back({fmt::format("{} more angles have no unit", said.size() - screenful)});
}

}  // namespace

std::vector<Warning> find_warnings(const BuiltModel& built, const std::vector<AngleNote>& more_notes) {
  const Model& model = built.model;
  // A kind that critters build on is judged through them, as they may change its mass or limits.
  std::set<int> kinds_in_use;
  for (const Kind& kind : model.kinds) kinds_in_use.insert(kind.parent);
  for (const Group& group : model.groups) {
    if (group.origin != Group::Origin::kind) kinds_in_use.insert(group.traits->kind);
  }
  std::vector<const Group*> groups;
  std::set<int> kinds_shared;
  for (const Group& group : model.groups) {
    const int kind = group.traits->kind;
    if (group.origin == Group::Origin::kind && kinds_in_use.contains(kind)) continue;
    const bool shares_traits = kind >= 0 && group.traits == model.group(kind).traits;
    if (!shares_traits || kinds_shared.insert(kind).second) groups.push_back(&group);
  }
  std::vector<Warning> warnings;
  if (!warn_of_fed_spring(model, groups, warnings)) warn_of_step(model, groups, warnings);
  for (const Group* group : groups) {
    if (warnings.size() < screenful) warn_of_policies(*group, warnings);
    if (warnings.size() < screenful) warn_of_speeds(*group, warnings);
    if (warnings.size() < screenful) warn_of_standstill(*group, warnings);
    if (warnings.size() < screenful) warn_of_fixed_turret(*group, warnings);
  }
  warn_of_angles(built, more_notes, warnings);
  return warnings;
}

}  // namespace feelforce
