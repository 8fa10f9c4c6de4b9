// What a step records of its own work when asked. The values come from the code that moves the critter, so an
// explanation cannot differ from what happened.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "sim/model/constraint.hpp"
#include "sim/model/state.hpp"

namespace feelforce {

struct WorldView;

enum class Status : std::uint8_t {
  applied,  ///< Got all that it asked for, or set a velocity, heading or spin directly.
  clipped,  ///< Got part of it.
  starved,  ///< Asked, and got nothing.
  skipped,  ///< Dithered out, so not evaluated.
  held,     ///< Kept from the last think.
  idle,     ///< Asked for nothing and set nothing.
  off,      ///< Disabled, shut off by its `states` or its `if`, or on a fixed critter.
};

std::string_view name_of(Status status);

/// One force or constraint on one critter. A group's row repeats the total of its members; the others add up to m·a.
struct ForceRow {
  Vec asked{};
  Vec applied{};
  Vec torque{};
  Status status = Status::off;
};

/// A row for each of `every_constraint`. One that did not act is `off`.
using ConstraintRows = std::array<ForceRow, every_constraint.size()>;

/// A row with its heading.
struct NamedRow : ForceRow {
  const ForceInfo* info = nullptr;
  std::optional<Constraint> constraint;  ///< Empty for a force.
};

/// The sum of the applied forces, without the constraints. `Recorder::net_of` has both.
Vec net_force(const Traits& traits, std::span<const ForceRow> rows);
/// The sum of the applied forces' torques, without the constraints.
Vec net_torque(const Traits& traits, std::span<const ForceRow> rows);

/// Something that a force used, as a figure in world coordinates.
struct Note {
  enum class Figure {
    point,   ///< At `from`.
    line,    ///< From `from` to `to`.
    arrow,   ///< From `from` to `to`.
    circle,  ///< About `from`, of `radius`.
    sector,  ///< About `from`, of `radius`, and `angle` wide about the unit vector `to`.
    torque,  ///< `to` is one term of the force's torque, about `from`.
    /// The part of the circle about `from`, of `radius`, that is ruled out: all that lies more than `angle` round from
    /// the unit vector `to`.
    half_plane,
    named_arrow,  ///< From `from` to `to`, with its label shown.
    remark,       ///< The label is for the user to read, and concerns the point `from`.
  };

  Figure figure = Figure::point;
  std::string label;  ///< "target", "neighbour", "whisker", ...
  Vec from{};
  Vec to{};
  double radius = 0;
  double angle = 0;
  int force = 0;  ///< Index in the critter's forces.
};

/// The focus at one of the integrator's evaluations.
struct StageSample {
  double time = 0;  ///< From the start of the step.
  Vec position{};
  Vec velocity{};
  Vec acceleration{};
};

struct Recorder {
  // What to record.
  bool watch_all = true;
  std::vector<Id> watched;  ///< Unless `watch_all`.
  Id focus = nobody;        ///< Also gets notes and stages.
  /// Also what contacts and limits do to them. An explanation then has to work out the whole step.
  bool with_constraints = false;

  /// If set, a step calls it once the rows are filled, while the world that they describe is still there to look at.
  /// A step that then blows up has called it too.
  std::function<void(const WorldView& start)> when_recorded;

  // The step's first evaluation. Indices are those of the state that the step left.
  Column<int> first_row;  ///< For each critter; -1 if it is not watched.
  Column<ForceRow> rows;
  Column<char> has_acted;  ///< For each row: whether its force set a velocity, heading or spin in Decide.
  std::vector<Note> notes;
  std::vector<StageSample> stages;

  // The whole step, if it was recorded `with_constraints`.
  std::vector<int> constrained;                 ///< The indices of the watched critters, in order.
  std::vector<ConstraintRows> constraint_rows;  ///< For each of those.

  /// A row for each of the traits' forces; none if the critter is not watched.
  std::span<const ForceRow> rows_of(int index, const Traits& traits) const;
  /// The constraints that acted on a critter, each as its mean force and torque over the step.
  std::vector<NamedRow> constraints_of(int index) const;
  /// The rows that add up to m·a: the critter's forces without their groups, and then its constraints.
  std::vector<NamedRow> terms_of(int index, const Traits& traits) const;
  /// The sum of those: m·a as `applied`, and the rate of change of the angular momentum as `torque`.
  ForceRow net_of(int index, const Traits& traits) const;

  /// Adds to a constraint's row, if the critter has one. Threads may add for different critters at once.
  void add(int index, Constraint constraint, const Vec& force, const Vec& torque = {});
  /// Makes room for a step from `state`.
  void begin(const Model& model, const State& state);
};

/// Where steps spend their time. It adds up over steps until it is cleared.
struct Profile {
  struct Entry {
    std::string name;
    double seconds = 0;
  };

  double (*clock)() = nullptr;  ///< Seconds since any moment; the engine has no clock of its own.
  std::vector<Entry> phases;
  std::vector<Entry> forces;  ///< By type, summed over threads.

  static void add(std::vector<Entry>& entries, std::string_view name, double seconds);
};

}  // namespace feelforce
