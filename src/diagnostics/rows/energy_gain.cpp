// Explicit Euler moves by the velocity from before the step, so each pull acts one frame late. For a pull of w times
// the distance from a centre, that delay is a negative damping of w·dt: the energy of a swing, and the angular momentum
// of an orbit, grow at just that rate. Nothing else in a game is likely to match it.
#include <fmt/format.h>

#include <algorithm>
#include <glm/mat2x2.hpp>
#include <glm/mat3x3.hpp>
#include <glm/matrix.hpp>

#include "diagnostics/rows/loop_faults.hpp"

namespace feelforce {
namespace {

// Shares of the acceleration. A pull that leaves more unexplained is not all that moves the agent. A swing is allowed
// more, as a pendulum's pull is only roughly in line with its distance.
constexpr double most_unexplained_in_swing = 0.2;
constexpr double most_unexplained_in_orbit = 0.05;

/// An agent's motion at one row, from the rows a stride before and after it.
struct MotionSample {
  Vec position{}, velocity{}, acceleration{};
  double seconds = 0;  ///< Until the next sample.
};

std::vector<MotionSample> motion_samples(const Track& track, int stride) {
  std::vector<MotionSample> samples;
  for (int k = stride; k + stride < track.size(); k += stride) {
    const Vec change = track.velocity(k, stride) - track.velocity(k - stride, stride);
    samples.push_back({track[k].position, track.velocity(k - stride, 2 * stride),
                       change / (track.seconds(k - stride, 2 * stride) / 2), track.seconds(k, stride)});
  }
  return samples;
}

/// How much a quantity that the pull should keep has grown, as natural logarithms.
struct KeptQuantity {
  double growth = 0;
  double growth_by_euler = 0;
  double radians = 0;  ///< Of swinging or circling.

  bool grows_as_by_euler() const { return radians > pi / 2 && is_within(growth, growth_by_euler, 0.25); }
};

/// By a least-squares fit of a = −w·(x − centre) + gain·v, along the line in which it moves fastest.
KeptQuantity energy_of_swing(std::span<const MotionSample> samples, double dt) {
  MotionSample sum;
  for (const MotionSample& at : samples) {
    sum = {sum.position + at.position, sum.velocity + at.velocity, sum.acceleration + at.acceleration,
           sum.seconds + at.seconds};
  }
  const auto count = static_cast<double>(samples.size());
  const Vec line =
      unit(std::ranges::max(samples, {}, [](const MotionSample& at) { return squared(at.velocity); }).velocity);
  // The sums of the products of x, v and a, in that order.
  glm::dmat3 products(0);
  for (const MotionSample& at : samples) {
    const double x = glm::dot(line, at.position - sum.position / count);
    const double v = glm::dot(line, at.velocity - sum.velocity / count);
    const double a = glm::dot(line, at.acceleration - sum.acceleration / count);
    products += glm::outerProduct(Vec{x, v, a}, Vec{x, v, a});
  }
  const glm::dvec2 with_acceleration(products[2]);
  const glm::dvec2 slopes = glm::inverse(glm::dmat2(products)) * with_acceleration;
  const double w = -slopes[0];
  const double gain = slopes[1];
  const double unexplained = 1 - glm::dot(slopes, with_acceleration) / products[2][2];
  if (!(w > 0 && unexplained < std::pow(most_unexplained_in_swing, 2))) return {};
  return {gain * sum.seconds, w * dt * sum.seconds, std::sqrt(w) * sum.seconds};
}

/// About the point that is nearest to all the lines of its acceleration, each drawn from where it was a frame before.
KeptQuantity angular_momentum_of_orbit(std::span<const MotionSample> samples, double dt) {
  glm::dmat3 weights(0);
  Vec weighted{};
  for (const MotionSample& at : samples) {
    const glm::dmat3 across_pull = glm::dmat3(1) - glm::outerProduct(unit(at.acceleration), unit(at.acceleration));
    weights += across_pull;
    weighted += across_pull * (at.position - at.velocity * dt);
  }
  const Vec centre = glm::inverse(weights) * weighted;
  KeptQuantity kept;
  double misses = 0;
  for (const MotionSample& at : samples.first(samples.size() - 1)) {
    const Vec inwards = centre - (at.position - at.velocity * dt);
    misses += squared(unit(inwards) - unit(at.acceleration)) / static_cast<double>(samples.size());
    kept.growth_by_euler += length(at.acceleration) / length(inwards) * dt * at.seconds;
    kept.radians += length(glm::cross(inwards, at.velocity)) / squared(inwards) * at.seconds;
  }
  const auto momentum = [&](const MotionSample& at) { return length(glm::cross(at.position - centre, at.velocity)); };
  kept.growth = std::log(momentum(samples.back()) / momentum(samples.front()));
  return misses < std::pow(most_unexplained_in_orbit, 2) ? kept : KeptQuantity{};
}

/// The factor by which it has grown, if each half of the track shows Euler's rate.
std::optional<double> growth_by_euler(const Track& track,
                                      KeptQuantity (*measure)(std::span<const MotionSample>, double)) {
  constexpr std::size_t least_samples = 24;
  constexpr double least_growth = 1.1;  // A smaller gain is not seen in play.
  // Short strides follow a quick swing, and long ones see through noise and uneven frames.
  for (const int stride : {1, 4, 16}) {
    const std::vector<MotionSample> samples = motion_samples(track, stride);
    if (samples.size() < least_samples) break;
    const KeptQuantity early = measure(std::span(samples).first(samples.size() / 2), track.mean_dt());
    if (!early.grows_as_by_euler()) continue;
    const KeptQuantity late = measure(std::span(samples).subspan(samples.size() / 2), track.mean_dt());
    const double growth = std::exp(early.growth + late.growth);
    if (late.grows_as_by_euler() && growth > least_growth) return growth;
  }
  return std::nullopt;
}

}  // namespace

std::optional<LoopFault> find_energy_gain(const Track& track) {
  const auto of_swing = growth_by_euler(track, energy_of_swing);
  const auto growth = of_swing ? of_swing : growth_by_euler(track, angular_momentum_of_orbit);
  if (!growth) return std::nullopt;
  return LoopFault{
      Cause::integrator,
      fmt::format("{} grows {} times in {}.",
                  of_swing ? "It swings ever wider: its energy" : "It spirals outwards: its angular momentum",
                  track.text(*growth, ""), track.text(track.duration(), "s")),
      fmt::format(
          "That is what explicit Euler adds in frames of {}, by moving with the velocity from before each step.",
          track.text(track.mean_dt(), "s"))};
}

}  // namespace feelforce
