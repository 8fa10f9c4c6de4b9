#include "script/senses.hpp"

#include "scene/load/angles.hpp"
#include "script/critters.hpp"
#include "sim/contacts/sight.hpp"
#include "sim/forces/geometry.hpp"

namespace feelforce {
namespace {

void add_figure(lua_State* lua, Note figure) {
  if (std::vector<Note>* figures = context_of(lua).log->figures) figures->push_back(std::move(figure));
}

/// bearing(critter, place): the angle about z from its heading to the place, from −π to π.
int bearing_to_place(lua_State* lua) {
  const WorldView& view = context_of(lua).view;
  if (view.dimensions() == 3) raise_in(lua, "a bearing has a sign only in 2D. In 3D, compare headings as vectors");
  const int index = check_critter(lua, 1);
  const auto place = check_place(lua, 2);
  if (index < 0 || !place) return push_number(lua, Measure::none);
  const Vec heading = view.critter(index).heading();
  const Vec offset = view.critter(index).offset_to(*place);
  return push_number(lua, std::atan2(glm::cross(heading, offset).z, glm::dot(heading, offset)));
}

/// Read as a scene's angles are: radians, or text such as "120 deg", or a number that makes sense only in degrees.
double check_view_angle(lua_State* lua, int at) {
  const ParamInfo full_width{.unit = "rad", .range = {0, 2 * pi}};
  const std::optional<double> angle = lua_type(lua, at) == LUA_TNUMBER
                                          ? bare_number_for(full_width, lua_tonumber(lua, at))
                                          : parse_angle(string_at(lua, at));
  if (!angle || !(*angle >= 0))
    raise_in(lua, "in_view needs the full width of the view, as in in_view(self, \"thief\", \"120 deg\")");
  return *angle;
}

/// in_view(critter, place, angle): whether the place lies in a cone of that full width about the critter's heading.
int is_place_in_view(lua_State* lua) {
  const int index = check_critter(lua, 1);
  const auto place = check_place(lua, 2);
  const double angle = check_view_angle(lua, 3);
  if (index < 0 || !place) return push_flag(lua, false);
  const Critter critter = context_of(lua).view.critter(index);
  add_figure(lua, {Note::Figure::sector, "view", critter.position(), critter.heading(),
                   length(critter.offset_to(*place)), angle});
  return push_flag(lua, angle_between(critter.heading(), critter.offset_to(*place)) <= angle / 2);
}

/// line_of_sight(a, b): false if either has died.
int is_line_of_sight_clear(lua_State* lua) {
  const WorldView& view = context_of(lua).view;
  const auto from = check_place(lua, 1);
  const auto to = check_place(lua, 2);
  LuaSandbox::of(lua).charge(view.state.count() / 4.0);
  if (!from || !to) return push_flag(lua, false);
  const Vec offset = view.model.world.offset(*from, *to);
  add_figure(lua, {Note::Figure::line, "line of sight", *from, *from + offset});
  return push_flag(lua, has_line_of_sight(view, *from, offset));
}

}  // namespace

void open_senses(lua_State* lua) {
  set_global_functions(lua, {{"bearing", 2, bearing_to_place},
                             {"in_view", 3, is_place_in_view},
                             {"line_of_sight", 2, is_line_of_sight_clear}});
}

}  // namespace feelforce
