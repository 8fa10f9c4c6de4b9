// Reads a kind's states and transitions, and makes sure that every state and critter that they name exists.
#pragma once

#include "scene/load/lineage.hpp"
#include "scene/load/references.hpp"
#include "sim/model/registry.hpp"

namespace feelforce {

/// Every function throws ValueError.
class StatesBuilder {
 public:
  StatesBuilder(const Registry& registry, References& references) : registry_(registry), references_(references) {}

  /// Compiles the condition of a force that has been read from `table`, and notes the states that it names.
  void add_force(Force& force, const Value& table);
  /// Reads `state`, `states` and `transitions`. A table's own transitions are tested before those that it inherits.
  StateMachine read(const std::vector<Declared>& lineage);
  /// Refuses a name that is no state of the machine, or that seems to be a slip for another. `owner` is the
  /// table that is being built; what it inherits has been looked through for slips already.
  void check_names(const StateMachine& machine, const std::string& owner) const;
  bool names_paths() const { return names_paths_; }

 private:
  /// One place that names a state.
  struct Mention {
    enum class Role { listed, entered, left, acted_in, compared };

    std::string name;
    Role role;
    std::string where;
    int line;
  };

  void mention(const Value* names, Mention::Role role, const std::string& where);
  void compile(Gate& gate, const Value& table);
  Transition read_transition(const Value& table, const std::string& place);
  bool has_mention(const std::string& name, Mention::Role role) const;
  std::vector<std::string> state_names() const;
  void refuse_slips(const StateMachine& machine, const std::string& owner) const;

  const Registry& registry_;
  References& references_;
  std::vector<Mention> mentions_;
  bool names_paths_ = false;
};

/// Refuses a condition that compares a state with a name that no critter has, and that seems to be a slip for one that
/// some critter has. `table_of` gives a group's own table. Throws ValueError.
void refuse_slips_for_others_states(const Model& model, FunctionRef<const Value&(std::size_t group)> table_of);

}  // namespace feelforce
