// The options that `sweep` and `tune` share.
#pragma once

#include "cli/scene_options.hpp"
#include "cli/score_options.hpp"
#include "cli/terminal.hpp"
#include "cli/trace_options.hpp"
#include "experiments/sweep/plan.hpp"

namespace feelforce {

class SearchOptions {
 public:
  /// `vary` is the command's own form of --vary.
  Options options(const Option& vary) {
    return scene_.options() + scene_.length_options() +
           Options{
               vary,
               {"--score", "EXPRESSION", "What to measure, such as 'distance(\"wolf\", \"sheep\")' (default: score)",
                &score_},
               {"--over", "WHEN", "Take the score at the end (default), or its mean, min or max over the run", &over_},
           } +
           direction_.options() +
           Options{{"--seeds", "N", "Run each setting with this many seeds (default 1)", &seeds_}};
  }

  int threads() const { return scene_.threads(); }
  bool has_score() const { return score_.has_value(); }
  bool has_seeds() const { return seeds_.has_value(); }

  /// A plan with no axes yet. Throws InputError.
  sweep::Plan plan(const std::string& command) const {
    if (is_trace(scene_.scene_name())) throw InputError(command + " needs a scene: a trace cannot be run another way");
    sweep::Plan made{.scene = scene_.start().scene(),
                     .edits = scene_.overrides(),
                     .seeds = seeds_ ? count_option("--seeds", *seeds_, 1, sweep::most_runs) : 1,
                     .score = score_.value_or("score"),
                     .over = sweep::parse_over(over_.value_or("end")),
                     .lowest_is_best = direction_.is_lowest_best(score_)};
    std::erase_if(made.edits, [](const Edit& edit) { return !edits_state(edit.path); });
    if (scene_.has_length()) made.stop = scene_.stop_rule(0);
    return made;
  }

  /// Warns if there is doubt about the unit of its angles.
  static void add_axis(sweep::Plan& plan, sweep::Axis axis) {
    if (const std::string note = plan.add_axis(std::move(axis)); !note.empty()) tell("warning: " + note);
  }

 private:
  SceneOptions scene_;
  std::optional<std::string> score_, over_, seeds_;
  ScoreDirection direction_;
};

}  // namespace feelforce
