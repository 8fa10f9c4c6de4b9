#pragma once

#include <string>

#include "sim/param.hpp"

namespace feelforce {

/// What a scene says about showing it: its title, and the [view] table. None of it affects a run.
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

  Params view_params();
};

}  // namespace feelforce
