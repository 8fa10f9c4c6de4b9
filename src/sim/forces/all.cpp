#include "sim/model/registry.hpp"

// Declares the function that a force's file defines, and calls it.
#define FORCE(function)        \
  extern ForceType function(); \
  types.push_back(function())

namespace feelforce {

// A line for each force, in the order that users see them.
std::vector<ForceType> engine_forces() {
  std::vector<ForceType> types;
  FORCE(gravity_force);
  FORCE(drag_force);
  FORCE(vortex_force);
  FORCE(spring_force);
  FORCE(spring_rod_force);
  FORCE(attraction_force);
  FORCE(push_force);
  FORCE(smooth_follow_force);
  FORCE(angular_drag_force);
  FORCE(turn_to_force);

  FORCE(seek_force);
  FORCE(flee_force);
  FORCE(arrive_force);
  FORCE(navigate_force);
  FORCE(pursue_force);
  FORCE(intercept_force);
  FORCE(evade_force);
  FORCE(evade_predicted_force);
  FORCE(offset_pursuit_force);
  FORCE(interpose_force);
  FORCE(hide_force);
  FORCE(wander_force);
  FORCE(separation_force);
  FORCE(alignment_force);
  FORCE(cohesion_force);
  FORCE(match_velocity_force);
  FORCE(follow_path_force);
  FORCE(stay_on_path_force);
  FORCE(flow_field_force);
  FORCE(contain_force);
  FORCE(avoid_obstacles_force);
  FORCE(avoid_walls_force);
  FORCE(avoid_critters_force);
  FORCE(orca_force);
  FORCE(queue_force);
  FORCE(face_force);
  FORCE(look_where_going_force);
  FORCE(turn_back_force);
  FORCE(steer_force);
  FORCE(group_force);
  return types;
}

}  // namespace feelforce

#undef FORCE
