#pragma once

#include <map>
#include <span>

#include "session/open_run.hpp"

namespace feelforce {

/// The one critter or wall that is being inspected, and any more critters that are selected with it. A critter stays
/// selected through a restart, by its name.
class Selection {
 public:
  explicit Selection(OpenRun& run);

  void select(Id id);
  /// Returns false, and keeps the selection, if no living critter has the name.
  bool select_named(const std::string& name);
  /// The first is the one that is inspected.
  void select_all(std::span<const Id> ids);
  /// Adds the critters, or takes them out if all are selected already.
  void toggle(std::span<const Id> ids);
  void select_wall(std::size_t wall);

  Id critter() const { return critter_; }
  /// The critter's index in the state in view; -1 if none is selected, or it is not alive then.
  int index() const { return run_.source().state().index_of(critter_); }
  std::optional<std::size_t> wall() const;

  bool has(Id id) const { return id == critter_ || others_.contains(id); }
  bool has_several() const { return !others_.empty(); }
  /// The indices of those that are alive, the inspected one first.
  std::vector<int> critters() const;
  /// The paths of the critters' and spawns' tables that place them, each once.
  std::vector<std::string> tables() const;

 private:
  void select_default();
  void select_again();

  const OpenRun& run_;
  Id critter_ = nobody;
  std::string name_;
  std::map<Id, std::string> others_;  ///< With their names.
  std::optional<std::size_t> wall_;
};

}  // namespace feelforce
