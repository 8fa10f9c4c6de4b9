#include "trace/store/totals.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "trace/store/force_purposes.hpp"

namespace feelforce {
namespace {

/// The share of a force that is lost by logging few digits.
constexpr double total_tolerance = 0.02;
/// A force under this share of the agent's limit is mostly rounding.
constexpr double least_telling_share = 0.1;
/// Parts point different ways if their sum is under this share of their lengths added up.
constexpr double opposed_share = 0.95;
/// So many rows must agree, to rule out chance; and so many for each that differs, to allow for a rare glitch.
constexpr int least_agreeing = 5;
constexpr int agreeing_per_differing = 50;
/// Two forces may well point the same way, so a total that is not named as one must add up opposed parts this often.
constexpr int least_mixed = 10;
/// Each candidate costs a sum over every row, so among more forces than this only a likely name is tried.
constexpr int most_tried_blind = 12;

/// Names that cannot be a force of its own.
bool says_total(std::string_view name) { return lower_case(name) == "net" || lower_case(name) == "total"; }

bool suggests_total(std::string_view name) {
  constexpr std::array<std::string_view, 7> words{"steer", "steering", "force",    "sum",
                                                  "final", "combined", "resultant"};
  return says_total(name.substr(0, name.find_first_of("-_ "))) ||
         std::ranges::find(words, lower_case(name)) != words.end();
}

}  // namespace

bool TotalFinder::extend() {
  for (int name = candidates_.count(); name < rows_.force_names.count(); ++name) {
    const std::string& text = rows_.force_names[name];
    candidates_.push_back({suggests_total(text), !logged_force_info(text, "").steers});
    tried_.push_back(name);
  }
  const int first = std::max(std::exchange(rows_weighed_, rows_.count()), rows_.first());
  if (candidates_.count() < 2) return true;
  std::erase_if(tried_, [&](int name) { return !is_tried(name) && candidates_[name].verdict == Verdict::own_force; });
  // Taking out one total changes the evidence on later ones, so each new verdict starts the weighing again.
  while (true) {
    weigh_rows(first, Pass::limits);
    weigh_rows(first, Pass::agreement);
    const auto news = std::ranges::find_if(tried_, [&](int name) { return judge(name) != candidates_[name].verdict; });
    if (news == tried_.end() || first > rows_.first()) return news == tried_.end();
    candidates_[*news].verdict = judge(*news);
    for (Candidate& candidate : candidates_) candidate.of_all = candidate.of_steering = {};
  }
}

bool TotalFinder::is_tried(int name) const {
  return candidates_.count() <= most_tried_blind || candidates_[name].suggests_total;
}

/// A game may log two totals, such as its steering and its net force, so no likely total is a part.
bool TotalFinder::is_part(int name, int total, Verdict guess) const {
  const Candidate& part = candidates_[name];
  return name != total && !part.suggests_total && (guess == Verdict::sum_of_all || !part.is_physical);
}

TotalFinder::Sum TotalFinder::add_up(std::span<const LoggedForce> forces, int total, Verdict guess) const {
  Sum sum;
  const auto logged = std::ranges::find(forces, total, &LoggedForce::name);
  if (logged == forces.end()) return sum;
  for (const LoggedForce& force : forces) {
    if (!is_part(force.name, total, guess)) continue;
    sum.total = logged->applied;
    sum.of_parts += force.applied;
    sum.effort += length(force.applied);
  }
  return sum;
}

void TotalFinder::weigh_rows(int first, Pass pass) {
  const bool has_physical = std::ranges::any_of(candidates_, &Candidate::is_physical);
  std::vector<LoggedForce> forces;
  for (int row = first; row < rows_.count() && !tried_.empty(); ++row) {
    const int agent = rows_.stamp(row).agent;
    forces.clear();
    rows_.values(row, &forces);
    for (const int name : tried_) {
      weigh(add_up(forces, name, Verdict::sum_of_all), agent, pass, candidates_[name].of_all);
      if (has_physical)
        weigh(add_up(forces, name, Verdict::sum_of_steering), agent, pass, candidates_[name].of_steering);
      remove_total(forces, name);
    }
  }
}

void TotalFinder::weigh(const Sum& sum, int agent, Pass pass, Evidence& evidence) {
  if (!sum.total) return;
  if (evidence.limits.count() <= agent) evidence.limits.set_count(agent + 1);
  double& limit = evidence.limits[agent];
  const double size = length(*sum.total);
  limit = std::max(limit, size);
  if (pass == Pass::limits || limit == 0 || std::max(sum.effort, size) < least_telling_share * limit) return;
  const bool agrees = length(*sum.total - cut(sum.of_parts, limit)) <= total_tolerance * std::min(sum.effort, limit);
  ++(agrees ? evidence.agree : evidence.differ);
  if (agrees && length(sum.of_parts) < opposed_share * sum.effort && size > least_telling_share * limit)
    ++evidence.mixed;
}

TotalFinder::Verdict TotalFinder::judge(int name) const {
  const Candidate& candidate = candidates_[name];
  const auto is_borne_out = [&](const Evidence& seen) {
    return is_tried(name) && seen.agree >= least_agreeing && seen.differ <= seen.agree / agreeing_per_differing &&
           (seen.mixed >= least_mixed || candidate.suggests_total);
  };
  if (is_borne_out(candidate.of_all)) return Verdict::sum_of_all;
  if (is_borne_out(candidate.of_steering)) return Verdict::sum_of_steering;
  const bool has_parts = !std::ranges::all_of(candidates_, &Candidate::suggests_total);
  return has_parts && says_total(rows_.force_names[name]) ? Verdict::left_out : Verdict::own_force;
}

void TotalFinder::remove_totals(std::vector<LoggedForce>& forces) const {
  for (const int name : tried_) remove_total(forces, name);
}

/// The limit is shared out as the policy `sum` does it: each part keeps what it asked for, and gets the same share.
void TotalFinder::remove_total(std::vector<LoggedForce>& forces, int total) const {
  const Verdict verdict = candidates_[total].verdict;
  if (verdict == Verdict::own_force) return;
  if (verdict != Verdict::left_out) {
    const Sum sum = add_up(forces, total, verdict);
    if (!sum.total) return;
    const double applied = length(*sum.total);
    const double asked = length(sum.of_parts);
    const bool is_cut = applied > 0 && applied < asked - total_tolerance * std::min(sum.effort, 2 * applied);
    for (LoggedForce& force : forces) {
      if (!is_cut || !is_part(force.name, total, verdict) || is_zero(force.applied)) continue;
      force.applied *= applied / asked;
      force.status = Status::clipped;
    }
  }
  std::erase_if(forces, [&](const LoggedForce& force) { return force.name == total; });
}

std::vector<std::string> TotalFinder::warnings() const {
  std::vector<std::string> all;
  for (const int name : tried_) {
    const Verdict verdict = candidates_[name].verdict;
    const std::string quoted = in_quotes(rows_.force_names[name]);
    if (verdict == Verdict::left_out) {
      all.push_back(
          quoted +
          " is not seen to be the sum of the other forces, and is left out. Log each of them, with its weight");
    } else if (verdict != Verdict::own_force) {
      all.push_back(fmt::format(
          "{} is the sum of the other {}forces, up to a limit, so it is taken as the total that was applied and not "
          "as one more force",
          quoted, verdict == Verdict::sum_of_all ? "" : "steering "));
    }
  }
  return all;
}

}  // namespace feelforce
