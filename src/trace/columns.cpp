#include "trace/columns.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <map>

#include "scene/text.hpp"
#include "sim/error.hpp"
#include "trace/cells.hpp"

namespace feelforce {
namespace {

// Names are compared in lower case, with no punctuation. In each list, an earlier name wins over a later one.
struct ScalarRole {
  int Layout::*column;
  std::string_view names;
};

constexpr std::array scalar_roles{
    ScalarRole{&Layout::time,
               "time t seconds secs sec times timesec timeseconds gametime simtime elapsed elapsedtime timestamp ts "
               "timems tms ms msec millis milliseconds elapsedms timestampms ticksmsec timeus ticksusec datetime"},
    ScalarRole{&Layout::frame, "frame step tick framecount framenumber frameno framenum frameindex frameid ticks"},
    ScalarRole{&Layout::id,
               "id critter agentid entityid unitid actorid objectid instanceid boidid npcid trackid uid agent entity "
               "name agentname entityname actor unit boid npc object gameobject who"},
    ScalarRole{&Layout::kind, "kind type agenttype class species tag team group"},
    ScalarRole{&Layout::radius, "radius r agentradius"},
    ScalarRole{&Layout::mass, "mass"},
    ScalarRole{&Layout::turn_w, "qw"},
    ScalarRole{&Layout::status, "status"},
};

struct VectorRole {
  VectorColumns Layout::*columns;
  std::string_view names;  ///< "-" stands for an axis's letter alone.
};

constexpr std::array vector_roles{
    VectorRole{&Layout::position,
               "position - pos location loc p transformposition globalposition worldposition worldpos translation "
               "transformtranslation agentposition agentpos coord coords coordinates origin"},
    VectorRole{&Layout::velocity, "velocity v vel linearvelocity linvel rigidbodyvelocity agentvelocity"},
    VectorRole{&Layout::target, "target targetposition targetpos goal goalposition destination dest tgt targetid"},
    VectorRole{&Layout::acceleration, "acceleration a accel acc"},
    VectorRole{&Layout::turn, "q"},
    VectorRole{&Layout::spin, "w"},
    VectorRole{&Layout::asked, "asked"},
    VectorRole{&Layout::applied, "applied"},
    VectorRole{&Layout::torque, "torque"},
};

constexpr std::string_view behaviour_words =
    "seek flee arrive arrival wander pursue pursuit evade separation separate sep alignment align cohesion coh avoid "
    "avoidance steer steering follow hide contain containment queue flock gravity drag spring thrust";

std::vector<std::string> pieces_of(std::string_view text, char separator) {
  std::vector<std::string> pieces;
  for (std::size_t from = 0; from < text.size();) {
    const std::size_t end = std::min(text.find(separator, from), text.size());
    pieces.emplace_back(trimmed(text.substr(from, end - from)));
    from = end + 1;
  }
  return pieces;
}

/// The place of a word in a list, from 1; 0 if it is not there.
int rank_in(std::string_view names, const std::string& word) {
  const std::size_t at = (" " + std::string(names) + " ").find(" " + (word.empty() ? "-" : word) + " ");
  return at == std::string::npos ? 0 : static_cast<int>(at) + 1;
}

/// A column's name taken apart: "Target.PosX (m)" has the words target, pos and x, and the unit m.
struct ColumnName {
  explicit ColumnName(std::string_view name) {
    const std::size_t bracket = name.find_first_of("([");
    if (bracket != std::string_view::npos && bracket > 0) {
      unit = lower_case(trimmed(name.substr(bracket + 1, name.find_first_of(")]") - bracket - 1)));
      name = name.substr(0, bracket);
    }
    unsigned char before = ' ';
    const auto is_letter = [](unsigned char letter) { return letter >= 128 || std::isalnum(letter) != 0; };
    for (const char each : name) {
      const auto letter = static_cast<unsigned char>(each);
      const bool is_hump = std::islower(before) != 0 && std::isupper(letter) != 0;
      if (is_letter(letter) && (!is_letter(before) || is_hump)) words.emplace_back();
      if (is_letter(letter)) words.back() += lower_case({&each, 1});
      before = letter;
    }
    if (rank_in("x y z", unit) > 0) words.push_back(unit);
  }

  std::string key() const { return fmt::format("{}", fmt::join(words, "")); }

  std::vector<std::string> words;
  std::string unit;
};

int axis_of(char letter) { return letter >= 'x' && letter <= 'z' ? letter - 'x' : -1; }

double ticks_per_second_of(const ColumnName& name) {
  const std::string key = name.key();
  if (rank_in("ms msec milliseconds", name.unit) > 0 || key.ends_with("ms") || key.ends_with("msec") ||
      key.starts_with("milli")) {
    return 1e3;
  }
  if (rank_in("us µs usec microseconds", name.unit) > 0 || key == "timeus" || key.ends_with("usec")) return 1e6;
  return name.unit == "ns" ? 1e9 : 1;
}

class LayoutFinder {
 public:
  LayoutFinder(Layout& layout, const ColumnChoices& choices) : layout_(layout), choices_(choices) {}

  void find() {
    // Giving a role no column keeps every column from it.
    for (const auto& [role, column] : choices_.roles) {
      if (column.empty()) place(ColumnName(role), -1, true);
    }
    for (int column = 0; column < std::ssize(layout_.header); ++column) {
      const std::string role = chosen_role(header(column));
      const std::string& name = role.empty() ? header(column) : role;
      if (!place_named_force(name, column)) place(ColumnName(name), column, !role.empty());
    }
    if (layout_.time >= 0) layout_.ticks_per_second = ticks_per_second_of(ColumnName(header(layout_.time)));
    std::erase_if(layout_.forces, [](const auto& force) { return !force.asked.exists() && !force.applied.exists(); });
    for (int column = 0; column < std::ssize(layout_.header); ++column) {
      if (std::ranges::find(used_, column) == used_.end() && !header(column).empty()) {
        layout_.unused.push_back(header(column));
      }
    }
  }

 private:
  const std::string& header(int column) const { return layout_.header[static_cast<std::size_t>(column)]; }

  /// The role that --columns gives a column, with its axis if a whole vector was named.
  std::string chosen_role(const std::string& name) const {
    const std::string key = ColumnName(name).key();
    for (const auto& [role, column] : choices_.roles) {
      const std::string wanted = ColumnName(column).key();
      if (column.empty()) continue;
      if (name == column || (key == wanted && !key.empty())) return role;
      const bool is_vector = rank_in("position velocity target", role) > 0 || role.starts_with("force.");
      if (is_vector && !key.empty() && axis_of(key.back()) >= 0 && key == wanted + key.back()) {
        return role + "." + key.back();
      }
    }
    return "";
  }

  void claim(int& slot, const std::string& role, int column, int rank) {
    const auto [best, is_first] = ranks_.emplace(role, rank);
    if (!is_first && rank == best->second && slot >= 0 && column >= 0) {
      layout_.doubt = fmt::format("columns {} and {} are both called {}; rename one", slot + 1, column + 1,
                                  in_quotes(header(column)));
    }
    if (!is_first && rank >= best->second) return;
    best->second = rank;
    std::erase(used_, slot);
    used_.push_back(slot = column);
  }

  void claim_axis(VectorColumns& columns, const std::string& role, int axis, int column, int rank) {
    claim(axis < 0 ? columns.whole : columns.axis.at(static_cast<std::size_t>(axis)), role + std::to_string(axis),
          column, rank);
  }

  void place(const ColumnName& name, int column, bool is_chosen) {
    const std::string key = name.key();
    if (key.empty()) return;
    for (const ScalarRole& role : scalar_roles) {
      const int rank = rank_in(role.names, key);
      if (rank > 0) return claim(layout_.*role.column, std::string(role.names), column, is_chosen ? 0 : rank);
    }
    if (key == "force") layout_.force = column;
    // The whole vector, then "pos_x", then "x_pos".
    const std::array<std::pair<std::string, int>, 3> readings{
        {{key, -1}, {key.substr(0, key.size() - 1), axis_of(key.back())}, {key.substr(1), axis_of(key.front())}}};
    for (const auto& [stem, axis] : readings) {
      for (const VectorRole& role : vector_roles) {
        const int rank = axis >= 0 || (stem == key && key.size() > 1) ? rank_in(role.names, stem) : 0;
        if (rank == 0) continue;
        return claim_axis(layout_.*role.columns, std::string(role.names), axis, column, is_chosen ? 0 : rank);
      }
    }
    place_force(name.words, column);
  }

  /// "force.NAME", then perhaps ".asked" or ".applied", then perhaps an axis. The name is kept as it is written.
  bool place_named_force(std::string_view name, int column) {
    const std::size_t dot = name.find('.');
    if (dot == std::string_view::npos || rank_in("force forces", lower_case(name.substr(0, dot))) == 0) return false;
    name.remove_prefix(dot + 1);
    const auto take = [&](std::string_view ending) {
      const bool has = lower_case(name).ends_with(ending);
      if (has) name.remove_suffix(ending.size());
      return has;
    };
    if (name.size() == 1 && axis_of(lower_case(name)[0]) >= 0) return false;
    const int axis =
        name.size() > 2 && (name.end()[-2] == '.' || name.end()[-2] == '_') ? axis_of(lower_case(name).back()) : -1;
    if (axis >= 0) name.remove_suffix(2);
    const bool is_asked = !take(".applied") && take(".asked");
    claim_force(name_in_cell(name), is_asked, axis, column);
    return true;
  }

  /// "force_seek_x", "seek_fx", "SeekAskedX" or, for a behaviour's usual name, just "seek_x".
  void place_force(std::vector<std::string> words, int column) {
    if (rank_in("fx fy fz", words.back()) > 0) {
      words.push_back(words.back().substr(1));
      words.end()[-2] = "f";
    }
    const int axis = words.back().size() == 1 ? axis_of(words.back()[0]) : -1;
    if (axis >= 0) words.pop_back();
    const auto take = [&](std::string_view list) {
      return std::erase_if(words, [&](const std::string& word) { return rank_in(list, word) > 0; }) > 0;
    };
    const bool says_force = take("force forces f");
    const bool is_asked = take("asked requested raw");
    const bool is_applied = take("applied");
    const bool is_behaviour = std::ranges::any_of(words, [](auto& word) { return rank_in(behaviour_words, word) > 0; });
    if (!says_force && !is_asked && !is_applied && !is_behaviour) return;
    if (!says_force && take("target radius weight dir direction point")) return;
    claim_force(words.empty() ? "force" : name_in_cell(fmt::format("{}", fmt::join(words, "-"))), is_asked, axis,
                column);
  }

  void claim_force(const std::string& name, bool is_asked, int axis, int column) {
    auto force = std::ranges::find(layout_.forces, name, &ForceColumns::name);
    if (force == layout_.forces.end()) force = layout_.forces.insert(force, {name});
    claim_axis(is_asked ? force->asked : force->applied, name + (is_asked ? " asked" : " applied"), axis, column, 1);
  }

  Layout& layout_;
  const ColumnChoices& choices_;
  std::map<std::string, int> ranks_;
  std::vector<int> used_;
};

}  // namespace

ColumnChoices::ColumnChoices(const std::string& text) {
  if (text.find('=') == std::string::npos) {
    in_order = pieces_of(text, ',');
    return;
  }
  const auto valid =
      pieces_of("time frame id x y z position vx vy vz velocity kind radius mass target force.NAME", ' ');
  for (const std::string& pair : pieces_of(text, ',')) {
    const std::size_t equals = pair.find('=');
    if (equals == std::string::npos) throw InputError("--columns: " + in_quotes(pair) + " is not ROLE=COLUMN");
    const std::string role = lower_case(trimmed(pair.substr(0, equals)));
    const std::array name{role};
    if (!Layout(name, ColumnChoices("")).unused.empty() || role.empty()) {
      throw InputError("--columns: no role is called " + in_quotes(role) + suggestion(role, valid));
    }
    roles.emplace_back(role, trimmed(std::string_view(pair).substr(equals + 1)));
  }
}

Layout::Layout(std::span<const std::string> names, const ColumnChoices& choices) : header(names.begin(), names.end()) {
  LayoutFinder(*this, choices).find();
}

int Layout::essentials() const {
  return (time >= 0 || frame >= 0 ? 1 : 0) + (id >= 0 ? 1 : 0) + (position.exists() || is_force_log() ? 1 : 0);
}

std::string Layout::complaint() const {
  std::vector<std::string> lacks;
  std::vector<std::string> cures;
  const auto need = [&](bool has, const char* what, const char* cure) {
    if (has) return;
    lacks.emplace_back(what);
    cures.emplace_back(cure);
  };
  need(time >= 0 || frame >= 0, "the time or frame", "time=COLUMN");
  need(id >= 0, "the agent's id", "id=COLUMN");
  need(position.exists(), "the position (x and y)", "x=COLUMN,y=COLUMN");
  std::vector<std::string> shown;
  for (const std::string& name : header) {
    if (shown.size() < 30) shown.push_back(in_quotes(name_in_cell(name)));
  }
  return fmt::format(
      "no column holds {}. The columns are {}. Say which is which with --columns {}, or if there is no "
      "header name them in order, as in --columns time,id,x,y",
      fmt::join(lacks, ", or "), fmt::join(shown, ", "), fmt::join(cures, ","));
}

bool names_a_column(std::span<const std::string> header, const std::string& name) {
  const std::string wanted = ColumnName(name).key();
  return std::ranges::any_of(header, [&](const std::string& column) {
    const std::string key = ColumnName(column).key();
    return key == wanted || key == wanted + "x";
  });
}

}  // namespace feelforce
