// The state of the tools and prompts with which a scene is built.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "base/math.hpp"
#include "base/value.hpp"

namespace feelforce::ui {

enum class Tool { select, critter, spawn, wall, path, erase, link };

/// A question whose answer is a name.
struct Prompt {
  std::string title;
  std::string text;
  std::string typed;
  std::function<void(const std::string&)> act;
};

/// A control that waits for a click on its target.
struct Picking {
  std::string path;
  std::function<void(const Value& target)> take;
};

struct OutlinerView {
  bool is_open = false;
  bool wants_focus = false;
  std::string search;
  std::size_t last_clicked = 0;  ///< The row from which Shift selects a range.
};

struct Tools {
  Tool tool = Tool::select;
  std::string kind;         ///< The kind of the critters that a tool places; empty for none.
  std::vector<Vec> points;  ///< The corners so far of the wall, box or path that is being drawn.
  std::string linked;       ///< The name of the critter from which a link is being drawn.
  std::string path;         ///< The table of the selected path, or empty.
  std::string reveal;       ///< A table that the left panel is to unfold and scroll to, once.
  std::string shown_for;    ///< The selection that the left panel has been scrolled to.
  std::optional<Prompt> prompt;
  std::optional<Picking> picking;
  std::optional<Vec> box_corner;  ///< Where a drag began that selects the critters in a box.
  OutlinerView outliner;
};

}  // namespace feelforce::ui
