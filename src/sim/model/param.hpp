// A parameter is declared once, beside the field that holds it. That declaration drives loading,
// validation, edits by path, the window's controls and the reference. The field's initial value is the default.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <variant>
#include <vector>

#include "sim/model/references.hpp"

namespace feelforce {

enum class ParamType {
  number,     ///< With a unit that starts "rad", it may be written "90 deg".
  count,      ///< A whole number.
  flag,       ///< True or false.
  choice,     ///< One of `choices`.
  text,       ///< Any string.
  vector,     ///< As many numbers as the world has dimensions.
  axial,      ///< A vector about which things turn: in 2D, one number.
  moments,    ///< One number for all three axes, or three.
  rotation,   ///< A quaternion w, x, y, z.
  points,     ///< A list of vectors.
  colour,     ///< "#rrggbb" or a colour's name.
  target,     ///< A critter's name, a point, { nearest = "kind" }, "@previous" or "@next".
  kind,       ///< A kind's name.
  path,       ///< A path's name.
  states,     ///< A state's name, or a list of them.
  condition,  ///< An expression that is true or false.
};

/// The values that are accepted.
enum class Bound { any, non_negative, positive, fraction };

/// The values that a slider offers. Others within the bound can be typed. Counts must lie inside it.
struct Range {
  double low = 0;
  double high = 1;
};

/// What a parameter does, for code that tunes a part without knowing its type.
enum class ParamRole {
  none,
  gain,            ///< The request is in proportion to it.
  slow_radius,     ///< The distance from the target at which braking starts.
  stop_radius,     ///< The distance at which the target counts as reached.
  look_ahead,      ///< How far ahead it predicts, as a time or a distance.
  margin,          ///< The gap that it tries to leave.
  style,           ///< How a desired velocity becomes a force. The first choice is in proportion to the error.
  damps_sideways,  ///< A flag that makes a damper act in every direction.
  damping,         ///< The part of a spring or controller that resists speed or spin.
  limit,           ///< The most force or torque that it may give.
};

/// What users are told about a parameter.
struct ParamInfo {
  std::string name;
  ParamType type = ParamType::number;
  std::string unit;
  Range range;
  std::string help;
  std::vector<std::string> choices;
  Bound bound = Bound::any;
  bool is_required = false;
  bool is_optional = false;  ///< May be "none", which a number holds as `unlimited`.
  bool is_logarithmic = false;
  bool is_automatic = false;  ///< Its "none" lifts no limit, but leaves the value to be worked out from others.
  ParamRole role = ParamRole::none;
  double bare_default = 0;       ///< The default as a script wrote it, if that is a number with no unit.
  std::string_view file_suffix;  ///< For a choice or a text: a value with this ending is a file's name.
  bool sets_dimensions = false;  ///< Every vector in the scene has to gain or lose its z with it.
  bool is_relevant = true;       ///< False while the object's other values leave it with no effect.
};

/// An enum of any type whose values count up from zero.
struct EnumField {
  void* field;
  int (*get)(const void*);
  void (*set)(void*, int);
};

/// A parameter of one object: its description and the field that holds it.
struct Param : ParamInfo {
  std::variant<double*, std::int64_t*, bool*, std::string*, Vec*, Quat*, std::vector<Vec>*, Colour*, Target*, KindSet*,
               PathName*, std::vector<std::string>*, EnumField>
      field;
  bool is_start_only = false;  ///< Changing it restarts the scene.
  std::string_view replaces;   ///< A key that cannot be given with this one, and that applies when this is "none".
  std::pair<std::string_view, std::string_view> alias;  ///< For a choice: another name, and the choice that it means.

  Param non_negative() &&;
  Param positive() &&;
  Param fraction() &&;
  Param required() &&;
  Param optional() &&;
  Param automatic() &&;
  Param logarithmic() &&;
  Param in_role(ParamRole its_role) &&;
  Param only_if(bool has_effect) &&;
  Param start_only() &&;
  Param as_dimensions() &&;
  Param instead_of(const char* key) &&;
  Param or_file(const char* suffix) &&;
  Param with_alias(const char* other_name, const char* choice) &&;
};

using Params = std::vector<Param>;

namespace param {

using Text = const char*;

Param number(Text name, double& field, Text unit, Range range, Text help);
Param angle(Text name, double& field, Range range, Text help);
Param count(Text name, std::int64_t& field, Range allowed, Text help);
Param flag(Text name, bool& field, Text help);
Param text(Text name, std::string& field, Text help);
/// `reach` is how far each component's slider goes either way.
Param vector(Text name, Vec& field, Text unit, double reach, Text help);
Param axial(Text name, Vec& field, Text unit, double reach, Text help);
Param moments(Text name, Vec& field, Text unit, Text help);
Param rotation(Text name, Quat& field, Text help);
Param points(Text name, std::vector<Vec>& field, Text help);
Param colour(Text name, Colour& field, Text help);
Param path(Text name, PathName& field, Text help);
Param states(Text name, std::vector<std::string>& field, Text help);
Param condition(Text name, std::string& field, Text help);
/// A part's first target gains the key `offset`, and its first target or kind the key `include_children`.
Param target(Text name, Target& field, Text help);
Param kind(Text name, KindSet& field, Text help);
/// A choice that is held as its name.
Param choice(Text name, std::string& field, std::vector<std::string> choices, Text help);
Param choice(Text name, EnumField field, std::vector<std::string> choices, Text help);

/// `choices` names the enum's values in order.
template <class Enum, class = std::enable_if_t<std::is_enum_v<Enum>>>
Param choice(Text name, Enum& field, std::vector<std::string> choices, Text help) {
  const EnumField erased{&field, [](const void* at) { return static_cast<int>(*static_cast<const Enum*>(at)); },
                         [](void* at, int index) { *static_cast<Enum*>(at) = static_cast<Enum>(index); }};
  return choice(name, erased, std::move(choices), help);
}

}  // namespace param

/// `first`, then `second`.
Params operator+(Params first, Params second);

}  // namespace feelforce
