#pragma once

#include <string>

#include "scene/load/edit_path.hpp"
#include "sim/model/param.hpp"

namespace feelforce {

inline constexpr std::size_t max_twins = 4;

/// One [[twin]]: a second world that runs beside the first and differs by these edits.
struct TwinPlan {
  std::string name;
  std::vector<Edit> edits;
  int line = 0;
};

/// An expression that the Plots tab shows from the start.
struct DeclaredPlot {
  std::string label;  ///< The expression itself, unless the scene gives another.
  std::string expression;

  bool operator==(const DeclaredPlot&) const = default;
};

/// Reads `view.plots`: a table of labels and expressions, or a list of expressions. Throws ValueError.
std::vector<DeclaredPlot> read_plots(const Value& plots);

/// Reads `view.over`: a log's name, or a table that has it as `file`. Returns such a table. Throws ValueError.
Value read_ghost(const Value& over);

/// What a scene says about showing it: its title, the [view] table and its twins. None of it affects a run.
struct Presentation {
  std::string title;
  std::string about;

  std::string select;
  std::string follow;
  Vec centre{};
  double width = unlimited;
  double speed = 1;
  double trail = 2;
  double arrow_scale = unlimited;
  bool torque_overlay = false;
  std::vector<DeclaredPlot> plots;
  /// [view.over], unchecked: the `file` of a log to lay over the scene, and the options that it is read with.
  Value over;

  std::vector<TwinPlan> twins;

  Params view_params();
};

}  // namespace feelforce
