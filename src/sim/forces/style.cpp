#include "sim/forces/style.hpp"

#include <array>

#include "base/error.hpp"

namespace feelforce {
namespace {

constexpr std::array form_names{"reynolds", "normalised", "direct", "instant", "yuka", "gdx-ai", "godot", "opensteer"};

std::string form_name(Style::Form form) { return form_names.at(static_cast<std::size_t>(form)); }

}  // namespace

Style Style::any() {
  using enum Form;
  return {reynolds, normalised, direct, instant, yuka, gdx_ai, godot, opensteer};
}

Param Style::param(const char* own_help) {
  std::vector<std::string> choices(offered_.size());
  std::ranges::transform(offered_, choices.begin(), form_name);
  const auto get = [](const void* at) {
    const Style& style = *static_cast<const Style*>(at);
    return static_cast<int>(std::ranges::find(style.offered_, style.form_) - style.offered_.begin());
  };
  const auto set = [](void* at, int index) {
    Style& style = *static_cast<Style*>(at);
    style.form_ = style.offered_[static_cast<std::size_t>(index)];
  };
  Param key = param::choice("style", EnumField{this, get, set}, choices, own_help).in_role(ParamRole::style);
  if (std::ranges::count(offered_, Form::instant) > 0)
    key.help += " instant: takes the desired velocity in one step, or the share of the change that intensity gives.";
  if (offered_.back() >= Form::yuka) key.help += " A library's name: as that library does it.";
  return key;
}

Param Style::intensity_param(double& intensity) const {
  if (form_ == Form::instant) {
    return param::number("intensity", intensity, "", {0, 1}, "The share of the change of velocity that a step makes.")
        .fraction()
        .in_role(ParamRole::gain);
  }
  if (!is_millington()) return gain_param(intensity);
  return param::number("intensity", intensity, "", {0, 10}, "Its weight. At 1 it asks for all of max_force.")
      .in_role(ParamRole::gain);
}

void Style::need_limits(const Force& force, const Traits& traits) const {
  if (force.enabled && is_millington() && traits.blend.max_force == unlimited) {
    throw ValueError("the style " + form_name(form_) +
                     " needs a limit on acceleration: give the critter or its kind a max_force");
  }
}

Feedback Style::feedback() const {
  if (form_ == Form::direct || is_millington()) return Feedback::position;
  return form_ == Form::normalised ? Feedback::velocity_sign : Feedback::velocity;
}

Response Style::response(double intensity, double slope) const {
  if (form_ == Form::opensteer) return {intensity, intensity};
  if (form_ == Form::instant) return {};  // Its gain follows the step, so no step is too long for it.
  return feedback() == Feedback::velocity ? Response{intensity * slope, intensity} : Response{};
}

Vec LibraryArrival::force(const Self& self, const Vec& offset, const Style& style) const {
  const bool is_there = length(offset) <= tolerance;
  if (is_there && style.is_millington()) return {};
  const Vec request = steer_to(self, is_there ? Vec{} : arrival_velocity(self, offset, slow_radius), gain);
  return style.is_millington() ? weight * cut(request, Style::full_force(self)) : request;
}

Param arrival_weight_param(double& weight, const Style& style) {
  return param::number("weight", weight, "", {0, 10},
                       "In the styles gdx-ai and godot: multiplies the force after it is cut to max_force.")
      .only_if(style.is_millington());
}

}  // namespace feelforce
