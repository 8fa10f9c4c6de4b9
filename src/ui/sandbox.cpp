#include "ui/sandbox.hpp"

#include <algorithm>
#include <chrono>

#include "draw/world.hpp"
#include "scene/catalogue.hpp"
#include "scene/difference.hpp"
#include "sim/error.hpp"

namespace feelforce::ui {
namespace {

/// An entry of a table by its key, or of a list by its name or place.
const Value* entry_called(const Value& holder, std::string_view name) {
  if (holder.is(Value::Type::table)) return holder.find(name);
  for (std::size_t at = 0; at < holder.items.size(); ++at) {
    const Value& item = holder.items[at];
    const std::string_view own = item.text_at("name").empty() ? item.text_at("type") : item.text_at("name");
    if (own == name || std::to_string(at) == name) return &item;
  }
  return nullptr;
}

/// What the scene says at a path; `none` if it leaves that to a default.
Value written_at(const Scene& scene, std::string_view path) {
  const Value* value = &scene.document();
  for (const std::string_view name : split_path(path)) {
    value = entry_called(*value, name);
    if (value == nullptr) return {};
  }
  return *value;
}

}  // namespace

double wall_clock() {
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

Sandbox::Sandbox(Simulation started, int threads)
    : threads_(threads), opened_(started.scene()), tweaked_(opened_), timeline_(std::move(started)) {
  profile_.clock = wall_clock;
  greet_scene();
}

void Sandbox::greet_scene() {
  speed = scene().presentation().speed;
  palette_ = draw::Palette(model());
  select(state().count() > 0 ? state().id[0] : nobody);
  select_named(scene().presentation().select);
}

void Sandbox::select_named(const std::string& name) {
  const int index = name.empty() ? -1 : state().index_of(model(), name);
  if (index >= 0) select(state().id[index]);
}

bool Sandbox::open(const std::string& name) {
  try {
    return open(Scene(find_scene(name), opened_.shared_registry()));
  } catch (const InputError& error) {
    report(error.what());
    return false;
  }
}

bool Sandbox::open(const Scene& scene) {
  if (!start_from(scene)) return false;
  opened_ = tweaked_;
  paused = false;
  ++opening_;
  greet_scene();
  return true;
}

bool Sandbox::start_from(const Scene& scene) {
  const std::string name = selected_index() < 0 ? "" : state().name_of(model(), selected_index());
  try {
    timeline_ = Timeline(Simulation(scene, threads_));
  } catch (const InputError& error) {
    report(error.what());
    return false;
  }
  tweaked_ = scene;
  ++starts_;
  if (!fault_.empty()) paused = false;
  fault_.clear();
  trails_ = {};
  owed_ = 0;
  is_explained_ = false;
  if (selected() == nobody) return true;
  select(nobody);
  select_named(scene.presentation().select);
  select_named(name);
  return true;
}

bool Sandbox::apply(std::span<const Edit> edits) { return change(edits, false); }
bool Sandbox::apply_to_start(std::span<const Edit> edits) { return change(edits, true); }

void Sandbox::apply_live(std::span<const Edit> edits) {
  // A starting place can be taken away, but a running critter has to be somewhere.
  std::vector<Edit> live(edits.begin(), edits.end());
  std::erase_if(live, [](const Edit& edit) { return edits_state(edit.path) && edit.value.is(Value::Type::none); });
  if (!live.empty()) timeline_.apply(live);
}

bool Sandbox::revise(const Scene& scene) {
  const std::vector<Edit> edits = edits_between(tweaked_.document(), scene.document());
  if (std::ranges::any_of(edits, [](const Edit& edit) { return needs_restart(edit.path); })) return start_from(scene);
  try {
    // Edits keep what the scene's events have changed so far, but cannot bring in another version of a script.
    if (scene.files() == tweaked_.files()) {
      apply_live(edits);
    } else {
      timeline_.apply(Change{.scene = scene});
    }
  } catch (const InputError&) {
    // The new scene is sound, but does not fit the running world.
    return start_from(scene);
  }
  tweaked_ = scene;
  is_explained_ = false;
  return true;
}

bool Sandbox::change(std::span<const Edit> edits, bool moves_start) {
  std::vector<Edit> lasting;
  std::ranges::copy_if(edits, std::back_inserter(lasting),
                       [&](const Edit& edit) { return moves_start || !edits_state(edit.path); });
  try {
    if (std::ranges::any_of(edits, [](const Edit& edit) { return needs_restart(edit.path); })) {
      return start_from(tweaked_.edited(lasting));
    }
    apply_live(edits);
  } catch (const InputError& error) {
    report(error.what());
    return false;
  }
  is_explained_ = false;
  try {
    if (!lasting.empty()) tweaked_ = tweaked_.edited(lasting);
  } catch (const InputError& error) {
    // It changed something that only an event has made.
    report(std::string("This change will not outlast a restart: ") + error.what());
  }
  return true;
}

bool Sandbox::is_changed(std::string_view path) const {
  return !(written_at(tweaked_, path) == written_at(opened_, path));
}

Edit Sandbox::reset_of(const std::string& path) const { return {path, written_at(opened_, path)}; }

void Sandbox::advance(double elapsed, double budget) {
  if (paused || held || elapsed <= 0) return;
  const double deadline = wall_clock() + budget;
  const double wanted = std::min(elapsed, 0.25) * speed;
  owed_ += wanted;
  double dropped = 0;
  while (owed_ >= model().settings.dt * (1 - 1e-9)) {
    owed_ -= model().settings.dt;
    if (!step()) return;
    if (wall_clock() < deadline) continue;
    dropped = owed_ - std::fmod(owed_, model().settings.dt);
    owed_ -= dropped;
  }
  pace_ += (std::max(wanted - dropped, 0.0) / (elapsed * speed) - pace_) * std::min(2 * elapsed, 0.3);
}

bool Sandbox::step() {
  is_explained_ = false;
  try {
    const StepReport outcome = timeline_.step(nullptr, &profile_);
    if (outcome.blow_up) {
      select(outcome.blow_up->id);
      stop(outcome.blow_up->message());
      return false;
    }
    if (outcome.missed_tolerance) report("rk45 reached its smallest step without meeting sim.tolerance.");
  } catch (const InputError& error) {
    stop(error.what());
    return false;
  }
  if (const std::string notice = timeline_.take_notice(); !notice.empty()) report(notice);
  fault_.clear();
  trails_.record(state(), scene().presentation().trail, selected());
  average_profile();
  return true;
}

void Sandbox::stop(const std::string& fault) {
  paused = true;
  owed_ = 0;
  if (fault != fault_) report(fault);
  fault_ = fault;
}

void Sandbox::average_profile() {
  ++profiled_steps_;
  if (wall_clock() - profiled_at_ < 0.5) return;
  mean_profile_ = std::exchange(profile_, Profile{wall_clock});
  for (auto* entries : {&mean_profile_.phases, &mean_profile_.forces}) {
    for (Profile::Entry& entry : *entries) entry.seconds /= profiled_steps_;
  }
  profiled_steps_ = 0;
  profiled_at_ = wall_clock();
}

void Sandbox::select(Id id) {
  recorder_.focus = id;
  wall_.reset();
  is_explained_ = false;
}

void Sandbox::select_wall(std::size_t wall) {
  select(nobody);
  wall_ = wall;
}

std::optional<std::size_t> Sandbox::selected_wall() const {
  return wall_ && *wall_ < model().walls.size() ? wall_ : std::nullopt;
}

const Recorder& Sandbox::explain() {
  if (is_explained_) return recorder_;
  is_explained_ = true;
  recorder_.watch_all = state().count() <= draw::most_critters_with_arrows;
  recorder_.watched.assign(selected() == nobody ? 0 : 1, selected());
  try {
    timeline_.explain(recorder_);
  } catch (const InputError& error) {
    recorder_.begin(model(), state());
    stop(error.what());
  }
  palette_.learn(model());
  return recorder_;
}

void Sandbox::report(const std::string& text) {
  ++reports_;
  if (!messages_.empty() && messages_.back().text == text) {
    ++messages_.back().repeats;
    return;
  }
  if (messages_.size() == 200) messages_.erase(messages_.begin());
  messages_.push_back({text, state().time()});
}

}  // namespace feelforce::ui
