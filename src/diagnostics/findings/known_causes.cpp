#include "diagnostics/findings/known_causes.hpp"

#include <algorithm>
#include <utility>

#include "diagnostics/findings/root_first.hpp"

namespace feelforce {

std::string fault_key(const Finding& finding) {
  return finding.name + '\n' + finding.critter + '\n' + finding.force + '\n' + finding.expression;
}

std::vector<Finding> with_known_causes(std::vector<Finding> seen, const std::vector<Finding>& diagnosed) {
  std::vector<Finding> all;
  bool is_root_listed = false;
  for (const Finding& known : diagnosed) {
    if (!known.is_consequence) is_root_listed = false;
    const auto same = std::ranges::find(seen, fault_key(known), fault_key);
    if (same == seen.end()) continue;
    Finding& listed = all.emplace_back(std::move(*same));
    seen.erase(same);
    listed.cause = known.cause;
    listed.evidence = known.evidence;
    listed.suggestion = known.suggestion;
    listed.is_consequence = std::exchange(is_root_listed, true);
  }
  std::ranges::move(seen, std::back_inserter(all));
  put_roots_first(all);
  return all;
}

}  // namespace feelforce
