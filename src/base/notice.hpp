// Something to tell the user.
#pragma once

#include <string>

namespace feelforce {

struct Notice {
  std::string text;
  bool is_warning = true;
};

}  // namespace feelforce
