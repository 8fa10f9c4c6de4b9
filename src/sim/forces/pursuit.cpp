// Seek and flee, aimed at where the target will be. Reynolds, "Steering behaviors for autonomous characters" (1999).
#include <array>

#include "sim/forces/geometry.hpp"
#include "sim/forces/targeted.hpp"
#include "sim/model/registry.hpp"

namespace feelforce {
namespace {

/// The keys that say how far ahead a target is predicted. Yuka scales the time, and the other libraries limit it.
class Prediction {
 public:
  enum class Lead { intercept, distance, fixed };

  Params params(const Style& style) {
    return {
        param::number("max_prediction", longest_, "s", {0, 5}, "The furthest that it looks ahead.")
            .non_negative()
            .in_role(is_scaled(style) ? ParamRole::none : ParamRole::look_ahead)
            .only_if(!style.is(Style::Form::yuka)),
        param::number("prediction_factor", factor_, "", {0, 3},
                      "In the style yuka, or with the lead distance: multiplies the time ahead.")
            .non_negative()
            .in_role(is_scaled(style) ? ParamRole::look_ahead : ParamRole::none)
            .only_if(is_scaled(style)),
    };
  }

  Param lead_param(const Style& style) {
    return param::choice("lead", lead_, {"intercept", "distance", "fixed"},
                         "The time ahead. intercept: until they can meet. distance: the distance over max_speed. "
                         "fixed: always max_prediction.")
        .only_if(!style.is_library());
  }

  Lead lead() const { return lead_; }

  double adjusted(double time, const Style& style) const {
    const double scaled = is_scaled(style) && time != unlimited ? time * factor_ : time;
    return style.is(Style::Form::yuka) ? scaled : std::min(longest_, scaled);
  }

 private:
  bool is_scaled(const Style& style) const {
    return style.is_library() ? style.is(Style::Form::yuka) : lead_ == Lead::distance;
  }

  double longest_ = 2;
  double factor_ = 1;
  Lead lead_ = Lead::intercept;
};

/// The offset to where the target will be after `time`.
Vec predicted_offset(const Self& self, const Aim& target, double time) {
  const Vec predicted = target.offset + target.velocity * time;
  self.note_line("target's course", self.position() + target.offset, self.position() + predicted);
  self.note_point("predicted point", self.position() + predicted);
  return predicted;
}

/// The first root of |offset + velocity·t| = speed·t. The usual guess, distance / speed, puts a fast oncoming target
/// behind its pursuer. Where there is no root, dropping the square root keeps the answer continuous.
double time_to_intercept(const Aim& target, double speed) {
  const double closing = -glm::dot(target.offset, target.velocity);
  const double spare = (speed * speed - squared(target.velocity)) * squared(target.offset);
  const double divisor = closing + std::sqrt(std::max(0.0, closing * closing + spare));
  return divisor > 0 ? squared(target.offset) / divisor : unlimited;
}

/// The time to cover the target's present distance at this speed.
double travel_time(const Aim& target, double speed) { return speed > 0 ? length(target.offset) / speed : unlimited; }

/// The time until the two would meet if each made straight for the other.
double soonest_meeting(const Self& self, const Aim& target) {
  return length(target.offset) / std::max(tiny, self.max_speed() + length(target.velocity));
}

/// The cosine of the angle between the two headings.
double parallelness(const Self& self, const Aim& target) {
  return target.index < 0 ? 0 : glm::dot(self.heading(), self.world().critter(target.index).heading());
}

/// Yuka does not lead a quarry that is ahead and faces it to within 18 degrees, as in Buckland, "Programming Game AI by
/// Example" (2005).
bool is_head_on(const Self& self, const Aim& target) {
  constexpr double facing_cosine = -0.95;
  return glm::dot(target.offset, self.heading()) > 0 && parallelness(self, target) < facing_cosine;
}

/// OpenSteer multiplies the travel time by a factor for where the quarry is, and which way it is heading.
double opensteer_time_factor(const Self& self, const Aim& target) {
  constexpr std::array<std::array<double, 3>, 3> factors{{
      // Heading the same way, across, and the opposite way.
      {4, 1.8, 0.85},  // Ahead.
      {1, 0.8, 4},     // To the side.
      {0.5, 2, 2},     // Behind.
  }};
  const auto sector = [](double cosine) -> std::size_t {
    constexpr double at_45_degrees = 0.707;
    if (cosine > at_45_degrees) return 0;
    return cosine < -at_45_degrees ? 2 : 1;
  };
  return factors[sector(glm::dot(self.heading(), unit(target.offset)))][sector(parallelness(self, target))];
}

class Pursue final : public TargetedSteering<Pursue> {
 public:
  Pursue() : TargetedSteering(Style::any()) {}

  Purpose purpose() const override { return Purpose::reach; }
  /// An arrive would lag behind a quarry that moves, and never catch it.
  Abilities abilities() const override {
    return {.feedback = style_.feedback(), .leads_target = true, .braking_type = "offset-pursuit"};
  }

  Params params() override {
    return Params{target_param("What to catch."), style_.intensity_param(intensity)} + prediction_.params(style_) +
           Params{prediction_.lead_param(style_), style_.param()};
  }

  void prepare(const Model& model, const Traits& traits) override {
    need_max_speed(traits);
    TargetedSteering::prepare(model, traits);
  }

  Vec steer(const Self& self, const Aim& target) const {
    return seek(self, predicted_offset(self, target, prediction_.adjusted(time_ahead(self, target), style_)));
  }

 private:
  double time_ahead(const Self& self, const Aim& target) const {
    if (!style_.is_library()) {
      if (prediction_.lead() == Prediction::Lead::fixed) return unlimited;
      return (prediction_.lead() == Prediction::Lead::distance ? travel_time : time_to_intercept)(target,
                                                                                                  self.max_speed());
    }
    if (style_.is(Style::Form::yuka)) return is_head_on(self, target) ? 0 : soonest_meeting(self, target);
    const double time = travel_time(target, length(self.velocity()));
    return style_.is_millington() ? time : time * opensteer_time_factor(self, target);
  }

  Prediction prediction_;
};

class EvadePredicted final : public TargetedSteering<EvadePredicted> {
 public:
  EvadePredicted() : TargetedSteering(Style::any()) {}

  Params params() override {
    return Params{target_param("What to run from."), style_.intensity_param(intensity), panic_radius_param(radius_)} +
           prediction_.params(style_) + Params{style_.param()};
  }

  void prepare(const Model& model, const Traits& traits) override {
    need_max_speed(traits);
    TargetedSteering::prepare(model, traits);
  }

  Vec steer(const Self& self, const Aim& target) const {
    if (radius_ != unlimited) self.note_circle("range", self.position(), radius_);
    // Yuka measures its panic distance to the predicted point, and not to the threat itself.
    const bool fears_prediction = style_.is(Style::Form::yuka);
    if (!fears_prediction && length(target.offset) > radius_) return {};
    const Vec predicted = predicted_offset(self, target, prediction_.adjusted(time_ahead(self, target), style_));
    if (fears_prediction && length(predicted) > radius_) return {};
    if (style_.is(Style::Form::opensteer)) return seek(self, -predicted);
    return at_top_speed(self, away_from(self, predicted, target.index));
  }

 private:
  double time_ahead(const Self& self, const Aim& target) const {
    if (style_.is_millington()) return travel_time(target, length(self.velocity()));
    if (style_.is(Style::Form::opensteer)) return travel_time(target, length(target.velocity));
    // Too soon for the threat to have gone past, which would send the critter towards it.
    return soonest_meeting(self, target);
  }

  double radius_ = unlimited;
  Prediction prediction_;
};

}  // namespace

ForceType pursue_force() {
  return force_type<Pursue>("pursue", "Chases a target, by heading for where they can meet.");
}

ForceType evade_predicted_force() {
  return force_type<EvadePredicted>("evade-predicted", "Runs from where a target is about to be.");
}

}  // namespace feelforce
