#include "sim/model/shape.hpp"

#include <algorithm>

#include "base/error.hpp"

namespace feelforce {
namespace {

double twice_area(const Vec& a, const Vec& b) { return a.x * b.y - a.y * b.x; }

/// The corners anticlockwise about their centroid.
std::vector<Vec> centred_outline(std::vector<Vec> corners) {
  if (corners.size() < 3 || corners.size() > 64) throw ValueError("a polygon needs 3 to 64 points");
  double area = 0;
  Vec moment{};
  for (std::size_t k = 0; k < corners.size(); ++k) {
    const Vec& next = corners[(k + 1) % corners.size()];
    area += twice_area(corners[k], next);
    moment += (corners[k] + next) * twice_area(corners[k], next);
  }
  if (area == 0) throw ValueError("a polygon's points must enclose some area");
  if (area < 0) std::ranges::reverse(corners);
  for (Vec& corner : corners) corner -= moment / (3 * area);

  for (std::size_t k = 0; k < corners.size(); ++k) {
    const Vec edge = corners[(k + 1) % corners.size()] - corners[k];
    const auto is_outside = [&](const Vec& p) { return twice_area(edge, p - corners[k]) < -1e-12 * std::abs(area); };
    if (is_zero(edge) || std::ranges::any_of(corners, is_outside)) {
      throw ValueError("a polygon's points must go once round a convex outline, with none repeated");
    }
  }
  return corners;
}

/// The mean of r² over the polygon, summed over the triangles between the centroid and each edge.
double mean_square_radius(const std::vector<Vec>& outline) {
  double area = 0;
  double sum = 0;
  for (std::size_t k = 0; k < outline.size(); ++k) {
    const Vec& a = outline[k];
    const Vec& b = outline[(k + 1) % outline.size()];
    area += twice_area(a, b);
    sum += twice_area(a, b) * (squared(a) + glm::dot(a, b) + squared(b)) / 6;
  }
  return sum / area;
}

Vec inertia_per_mass(const Shape& shape, double radius) {
  const double r2 = radius * radius;
  if (!shape.outline.empty()) return Vec(mean_square_radius(shape.outline));
  switch (shape.type) {
    case Shape::Type::box: {
      const Vec s2 = shape.size * shape.size;
      return Vec(s2.y + s2.z, s2.x + s2.z, s2.x + s2.y) / 12.0;
    }
    case Shape::Type::cylinder: {
      const double across = (3 * r2 + shape.length * shape.length) / 12;
      return {r2 / 2, across, across};
    }
    case Shape::Type::disc:
      return Vec(r2 / 2);
    default:
      return Vec(0.4 * r2);
  }
}

}  // namespace

Params Shape::params() {
  return {
      param::choice("shape", type, {"none", "sphere", "box", "cylinder", "disc", "polygon"},
                    "With a shape, the critter is a rigid body and turns under torque."),
      param::vector("size", size, "m", 6, "A box's full extents. Default: the diameter each way.")
          .positive()
          .only_if(type == Type::box),
      param::number("length", length, "m", {0.1, 6}, "A cylinder's length along body x. Default: the diameter.")
          .positive()
          .automatic()
          .only_if(type == Type::cylinder),
      param::points("points", points, "A convex polygon's corners. It is centred on its centroid.")
          .only_if(type == Type::polygon),
      param::moments("inertia", inertia, "kg·m²", "Principal moments. Default: those of the uniform shape.")
          .only_if(type != Type::none),
  };
}

void Shape::complete(double radius, double mass, int dimensions) {
  if (dimensions == 3 && (type == Type::disc || type == Type::polygon)) {
    throw ValueError("that shape is for 2D worlds; in 3D, shape is sphere, box or cylinder");
  }
  if (dimensions == 2 && type == Type::cylinder) {
    throw ValueError("a cylinder needs world.dimensions = 3; in 2D, shape is disc, box or polygon");
  }
  if (is_zero(size)) size = Vec(2 * radius);
  if (length == unlimited) length = 2 * radius;
  if (type == Type::polygon) outline = centred_outline(points);
  if (type == Type::box && dimensions == 2) {
    const Vec half = size / 2.0;
    outline = {{half.x, half.y, 0}, {-half.x, half.y, 0}, {-half.x, -half.y, 0}, {half.x, -half.y, 0}};
  }
  if (is_zero(inertia)) inertia = mass * inertia_per_mass(*this, radius);

  extent = outline.empty() ? radius : 0;
  if (type == Type::box && dimensions == 3) extent = feelforce::length(size) / 2;
  if (type == Type::cylinder) extent = std::hypot(radius, length / 2);
  for (const Vec& corner : outline) extent = std::max(extent, feelforce::length(corner));
}

Vec angular_acceleration(const Vec& inertia, const Quat& orientation, const Vec& spin, const Vec& torque) {
  // With equal moments, as in every 2D body, axes do not matter and the gyroscopic term is zero.
  if (inertia.x == inertia.y && inertia.y == inertia.z) return torque / inertia.x;
  // The inertia is diagonal in body axes.
  const glm::dmat3 to_world = glm::mat3_cast(orientation);
  const Vec body_spin = spin * to_world;
  return to_world * ((torque * to_world - glm::cross(body_spin, inertia * body_spin)) / inertia);
}

Vec angular_momentum(const Vec& inertia, const Quat& orientation, const Vec& spin) {
  return orientation * (inertia * (glm::conjugate(orientation) * spin));
}

}  // namespace feelforce
