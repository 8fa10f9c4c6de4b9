#include "sim/listeners/listener.hpp"

// Declares the function that a listener's file defines, and calls it.
#define LISTENER(function)     \
  extern ForceType function(); \
  types.push_back(function())

namespace feelforce {

// A line for each listener, in the order that users see them.
std::vector<ForceType> engine_listeners() {
  std::vector<ForceType> types;
  LISTENER(arrow_listener);
  LISTENER(scooter_listener);
  LISTENER(car_listener);
  LISTENER(spaceship_listener);
  LISTENER(hopper_listener);
  LISTENER(cursor_listener);
  LISTENER(drag_listener);
  return types;
}

}  // namespace feelforce

#undef LISTENER
