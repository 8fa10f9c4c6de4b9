// The names are those of Yuka 0.7.8, and of the sources of gdx-ai, GDQuest's Godot Steering AI Framework and OpenSteer.
#include "scene/steering_libraries.hpp"

#include <algorithm>
#include <array>

namespace feelforce {
namespace {
namespace library_tables {

using enum LibraryTerm::Conversion;
using Unit = LibraryTerm::Unit;

constexpr Unit plain{};
constexpr Unit seconds{"s"};
constexpr Unit distance{"units", 1};
constexpr Unit speed{"units/s", 1};
constexpr Unit acceleration{"units/s²", 1};
constexpr Unit force{"mass·units/s²", 1};
constexpr Unit decay{"units³/s²", 3};

constexpr LibraryTerm weight{"intensity", "weight", plain};
/// The weight of a behaviour that gives a unit vector. It is the force itself, and so depends on the unit of length.
constexpr LibraryTerm force_as_weight{"intensity", "weight", {"", 1}};

SteeringLibrary yuka() {
  const LibraryTerm neighbourhood{"radius", "neighborhoodRadius", distance, same, true};
  const LibraryTerm panic{"radius", "panicDistance", distance};
  const LibraryTerm prediction{"prediction_factor", "predictionFactor", plain};
  const char* flocking = "Set updateNeighborhood = true. Every entity counts as a neighbour.";
  return {
      .name = "yuka",
      .title = "Yuka",
      .infinity = "Infinity",
      .agent = {"",
                "Vehicle",
                {{"mass", "mass", plain},
                 {yuka_max_speed.ours, yuka_max_speed.theirs, speed},
                 {yuka_max_force.ours, yuka_max_force.theirs, force}}},
      .policies = {{"running-sum", "SteeringManager", {}, "Add the behaviours in this order."}},
      .forces =
          {
              {"seek", "SeekBehavior", {weight}, "", true},
              {"flee", "FleeBehavior", {weight, panic}, "", true},
              {"arrive",
               "ArriveBehavior",
               {weight, {"slow_radius", "deceleration", seconds, per_speed}, {"stop_radius", "tolerance", distance}},
               "",
               true,
               "stop_radius"},
              {"pursue", "PursuitBehavior", {weight, prediction}},
              {"evade-predicted", "EvadeBehavior", {weight, panic, prediction}},
              {"follow-path", "FollowPathBehavior", {weight, {"waypoint_radius", "nextWaypointDistance", distance}}},
              // Its force is one over a distance.
              {"separation", "SeparationBehavior", {{"intensity", "weight", {"", 2}}, neighbourhood}, flocking},
              {"alignment", "AlignmentBehavior", {force_as_weight, neighbourhood}, flocking},
              {"cohesion", "CohesionBehavior", {force_as_weight, neighbourhood}, flocking},
              {"wander",
               "WanderBehavior",
               {weight,
                {"radius", "radius", distance},
                {"distance", "distance", distance},
                {"jitter_speed", "jitter", speed}}},
          },
  };
}

SteeringLibrary gdx_ai() {
  const LibraryTerm proximity{"radius", "RadiusProximity.radius", distance};
  const LibraryTerm prediction{"max_prediction", "maxPredictionTime", seconds};
  const LibraryTerm arrival_weight{"weight", "weight", plain};
  const LibraryTerm time{"intensity", "timeToTarget", seconds, mass_over};
  const LibraryTerm slowing{"slow_radius", "decelerationRadius", distance};
  const LibraryTerm tolerance{"stop_radius", "arrivalTolerance", distance};
  return {
      .name = "gdx-ai",
      .title = "gdx-ai",
      .infinity = "Float.POSITIVE_INFINITY",
      .needs_max_force = true,
      .agent = {"",
                "Steerable",
                {{"max_speed", "maxLinearSpeed", speed},
                 {"max_force", "maxLinearAcceleration", acceleration, per_mass},
                 {"radius", "boundingRadius", distance}},
                "In each frame, add the acceleration to the velocity, limit that, and then move."},
      .policies = {{"sum", "BlendedSteering"},
                   {"first",
                    "PrioritySteering",
                    {{"threshold", "epsilon", acceleration, per_mass}},
                    "It has no weights and no limit, so put each behaviour in a BlendedSteering of its own."}},
      .forces =
          {
              {"seek", "Seek", {weight}},
              {"flee", "Flee", {weight}},
              {"arrive", "Arrive", {arrival_weight, time, slowing, tolerance}},
              {"pursue", "Pursue", {weight, prediction}},
              {"evade-predicted", "Evade", {weight, prediction}},
              {"follow-path",
               "FollowPath",
               {arrival_weight,
                {"look_ahead", "pathOffset", distance},
                {"prediction", "predictionTime", seconds},
                time,
                slowing,
                tolerance}},
              {"separation", "Separation", {weight, proximity, {"decay", "decayCoefficient", decay}}},
              {"alignment", "Alignment", {weight, proximity}},
              {"cohesion", "Cohesion", {weight, proximity}},
              {"wander",
               "Wander",
               {weight,
                {"radius", "wanderRadius", distance},
                {"distance", "wanderOffset", distance},
                {"jitter_rate", "wanderRate", {"rad/s"}}}},
              {"group", "", {weight, {"max_force", "limiter.maxLinearAcceleration", acceleration, per_mass}}},
          },
  };
}

SteeringLibrary godot() {
  const LibraryTerm proximity{"radius", "GSAIRadiusProximity.radius", distance};
  const LibraryTerm prediction{"max_prediction", "predict_time_max", seconds};
  const LibraryTerm arrival_weight{"weight", "weight", plain};
  const LibraryTerm time{"intensity", "time_to_reach", seconds, mass_over};
  const LibraryTerm slowing{"slow_radius", "deceleration_radius", distance};
  const LibraryTerm tolerance{"stop_radius", "arrival_tolerance", distance};
  const LibraryTerm limit{"max_force", "linear_acceleration_max", acceleration, per_mass, true};
  return {
      .name = "godot",
      .title = "Godot Steering AI",
      .infinity = "INF",
      .needs_max_force = true,
      .agent = {"",
                "GSAISteeringAgent",
                {{"max_speed", "linear_speed_max", speed}, limit, {"radius", "bounding_radius", distance}},
                "Leave linear_drag_percentage at 0."},
      .policies = {{"sum", "GSAIBlend"},
                   {"first",
                    "GSAIPriority",
                    {{"threshold", "zero_threshold", acceleration, per_mass}},
                    "It has no weights and no limit, so put each behaviour in a GSAIBlend of its own."}},
      .forces =
          {
              {"seek", "GSAISeek", {weight}},
              {"flee", "GSAIFlee", {weight}},
              {"arrive", "GSAIArrive", {arrival_weight, time, slowing, tolerance}},
              {"pursue", "GSAIPursue", {weight, prediction}},
              {"evade-predicted", "GSAIEvade", {weight, prediction}},
              {"follow-path",
               "GSAIFollowPath",
               {arrival_weight,
                {"look_ahead", "path_offset", distance},
                {"prediction", "prediction_time", seconds},
                time,
                slowing,
                tolerance},
               "For a closed path, repeat the first point at the end: GSAIPath does not join them."},
              {"separation", "GSAISeparation", {weight, proximity, {"decay", "decay_coefficient", decay}}},
              {"cohesion", "GSAICohesion", {weight, proximity}},
              {"group", "", {weight, limit}},
          },
  };
}

SteeringLibrary opensteer() {
  const LibraryTerm prediction{"max_prediction", "maxPredictionTime", seconds};
  const std::vector<LibraryTerm> boid{
      force_as_weight, {"radius", "maxDistance", distance}, {"fov", "cosMaxAngle", plain, half_cosine}};
  return {
      .name = "opensteer",
      .title = "OpenSteer",
      .infinity = "FLT_MAX",
      .has_simple_vehicle = true,
      .agent = {"",
                "SimpleVehicle",
                {{"mass", "mass", plain},
                 {"max_speed", "maxSpeed", speed},
                 {"max_force", "maxForce", force},
                 {"radius", "radius", distance}}},
      .policies = {{"sum", "applySteeringForce", {}, "Pass it the sum of the behaviours, each times its weight."}},
      .forces =
          {
              {"seek", "steerForSeek", {weight}},
              {"flee", "steerForFlee", {weight}},
              {"pursue", "steerForPursuit", {weight, prediction}},
              {"evade-predicted", "steerForEvasion", {weight, prediction}},
              {"follow-path",
               "steerToFollowPath",
               {weight, {"look_ahead_time", "predictionTime", seconds}, {"path_radius", "Pathway.radius", distance}}},
              {"separation", "steerForSeparation", boid},
              {"alignment", "steerForAlignment", boid},
              {"cohesion", "steerForCohesion", boid},
              {"wander", "steerForWander", {force_as_weight}},
          },
  };
}

}  // namespace library_tables

template <class Range, class Member>
const auto* entry_called(const Range& entries, std::string_view name, Member member) {
  const auto found = std::ranges::find(entries, name, member);
  return found == entries.end() ? nullptr : &*found;
}

}  // namespace

double LibraryTerm::to_library(double ours, const ConversionBasis& basis) const {
  const double scale = std::pow(basis.units_per_metre, unit.lengths);
  switch (conversion) {
    case Conversion::per_mass:
      return scale * ours / basis.mass;
    case Conversion::per_speed:
      return scale * ours / basis.max_speed;
    case Conversion::mass_over:
      return scale * basis.mass / ours;
    case Conversion::half_cosine:
      return std::cos(std::min(ours, 2 * pi) / 2);
    default:
      return scale * ours;
  }
}

double LibraryTerm::from_library(double theirs, const ConversionBasis& basis) const {
  const double in_metres = theirs / std::pow(basis.units_per_metre, unit.lengths);
  switch (conversion) {
    case Conversion::per_mass:
      return in_metres * basis.mass;
    case Conversion::per_speed:
      return in_metres * basis.max_speed;
    case Conversion::mass_over:
      return basis.mass / in_metres;
    case Conversion::half_cosine:
      return 2 * std::acos(std::clamp(theirs, -1.0, 1.0));
    default:
      return in_metres;
  }
}

const LibraryTerm* LibraryClass::term(std::string_view key) const {
  return entry_called(terms, key, &LibraryTerm::key);
}

const LibraryClass* SteeringLibrary::policy(std::string_view policy_name) const {
  return entry_called(policies, policy_name, &LibraryClass::ours);
}

const LibraryClass* SteeringLibrary::force(std::string_view type) const {
  return entry_called(forces, type, &LibraryClass::ours);
}

std::span<const SteeringLibrary> steering_libraries() {
  using namespace library_tables;
  static const std::array table{yuka(), gdx_ai(), godot(), opensteer()};
  return table;
}

const SteeringLibrary* find_library(std::string_view name) {
  return entry_called(steering_libraries(), name, &SteeringLibrary::name);
}

}  // namespace feelforce
