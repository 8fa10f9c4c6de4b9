// A force's author writes the formula for one critter; ForceOf makes the loop. See forces/gravity.cpp for a short one.
#pragma once

#include <optional>
#include <span>
#include <type_traits>

#include "sim/model/aim.hpp"
#include "sim/model/jacobian.hpp"
#include "sim/model/part.hpp"
#include "sim/model/recorder.hpp"

namespace feelforce {

struct FlockSense;
struct OrcaSettings;

/// A force together with the torque that it makes about the centre of mass, in world axes.
struct Wrench {
  Vec force{};
  Vec torque{};
};

/// The critter that a force is being worked out for.
class Self : public Critter {
 public:
  Self(const Critter& critter, std::vector<Note>* notes) : Critter(critter), notes_(notes) {}

  /// True for the one critter being inspected. The `note` functions do nothing for the others.
  bool is_noted() const { return notes_ != nullptr; }
  void note_point(const char* label, const Vec& at) const { note(Note::Figure::point, label, at, at, 0, 0); }
  void note_line(const char* label, const Vec& from, const Vec& to) const {
    note(Note::Figure::line, label, from, to, 0, 0);
  }
  void note_arrow(const char* label, const Vec& from, const Vec& to) const {
    note(Note::Figure::arrow, label, from, to, 0, 0);
  }
  void note_circle(const char* label, const Vec& centre, double radius) const {
    note(Note::Figure::circle, label, centre, centre, radius, 0);
  }
  /// A field of view about the heading.
  void note_sector(const char* label, double radius, double angle) const {
    if (is_noted()) note(Note::Figure::sector, label, position(), heading(), radius, angle);
  }
  /// Something that the user should be told about the force, in a few words, and the place that it concerns.
  void note_remark(const char* text, const Vec& at) const { note(Note::Figure::remark, text, at, at, 0, 0); }
  /// One of the terms that add up to the force's torque.
  void note_torque(const char* label, const Vec& torque) const {
    note(Note::Figure::torque, label, position(), torque, 0, 0);
  }

 private:
  void note(Note::Figure figure, const char* label, Vec from, Vec to, double radius, double angle) const {
    if (is_noted()) [[unlikely]] {
      add_note(*notes_, figure, label, from, to, radius, angle);
    }
  }
  static void add_note(std::vector<Note>& notes, Note::Figure figure, const char* label, Vec from, Vec to,
                       double radius, double angle);

  std::vector<Note>* notes_;
};

/// What a force may change in Decide. Every critter decides from the world as it was before anyone did.
struct Decision {
  Self self;
  Vec& velocity;
  Quat& orientation;  ///< Starts as the critter's own. Turns a critter with no shape too.
  Vec& spin;          ///< Ignored without a shape.
  std::span<double> memory;
  bool has_acted = false;  ///< Set it when holding a velocity or spin as it is, so that the force does not read `idle`.
  /// Set it to a clause for `Correction::note` where this step differs from version 0.1's because of a fix.
  const char* correction = nullptr;
  bool holds_heading = false;  ///< Set it to keep the heading from following the velocity in this step.
};

/// Critters of one run, for which a force is wanted.
struct Batch {
  const WorldView& view;
  const Traits& traits;
  std::span<const int> critters;
  int first;  ///< The critter whose results go at the start of the arrays.
  Vec* forces;
  Vec* torques;  ///< Null unless the critters are rigid bodies, or the force makes a torque.
  int noted;     ///< The critter that `notes` is for, or -1.
  std::vector<Note>* notes;

  Self self(int index) const { return {{view, index, traits}, index == noted ? notes : nullptr}; }
  void put(int index, const Vec& force) const { forces[index - first] = force; }
  void put(int index, const Wrench& wrench) const {
    forces[index - first] = wrench.force;
    if (torques != nullptr) torques[index - first] = wrench.torque;
  }
};

/// How hard a force pushes back: near balance it is −stiffness·x − damping·v. It bounds the stable step.
struct Response {
  double stiffness = 0;  ///< N/m
  double damping = 0;    ///< N·s/m
};

/// Likewise for turning: near balance the torque is −stiffness·angle − damping·spin.
struct TurningResponse {
  double stiffness = 0;  ///< N·m/rad
  double damping = 0;    ///< N·m·s/rad
  double max_torque = unlimited;
};

/// Where a critter is with regard to the path that a force keeps it to. Offsets are from the critter.
struct PathStanding {
  Vec to_line{};               ///< To the nearest point of its stretch of the path.
  double leeway = 0;           ///< How far from the path the force's own values let it go, in m.
  std::optional<Vec> to_goal;  ///< To the waypoint that it must reach, or else to the end of an open path.
  double way_round = 0;        ///< How much longer the way to that goal is than a straight line, in m.
};

/// Text that gives a game the same behaviour as a force with its present values.
struct Snippet {
  std::string label;
  std::string code;
};

class Force : public Part {
 public:
  enum class Role {
    physical,  ///< Always applied in full.
    steering,  ///< Goes through the policy.
  };

  /// Called at every stage and from several threads, so it must change nothing.
  virtual void evaluate(const Batch& batch) const = 0;

  /// What it is for, which decides what counts as a fault under it.
  virtual Purpose purpose() const { return steers() ? Purpose::other : Purpose::physical; }
  virtual Abilities abilities() const { return {}; }
  /// What the window offers to copy into a game.
  virtual std::vector<Snippet> snippets(const Traits& /*traits*/) const { return {}; }
  /// Its name and declarations, as the heading of its row.
  ForceInfo info() const { return {name, label, type, purpose(), steers(), parent, abilities()}; }

  /// Whether `evaluate` may put a torque.
  virtual bool makes_torque() const { return false; }
  /// Whether `decide` has anything to do.
  virtual bool decides() const { return false; }
  /// Called once a step, before integration: the place for memory, random draws and changes straight to a velocity.
  /// A steering force without memory decides only when it is about to be evaluated.
  virtual void decide(Decision& /*decision*/) const {}
  /// Whether it sets the heading, which then no longer follows the velocity.
  virtual bool turns_critter() const { return false; }

  virtual Response response(const Traits& /*traits*/) const { return {}; }
  virtual TurningResponse turning_response(const Traits& /*traits*/) const { return {}; }
  /// Adds a physical force's Jacobian on one critter. By default that is its `response`, alike in every direction.
  virtual void linearise(const Critter& self, std::vector<JacobianBlock>& blocks) const;
  /// The critter's share of the potential energy; empty for a force that does not keep energy.
  virtual std::optional<double> potential(const Critter& /*self*/) const { return std::nullopt; }
  /// Visits the offset to the far end of each spring that it is to be drawn as.
  virtual void each_tether(const Critter& self, FunctionRef<void(const Vec& offset)> visit) const;
  /// The velocity of the medium at a point, for a force that has one.
  virtual std::optional<Vec> flow_at(const Vec& /*point*/) const { return std::nullopt; }
  /// Whether it has searched for a route to its target, and found that there is none.
  virtual bool has_no_way(const Critter& /*self*/) const { return false; }
  /// If positive, Constrain keeps the critter at least this far from the force's first target.
  virtual double rod_length() const { return 0; }
  /// Empty unless it keeps the critter to a path.
  virtual std::optional<PathStanding> standing(const Critter& /*critter*/) const { return std::nullopt; }
  /// The sum over neighbours that the engine should have ready for it.
  virtual const FlockSense* flock_sense() const { return nullptr; }
  /// Not null if the step should keep the critter's velocity out of velocity obstacles, and record that as this force.
  virtual const OrcaSettings* orca() const { return nullptr; }
  /// The policy and members of a group; null for any other force.
  virtual Blend* blend() { return nullptr; }
  virtual const Blend* blend() const { return nullptr; }

  Role role = Role::physical;
  double intensity = 1;
  double chance = 0.5;  ///< Of being tried under `priority-dither`.
  Gate gate;            ///< Its `states` and its `if`.

  // Set by the loader.
  int parent = -1;  ///< The group that holds it, as an index in the traits' forces.
  int turn = -1;    ///< Its place among its blend's members; -1 if it is physical or switched off.
  /// Where a critter's memory holds whether its gate, and that of each group around it, is open. -1 if none has a gate.
  int gate_at = -1;

  bool steers() const { return role == Role::steering; }
  /// Whether its `states` or its `if` keep it from acting on this critter. Decide settles that for the whole step.
  bool is_shut_for(const Critter& critter) const { return gate_at >= 0 && critter.recall(gate_at) == 0; }

 protected:
  /// Declares `intensity` as the force's gain.
  Param intensity_param(const char* unit, double high, const char* meaning);
  /// For `prepare`: throws unless critters with these traits have a `max_speed`.
  void need_max_speed(const Traits& traits) const;
};

/// How much of the blend's `max_force` its members use, given the rows of one critter.
double budget_used(const Blend& blend, std::span<const ForceRow> rows);

/// `Derived` has a public `formula(const Self&) const` that returns a Vec or a Wrench.
template <class Derived, Force::Role its_role>
class ForceOf : public Force {
 public:
  ForceOf() { role = its_role; }

  bool makes_torque() const override {
    return std::is_same_v<decltype(std::declval<const Derived&>().formula(std::declval<const Self&>())), Wrench>;
  }

  void evaluate(const Batch& batch) const override {
    for (const int index : batch.critters) {
      batch.put(index, static_cast<const Derived&>(*this).formula(batch.self(index)));
    }
  }
};

template <class Derived>
using PhysicalForce = ForceOf<Derived, Force::Role::physical>;
template <class Derived>
using SteeringForce = ForceOf<Derived, Force::Role::steering>;

}  // namespace feelforce
