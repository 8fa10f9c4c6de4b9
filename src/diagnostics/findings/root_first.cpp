#include "diagnostics/findings/root_first.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

namespace feelforce {
namespace {

/// A root, and then its consequences.
using CausalChain = std::vector<Finding>;

std::vector<CausalChain> chains_in(std::vector<Finding> findings) {
  std::vector<CausalChain> chains;
  for (Finding& finding : findings) {
    // A note is listed apart from the faults, so it cannot hang beneath one.
    const auto root = std::find_if(chains.rbegin(), chains.rend(),
                                   [&](const CausalChain& chain) { return chain[0].severity == finding.severity; });
    finding.is_consequence = finding.is_consequence && finding.is_fault() && root != chains.rend();
    (finding.is_consequence ? *root : chains.emplace_back()).push_back(std::move(finding));
  }
  return chains;
}

auto rank_of_chain(const CausalChain& chain) {
  const Finding& root = chain[0];
  return std::tuple(!root.is_fault(), !is_loop_fault(root.cause), root.cause != Cause::no_hysteresis,
                    root.cause == Cause::unknown, root.time);
}

bool shows_in(const Finding& finding, const std::string& critter) {
  return !critter.empty() && (finding.critter == critter || std::ranges::count(finding.critters, critter) > 0);
}

bool explains(const Finding& root, const Finding& other) {
  // A cure that has been run says for itself what it removes.
  if (root.suggestion.is_proved || other.suggestion.is_proved) return false;
  if (root.severity != other.severity || root.cause == Cause::unknown || !shows_in(root, other.critter)) return false;
  // A normalised zero does no harm until the moment at which it happens.
  if (root.cause == Cause::zero_vector) return other.time >= root.time;
  // A state that flaps turns the steering on and off, which shows in many ways.
  return is_loop_fault(root.cause) || root.cause == Cause::no_hysteresis || root.cause == other.cause;
}

}  // namespace

void put_roots_first(std::vector<Finding>& findings) {
  std::vector<CausalChain> chains = chains_in(std::move(findings));
  std::ranges::stable_sort(chains, {}, rank_of_chain);
  findings.clear();
  for (auto chain = chains.begin(); chain != chains.end(); ++chain) {
    if (chain->empty()) continue;
    const Finding root = chain->front();
    for (auto later = chain; later != chains.end(); ++later) {
      if (later->empty() || (later != chain && !explains(root, later->front()))) continue;
      for (Finding& finding : std::exchange(*later, {})) {
        finding.is_consequence = later != chain || finding.is_consequence;
        if (finding.cause == Cause::unknown) finding.cause = root.cause;
        findings.push_back(std::move(finding));
      }
    }
  }
}

}  // namespace feelforce
