#include "support/property.hpp"

#include <doctest/doctest.h>
#ifndef _WIN32
#include <rapidcheck.h>
#endif

#include <sstream>

namespace feelforce {

#ifdef _WIN32
// RapidCheck is not built for Windows, so a failure is not shrunk there.
void check_property(int trials, const std::function<bool(Random& random, int size)>& holds) {
  for (int trial = 0; trial < trials; ++trial) {
    Random random(static_cast<std::uint64_t>(trial));
    REQUIRE_MESSAGE(holds(random, 1 + trial * 100 / trials), "with the seed ", trial);
  }
}
#else
void check_property(int trials, const std::function<bool(Random& random, int size)>& holds) {
  rc::detail::TestParams params;
  params.seed = 1;
  params.maxSuccess = trials;
  const auto property = [&] {
    const int size = *rc::gen::inRange(1, 101);
    Random random(*rc::gen::noShrink(rc::gen::resize(100, rc::gen::arbitrary<std::uint64_t>())));
    return holds(random, size);
  };
  const rc::detail::TestResult result = rc::detail::checkTestable(property, rc::detail::TestMetadata(), params);
  std::ostringstream report;
  rc::detail::printResultMessage(result, report);
  CHECK_MESSAGE(result.is<rc::detail::SuccessResult>(), report.str());
}
#endif

}  // namespace feelforce
