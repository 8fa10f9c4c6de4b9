#include "experiments/fit/fit.hpp"

#include <fmt/format.h>

#include <numeric>

#include "experiments/fit/report.hpp"
#include "trace/level.hpp"

namespace feelforce::fit {
namespace {

Task<> fit_agent_of(Job& job, const LogCopy& log, std::size_t index, AgentFit& result) {
  const double share = 1 / static_cast<double>(log.tracks.size());
  double shown = 0;
  const ShowProgress show_progress = [&](double done) {
    if (done > shown) job.add_progress(share * (done - std::exchange(shown, done)));
  };
  result = co_await fit_agent(log.tracks[index], *log.origin.engine, show_progress);
  show_progress(1);
}

}  // namespace

Task<LogCopy> copy_log(const Trace& trace, std::vector<Id> agents) {
  LogCopy log;
  if (agents.empty()) {
    const auto count = static_cast<std::size_t>(trace.agent_count());
    agents.resize(std::min(count, most_agents));
    std::iota(agents.begin(), agents.end(), 0);
    log.agents_left_out = count - agents.size();
  }
  log.origin = {std::filesystem::path(trace.name()).filename().string(), trace.rows().engine, trace.model().terms};
  if (trace.level() && trace.level()->scene().model().world.dimensions() == trace.model().world.dimensions())
    log.origin.level = trace.level()->scene().document();
  log.tracks = co_await read_tracks(trace, agents);
  std::erase_if(log.tracks, [](const Track& track) { return track.rows() == 0; });
  co_return log;
}

Task<> fit_log(Job& job, LogCopy log, LogFit& result) {
  result.agents.resize(log.tracks.size());
  const auto start = [&](std::size_t index) { return fit_agent_of(job, log, index, result.agents[index]); };
  co_await job.in_parallel(log.tracks.size(), 0, start);

  double fitted_share = 0;
  for (const AgentFit& agent : result.agents) {
    result.report += report_on(agent, *log.origin.engine, log.origin.terms);
    if (agent.moving_fits()) fitted_share = std::max(fitted_share, agent.moving->gap / agent.track.trip);
  }
  if (log.agents_left_out > 0)
    result.report += fmt::format("The log's other {} agents were left out.\n", log.agents_left_out);
  if (std::ranges::none_of(result.agents, &AgentFit::fits)) co_return;
  const FittedScene scene = co_await write_scene(result.agents, log.origin, Steps::as_logged);
  result.scene = scene.text;
  if (scene.gap_share > fitted_share + retracing_share / 2) {
    result.report += fmt::format(
        "The scene itself strays by up to {:.2g}% of a trip. It has one step and one integrator for all agents, and "
        "they see each other as fitted and not as logged.\n",
        100 * scene.gap_share);
  }
}

}  // namespace feelforce::fit
