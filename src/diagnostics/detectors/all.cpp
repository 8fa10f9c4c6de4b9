#include <array>

#include "diagnostics/detectors/detector.hpp"

namespace feelforce {

extern const FindingType cancelling_finding, starved_finding, jitter_finding, overshoot_finding, orbiting_finding,
    turning_circle_finding, stuck_finding, unstable_step_finding, energy_drift_finding, tunnelling_finding,
    non_finite_finding, never_arrives_finding, wobble_finding, enters_scenery_finding, overlapping_finding,
    leaves_path_finding, frame_dependent_finding, stutter_finding, rounding_finding, velocity_mismatch_finding,
    speeding_finding, crawling_finding, quaternion_drift_finding, flapping_finding;

std::span<const FindingType> finding_types() {
  static const std::array table{cancelling_finding,  starved_finding,           jitter_finding,
                                overshoot_finding,   orbiting_finding,          turning_circle_finding,
                                stuck_finding,       unstable_step_finding,     energy_drift_finding,
                                tunnelling_finding,  non_finite_finding,        never_arrives_finding,
                                wobble_finding,      enters_scenery_finding,    overlapping_finding,
                                leaves_path_finding, frame_dependent_finding,   stutter_finding,
                                rounding_finding,    velocity_mismatch_finding, speeding_finding,
                                crawling_finding,    quaternion_drift_finding,  flapping_finding};
  return table;
}

}  // namespace feelforce
