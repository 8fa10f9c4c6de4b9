#include "ui/sandbox.hpp"

#include <algorithm>
#include <chrono>

#include "draw/world.hpp"
#include "scene/catalogue.hpp"
#include "scene/difference.hpp"
#include "script/scripts.hpp"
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

bool is_players_edit(const Edit& edit) { return edit.path.starts_with("input."); }

constexpr const char* trace_is_fixed = "A trace is a record of what the game did, so it cannot be edited.";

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
    if (is_trace_file(name)) {
      open_trace(name);
      return true;
    }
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
  lift_overlay();
  // Expressions name the last scene's critters.
  plots = {};
  for (std::size_t at = breakpoints_.all().size(); at-- > 0;) {
    if (breakpoints_.all()[at].expression) breakpoints_.remove(at);
  }
  greet_scene();
  return true;
}

bool Sandbox::start_from(const Scene& scene) {
  const std::string name = selected_index() < 0 ? "" : state().name_of(model(), selected_index());
  try {
    timeline_ = Timeline(Simulation(scene, threads_), timeline_.budget());
  } catch (const InputError& error) {
    report(error.what());
    return false;
  }
  tweaked_ = scene;
  earlier_tweaks_.clear();
  player_.reset();
  feed_.reset();
  ++starts_;
  if (!fault_.empty()) paused = false;
  forget_run();
  if (selected() == nobody) return true;
  select(nobody);
  select_named(scene.presentation().select);
  select_named(name);
  return true;
}

void Sandbox::forget_run() {
  fault_.clear();
  halt_.clear();
  trails_ = {};
  retracing_.reset();
  journey_.reset();
  casebook_ = {};
  plots.forget_from(0);
  owed_ = 0;
  is_explained_ = is_armed_ = is_backwards_ = has_rewound_ = are_trails_stale_ = waits_for_rows_ = false;
}

bool Sandbox::restart() {
  if (!feed_) return start_from(tweaked_);
  const bool stays_paused = paused && !waits_for_rows_;
  seek(0);
  paused = stays_paused;
  return true;
}

const Scene& Sandbox::tweaked_in_view() const {
  const auto later = earlier_tweaks_.upper_bound(position());
  return later == earlier_tweaks_.end() ? tweaked_ : later->second;
}

void Sandbox::set_tweaked(const Scene& scene) {
  earlier_tweaks_.try_emplace(position(), tweaked_);
  tweaked_ = scene;
}

void Sandbox::record(const Change& change) {
  const bool was_in_past = is_in_past();
  timeline_.apply(change);
  if (was_in_past) forget_future();
  journey_.reset();
  plots.forget_from(position());
  is_explained_ = false;
}

void Sandbox::branch() {
  if (feed_ || !is_in_past()) return;
  timeline_.drop_future();
  forget_future();
}

void Sandbox::forget_future() {
  tweaked_ = tweaked_in_view();
  earlier_tweaks_.erase(earlier_tweaks_.upper_bound(position()), earlier_tweaks_.end());
  casebook_.forget_from(state().time());
  plots.forget_from(position());
  journey_.reset();
  retracing_.reset();
  is_armed_ = false;
  if (is_backwards()) paused = true;
}

bool Sandbox::apply(std::span<const Edit> edits) { return change(edits, false); }
bool Sandbox::apply_to_start(std::span<const Edit> edits) { return change(edits, true); }

void Sandbox::apply_live(std::span<const Edit> edits) {
  // A starting place can be taken away, but a running critter has to be somewhere.
  std::vector<Edit> live(edits.begin(), edits.end());
  std::erase_if(live, [](const Edit& edit) { return edits_state(edit.path) && edit.value.is(Value::Type::none); });
  if (!live.empty()) record({live});
}

bool Sandbox::revise(const Scene& scene) {
  if (scene.document() == tweaked_.document() && scene.files() == tweaked_.files()) {
    tweaked_ = scene;  // Only its file is new, so the recorded future stays.
    return true;
  }
  if (feed_) {
    report(trace_is_fixed);
    return false;
  }
  branch();
  const std::vector<Edit> edits = edits_between(tweaked_.document(), scene.document());
  if (std::ranges::any_of(edits, [](const Edit& edit) { return needs_restart(edit.path); })) return start_from(scene);
  try {
    // Edits keep what the scene's events have changed so far, but cannot bring in another version of a script.
    if (scene.files() == tweaked_.files()) {
      apply_live(edits);
    } else {
      record({.scene = scene});
    }
  } catch (const InputError&) {
    // The new scene is sound, but does not fit the running world.
    return start_from(scene);
  }
  set_tweaked(scene);
  return true;
}

bool Sandbox::change(std::span<const Edit> edits, bool moves_start) {
  if (feed_) {
    report(trace_is_fixed);
    return false;
  }
  // In the past, the recording is the player.
  if (is_in_past() && std::ranges::all_of(edits, is_players_edit)) return true;
  std::vector<Edit> lasting;
  std::ranges::copy_if(edits, std::back_inserter(lasting),
                       [&](const Edit& edit) { return moves_start || !edits_state(edit.path); });
  try {
    if (std::ranges::any_of(edits, [](const Edit& edit) { return needs_restart(edit.path); })) {
      return start_from(tweaked_in_view().edited(lasting));
    }
    apply_live(edits);
  } catch (const InputError& error) {
    report(error.what());
    return false;
  }
  try {
    if (lasting.empty()) return true;
    branch();
    set_tweaked(tweaked_.edited(lasting));
  } catch (const InputError& error) {
    // It changed something that only an event has made.
    report(std::string("This change will not outlast a restart: ") + error.what());
  }
  return true;
}

bool Sandbox::is_changed(std::string_view path) const {
  return !(written_at(tweaked_in_view(), path) == written_at(opened_, path));
}

Edit Sandbox::reset_of(const std::string& path) const { return {path, written_at(opened_, path)}; }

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
  if (std::exchange(recorder_.focus, id) != id && state().count() > draw::Trails::most_critters) {
    are_trails_stale_ = true;
    retracing_.reset();
  }
  is_armed_ = false;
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
  const auto fail = [&](const std::string& fault) {
    recorder_.begin(model(), state());
    std::ranges::fill(recorder_.rows, ForceRow{});
    stop(fault);
  };
  try {
    if (player_) player_->explain(recorder_);
    if (!player_) timeline_.explain(recorder_);
  } catch (const InputError& error) {
    fail(error.what());
  } catch (const ScriptError& error) {
    fail(error.what());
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
