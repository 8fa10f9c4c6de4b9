#pragma once

#include <algorithm>

#include "base/quantile.hpp"
#include "base/text.hpp"
#include "experiments/fit/controller.hpp"
#include "experiments/fit/track.hpp"

namespace feelforce::fit {

/// Adds forces and unknowns to a controller. Its guesses go by the track's own lengths and times, so units do not
/// matter.
class ControllerDraft {
 public:
  ControllerDraft(const Track& track, Controller from) : track_(track), made_(std::move(from)) {}

  explicit ControllerDraft(const Track& track) : track_(track) {
    if (track.is_heading) {
      set_own("shape", Value::of_text("sphere")).set_own("inertia", Value::of_number(1));
    } else {
      set_own("position", vector_of(track.position[0])).set_own("mass", Value::of_number(track.mass));
      if (track.max_speed != unlimited) set_own("max_speed", Value::of_number(track.max_speed));
      if (track.max_force != unlimited) set_own("max_force", Value::of_number(track.max_force));
    }
    made_.table.set("forces", Value::of_list());
  }

  Controller done() const { return made_; }
  /// In 1/s: how often it could make its trip.
  double pace() const { return std::max(track_.top_speed() / track_.trip, 1 / track_.duration()); }

  ControllerDraft& called(const char* kind, double oddness = 0) {
    made_.kind = kind;
    return odder_by(oddness);
  }

  ControllerDraft& odder_by(double oddness) {
    made_.oddness += oddness;
    return *this;
  }

  /// A force that is described in these words, unless it is the first.
  ControllerDraft& with(const char* words, const char* type, std::string_view style = {}) {
    if (made_.force_count() > 0) made_.additions.emplace_back(words);
    return force(type, style);
  }

  ControllerDraft& common() {
    made_.is_common = true;
    return *this;
  }

  ControllerDraft& force(const char* type, std::string_view style = {}) {
    made_.table.find("forces")->items.push_back(Value::of_table());
    force_ = made_.force_count() - 1;
    set("type", Value::of_text(type));
    return style.empty() ? *this : set("style", Value::of_text(std::string(style)));
  }

  ControllerDraft& set(const char* key, Value value) {
    made_.force(force_).set(key, std::move(value));
    return *this;
  }

  ControllerDraft& set_own(const char* key, Value value) {
    made_.table.set(key, std::move(value));
    return *this;
  }

  /// A force that is aimed at the logged target, or else at a point to be found.
  ControllerDraft& aimed(const char* type, std::string_view style = {}) {
    force(type, style);
    if (track_.target_motion == TargetMotion::none) return unknown_vector("target", resting_place(), track_.trip);
    const bool is_point = track_.target_motion == TargetMotion::still && !track_.is_heading;
    return set("target", is_point ? vector_of(track_.target[0]) : Value::of_text(track_.target_critter));
  }

  /// It starts at `unit` times each of the `factors`.
  ControllerDraft& unknown(const char* key, double unit, std::initializer_list<double> factors = {1}) {
    Unknown& added = made_.unknowns.emplace_back(Unknown{force_, key, std::max(tiny, unit * *factors.begin())});
    for (const double factor : factors) added.guesses.push_back(std::max(tiny, unit * factor));
    return *this;
  }

  ControllerDraft& unknown_vector(const char* key, const Vec& guess, double span) {
    set(key, vector_of(guess));
    for (int axis = 0; axis < track_.dimensions; ++axis)
      made_.unknowns.push_back({.force = force_, .key = key, .value = guess[axis], .component = axis, .span = span});
    return *this;
  }

  // These qualify the last unknown.
  ControllerDraft& optional() {
    made_.unknowns.back().is_optional = true;
    return *this;
  }
  ControllerDraft& threshold() {
    made_.unknowns.back().is_threshold = true;
    return *this;
  }
  ControllerDraft& at_most(double most) {
    made_.unknowns.back().most = most;
    return *this;
  }
  ControllerDraft& of_critter() {
    made_.unknowns.back().force = -1;
    return *this;
  }

  ControllerDraft& gain() { return unknown("intensity", track_.mass * pace(), {3, 0.7, 12, 50}); }
  ControllerDraft& thrust() { return unknown("intensity", track_.peak_acceleration(), {0.9, 0.4}); }

  ControllerDraft& slow_radius() {
    unknown("slow_radius", track_.trip, {0.3, 0.02, 0.06, 0.15, 0.6, 1.3});
    double nearest = unlimited;
    for (std::size_t row = 0; row < track_.target.size(); ++row)
      nearest = std::min(nearest, length(track_.target[row] - track_.position[row]));
    // Radii that it never gets within are all alike, so they give way to one that it just enters.
    std::vector<double>& guesses = made_.unknowns.back().guesses;
    if (nearest != unlimited && std::erase_if(guesses, [&](double guess) { return guess < nearest; }) > 0)
      guesses.push_back(1.1 * nearest);
    return *this;
  }

  ControllerDraft& free_speed() {
    return unknown("max_speed", track_.top_speed(), {0.999, 1.5}).of_critter().at_most(100 * track_.top_speed() + tiny);
  }
  ControllerDraft& speed() { return track_.max_speed == unlimited ? free_speed() : *this; }
  /// For a controller that always goes at its top speed, which then need not be the one that was logged.
  ControllerDraft& steady_speed() {
    return std::abs(track_.top_speed() - track_.max_speed) > 0.05 * track_.top_speed() ? free_speed() : *this;
  }
  ControllerDraft& speed_cap() { return track_.max_speed == unlimited ? free_speed().optional() : *this; }

  /// It starts just under the greatest force that was seen, as above that it would have no effect to go by.
  ControllerDraft& limit(bool is_optional = true) {
    made_.steers = made_.force(0).text_at("style") != "instant";
    if (track_.max_force != unlimited) return *this;
    unknown("max_force", track_.mass * track_.peak_acceleration(), {0.97}).of_critter();
    return is_optional ? optional() : *this;
  }

  /// For one that never changes its speed, which is then measured and not fitted.
  ControllerDraft& turn_rate() {
    std::vector<double> speeds;
    for (std::size_t row = 1; row < track_.rows(); ++row)
      speeds.push_back(length(track_.position[row] - track_.position[row - 1]) /
                       (track_.time[row] - track_.time[row - 1]));
    const double measured = std::max(tiny, to_digits(median_of(speeds), 5));
    const double speed = std::abs(track_.max_speed - measured) < 0.01 * measured ? track_.max_speed : measured;
    set_own("min_speed", Value::of_number(speed)).set_own("max_speed", Value::of_number(speed));
    return unknown("max_turn_rate", track_.peak_acceleration() / speed, {0.97}).of_critter();
  }

  ControllerDraft& drag() {
    return with("drag", "drag")
        .unknown("intensity", track_.mass * pace() / (track_.radius * track_.radius), {0.3, 3, 20});
  }

  ControllerDraft& push() {
    return with("a constant push", "push")
        .unknown_vector("force", {}, track_.mass * std::max(tiny, track_.peak_acceleration()));
  }

  /// An agent that has stopped for good is just inside it.
  ControllerDraft& stop_radius() {
    unknown("stop_radius", track_.trip, {0.003, 0.01, 0.03, 0.1, 0.3}).threshold().optional();
    if (track_.target.empty()) return *this;
    const double last_gap = length(track_.target.back() - track_.position.back());
    made_.unknowns.back().guesses.push_back(std::max(tiny, 1.001 * last_gap + 3 * track_.noise));
    return *this;
  }

 private:
  Value vector_of(const Vec& vector) const { return Value::of_vector(vector, track_.dimensions); }

  /// The middle of the last third, about which an agent rests or swings.
  Vec resting_place() const {
    const std::size_t count = track_.rows() / 3;
    Vec sum{};
    for (const Vec& position : std::span(track_.position).last(count)) sum += position;
    return sum / static_cast<double>(count);
  }

  const Track& track_;
  Controller made_;
  int force_ = 0;
};

}  // namespace feelforce::fit
