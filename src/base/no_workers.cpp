// Takes the place of workers.cpp where there are no threads.
#include "base/workers.hpp"

namespace feelforce {

struct Workers::Arena {};

Workers::Workers(int /*threads*/) : count_(1) {}
Workers::~Workers() = default;

void Workers::each(int items, int /*critters*/, FunctionRef<void(int item, int worker)> body) {
  for (int item = 0; item < items; ++item) body(item, 0);
}

}  // namespace feelforce
