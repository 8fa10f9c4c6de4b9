// The broad phase: a step's bodies, and the pairs of them that may touch.
#pragma once

#include <unordered_map>

#include "sim/contacts/manifold.hpp"
#include "sim/contacts/morton_order.hpp"
#include "sim/model/aabb_tree.hpp"

namespace feelforce {

struct BodyPair {
  int a = 0;           ///< The body of the critter with the lower id.
  int b = 0;           ///< The body of another critter, or of scenery.
  Vec shift{};         ///< Whole worlds that bring b beside a, if the world wraps.
  int next_of_a = -1;  ///< The next in the linked list of pairs that a is in.
  int next_of_b = -1;

  std::span<const Contact> before;  ///< Its contacts in the last step.
  bool was_touching = false;  ///< It touched in the last step. All pieces of one side of the terrain count as one.
  bool was_settled = false;   ///< It pushed in the last step, or has touched for longer than that.
  bool may_ghost = false;     ///< b is a wall and a rests on another, so b's end may give a ghost collision.
  bool is_resting = false;    ///< It is solved as a resting contact.
  bool has_contact = false;   ///< It has a contact in this step.
  int impacts = 0;            ///< How many it has had in this step.
  int jams = 0;               ///< How often it has been solved together with its neighbours, in place of an impact.
  int version = 0;            ///< Counts the searches for its next impact. Each makes the earlier ones stale.
};

class BroadPhase {
 public:
  /// Finds a step's bodies and pairs. `state` is the integrator's result, and `before` the motion at the step's start.
  void find(const Model& model, State& state, std::span<const CritterChunk> chunks, const Motion& before);
  /// Adds the pairs that a body needs now that its path from `t` on has changed. References to bodies and pairs
  /// do not outlive this.
  void enlarge_aabb(int body, double t);

  /// Visits the index of each pair that a moving body is in.
  template <class Visit>
  void each_pair_of(int body, const Visit& visit) const {
    for (int at = first_pair_[body]; at >= 0; at = pairs[at].a == body ? pairs[at].next_of_a : pairs[at].next_of_b) {
      visit(at);
    }
  }

  /// A pair's manifold at time `t`, with no ghost collisions. `reach` is as for `manifold_of`.
  Manifold manifold(const BodyPair& pair, double t, double reach) const;
  /// The least distance between the bounding balls of a pair from time `from` to time `to`. A wall's has no end.
  double bounding_gap(const BodyPair& pair, double from, double to) const;
  /// The nearest place to `point` at which the body's inscribed ball meets nothing that it is not paired with.
  Vec within_aabb(int body, const Vec& point) const {
    const Aabb box = boxes_[body].grown(-bodies[body].inner_radius);
    return glm::clamp(point, box.low, box.high);
  }
  /// Whether a body is paired with a wall or a fixed critter.
  bool is_near_scenery(int body) const { return near_[body].scenery; }
  const Bounds& world() const { return model_->world; }
  /// Says that this step differs from the same step in version 0.1, and why.
  void note_correction(const char* clause) const { state_->correction.note(state_->clock.step, clause); }

  Column<SolverBody> bodies;  ///< The critters, then scenery.
  int critters = 0;
  Column<BodyPair> pairs;
  double dt = 0;

 private:
  struct Candidate {
    int body;
    Vec shift;
  };

  struct Surroundings {
    bool scenery = false;
    bool fixed_faces = false;  ///< A fixed critter that has flat faces.
  };

  bool is_at_seam(const BodyPair& pair, const Manifold& manifold, double t) const;
  void add_walls();
  void split_history(const State& state);
  /// Fills `found_` with the bodies from `least` up that the box of `body` meets.
  void search(int body, int least);
  void search_terrain(const Aabb& box);
  void add_pair(int body, const Candidate& other);

  const Model* model_ = nullptr;
  State* state_ = nullptr;
  Column<Aabb> boxes_;  ///< The fat AABBs of the critters and of the model's walls.
  MortonOrder order_;
  AabbTree tree_;
  int first_edge_ = -1;
  std::unordered_map<std::int64_t, int> terrain_;  ///< The bodies of the pieces met so far, by number.
  std::vector<Candidate> found_;

  Column<std::span<const Contact>> history_;  ///< By critter: the last step's contacts in which it was a.

  // One entry for each body.
  Column<int> first_pair_;
  Column<Surroundings> near_;
  Column<int> known_;  ///< During `enlarge_aabb`: its pair with the body being enlarged, or -1.
};

/// How near two bodies must be for forces alone to bring them together within a step or two.
inline double resting_reach(const SolverBody& body, double dt) { return 3 * dt * length(body.force_dv); }

}  // namespace feelforce
