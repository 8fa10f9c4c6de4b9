#pragma once

#include "sim/force.hpp"

namespace feelforce {

/// How a desired velocity becomes a force. Engines differ, and tuned values only carry over within one style.
class Style {
 public:
  Param param() {
    return param::choice("style", form_, {"reynolds", "normalised", "direct"},
                         "reynolds: intensity × (desired − velocity). normalised: that direction, with length "
                         "intensity × mass. direct: intensity × mass along the desired direction.");
  }

  bool needs_speed() const { return form_ != Form::direct; }

  /// The desired velocity is `speed` along the unit vector `direction`.
  Vec force(const Self& self, const Vec& direction, double speed, double intensity) const {
    if (form_ == Form::direct) return intensity * self.mass() * direction;
    const Vec desired = speed * direction;
    self.note_arrow("desired velocity", self.position(), self.position() + desired);
    const Vec change = desired - self.velocity();
    return form_ == Form::reynolds ? intensity * change : intensity * self.mass() * unit(change);
  }

  /// `slope` is the desired speed for each metre of distance. The other styles have no linear range.
  Response response(double intensity, double slope = 0) const {
    return form_ == Form::reynolds ? Response{intensity * slope, intensity} : Response{};
  }

 private:
  enum class Form { reynolds, normalised, direct };

  Form form_ = Form::reynolds;
};

}  // namespace feelforce
