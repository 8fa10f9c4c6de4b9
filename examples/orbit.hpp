// A force of our own, which the game and the sandbox share.
#pragma once

#include <feelforce/force.hpp>

inline feelforce::CustomForce orbit() {
  using feelforce::Parameter;
  using feelforce::Vec3;
  return {"orbit",
          "Circles a target at a distance.",
          {Parameter::target("target", "What to circle."),
           Parameter::number("distance", 5, "m", 1, 20, "How far from it to keep."),
           Parameter::number("speed", 3, "m/s", 0, 10, "How fast to go round.")},
          [](const feelforce::Senses& senses) {
            const auto offset = senses.offset_to("target");
            if (!offset) return Vec3{};
            const Vec3 inward = offset->unit();
            const Vec3 along{inward.y, -inward.x, 0};
            const Vec3 wanted =
                senses.number("speed") * along + (offset->length() - senses.number("distance")) * inward;
            return senses.self().mass * (wanted - senses.self().velocity);
          }};
}
