// Small game loops, written without the engine, whose true values are known.
#pragma once

#include <doctest/doctest.h>
#include <fmt/format.h>

#include <functional>

#include "support/program.hpp"
#include "trace/trace_file.hpp"

namespace feelforce {

struct GameAgent {
  double time = 0;
  Vec position{};
  Vec velocity{};
  Vec target{};
};

struct Game {
  GameAgent start;
  /// Changes the velocity, and may move the target. The loop then moves the agent by that velocity.
  std::function<void(GameAgent&, double dt)> update;
  double seconds = 10;
  std::function<double(int frame)> dt = [](int /*frame*/) { return 1.0 / 30; };
  bool logs_velocity = true;
  bool logs_target = true;
  int decimals = 6;
  std::string constant_columns;  ///< ",max_speed"
  std::string constants;         ///< ",6"

  std::vector<GameAgent> play() const {
    std::vector<GameAgent> rows{start};
    for (int frame = 0; rows.back().time < seconds - 1e-9; ++frame) {
      GameAgent agent = rows.back();
      update(agent, dt(frame));
      agent.position += agent.velocity * dt(frame);
      agent.time += dt(frame);
      rows.push_back(agent);
    }
    return rows;
  }

  std::string log() const {
    std::string text = fmt::format("time,id,x,y{}{}{}\n", logs_velocity ? ",vx,vy" : "",
                                   logs_target ? ",target_x,target_y" : "", constant_columns);
    const auto cells = [&](const Vec& vector) {
      return fmt::format(",{:.{}f},{:.{}f}", vector.x, decimals, vector.y, decimals);
    };
    for (const GameAgent& row : play()) {
      text += fmt::format("{:.6f},guard{}{}{}{}\n", row.time, cells(row.position),
                          logs_velocity ? cells(row.velocity) : "", logs_target ? cells(row.target) : "", constants);
    }
    return text;
  }
};

/// Reynolds's arrive with a mass of 1, on a trip of 30.
inline Game arriving_game(double gain, double slow_radius, double max_speed, double max_force) {
  return {{.position = {-20, 0, 0}, .target = {10, 5, 0}},
          [=](GameAgent& agent, double dt) {
            const Vec offset = agent.target - agent.position;
            const Vec desired = offset * (max_speed / std::max(slow_radius, length(offset)));
            agent.velocity = cut(agent.velocity + cut(gain * (desired - agent.velocity), max_force) * dt, max_speed);
          },
          20};
}

inline std::shared_ptr<const Trace> trace_of_text(const std::string& log, const TraceSettings& settings = {}) {
  const Folder folder;
  folder.write("game.csv", log);
  return TraceFile((folder.path() / "game.csv").string(), settings).read();
}

}  // namespace feelforce
