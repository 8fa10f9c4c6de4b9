// The types of force, listener and rule that a scene may name. The engine has forces; other layers add the rest.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "sim/model/force.hpp"
#include "sim/model/rule.hpp"

namespace feelforce {

template <class Base>
struct PartType {
  std::string name;
  std::string help;
  std::function<std::unique_ptr<Base>()> make;
  bool reads_file = false;  ///< Its table needs the key `file`.
};

using ForceType = PartType<Force>;
using RuleType = PartType<Rule>;

template <class Made>
ForceType force_type(const char* name, const char* help) {
  return {name, help, []() -> std::unique_ptr<Force> { return std::make_unique<Made>(); }};
}

template <class Made>
RuleType rule_type(const char* name, const char* help) {
  return {name, help, []() -> std::unique_ptr<Rule> { return std::make_unique<Made>(); }};
}

struct Registry {
  std::vector<ForceType> forces;
  /// A listener is a physical force that reads the player's input.
  std::vector<ForceType> listeners;
  std::vector<RuleType> rules;
  /// Kinds that every scene has, declared or not. Those that a scene leaves out come after its own, in this order,
  /// which is part of the state's hash.
  std::vector<std::string> builtin_kinds;
  /// Makes what a [terrain] table describes.
  std::function<std::unique_ptr<Terrain>()> make_terrain;
  /// Makes the policy that a file defines, for `policy = "NAME.lua"`. Empty where scripts are not linked in.
  std::function<std::shared_ptr<const Policy>(const std::string& file, ReadFile read)> load_policy;
  /// Compiles a `motion`, and throws ValueError on a syntax error. Empty where scripts are not linked in.
  std::function<std::shared_ptr<const Formula>(const std::string& text)> compile_formula;
  /// Likewise for an `if`.
  std::function<std::shared_ptr<const Condition>(const std::string& text)> compile_condition;
};

/// The forces of sim/forces, in the order that users see them.
std::vector<ForceType> engine_forces();

}  // namespace feelforce
