#include "feelforce/world.hpp"

#include <algorithm>

#include "api/custom_force.hpp"
#include "base/error.hpp"
#include "gameplay/gameplay.hpp"
#include "run/runner.hpp"
#include "run/variant.hpp"
#include "scene/catalogue.hpp"
#include "scene/controls.hpp"
#include "script/scripts.hpp"

namespace feelforce {
namespace {

/// Gives the engine's failures the one type that users can name.
template <class Action>
auto with_public_errors(const Action& action) {
  try {
    return action();
  } catch (const InputError& error) {
    throw Error(error.what());
  } catch (const ScriptError& error) {
    throw Error(error.what());
  }
}

/// What the user's own force threw reaches the user unchanged.
[[noreturn]] void throw_failure(const Simulation& simulation, const StepFailure& failure) {
  if (failure.thrown) std::rethrow_exception(failure.thrown);
  throw Error(simulation.describe(failure));
}

CritterState state_of(const Critter& critter) {
  const Quat turn = critter.orientation();
  return {to_public(critter),
          critter.name(),
          std::string(critter.world().model.kind_name(critter.traits())),
          turn.w,
          {turn.x, turn.y, turn.z},
          to_public(critter.spin()),
          std::string(state_name(critter))};
}

Scene scene_with_forces(Source source, const WorldOptions& options) {
  return {std::move(source),
          std::make_shared<const Registry>(with_custom_forces(with_scripts(standard_registry()), options.forces))};
}

}  // namespace

class World::Engine {
 public:
  Engine(const Scene& scene, int threads) : simulation(scene, std::max(threads, 0)), threads_(std::max(threads, 0)) {}
  Engine(const Engine& other)
      : simulation(other.simulation.snapshot(), other.threads_),
        spare_time(other.spare_time),
        threads_(other.threads_),
        early_edits_(other.early_edits_) {}

  void apply(const Edit& edit) {
    if (simulation.state().clock.step > 0) {
      simulation.apply(edit);
    } else if (is_for_state_alone(edit, simulation.scene())) {
      simulation.apply(edit);
      early_edits_.push_back(edit);
    } else {
      // As with --set, the world starts as if the scene had said so: a new seed places the spawns anew.
      Simulation fresh(simulation.scene().edited({&edit, 1}), 1);
      fresh.apply(early_edits_);
      simulation.restore(fresh.snapshot());
    }
  }

  /// For a number from C++, whose angles are radians however large. In a scene's text they might be read as degrees.
  void apply_in_si(Edit edit) { apply(with_unit(simulation.scene(), std::move(edit))); }

  void step(std::int64_t count) {
    const std::int64_t room = std::numeric_limits<std::int64_t>::max() - simulation.position();
    const RunResult result = Runner(simulation).run({simulation.position() + std::clamp<std::int64_t>(count, 0, room)});
    if (result.failure) throw_failure(simulation, *result.failure);
  }

  Simulation simulation;
  double spare_time = 0;

 private:
  int threads_;
  std::vector<Edit> early_edits_;  ///< Made to the state before the first step, so a fresh start must repeat them.
};

World::World(std::unique_ptr<Engine> engine) : engine_(std::move(engine)) {}
World::World(const World& other) : engine_(std::make_unique<Engine>(*other.engine_)) {}
World::World(World&& other) noexcept = default;
World::~World() = default;

World& World::operator=(World other) noexcept {
  engine_.swap(other.engine_);
  return *this;
}

World World::load(const std::string& scene, const WorldOptions& options) {
  return with_public_errors(
      [&] { return World(std::make_unique<Engine>(scene_with_forces(find_scene(scene), options), options.threads)); });
}

World World::parse(std::string toml, const WorldOptions& options) {
  return with_public_errors([&] {
    return World(std::make_unique<Engine>(scene_with_forces({"scene", {}, std::move(toml)}, options), options.threads));
  });
}

void World::set(const std::string& path, std::string_view toml) {
  with_public_errors([&] { engine_->apply({path, parse_value(toml)}); });
}

void World::set(const std::string& path, double number) {
  with_public_errors([&] { engine_->apply_in_si({path, Value::of_number(number)}); });
}

void World::set(const std::string& path, Vec3 vector) {
  const int dimensions = engine_->simulation.model().world.dimensions();
  with_public_errors([&] { engine_->apply_in_si({path, Value::of_vector(to_engine(vector), dimensions)}); });
}

void World::remove(const std::string& path) {
  with_public_errors([&] { engine_->apply({path, {}}); });
}

void World::press(const std::string& key, bool is_down) {
  with_public_errors([&] { engine_->apply({"input." + key, Value::of_flag(is_down)}); });
}

void World::point_at(Vec3 pointer) { set("input.pointer", pointer); }

void World::step(std::int64_t count) {
  with_public_errors([&] { engine_->step(count); });
}

std::int64_t World::advance(double seconds) {
  if (!std::isfinite(seconds) || seconds < 0) throw Error("advance needs a time that is finite and not negative");
  if (const auto failure = engine_->simulation.check_reachable(time() + seconds)) throw Error(failure->message);
  engine_->spare_time += seconds;
  std::int64_t taken = 0;
  for (; engine_->spare_time >= dt() * (1 - tiny); ++taken) {
    step();
    engine_->spare_time -= dt();
  }
  return taken;
}

double World::time() const { return engine_->simulation.state().time(); }
double World::dt() const { return engine_->simulation.model().settings.dt; }
std::int64_t World::steps() const { return engine_->simulation.state().clock.step; }
double World::score() const { return engine_->simulation.state().score; }
std::uint64_t World::hash() const { return engine_->simulation.state().hash(); }
std::vector<std::string> World::warnings() const { return engine_->simulation.scene().warnings(); }

std::vector<CritterState> World::critters() const {
  const WorldView view = engine_->simulation.view();
  std::vector<CritterState> all;
  all.reserve(view.state.id.size());
  for (int index = 0; index < view.state.count(); ++index) all.push_back(state_of(view.critter(index)));
  return all;
}

std::optional<CritterState> World::critter(std::string_view name) const {
  const WorldView view = engine_->simulation.view();
  const int index = view.state.index_of(view.model, name);
  return index < 0 ? std::nullopt : std::optional(state_of(view.critter(index)));
}

std::vector<ForceShare> World::forces(std::string_view critter) const {
  return with_public_errors([&] {
    // On a copy, since the events that are due must apply first, and looking must change nothing.
    Simulation next(engine_->simulation.snapshot(), 1);
    next.apply_due_events();
    std::vector<ForceShare> shares;
    const int index = next.state().index_of(next.model(), critter);
    if (index < 0) return shares;
    Recorder recorder{.watch_all = false, .focus = next.state().id[index]};
    if (const auto failure = next.explain(recorder)) throw_failure(next, *failure);
    const Traits& traits = next.model().traits(next.state().group[index]);
    int number = 0;
    for (const ForceRow& row : recorder.rows_of(index, traits)) {
      const ForceInfo& force = traits.info(number++);
      if (force.is_group()) continue;
      shares.push_back({force.label, std::string(name_of(row.status)), to_public(row.asked), to_public(row.applied)});
    }
    return shares;
  });
}

}  // namespace feelforce
