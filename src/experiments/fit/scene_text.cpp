#include "experiments/fit/scene_text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "base/text.hpp"
#include "experiments/fit/report.hpp"
#include "experiments/fit/scene_clock.hpp"
#include "run/runner.hpp"
#include "run/simulation.hpp"
#include "scene/save/spelling.hpp"

namespace feelforce::fit {
namespace {

std::string as_comment(std::string_view lines) {
  std::string text;
  for (std::size_t end = lines.find('\n'); end != std::string_view::npos; end = lines.find('\n')) {
    text += fmt::format("# {}\n", lines.substr(0, end));
    lines.remove_prefix(end + 1);
  }
  return text;
}

Value dt_value(double dt) {
  const double rate = std::round(1 / dt);
  return rate > 1 && dt == 1 / rate ? Value::of_text(fmt::format("1/{:.0f}", rate)) : Value::of_number(dt);
}

/// The fitted agent with the most rows. The scene has its step and its integrator.
const AgentFit& leading_agent(std::span<const AgentFit> agents) {
  return *std::ranges::max_element(agents, {},
                                   [](const AgentFit& agent) { return agent.fits() ? agent.track.rows() : 0; });
}

SceneClock clock_for(std::span<const AgentFit> agents, double share, Steps steps) {
  const Track& leader = leading_agent(agents).track;
  double start = unlimited;
  double end = -unlimited;
  for (const AgentFit& agent : agents) {
    start = std::min(start, agent.track.appears_at);
    end = std::max(end, agent.track.time.back());
  }
  const double crossing = leader.top_speed() > 0 ? leader.trip / leader.top_speed() : leader.duration() / 10;
  return {leader, start, end, share * crossing, steps == Steps::even};
}

class SceneWriter {
 public:
  /// Replayed motion keeps within `share` of a trip of the logged one.
  SceneWriter(std::span<const AgentFit> agents, const Origin& origin, double share, Steps steps)
      : agents_(agents),
        origin_(origin),
        leader_(leading_agent(agents)),
        share_(share),
        clock_(clock_for(agents, share, steps)) {}

  const SceneClock& clock() const { return clock_; }

  std::string text() {
    std::string text = heading() + tidy_sections({"sim"}, sim_table()) + view_sections();
    for (const AgentFit& agent : agents_) text += agent_sections(agent) + target_section(agent);
    text += level_sections();
    for (const SceneClock::Change& change : std::span(clock_.changes()).subspan(1))
      set_at(change.step, "sim.dt", dt_value(change.dt));
    if (!events_.empty()) text += "\n# From here on the scene repeats what the log shows, and no controller explains.";
    for (const auto& [step, set] : events_)
      text += fmt::format("\n[[event]]\nat = {}\nset = {}\n", clock_.event_time(step), to_text(set));
    return text;
  }

 private:
  Value vector_of(const Vec& vector) const {
    const auto rounded = [](double number) { return to_digits(number, 7) + 0.0; };
    return Value::of_vector({rounded(vector.x), rounded(vector.y), rounded(vector.z)}, leader_.track.dimensions);
  }

  void set_at(std::size_t step, const std::string& path, Value value) {
    events_.try_emplace(step, Value::of_table()).first->second.set(path, std::move(value));
  }

  std::string heading() const {
    const std::string_view axes = origin_.terms.axis_names;
    const std::string plane =
        axes.size() == 2 && axes != "xy" ? fmt::format(" A point is the game's ({}, {}).", axes[0], axes[1]) : "";
    return fmt::format(
        "# Written by `feelforce fit`. Its numbers are in the game's own units.{}\n\ntitle = {}\nabout = {}\n", plane,
        to_text(Value::of_text("Fitted to " + printable(origin_.log_name))),
        to_text(
            Value::of_text(model_sentence(leader_, no_engine) +
                           " The ghost is the log: drag a slider and restart, to see what the game would have done.")));
  }

  Value sim_table() const {
    Value sim = Value::of_table();
    sim.set("dt", dt_value(clock_.changes()[0].dt));
    sim.set("integrator", Value::of_text(leader_.chosen().controller.integrator));
    sim.set("duration", Value::of_number(to_digits(clock_.scene_time(clock_.last_step()), 7)));
    return sim;
  }

  std::string view_sections() const {
    Vec low{unlimited};
    Vec high{-unlimited};
    for (const AgentFit& agent : agents_) {
      for (const auto* points : {&agent.track.position, &agent.track.target}) {
        for (const Vec& point : *points) {
          low = glm::min(low, point - agent.track.radius);
          high = glm::max(high, point + agent.track.radius);
        }
      }
    }
    constexpr double margin = 1.3;
    constexpr double view_aspect = 1.8;
    const Vec extent = high - low;
    const double width =
        margin * std::max({extent.x, view_aspect * extent.y, view_aspect * extent.z, 10 * leader_.track.radius});
    const auto roughly = [&](const Vec& vector) {
      return vector_of({to_digits(vector.x, 3), to_digits(vector.y, 3), to_digits(vector.z, 3)});
    };
    Value world = Value::of_table();
    if (leader_.track.dimensions == 3) world.set("dimensions", Value::of_number(3));
    world.set("size", roughly(2.0 * glm::max(glm::abs(low), glm::abs(high)) + width));
    Value view = Value::of_table();
    view.set("select", Value::of_text(leader_.track.critter));
    view.set("centre", roughly((low + high) / 2.0));
    view.set("width", Value::of_number(to_digits(width, 3)));
    view.set("trail", Value::of_number(std::ceil(std::min(30.0, leader_.track.duration()))));
    if (origin_.ghost.is(Value::Type::table)) view.set("over", origin_.ghost);
    return tidy_sections({"world"}, world) + tidy_sections({"view"}, view);
  }

  /// Gives `critter` a start and events that take it along the points. `lead` is how many rows early it does so.
  void replay(Value& critter, const Track& track, std::vector<Vec> points, std::size_t lead) {
    std::shift_left(points.begin(), points.end(), static_cast<std::ptrdiff_t>(lead));
    std::vector<double> times;
    std::vector<Vec> stepped;
    std::vector<std::size_t> steps;
    for (std::size_t row = 0; row < points.size(); ++row) {
      const std::size_t step = clock_.step_at(track.time[row]);
      if (!steps.empty() && step == steps.back()) continue;
      steps.push_back(step);
      times.push_back(clock_.scene_time(step));
      stepped.push_back(points[row]);
    }
    std::vector<std::size_t> around_jumps;
    for (std::size_t at = 1; at < stepped.size(); ++at) {
      if (Track::is_jump(stepped, at)) around_jumps.insert(around_jumps.end(), {at - 1, at});
    }
    const std::vector<std::size_t> corners =
        corners_of(times, stepped, std::max(share_ * leader_.track.trip + tiny, 4 * track.noise), around_jumps);
    const std::string path = "critter." + std::string(critter.text_at("name"));
    critter.set("position", vector_of(points[0]));
    Vec velocity{};
    for (std::size_t k = 1; k < corners.size(); ++k) {
      const std::size_t from = corners[k - 1];
      const std::size_t to = corners[k];
      const Vec next = (stepped[to] - stepped[from]) / (times[to] - times[from]);
      if (to == from + 1 && Track::is_jump(stepped, to)) {
        set_at(steps[to], path + ".position", vector_of(stepped[to]));
      } else if (std::exchange(velocity, next) != next) {
        if (steps[from] == 0) critter.set("velocity", vector_of(next));
        if (steps[from] > 0) set_at(steps[from], path + ".velocity", vector_of(next));
      }
    }
  }

  /// An agent that sets off or joins the log late is held at its start until then.
  void delay_start(Value& critter, const Track& track) {
    const std::size_t step = clock_.step_at(track.time[0]);
    if (step == 0) return;
    const std::string path = "critter." + track.critter;
    critter.set("fixed", Value::of_flag(true));
    set_at(step, path + ".fixed", Value::of_flag(false));
    if (const Value* velocity = critter.find("velocity")) set_at(step, path + ".velocity", *velocity);
    critter.erase("velocity");
  }

  void add_turning(Value& critter, const AgentFit& agent) const {
    const Track& track = agent.track;
    const Controller& controller = agent.turning->controller;
    Value table = controller.filled_table();
    Value force = table.find("forces")->items[0];
    if (track.target.empty()) {
      // Only the direction is known. From far away it stays the same as the agent moves.
      const Vec direction = unit(force.find("target")->as_vector());
      force.set("target", vector_of(track.position[0] + direction * std::max(4 * track.radius, 1e4 * track.trip)));
    } else if (track.target_motion == TargetMotion::still) {
      force.set("target", vector_of(track.target[0]));
    }
    Value forces = critter.find("forces") == nullptr ? Value::of_list() : *critter.find("forces");
    forces.items.push_back(force);
    critter.erase("forces");
    for (const char* key : {"shape", "inertia"}) critter.set(key, *table.find(key));
    const Quat start = facing(track.heading[0]);
    Value& orientation = critter.set("orientation", Value::of_list());
    for (const double part : {start.w, start.x, start.y, start.z})
      orientation.items.push_back(Value::of_number(to_digits(part, 9)));
    const Vec spin = heading_track(track).velocity[controller.velocity_lead()];
    critter.set("spin", track.dimensions == 2 ? Value::of_text(fmt::format("{:.5g} rad/s", spin.z)) : vector_of(spin));
    critter.set("forces", forces);
  }

  std::string agent_sections(const AgentFit& agent) {
    const Track& track = agent.track;
    Value critter = Value::of_table();
    critter.set("name", Value::of_text(track.critter));
    critter.set("radius", Value::of_number(track.radius));
    if (agent.moving_fits()) {
      Value table = agent.moving->controller.filled_table();
      std::stable_partition(table.items.begin(), table.items.end(),
                            [](const Value& item) { return item.key != "forces"; });
      for (const Value& item : table.items) critter.set(item.key, item);
      delay_start(critter, track);
    } else if (agent.moving || track.rows() < least_rows) {
      replay(critter, track, track.position, 0);
    } else {
      critter.set("position", vector_of(track.position[0]));
    }
    if (agent.turning_fits()) add_turning(critter, agent);
    const bool is_replayed = agent.moving && !agent.moving_fits();
    const std::string comment =
        report_on(agent, no_engine, origin_.terms) + (is_replayed ? "It repeats its logged motion.\n" : "");
    return "\n" + as_comment(comment) + tidy_item({"critter"}, critter).substr(1);
  }

  std::string target_section(const AgentFit& agent) {
    const Track& track = agent.track;
    if (!agent.fits() || track.target_motion <= TargetMotion::still) return "";
    const Controller& controller = agent.chosen().controller;
    std::string path = controller.follows_path() ? tidy_item({"path"}, controller.path) : "";
    const auto is_target = [&](const AgentFit& other) { return other.track.critter == track.target_critter; };
    if ((controller.follows_path() && !agent.turning_fits()) || std::ranges::any_of(agents_, is_target)) return path;
    Value critter = Value::of_table();
    critter.set("name", Value::of_text(track.target_critter));
    // The log's target is a point, which a size would make easier to reach.
    critter.set("radius", Value::of_number(to_digits(std::min(track.radius, 1e-3 * track.trip + tiny), 1)));
    if (track.target_motion == TargetMotion::jumping) critter.set("fixed", Value::of_flag(true));
    replay(critter, track, track.target, controller.target_lead);
    return path + tidy_item({"critter"}, critter);
  }

  /// The level's walls and obstacles, to look at. The agents are not solid.
  std::string level_sections() const {
    std::string text;
    for (const char* key : {"kind", "wall", "critter", "spawn"}) {
      const Value* section = origin_.level.find(key);
      if (section == nullptr) continue;
      Value kept = *section;
      std::erase_if(kept.items, [&](const Value& item) {
        return std::ranges::any_of(agents_, [&](const AgentFit& agent) {
          return item.text_at("name") == agent.track.critter || item.text_at("name") == agent.track.target_critter;
        });
      });
      text += tidy_sections({key}, kept);
    }
    return text;
  }

  std::span<const AgentFit> agents_;
  const Origin& origin_;
  const AgentFit& leader_;
  double share_;
  SceneClock clock_;
  std::map<std::size_t, Value> events_;  ///< What each step's event sets.
};

/// Measures the fitted agents of a running scene against their rows.
class TrackGaps final : public Observer {
 public:
  TrackGaps(std::span<const AgentFit> agents, const SceneClock& clock) : agents_(agents), clock_(clock) {}

  void see_state(const RunSource& run) override {
    const double now = clock_.logged_time(static_cast<std::size_t>(run.position()));
    for (const AgentFit& agent : agents_) {
      const Track& track = agent.track;
      if (!agent.moving_fits() || now < track.time.front() || now > track.time.back()) continue;
      const auto row = std::max<std::size_t>(
          1, static_cast<std::size_t>(std::ranges::lower_bound(track.time, now) - track.time.begin()));
      const double part = (now - track.time[row - 1]) / (track.time[row] - track.time[row - 1]);
      const Vec& reached = run.state().motion.position[run.state().index_of(run.model(), track.critter)];
      const double gap = length(reached - glm::mix(track.position[row - 1], track.position[row], part));
      share = std::max(share, gap / track.trip);
      is_close = is_close && gap <= agent.moving->gap + close_share * track.trip;
    }
  }

  double share = 0;
  bool is_close = true;  ///< No agent is much further off than it was when it was fitted.

 private:
  std::span<const AgentFit> agents_;
  const SceneClock& clock_;
};

}  // namespace

Task<FittedScene> write_scene(std::span<const AgentFit> agents, const Origin& origin, Steps steps) {
  FittedScene best{.gap_share = unlimited};
  for (const double share : {2e-3, 5e-4, 1e-4, 2e-5}) {
    SceneWriter writer(agents, origin, share, steps);
    const std::string text = writer.text();
    Simulation simulation(Scene({"the fitted scene", {}, text}, fitting_registry()), 1);
    TrackGaps gaps(agents, writer.clock());
    Runner runner(simulation, {&gaps});
    const StopRule stop{static_cast<std::int64_t>(writer.clock().last_step())};
    const auto slice = [&](HasTime has_time) { return runner.run(stop, has_time).is_over(); };
    co_await InSlices(slice);
    // More events must earn their place.
    if (gaps.is_close || gaps.share < 0.7 * best.gap_share || best.text.empty()) best = {text, gaps.share};
    if (gaps.is_close) break;
  }
  co_return best;
}

}  // namespace feelforce::fit
