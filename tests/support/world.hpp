// A scene from text, and short ways to step it and look at it.
#pragma once

#include <doctest/doctest.h>

#include <string>
#include <vector>

#include "base/platform.hpp"
#include "run/simulation.hpp"
#include "sim/model/force.hpp"

namespace feelforce {

/// Each is "PATH=VALUE".
using Sets = std::vector<std::string>;

std::shared_ptr<const Registry> test_registry();

/// The sanitizers make a run ten times slower and reserve terabytes of addresses, so a few tests ask less under them.
inline constexpr bool is_sanitized = FEELFORCE_SANITIZED;
/// Tests of Linux's links, permissions, devices, limits and signals are skipped there.
inline constexpr bool is_windows = platform::build_name == "Windows";

/// `text` is TOML, or the name of a built-in scene.
Scene test_scene(const std::string& text, const Sets& sets = {},
                 const std::shared_ptr<const Registry>& registry = test_registry());

/// The message with which a scene is refused; empty if it loads.
std::string refusal(const std::string& text, const Sets& sets = {});

class World : public Simulation {
 public:
  explicit World(const std::string& text, const Sets& sets = {}, int threads = 1)
      : Simulation(test_scene(text, sets), threads) {}
  explicit World(const Scene& scene, int threads = 1) : Simulation(scene, threads) {}

  /// Fails the test on a blow-up.
  World& steps(std::int64_t count);
  World& seconds(double time) { return steps(steps_until(state().time() + time)); }
  void set(const std::string& path_and_value) { apply(parse_edit(path_and_value)); }

  bool has(const std::string& name) const { return state().index_of(model(), name) >= 0; }
  /// Good until the next step. Fails the test if the critter is not alive.
  Critter operator[](const std::string& name);
  /// How a force, by its label, will fare in the next step.
  ForceRow row(const std::string& critter, const std::string& force);
  /// What the critter's forces will note in the next step.
  std::vector<Note> notes(const std::string& critter);

 private:
  Recorder explained(const std::string& critter);

  std::optional<WorldView> view_;
};

/// For `CHECK(vector == Near{1, 2})`.
struct Near {
  Near(double x, double y, double z = 0, double within = 1e-9) : wanted(x, y, z), tolerance(within) {}
  explicit Near(const Vec& vector, double within = 1e-9) : wanted(vector), tolerance(within) {}

  Vec wanted;
  double tolerance;
};

inline bool operator==(const Vec& got, const Near& near) { return length(got - near.wanted) <= near.tolerance; }

inline bool contains(const std::string& text, const std::string& part) { return text.find(part) != std::string::npos; }

doctest::String toString(const Near& near);

}  // namespace feelforce

template <>
struct doctest::StringMaker<feelforce::Vec> {
  static String convert(const feelforce::Vec& vector);
};
