#include "sim/model/param.hpp"

#include <iterator>

namespace feelforce {

namespace {

template <class Owner, class Field>
Param with_field(Param&& param, Field Owner::*field, std::type_identity_t<Field> value) {
  param.*field = value;
  return std::move(param);
}

}  // namespace

Param Param::non_negative() && { return with_field(std::move(*this), &Param::bound, Bound::non_negative); }
Param Param::positive() && { return with_field(std::move(*this), &Param::bound, Bound::positive); }
Param Param::fraction() && { return with_field(std::move(*this), &Param::bound, Bound::fraction); }
Param Param::required() && { return with_field(std::move(*this), &Param::is_required, true); }
Param Param::optional() && { return with_field(std::move(*this), &Param::is_optional, true); }
Param Param::automatic() && { return with_field(std::move(*this).optional(), &Param::is_automatic, true); }
Param Param::logarithmic() && { return with_field(std::move(*this), &Param::is_logarithmic, true); }
Param Param::in_role(ParamRole its_role) && { return with_field(std::move(*this), &Param::role, its_role); }
Param Param::only_if(bool has_effect) && { return with_field(std::move(*this), &Param::is_relevant, has_effect); }
Param Param::start_only() && { return with_field(std::move(*this), &Param::is_start_only, true); }
Param Param::as_dimensions() && { return with_field(std::move(*this), &Param::sets_dimensions, true); }
Param Param::instead_of(const char* key) && { return with_field(std::move(*this), &Param::replaces, key); }
Param Param::or_file(const char* suffix) && { return with_field(std::move(*this), &Param::file_suffix, suffix); }

Param Param::with_alias(const char* other_name, const char* choice) && {
  return with_field(std::move(*this), &Param::alias, {other_name, choice});
}

Params operator+(Params first, Params second) {
  first.insert(first.end(), std::make_move_iterator(second.begin()), std::make_move_iterator(second.end()));
  return first;
}

namespace param {
namespace {

Param declare(Text name, ParamType type, decltype(Param::field) field, Text help, Text unit = "", Range range = {}) {
  return {{name, type, unit, range, help}, field};
}

}  // namespace

Param number(Text name, double& field, Text unit, Range range, Text help) {
  return declare(name, ParamType::number, &field, help, unit, range);
}

Param angle(Text name, double& field, Range range, Text help) { return number(name, field, "rad", range, help); }

Param count(Text name, std::int64_t& field, Range allowed, Text help) {
  return declare(name, ParamType::count, &field, help, "", allowed);
}

Param vector(Text name, Vec& field, Text unit, double reach, Text help) {
  return declare(name, ParamType::vector, &field, help, unit, {-reach, reach});
}

Param axial(Text name, Vec& field, Text unit, double reach, Text help) {
  return declare(name, ParamType::axial, &field, help, unit, {-reach, reach});
}

Param moments(Text name, Vec& field, Text unit, Text help) {
  return declare(name, ParamType::moments, &field, help, unit, {0.01, 100}).positive().logarithmic();
}

Param rotation(Text name, Quat& field, Text help) {
  return declare(name, ParamType::rotation, &field, help, "", {-1, 1});
}

Param points(Text name, std::vector<Vec>& field, Text help) {
  return declare(name, ParamType::points, &field, help, "m", {-20, 20});
}

Param target(Text name, Target& field, Text help) {
  return declare(name, ParamType::target, &field, help, "", {-20, 20});
}

Param flag(Text name, bool& field, Text help) { return declare(name, ParamType::flag, &field, help); }
Param text(Text name, std::string& field, Text help) { return declare(name, ParamType::text, &field, help); }
Param colour(Text name, Colour& field, Text help) { return declare(name, ParamType::colour, &field, help); }
Param path(Text name, PathName& field, Text help) { return declare(name, ParamType::path, &field, help); }
Param kind(Text name, KindSet& field, Text help) { return declare(name, ParamType::kind, &field, help); }

Param states(Text name, std::vector<std::string>& field, Text help) {
  return declare(name, ParamType::states, &field, help);
}

Param condition(Text name, std::string& field, Text help) { return declare(name, ParamType::condition, &field, help); }

Param choice(Text name, std::string& field, std::vector<std::string> choices, Text help) {
  Param made = declare(name, ParamType::choice, &field, help);
  made.choices = std::move(choices);
  return made;
}

Param choice(Text name, EnumField field, std::vector<std::string> choices, Text help) {
  Param made = declare(name, ParamType::choice, field, help);
  made.choices = std::move(choices);
  return made;
}

}  // namespace param
}  // namespace feelforce
