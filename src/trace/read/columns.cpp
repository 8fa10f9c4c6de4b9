#include "trace/read/columns.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <deque>
#include <map>

#include "base/error.hpp"
#include "base/text.hpp"
#include "trace/read/column_names.hpp"
#include "trace/read/wide_columns.hpp"

namespace feelforce {
namespace {

std::vector<std::string> pieces_of(std::string_view text, char separator) {
  std::vector<std::string> pieces;
  for (std::size_t from = 0; from < text.size();) {
    const std::size_t end = std::min(text.find(separator, from), text.size());
    pieces.emplace_back(trimmed(text.substr(from, end - from)));
    from = end + 1;
  }
  return pieces;
}

/// The role that --columns gives a column, with its axis if a whole vector was named.
std::string chosen_role(const ColumnChoices& choices, const std::string& name) {
  if (choices.roles.empty()) return "";
  const std::string key = column_key(name);
  for (const auto& [role, column] : choices.roles) {
    if (column.empty()) continue;
    const std::string wanted = column_key(column);
    if (name == column || (key == wanted && !key.empty())) return role;
    if (key.empty() || key != wanted + key.back()) continue;
    const auto meaning = meaning_of(role);
    std::string part = role + "." + key.back();
    if (meaning->scalar == nullptr && meaning->axis < 0 && key.back() >= 'w' && meaning_of(part)) return part;
  }
  return "";
}

/// A column, and the role that it asks for.
struct Claim {
  int column = -1;  ///< -1 keeps every column from the role.
  std::string name;
  std::optional<ColumnMeaning> meaning;
};

Claim claim_of(int column, const std::string& name, const std::string& chosen) {
  Claim claim{column, name, meaning_of(chosen.empty() ? name : chosen)};
  if (!chosen.empty()) claim.meaning->rank = 0;
  return claim;
}

/// Gives each of one agent's roles to the column with the best claim.
class RoleFinder {
 public:
  explicit RoleFinder(Layout& layout) : layout_(layout) {}

  Roles find(std::span<const Claim> claims) {
    for (const Claim& claim : claims) place(claim);
    for (const ForceColumns& force : forces_) {
      if (force.asked.exists() || force.applied.exists()) roles_.forces.push_back(force);
    }
    for (const Claim& claim : claims) {
      if (claim.column >= 0) conclude(claim);
    }
    return std::move(roles_);
  }

 private:
  int& slot_for(const ColumnMeaning& meaning) {
    if (meaning.scalar != nullptr) return roles_.*meaning.scalar;
    VectorColumns& columns = vector_for(meaning);
    return meaning.axis < 0 ? columns.whole : columns.axis.at(static_cast<std::size_t>(meaning.axis));
  }

  VectorColumns& vector_for(const ColumnMeaning& meaning) {
    if (meaning.vector != nullptr) return roles_.*meaning.vector;
    const auto [entry, is_new] = force_places_.try_emplace(meaning.force, forces_.size());
    if (is_new) forces_.push_back({meaning.force});
    return meaning.is_asked ? forces_[entry->second].asked : forces_[entry->second].applied;
  }

  void place(const Claim& claim) {
    if (!claim.meaning) return;
    if (claim.meaning->may_hold_names) roles_.force = claim.column;
    int& slot = slot_for(*claim.meaning);
    const auto [best, is_first] = ranks_.emplace(&slot, claim.meaning->rank);
    if (!is_first && claim.meaning->rank >= best->second) return;
    best->second = claim.meaning->rank;
    slot = claim.column;
  }

  void conclude(const Claim& claim) {
    const bool has_role = claim.meaning && slot_for(*claim.meaning) == claim.column;
    if (has_role) layout_.roles[static_cast<std::size_t>(claim.column)] = claim.meaning->role();
    if (!claim.name.empty() && (!has_role || is_worth_keeping(*claim.meaning))) {
      const bool is_read_as_vector =
          has_role && claim.meaning->scalar == nullptr && claim.meaning->vector != &Roles::rotation;
      roles_.others.push_back({claim.column, claim.name, is_read_as_vector});
    }
    if (has_role || !claim.meaning) return;
    const int& winner = slot_for(*claim.meaning);
    if (winner >= 0 && ranks_[&winner] == claim.meaning->rank) {
      layout_.ambiguity = fmt::format("columns {} and {} are both called {}; rename one", winner + 1, claim.column + 1,
                                      in_quotes(layout_.header[static_cast<std::size_t>(claim.column)]));
    }
  }

  /// Whether a column's own numbers would be lost in its role: an angle becomes a heading, and a "velocity" may prove
  /// to be a speed.
  bool is_worth_keeping(const ColumnMeaning& meaning) {
    if (meaning.scalar != nullptr)
      return meaning.scalar == &Roles::angle || meaning.scalar == &Roles::pitch || meaning.scalar == &Roles::roll;
    if (roles_.is_force_log()) return false;
    if (meaning.axis >= 0) return meaning.vector == &Roles::rotation || !vector_for(meaning).exists();
    return meaning.vector != &Roles::position && meaning.vector != &Roles::target;
  }

  Layout& layout_;
  Roles roles_;
  std::deque<ForceColumns> forces_;  ///< Their slots keep their addresses.
  std::map<std::string, std::size_t> force_places_;
  std::map<const int*, int> ranks_;  ///< Of the name that holds each slot.
};

/// Gives the layout an agent for each that has columns of its own, if there are any.
void widen(Layout& layout, std::span<const Claim> claims) {
  const WideColumns wide(layout.header);
  if (wide.agents.empty()) return;
  std::vector<Claim> shared;
  std::vector<std::vector<Claim>> own(wide.agents.size());
  for (const Claim& claim : claims) {
    const bool is_chosen = claim.meaning && claim.meaning->rank == 0;
    const WideColumns::Column* column = is_chosen ? nullptr : &wide.columns[static_cast<std::size_t>(claim.column)];
    if (column == nullptr || column->agent < 0) {
      // An agent's own column wins over one that all share.
      constexpr int after_own = 1'000'000;
      if (shared.emplace_back(claim).meaning && !is_chosen) shared.back().meaning->rank += after_own;
    } else {
      own[static_cast<std::size_t>(column->agent)].push_back(claim_of(claim.column, column->name, ""));
    }
  }
  layout.agents.clear();
  layout.roles.assign(layout.header.size(), "");
  layout.is_wide = true;
  for (std::size_t agent = 0; agent < own.size(); ++agent) {
    own[agent].insert(own[agent].begin(), shared.begin(), shared.end());
    layout.agents.emplace_back(RoleFinder(layout).find(own[agent])).agent = wide.agents[agent];
  }
}

}  // namespace

ColumnChoices::ColumnChoices(const std::string& text) {
  if (text.find('=') == std::string::npos) {
    in_order = pieces_of(text, ',');
    return;
  }
  for (const std::string& pair : pieces_of(text, ',')) {
    const std::size_t equals = pair.find('=');
    if (equals == std::string::npos) throw InputError("--columns: " + in_quotes(pair) + " is not ROLE=COLUMN");
    const std::string role = lower_case(trimmed(pair.substr(0, equals)));
    if (!meaning_of(role)) {
      std::vector<std::string> valid = role_names();
      valid.insert(valid.begin() + 3, "force.NAME");
      throw InputError("--columns: no role is called " + in_quotes(role) + suggestion(role, valid));
    }
    roles.emplace_back(role, trimmed(std::string_view(pair).substr(equals + 1)));
  }
}

int VectorColumns::first() const {
  if (whole >= 0 && axis_count() < 2) return whole;
  const auto found = std::ranges::find_if(axis, [](int column) { return column >= 0; });
  return found == axis.end() ? -1 : *found;
}

Layout::Layout(std::span<const std::string> names, const ColumnChoices& choices)
    : header(names.begin(), names.end()), roles(names.size()) {
  std::vector<Claim> claims;
  for (const auto& [role, column] : choices.roles) {
    if (column.empty()) claims.push_back(claim_of(-1, "", role));
  }
  for (int column = 0; const std::string& name : header)
    claims.push_back(claim_of(column++, name, chosen_role(choices, name)));
  agents.front() = RoleFinder(*this).find(claims);
  if (!is_usable() && first().id < 0) widen(*this, claims);
}

std::ptrdiff_t Layout::role_count() const { return std::ssize(roles) - std::ranges::count(roles, ""); }

std::string Layout::listed_columns() const {
  constexpr std::size_t most_listed = 30;
  std::vector<std::string> shown;
  for (const std::string& name : header) {
    if (shown.size() < most_listed) shown.push_back(in_quotes(name));
  }
  return fmt::format("{}", fmt::join(shown, ", "));
}

std::string Layout::missing_position_message() const {
  if (!is_in_file && role_count() == 0) {
    return fmt::format(
        "no line is a header. Name the {} columns in order, as in --columns time,id,x,y, or --columns "
        "frame,id,x,y with --fps",
        header.size());
  }
  return fmt::format(
      "no column holds the position (x and y). The columns are {}. Say which is which with --columns "
      "x=COLUMN,y=COLUMN,z=COLUMN or position=COLUMN, or if there is no header name them in order, as in --columns "
      "time,id,x,y",
      listed_columns());
}

bool names_a_column(std::span<const std::string> header, const std::string& name) {
  const std::string wanted = column_key(name);
  return std::ranges::any_of(header, [&](const std::string& column) {
    const std::string key = column_key(column);
    return key == wanted || key == wanted + "x";
  });
}

}  // namespace feelforce
