#include "cli/scene_options.hpp"

#include "base/error.hpp"
#include "base/text.hpp"
#include "cli/terminal.hpp"
#include "gameplay/gameplay.hpp"
#include "run/variant.hpp"
#include "scene/catalogue.hpp"
#include "scene/controls.hpp"
#include "scene/load/param_values.hpp"
#include "script/scripts.hpp"
#include "trace/trace_file.hpp"

namespace feelforce {
namespace {

std::shared_ptr<const Registry>& registry_in_use() {
  static auto registry = std::make_shared<const Registry>(with_scripts(standard_registry()));
  return registry;
}

}  // namespace

std::shared_ptr<const Registry> program_registry() { return registry_in_use(); }

void set_program_registry(Registry registry) {
  registry_in_use() = std::make_shared<const Registry>(std::move(registry));
}

double number_option(const std::string& option, const std::string& text) {
  double number = 0;
  read_param(param::number(option.c_str(), number, "", {}, "").non_negative(), Value::of_text(text), 2);
  return number;
}

std::int64_t count_option(const std::string& option, const std::string& text, std::int64_t low, std::int64_t high) {
  std::int64_t count = 0;
  const Range allowed{static_cast<double>(low), static_cast<double>(high)};
  read_param(param::count(option.c_str(), count, allowed, ""), parse_value(text), 2);
  return count;
}

Options SceneOptions::options(bool scene_required) {
  return {
      {"SCENE", "SCENE", "A scene file, or the name of a built-in scene", &scene_, scene_required},
      {"--set", "PATH=VALUE", "Change a value, such as kind.prey.max_speed=4 (repeatable)", &sets_},
      {"--integrator", "NAME", "Use this integrator", &integrator_},
      {"--policy", "NAME", "Give every critter this policy", &policy_},
      {"--dt", "SECONDS", "The length of a step: a number, or a fraction such as 1/120", &dt_},
      {"--seed", "N", "The seed of every random draw", &seed_},
      {"--threads", "N", "How many threads to use (default: one a core). Results do not depend on it", &threads_},
      {"--encoding", "NAME", "The encoding of a file that is not UTF-8, such as windows-1251", &encoding_},
  };
}

Options SceneOptions::length_options() {
  return {
      {"--time", "SECONDS", "Simulate this long", &time_},
      {"--steps", "N", "Simulate this many steps", &steps_},
  };
}

std::string SceneOptions::scene_name() const { return scene_.value_or(default_scene); }

std::vector<Edit> SceneOptions::overrides() const {
  std::vector<Edit> edits;
  if (integrator_) edits.push_back({"sim.integrator", Value::of_text(*integrator_)});
  if (dt_) edits.push_back({"sim.dt", parse_value(*dt_)});
  if (seed_) edits.push_back({"sim.seed", parse_value(*seed_)});
  if (policy_) {
    // Checked here, as a scene with no critters would never read it.
    Blend blend;
    Value table = Value::of_table();
    table.set("policy", Value::of_text(*policy_));
    read_table(table, blend.params(), {}, "--policy", 2);
    edits.push_back({"kind.*.policy", Value::of_text(blend.policy_name)});
  }
  for (const std::string& set : sets_) edits.push_back(parse_edit(set));
  return edits;
}

int SceneOptions::threads() const {
  return threads_ ? static_cast<int>(count_option("--threads", *threads_, 1, 256)) : 0;
}

void SceneOptions::refuse_for_trace() const {
  if (overrides().empty()) return;
  throw InputError("a trace is not simulated, so --set, --integrator, --policy, --dt and --seed do not apply");
}

Simulation SceneOptions::start(const std::string& name) const {
  if (is_trace_file(name)) throw InputError(printable(name) + " is a game's trace, and this command needs a scene");
  std::vector<Edit> of_scene;
  std::vector<Edit> of_motion;
  for (const Edit& edit : overrides()) (edits_state(edit.path) ? of_motion : of_scene).push_back(edit);
  const Scene scene(find_scene(name, encoding_.value_or("")), program_registry(), of_scene);
  // It is a valid scene, but more likely what a failed export left.
  if (trimmed(scene.source().text).empty()) tell("warning: " + scene.located("the file is empty", 0));
  for (const std::string& warning : scene.warnings()) tell("warning: " + warning);
  for (const Edit& edit : of_scene) {
    const std::optional<ParamInfo> param = find_group_param(scene, edit.path);
    const bool is_of_part = split_path(edit.path).size() > 3;
    if (is_of_part && param && !param->is_relevant)
      tell("warning: --set " + edit.path + " has no effect with the style or the other values that are in force");
  }
  return start_variant(scene, of_motion, threads());
}

StopRule SceneOptions::stop_rule(double otherwise) const {
  if (time_ && steps_) throw InputError("give --time or --steps, not both");
  if (steps_) return {.step = count_option("--steps", *steps_, 0, most_steps_option)};
  return {.time = time_ ? number_option("--time", *time_) : otherwise};
}

StopRule SceneOptions::stop_rule(const Scene& scene) const {
  const auto& recording = scene.checks().recording;
  return recording && !has_length() ? StopRule{.step = recording->steps} : stop_rule(scene.model().settings.duration);
}

Options operator+(Options first, const Options& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

}  // namespace feelforce
