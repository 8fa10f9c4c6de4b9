// What the library's other headers share. Units are SI, y is up, and a 2D world keeps z at zero.
#pragma once

#include <cmath>
#include <stdexcept>
#include <string>

#if defined(__GNUC__)
#define FEELFORCE_API __attribute__((visibility("default")))
#elif defined(FEELFORCE_EXPORTS)
#define FEELFORCE_API __declspec(dllexport)
#else
#define FEELFORCE_API
#endif

namespace feelforce {
inline namespace v1 {

/// A scene or a value was refused, or a step failed. The message says where and why, and is fit to show as it is.
class FEELFORCE_API Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

struct Vec3 {
  double x = 0;
  double y = 0;
  double z = 0;

  double length() const { return std::sqrt(x * x + y * y + z * z); }
  /// Zero if it is too short to have a direction.
  Vec3 unit() const { return length() < 1e-9 ? Vec3{} : *this * (1 / length()); }

  friend Vec3 operator+(Vec3 a, Vec3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
  friend Vec3 operator-(Vec3 a, Vec3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
  friend Vec3 operator-(Vec3 a) { return {-a.x, -a.y, -a.z}; }
  friend Vec3 operator*(Vec3 a, double k) { return {a.x * k, a.y * k, a.z * k}; }
  friend Vec3 operator*(double k, Vec3 a) { return a * k; }
  friend Vec3 operator/(Vec3 a, double k) { return {a.x / k, a.y / k, a.z / k}; }
  friend Vec3& operator+=(Vec3& a, Vec3 b) { return a = a + b; }
  friend bool operator==(Vec3 a, Vec3 b) { return a.x == b.x && a.y == b.y && a.z == b.z; }
  friend bool operator!=(Vec3 a, Vec3 b) { return !(a == b); }
};

/// One critter at one instant.
struct Body {
  unsigned id = 0;  ///< Its own for as long as it lives.
  Vec3 position;
  Vec3 velocity;
  Vec3 heading;  ///< Of unit length.
  double radius = 0;
  double mass = 0;
  double max_speed = 0;  ///< Infinite if it has none.
};

}  // namespace v1
}  // namespace feelforce
