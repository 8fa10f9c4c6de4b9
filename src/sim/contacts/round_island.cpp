#include "sim/contacts/round_island.hpp"

namespace feelforce {

int RoundIsland::ball_for(const Encounters& encounters, int solid) {
  if (ball_of_[solid] < 0) {
    const Solid& source = encounters.solids[solid];
    ball_of_[solid] = balls_.count();
    solid_of_.push_back(solid);
    balls_.push_back({source.velocity, source.spin, source.inverse_mass, source.inverse_inertia[0][0]});
  }
  return ball_of_[solid];
}

void RoundIsland::load(const Encounters& encounters, std::span<const Joint> joints, std::span<const int> pairs) {
  ball_of_.resize(encounters.solids.size(), -1);
  balls_.clear();
  solid_of_.clear();
  links_.clear();
  for (std::size_t k = 0; k < joints.size(); ++k) {
    const Pair& pair = encounters.pairs[pairs[k]];
    const Vec& normal = joints[k].normal();
    const Joint::Point& point = joints[k].points().front();
    links_.push_back({ball_for(encounters, pair.a), ball_for(encounters, pair.b), normal,
                      -glm::dot(point.arm_a, normal), glm::dot(point.arm_b, normal), 1 / point.response,
                      point.slide_mass, point.least_speed, joints[k].friction(), point.impulse, point.friction});
  }
}

double RoundIsland::pass() {
  double largest = 0;
  for (Link& link : links_) {
    Ball& a = balls_[link.a];
    Ball& b = balls_[link.b];
    const Vec relative = a.velocity - b.velocity;
    const double parting = glm::dot(relative, link.normal);
    const double impulse = std::max(0.0, link.impulse + (link.least_speed - parting) * link.mass);
    Vec change = link.normal * (impulse - link.impulse);
    link.impulse = impulse;
    if (link.coefficient > 0) {
      const Vec rolling = glm::cross(a.spin * link.reach_a + b.spin * link.reach_b, link.normal);
      const Vec sliding = relative - link.normal * parting - rolling;
      const Vec friction = cut(link.friction - sliding * link.slide_mass, link.coefficient * impulse);
      const Vec turning = glm::cross(link.normal, friction - link.friction);
      change += friction - link.friction;
      link.friction = friction;
      a.spin -= turning * (link.reach_a * a.inverse_inertia);
      b.spin -= turning * (link.reach_b * b.inverse_inertia);
    }
    a.velocity += change * a.inverse_mass;
    b.velocity -= change * b.inverse_mass;
    largest = std::max(largest, squared(change * (a.inverse_mass + b.inverse_mass)));
  }
  return largest;
}

void RoundIsland::store(Encounters& encounters, std::span<Joint> joints) {
  for (int ball = 0; ball < balls_.count(); ++ball) {
    Solid& solid = encounters.solids[solid_of_[ball]];
    solid.velocity = balls_[ball].velocity;
    solid.spin = balls_[ball].spin;
    ball_of_[solid_of_[ball]] = -1;
  }
  for (std::size_t k = 0; k < joints.size(); ++k) {
    joints[k].points().front().impulse = links_[k].impulse;
    joints[k].points().front().friction = links_[k].friction;
  }
}

}  // namespace feelforce
