#include "sim/contacts/joint.hpp"

namespace feelforce {

Joint::Joint(Encounters& encounters, const Pair& pair, const Manifold& manifold, double t, double widest)
    : a_(&encounters.solids[pair.a]),
      b_(&encounters.solids[pair.b]),
      normal_(manifold.normal),
      friction_(std::max(a_->friction, b_->friction)) {
  for (std::size_t k = 0; k < static_cast<std::size_t>(manifold.count); ++k) {
    if (manifold.gaps[k] > std::max(widest, manifold.gap())) continue;
    Point& point = points_[count_++];
    point.arm_a = manifold.points[k] - a_->position(t);
    point.arm_b = manifold.points[k] - b_->position(t) - pair.shift;
    point.gap = manifold.gaps[k];
    point.feature = static_cast<int>(k) + (is_zero(pair.shift) ? 0 : 2);
    point.response =
        a_->is_round && b_->is_round ? a_->inverse_mass + b_->inverse_mass : response(point, normal_, point, normal_);
    if (friction_ > 0) point.slide_mass = slide_mass(point);
  }
  if (count_ < 2) return;
  coupling_ = response(points_[0], normal_, points_[1], normal_);
  // Two points that act as one cannot be solved for.
  if (coupling_ * coupling_ < (1 - 1e-6) * points_[0].response * points_[1].response) return;
  if (points_[1].gap < points_[0].gap) points_[0] = points_[1];
  count_ = 1;
}

double Joint::response(const Point& at, const Vec& along, const Point& pushed, const Vec& towards) const {
  double sum = (a_->inverse_mass + b_->inverse_mass) * glm::dot(along, towards);
  if (a_->turns) sum += glm::dot(glm::cross(at.arm_a, along), a_->inverse_inertia * glm::cross(pushed.arm_a, towards));
  if (b_->turns) sum += glm::dot(glm::cross(at.arm_b, along), b_->inverse_inertia * glm::cross(pushed.arm_b, towards));
  return sum;
}

/// Where the response differs by direction this takes the largest, so that friction never overshoots.
double Joint::slide_mass(const Point& point) const {
  if (a_->is_round && b_->is_round) {
    return 1 / (point.response + a_->inverse_inertia[0][0] * squared(point.arm_a) +
                b_->inverse_inertia[0][0] * squared(point.arm_b));
  }
  const Vec across = glm::normalize(glm::cross(std::abs(normal_.z) < 0.7 ? z_axis : x_axis, normal_));
  const double first = response(point, across, point, across);
  if (a_->form == Solid::Form::polygon || b_->form == Solid::Form::polygon) return 1 / first;
  const Vec other = glm::cross(normal_, across);
  const double second = response(point, other, point, other);
  const double mixed = response(point, across, point, other);
  return 2 / (first + second + std::sqrt((first - second) * (first - second) + 4 * mixed * mixed));
}

/// Two points are solved together, by trying which of them push. In turn, they would tip a box that lands flat.
std::array<double, 2> Joint::pushes_for(const std::array<double, 2>& surplus) const {
  const double first = std::max(0.0, -surplus[0] / points_[0].response);
  if (count_ == 1 || surplus[1] + coupling_ * first >= 0) return {first, 0};
  const double second = std::max(0.0, -surplus[1] / points_[1].response);
  if (surplus[0] + coupling_ * second >= 0) return {0, second};
  const double determinant = points_[0].response * points_[1].response - coupling_ * coupling_;
  return {std::max(0.0, (coupling_ * surplus[1] - points_[1].response * surplus[0]) / determinant),
          std::max(0.0, (coupling_ * surplus[0] - points_[0].response * surplus[1]) / determinant)};
}

double Joint::press() {
  // What each point would have to spare with no impulse at all.
  std::array<double, 2> surplus{};
  for (std::size_t k = 0; k < count_; ++k) {
    const Point& point = points_[k];
    surplus[k] = glm::dot(velocity(point), normal_) - point.least_speed - point.response * point.impulse;
    if (count_ == 2) surplus[k] -= coupling_ * points_[1 - k].impulse;
  }
  const std::array<double, 2> impulses = pushes_for(surplus);
  double largest = 0;
  for (std::size_t k = 0; k < count_; ++k) {
    const double change = impulses[k] - points_[k].impulse;
    if (change == 0) continue;
    points_[k].impulse = impulses[k];
    push(points_[k], normal_ * change);
    largest = std::max(largest, std::abs(change) * points_[k].response);
  }
  return largest * largest;
}

double Joint::rub() {
  if (friction_ == 0) return 0;
  double largest = 0;
  for (Point& point : points()) {
    if (point.impulse == 0 && is_zero(point.friction)) continue;
    const Vec relative = velocity(point);
    const Vec sliding = relative - normal_ * glm::dot(relative, normal_);
    const Vec change = cut(point.friction - sliding * point.slide_mass, friction_ * point.impulse) - point.friction;
    point.friction += change;
    push(point, change);
    largest = std::max(largest, squared(change * point.response));
  }
  return largest;
}

double settling_speed(const Solid& a, const Solid& b, const Pair& pair, const Vec& normal) {
  const double relative = std::abs(glm::dot(a.kick - b.kick, normal));
  if (!pair.was_settled) return 2 * relative;
  // In a pile the same force pulls on both, and it is the floor that presses them together.
  return 2 * std::max({relative, std::abs(glm::dot(a.pull, normal)), std::abs(glm::dot(b.pull, normal))});
}

}  // namespace feelforce
