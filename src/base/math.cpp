#include "base/math.hpp"

namespace feelforce {

double length_of_huge(const Vec& v) { return std::hypot(v.x, v.y, v.z); }

}  // namespace feelforce
