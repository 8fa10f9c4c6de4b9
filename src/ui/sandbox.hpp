// A simulation as someone plays with it. Every change goes through here, and nothing here knows about the screen.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "analysis/timeline.hpp"
#include "draw/trails.hpp"

namespace feelforce::ui {

struct Message {
  std::string text;
  double time = 0;  ///< In the simulation.
  int repeats = 1;
};

class Sandbox {
 public:
  /// Throws InputError if the critters cannot be placed.
  explicit Sandbox(const Scene& scene, int threads = 0) : Sandbox(Simulation(scene, threads), threads) {}
  Sandbox(Simulation started, int threads);

  const Timeline& timeline() const { return timeline_; }
  const Simulation& simulation() const { return timeline_.now(); }
  const Scene& scene() const { return simulation().scene(); }
  const Model& model() const { return simulation().model(); }
  const State& state() const { return simulation().state(); }
  Stage stage() const { return simulation().stage(); }
  /// What a restart starts from: the scene as it was opened, with the user's changes and without its events'.
  const Scene& tweaked() const { return tweaked_; }

  // These report a refusal as a message and return false. The scene then runs on as it was.

  /// Changes the running world, or starts it again if a path needs that.
  bool apply(std::span<const Edit> edits);
  bool apply(const Edit& edit) { return apply({&edit, 1}); }
  /// As `apply`, but a critter's new position or velocity is also where it starts from now on.
  bool apply_to_start(std::span<const Edit> edits);
  /// A file or a built-in scene.
  bool open(const std::string& name);
  bool open(const Scene& scene);
  /// Makes `scene` the tweaked one and carries the running world over to it, as undoing and reloading do.
  bool revise(const Scene& scene);
  /// From now on, changes are measured against this: the scene as it has just been saved or reloaded.
  void set_baseline(const Scene& scene) { opened_ = scene; }
  const Scene& baseline() const { return opened_; }
  bool restart() { return start_from(tweaked_); }

  /// Whether the user has changed what the scene says at this path.
  bool is_changed(std::string_view path) const;
  /// The edit that takes the change back.
  Edit reset_of(const std::string& path) const;

  /// Takes the steps that `elapsed` seconds on the wall call for, but stops once it has worked for `budget` seconds.
  /// Steps that do not fit are not made up later: the run slows down and its result stays the same.
  void advance(double elapsed, double budget);
  /// One step, paused or not. After a blow-up it pauses and returns false.
  bool step();
  /// The speed reached, as a fraction of the speed asked for.
  double pace() const { return pace_; }
  bool is_behind() const { return !paused && pace_ < 0.9; }

  bool paused = false;
  bool held = false;  ///< Paused for as long as the pointer holds something.
  double speed = 1;

  void select(Id id);
  /// Does nothing if no living critter has the name.
  void select_named(const std::string& name);
  void select_wall(std::size_t wall);
  Id selected() const { return recorder_.focus; }
  /// -1 if none is selected, or it has died.
  int selected_index() const { return state().index_of(selected()); }
  std::optional<std::size_t> selected_wall() const;

  /// The forces that the next step will start with. It may apply events, so ask before looking at the scene.
  const Recorder& explain();
  const Recorder& explanation() const { return recorder_; }
  const draw::Trails& trails() const { return trails_; }
  const draw::Palette& palette() const { return palette_; }
  /// The mean cost of a recent step.
  const Profile& profile() const { return mean_profile_; }

  /// Goes up whenever the run starts again from step 0, with a new timeline.
  int starts() const { return starts_; }

  void report(const std::string& text);
  const std::vector<Message>& messages() const { return messages_; }
  /// How many have ever been reported, repeats included.
  int reports() const { return reports_; }
  /// Why the run cannot go on; empty if it can.
  const std::string& fault() const { return fault_; }
  /// Goes up whenever another scene is opened.
  int opening() const { return opening_; }

 private:
  bool change(std::span<const Edit> edits, bool moves_start);
  void apply_live(std::span<const Edit> edits);
  bool start_from(const Scene& scene);
  void greet_scene();
  void stop(const std::string& fault);
  void average_profile();

  int threads_;
  Scene opened_;
  Scene tweaked_;
  Timeline timeline_;
  int opening_ = 0;
  int starts_ = 0;

  double owed_ = 0;  ///< Simulated seconds that are due.
  double pace_ = 1;

  Recorder recorder_;
  bool is_explained_ = false;
  std::optional<std::size_t> wall_;
  draw::Trails trails_;
  draw::Palette palette_;

  Profile profile_;
  Profile mean_profile_;
  int profiled_steps_ = 0;
  double profiled_at_ = 0;

  std::vector<Message> messages_;
  int reports_ = 0;
  std::string fault_;
};

/// Seconds on a steady clock.
double wall_clock();

}  // namespace feelforce::ui
