#include "experiments/fit/agent_fit.hpp"

#include <algorithm>

namespace feelforce::fit {
namespace {

bool goes_anywhere(const Track& track) {
  const double least = std::max(tiny, 10 * track.noise);
  return std::ranges::any_of(track.position, [&](const Vec& at) { return length(at - track.position[0]) > least; });
}

/// Most agents simply face the way that they go, as a scene's critters do.
bool faces_its_velocity(const Track& track) {
  constexpr double aligned_cosine = 0.999;
  std::size_t aligned = 0;
  for (std::size_t row = 0; row < track.rows(); ++row) {
    const bool has_kept_heading = row > 0 && track.heading[row] == track.heading[row - 1];
    aligned += has_kept_heading || glm::dot(track.heading[row], unit(track.velocity[row])) > aligned_cosine ? 1U : 0U;
  }
  return goes_anywhere(track) && 10 * aligned >= 9 * track.rows();
}

}  // namespace

Task<AgentFit> fit_agent(Track track, const GameEngine& engine, ShowProgress show_progress) {
  AgentFit fit{std::move(track)};
  if (fit.track.rows() < least_rows) co_return fit;
  if (goes_anywhere(fit.track)) fit.moving = co_await identify(fit.track, engine.library, show_progress);
  if (fit.track.heading.empty() || faces_its_velocity(fit.track)) co_return fit;
  const Track turning = heading_track(fit.track);
  if (fit.moving) show_progress = [](double /*done*/) {};
  if (goes_anywhere(turning)) fit.turning = co_await identify(turning, engine.library, show_progress);
  co_return fit;
}

}  // namespace feelforce::fit
