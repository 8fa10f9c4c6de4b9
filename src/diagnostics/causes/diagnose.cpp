#include "diagnostics/causes/diagnose.hpp"

#include "diagnostics/findings/root_first.hpp"

namespace feelforce {

Task<std::vector<Finding>> diagnose(Scene /*scene*/, std::vector<Finding> findings, CureSearch /*search*/) {
  put_roots_first(findings);
  co_return findings;
}

}  // namespace feelforce
