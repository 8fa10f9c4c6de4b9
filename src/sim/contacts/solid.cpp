#include "sim/contacts/solid.hpp"

#include <algorithm>

#include "sim/contacts/wall_number.hpp"

namespace feelforce {
namespace {

bool is_isotropic(const Vec& inertia) { return inertia.x == inertia.y && inertia.y == inertia.z; }

glm::dmat3 inverse_inertia_of(const Critter& critter) {
  const Vec inertia = critter.inertia();
  if (is_isotropic(inertia)) return glm::dmat3(1 / inertia.x);
  const glm::dmat3 axes = glm::mat3_cast(critter.orientation());
  return glm::dmat3(axes[0] / inertia.x, axes[1] / inertia.y, axes[2] / inertia.z) * glm::transpose(axes);
}

double angle_about_z(const Quat& orientation) { return 2 * std::atan2(orientation.z, orientation.w); }

double inner_radius(std::span<const Vec> outline) {
  double nearest = unlimited;
  for (std::size_t k = 0; k < outline.size(); ++k) {
    nearest = std::min(nearest, length(closest_on_segment({}, outline[k], outline[(k + 1) % outline.size()])));
  }
  return nearest;
}

void give_outline(Solid& solid, const Critter& critter, const Motion& before) {
  solid.form = Solid::Form::polygon;
  solid.outline = critter.traits().shape.outline;
  solid.scale = critter.scale();
  solid.radius = 0;
  solid.core = inner_radius(solid.outline) * solid.scale;
  solid.angle = angle_about_z(critter.orientation());
  // The orientations give the turn but for whole revolutions, and the spin gives those.
  const double expected = solid.spin.z * critter.world().dt();
  const double seen = solid.angle - angle_about_z(before.orientation[critter.index()]);
  solid.turn = solid.turns ? expected + std::remainder(seen - expected, 2 * pi) : 0;
}

}  // namespace

Solid solid_critter(const Critter& critter, const Motion& before) {
  const Traits& traits = critter.traits();
  Solid solid;
  solid.critter = critter.index();
  solid.id = critter.id();
  solid.bounciness = traits.bounciness;
  solid.friction = traits.friction;
  solid.end = critter.position();
  solid.anchor = before.position[solid.critter];
  solid.radius = critter.radius();
  solid.core = solid.radius;
  solid.extent = critter.extent();
  const Bounds& world = critter.world().model.world;
  if (world.edges == Bounds::Edges::bounce || world.edges == Bounds::Edges::clamp) solid.edge_radius = solid.radius;
  if (!traits.fixed) {
    solid.inverse_mass = 1 / critter.mass();
    solid.velocity = critter.velocity();
    solid.travel = solid.end - solid.anchor;
    solid.pull = solid.velocity - cut(before.velocity[solid.critter], traits.max_speed);
    solid.kick = solid.pull;
    solid.turns = traits.is_body();
  }
  if (solid.turns) {
    solid.spin = critter.spin();
    solid.inverse_inertia = inverse_inertia_of(critter);
    solid.is_round = traits.shape.outline.empty() && is_isotropic(traits.shape.inertia);
  }
  if (!traits.shape.outline.empty()) give_outline(solid, critter, before);
  return solid;
}

Solid solid_wall(const Wall& wall, std::int64_t number) {
  Solid solid;
  solid.form = Solid::Form::wall;
  solid.wall = number;
  solid.end = (wall.from + wall.to) * Vec(0.5, 0.5, 0);
  solid.axis = (wall.to - wall.from) * Vec(0.5, 0.5, 0);
  solid.radius = wall.thickness / 2;
  solid.core = unlimited;
  solid.friction = wall.friction;
  return solid;
}

Solid solid_edge(const Bounds& world, int axis, int side) {
  Solid solid;
  solid.form = Solid::Form::edge;
  solid.wall = edge_number(axis, side);
  solid.axis[axis] = side == 0 ? 1 : -1;
  solid.extent = world.size[axis] / 2;
  solid.end = -solid.axis * solid.extent;
  solid.core = unlimited;
  solid.bounciness = world.edges == Bounds::Edges::bounce ? 1 : 0;
  return solid;
}

void write_back(const Solid& solid, const Traits& traits, Motion& motion) {
  if (!solid.moves()) return;
  motion.position[solid.critter] = solid.end;
  motion.velocity[solid.critter] = solid.velocity;
  if (!solid.turns) return;
  motion.spin[solid.critter] = solid.spin;
  // Turning a body with unequal moments under a given spin would change its energy. Its new spin acts from now on.
  if (is_zero(solid.twist) || !is_isotropic(traits.shape.inertia)) return;
  motion.orientation[solid.critter] = glm::normalize(rotation(solid.twist) * motion.orientation[solid.critter]);
}

}  // namespace feelforce
