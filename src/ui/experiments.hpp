// What the Twins, Lab and Sweep tabs keep from frame to frame.
#pragma once

#include <array>

#include "session/experiments.hpp"
#include "ui/widgets/chart_view.hpp"

namespace feelforce::ui {

struct TwinsTab {
  draw::Divergence plotted = draw::Divergence::selected;
  bool is_logarithmic = false;
  ChartView view;
  BackgroundFrameRates frame_rates;
};

struct LabTab {
  bool needs_defaults = true;  ///< The fields below are yet to be filled in for the open scene.
  bool compares_policies = false;
  std::string time;
  std::string tolerance = "0.01";
  std::string whose, score;  ///< For policies. Either may be empty.
  std::string refusal;       ///< Why what is typed could not be run.

  std::size_t page = 0;  ///< A chart; after the last, the tables.
  ChartView view;
  BackgroundLab work;
};

struct SweepTab {
  bool needs_defaults = true;  ///< The fields below are yet to be filled in for the open scene.
  std::array<std::string, 3> axes;
  std::string score;
  Over over = Over::mean;
  bool minimises = false;
  bool has_chosen_direction = false;  ///< Until the user does, `minimises` follows the score.
  std::string seeds = "1";
  std::string time;
  std::string refusal;  ///< Why what is typed could not be run.

  ChartView view;
  BackgroundSweep work;
  BackgroundTuning tuning;  ///< Starting this or `work` clears the other.
};

struct Experiments {
  TwinsTab twins;
  LabTab lab;
  SweepTab sweep;

  /// Another scene has been opened.
  void forget_scene() {
    twins.frame_rates.clear();
    lab.work.clear();
    sweep.work.clear();
    sweep.tuning.clear();
    lab.refusal = sweep.refusal = "";
    lab.needs_defaults = sweep.needs_defaults = true;
  }

  /// Call it every frame, whichever tab is open. Without threads, this is where the jobs work.
  void update(HasTime has_time) {
    twins.frame_rates.update(has_time);
    lab.work.update(has_time);
    sweep.work.update(has_time);
    sweep.tuning.update(has_time);
  }
};

}  // namespace feelforce::ui
