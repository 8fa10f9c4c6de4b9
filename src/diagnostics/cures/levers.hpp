// What can be changed about the critters of a finding, found by what each parameter declares that it is for.
#pragma once

#include "diagnostics/cures/remedy.hpp"
#include "sim/model/registry.hpp"

namespace feelforce {

/// Every path leads to the table whose value is really in force, be that a kind's or a critter's own. A force is given
/// by its row in the first table, and -1 gives nothing.
class Levers {
 public:
  static constexpr double up = 1;
  static constexpr double down = -1;

  /// `groups` are the tables of the finding's critters.
  Levers(Scene scene, std::vector<int> groups) : scene_(std::move(scene)), groups_(std::move(groups)) {}

  const Scene& scene() const { return scene_; }
  const Traits& traits() const { return scene_.model().traits(groups_.front()); }

  /// A key of [sim].
  Dial setting(const std::string& key, double power) const;
  /// A key of the critter, such as "max_speed".
  Dial trait(const std::string& key, double power) const;
  Dial in_role(int row, ParamRole role, double power) const;
  /// The `max_force` of the critter, and of each group that holds the force.
  Dial budget(int row) const;
  /// A dial for each of the force's numbers that declares no role, as a script's do not.
  std::vector<Dial> other_numbers(int row, double power) const;

  std::vector<Adjustment> set_trait(const std::string& key, const Value& value) const;
  std::vector<Adjustment> set_key(int row, const std::string& key, const Value& value, const std::string& words) const;
  std::vector<Adjustment> switch_off(int row) const;
  /// Gives the critter, and each group that holds the force, the policy under which no force starves.
  std::vector<Adjustment> share_budget(int row) const;
  /// Puts a force of another type in its place, with the keys that the two share, other than its tuning.
  std::vector<Adjustment> replace(int row, const ForceType& type) const;
  /// A parameter of what `replace` puts there. The dial needs a start.
  Dial of_replacement(int row, const ForceType& type, ParamRole role, double power) const;
  std::vector<Adjustment> add(const ForceType& type) const;

  /// The types of force that have some ability, and need no key but a target.
  std::vector<const ForceType*> types_that(FunctionRef<bool(const Abilities&)> is_wanted) const;

 private:
  /// The force with the row's label in each table, once for each place that declares it.
  std::vector<const Force*> namesakes(int row) const;
  std::vector<Control> controls(int row) const;
  std::vector<Control> trait_controls(const std::string& key) const;

  Scene scene_;
  std::vector<int> groups_;
};

/// At the limit of stability the motion is finite but far from true, so the step starts from half of `safe_dt`.
Dial shorter_step(const Levers& levers, double safe_dt);
/// Gives each of a dial's controls a value of any type.
std::vector<Adjustment> set_controls(const std::vector<Control>& controls, const Value& value);
/// Gives each of a dial's numbers the other sign.
std::vector<Adjustment> negated(const Dial& dial);
std::vector<Adjustment> operator+(std::vector<Adjustment> first, const std::vector<Adjustment>& second);

}  // namespace feelforce
