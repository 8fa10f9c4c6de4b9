// A scene or a game's log as someone works with it. Nothing here knows about the screen.
//
// Each part has one job, and hears from `run` what the others have done. They are told in the order below.
#pragma once

#include "session/editor.hpp"
#include "session/explanation.hpp"
#include "session/laid_over_run.hpp"
#include "session/live_causes.hpp"
#include "session/live_dithers.hpp"
#include "session/live_plots.hpp"
#include "session/live_trails.hpp"
#include "session/playback.hpp"
#include "session/state_history.hpp"
#include "session/twin_views.hpp"

namespace feelforce {

class Session {
 public:
  /// Throws InputError if the critters cannot be placed.
  explicit Session(const Scene& scene, int threads = 0) : Session(Simulation(scene, threads), threads) {}
  Session(Simulation started, int threads) : run(std::move(started), threads) {}

  OpenRun run;
  Editor editor{run};
  Selection selection{run};
  Explanation explanation{run, selection};
  LiveTrails trails{run, selection};
  LiveDithers dithers{run, selection};
  LiveHistories histories{run, selection};
  LivePlots plots{run, selection, histories};
  StateHistory states{run, selection};
  LiveDiagnostics diagnostics{run};
  LiveCauses causes{run, editor, diagnostics};
  LaidOverRun laid_over{run, plots.log, diagnostics};
  TwinViews twins{run, editor, selection};
  Breakpoints breakpoints{run, selection, diagnostics, histories};
  Playback playback{run,
                    selection,
                    breakpoints,
                    {&diagnostics.faults(), &diagnostics.expectations, &trails, &dithers, &plots, &histories, &states,
                     &laid_over.gap_view()}};
  Replay replay{run,
                {&histories, &trails, &dithers, &plots, &states, &diagnostics.expectations, &diagnostics.faults(),
                 &laid_over.gap_view()}};

  // The step in view.
  const RunSource& source() const { return run.source(); }
  const Model& model() const { return source().model(); }
  const State& state() const { return source().state(); }
  WorldView view() const { return source().view(); }
  const Presentation& presentation() const { return source().presentation(); }
  /// With what its events have changed so far. While a log is open, an empty scene.
  const Scene& scene() const { return run.timeline().now().scene(); }
  /// The scene's file or the log's, beside which what is exported is saved.
  Source file() const;

  /// Brings the forces in view up to date, and pauses if a script fails to give them.
  const Recorder& explain();
  /// Once a frame: reads the rows that games have logged, and spends up to `budget` seconds on the trails, plots and
  /// findings that lag behind the view. `plotted_steps` is 0 while the plots are hidden.
  void catch_up(double budget, std::int64_t plotted_steps);
  bool is_catching_up() const { return !playback.is_seeking() && (replay.has_work() || laid_over.is_behind()); }

  /// Starts a scene again with the user's changes, or plays a log from its start.
  bool restart();
  /// Goes to where the finding began, and selects its critter.
  void show(const Finding& finding);
};

}  // namespace feelforce
