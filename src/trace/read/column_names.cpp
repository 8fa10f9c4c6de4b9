#include "trace/read/column_names.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>
#include <sstream>
#include <unordered_map>

#include "base/text.hpp"

namespace feelforce {
namespace {

// Names are compared in lower case, with no punctuation. In each list, an earlier name wins over a later one, and the
// first is the role's own.
struct ScalarRole {
  int Roles::*column;
  std::string_view names;
};

constexpr std::array scalar_roles{
    ScalarRole{&Roles::time,
               "time t seconds secs sec times timesec timeseconds gametime simtime elapsed elapsedtime timestamp ts "
               "timems tms ms msec millis milliseconds elapsedms timestampms ticksmsec timeus ticksusec datetime "
               "timens nanotime nanos nanoseconds micros microseconds minutes hours unixtime unix uptime epoch clock "
               "utc simulationtime "
               "worldtime realtime totaltime currenttime"},
    ScalarRole{&Roles::frame, "frame step tick framecount framenumber frameno framenum frameindex frameid ticks"},
    ScalarRole{&Roles::id,
               "id critter agentid entityid unitid actorid objectid instanceid boidid npcid trackid uid agent entity "
               "name agentname entityname actor unit boid npc object gameobject who pedestrianid personid pedid "
               "vehicleid particleid actorname listindex"},
    ScalarRole{&Roles::kind, "kind type agenttype class species tag team group"},
    ScalarRole{&Roles::state, "state aistate fsmstate currentstate statename agentstate mode behaviour behavior"},
    ScalarRole{&Roles::radius, "radius r agentradius"},
    ScalarRole{&Roles::mass, "mass"},
    ScalarRole{&Roles::max_speed, "max_speed"},
    ScalarRole{&Roles::max_force, "max_force maxsteeringforce maxsteerforce"},
    ScalarRole{&Roles::touching, "touching"},
    ScalarRole{&Roles::angle, "angle yaw theta rotationyaw rotyaw headingangle facingangle"},
    ScalarRole{&Roles::pitch, "pitch rotationpitch rotpitch"},
    ScalarRole{&Roles::roll, "roll rotationroll rotroll"},
    ScalarRole{&Roles::quaternion_w, "qw quatw quaternionw"},
    ScalarRole{&Roles::rotation_w, "rotation.w rotw orientationw transformrotationw globalrotationw localrotationw"},
    ScalarRole{&Roles::status, "status"},
};

struct VectorRole {
  VectorColumns Roles::*columns;
  std::string_view names;  ///< "-" stands for an axis's letter alone.
  std::string_view stem;   ///< What --columns puts before an axis's letter.
};

constexpr std::array vector_roles{
    VectorRole{&Roles::position,
               "position - pos location loc p transformposition globalposition worldposition worldpos translation "
               "transformtranslation agentposition agentpos coord coords coordinates origin actorlocation positions "
               "localposition transformlocalposition",
               ""},
    VectorRole{&Roles::velocity, "velocity v vel linearvelocity linvel rigidbodyvelocity agentvelocity", "v"},
    VectorRole{&Roles::target, "target targetposition targetpos goal goalposition destination dest tgt targetid",
               "target."},
    VectorRole{&Roles::acceleration, "acceleration a accel acc", "a"},
    VectorRole{&Roles::quaternion, "quaternion q quat", "q"},
    VectorRole{
        &Roles::rotation,
        "rotation rot orientation transformrotation globalrotation localrotation euler eulerangles "
        "transformeulerangles rotator actorrotation rotationdegrees rotationdeg rotdeg eulerdeg localeulerangles",
        "rotation."},
    VectorRole{&Roles::forward, "forward heading facing transformforward", "forward."},
    VectorRole{&Roles::spin, "spin w angularvelocity angvel omega yawrate", "w"},
    VectorRole{&Roles::asked, "asked", "asked."},
    VectorRole{&Roles::applied, "applied", "applied."},
    VectorRole{&Roles::torque, "torque", "torque."},
};

constexpr std::string_view length_words = "m cm mm km px mps";
constexpr std::string_view degree_words = "deg degs degree degrees dps °";
constexpr std::string_view radian_words = "rad rads radian radians";

std::string first_of(std::string_view names) { return std::string(names.substr(0, names.find(' '))); }

constexpr std::string_view behaviour_words =
    "seek flee arrive arrival wander pursue pursuit evade separation separate sep alignment align cohesion coh avoid "
    "avoidance steer steering follow hide contain containment queue flock gravity drag spring thrust";

using Vocabulary = std::unordered_map<std::string, ColumnMeaning>;

void learn_names(Vocabulary& known, std::string_view names, ColumnMeaning meaning) {
  std::istringstream words{std::string(names)};
  for (std::string word; words >> word; ++meaning.rank) {
    std::erase_if(word, [](char letter) { return !is_letter(letter); });
    // A vector's one letter means nothing without an axis.
    if (meaning.scalar != nullptr || word.size() > 1) known.emplace(word, meaning);
    for (ColumnMeaning part = meaning; meaning.vector != nullptr && ++part.axis < 3;) {
      const auto letter = static_cast<char>('x' + part.axis);
      known.emplace(word + letter, part);
      known.emplace(letter + word, part);
    }
  }
}

/// Every key that has a role, a vector's both as "posx" and as "xpos".
const Vocabulary& vocabulary() {
  static const Vocabulary all = [] {
    Vocabulary known;
    for (const ScalarRole& role : scalar_roles) learn_names(known, role.names, {.scalar = role.column});
    for (const VectorRole& role : vector_roles) learn_names(known, role.names, {.vector = role.columns});
    return known;
  }();
  return all;
}

bool is_angle_word(std::string_view word) { return is_listed(degree_words, word) || is_listed(radian_words, word); }

/// A column's name taken apart: "Target.PosX (m)" has the words target, pos and x, and the unit m.
struct ColumnName {
  explicit ColumnName(std::string_view name) {
    name = without_unit(name);
    const auto is_of_word = [](unsigned char letter) { return letter >= 128 || std::isalnum(letter) != 0; };
    const auto is_hump = [](unsigned char before, unsigned char letter) {
      return std::islower(before) != 0 && std::isupper(letter) != 0;
    };
    const auto byte = [&](std::size_t at) { return static_cast<unsigned char>(name[at]); };
    for (std::size_t from = 0, end = 1; from < name.size(); from = end++) {
      if (!is_of_word(byte(from))) continue;
      while (end < name.size() && is_of_word(byte(end)) && !is_hump(byte(end - 1), byte(end))) ++end;
      words.push_back(lower_case(name.substr(from, end - from)));
    }
    if (unit.size() == 1 && axis_of(unit[0]) >= 0) words.push_back(unit);
    for (const std::string& word : words) key += word;
  }

  /// What is in brackets or after a slash, or else the last word, as in time_ms.
  std::string likely_unit() const { return unit.empty() && !words.empty() ? words.back() : unit; }

  std::vector<std::string> words;
  std::string unit;
  std::string key;

 private:
  std::string_view without_unit(std::string_view name) {
    const std::size_t bracket = name.find_first_of("([");
    if (bracket != std::string_view::npos && bracket > 0) {
      unit = lower_case(trimmed(name.substr(bracket + 1, name.find_first_of(")]") - bracket - 1)));
      if (unit.empty() || !std::ranges::all_of(unit, is_digit)) return name.substr(0, bracket);
      // An index: pos[1] is pos.y, and agent[1].x is of the agent 1.
      const bool is_axis = unit.size() == 1 && unit[0] <= '2' && name.size() == bracket + 3 && bracket > 1;
      unit = is_axis ? std::string(1, static_cast<char>('x' + (unit[0] - '0'))) : "";
      return is_axis ? name.substr(0, bracket) : name;
    }
    const std::size_t slash = name.find('/');
    if (slash == std::string_view::npos) return name;
    const std::string after = lower_case(trimmed(name.substr(slash + 1)));
    const std::string first = after.substr(0, after.find('/'));
    if (find_time_unit(first) == nullptr && !is_listed(length_words, first) && !is_angle_word(first)) return name;
    unit = after;
    return name.substr(0, slash);
  }
};

/// A name whose last word is a unit that suits it: time_ns, x_cm, yaw_deg.
std::optional<ColumnMeaning> as_name_and_unit(const ColumnName& name) {
  const std::string& unit = name.words.back();
  const auto known = vocabulary().find(name.key.substr(0, name.key.size() - unit.size()));
  if (known == vocabulary().end()) return std::nullopt;
  ColumnMeaning meaning = known->second;
  const bool suits = meaning.scalar == &Roles::time ? find_time_unit(unit) != nullptr && unit != "ticks"
                                                    : is_listed(length_words, unit) || is_angle_word(unit);
  // It yields to any plain name, and of yaw_deg and yaw_rad the same one always wins.
  constexpr int after_plain_names = 100;
  meaning.rank += after_plain_names * (1 + static_cast<int>(unit.size()) + unit[0]);
  return suits ? std::optional(meaning) : std::nullopt;
}

/// Vadere ends a name with the number of the processor that wrote it, and logs where each footstep starts: startX-PID1.
std::optional<ColumnMeaning> as_vadere_column(std::string_view name) {
  const std::size_t suffix = name.rfind("-PID");
  if (suffix == std::string_view::npos) return std::nullopt;
  name = name.substr(0, suffix);
  if (name == "startX" || name == "startY") name.remove_prefix(name.size() - 1);
  // Its targets are numbered apart from its agents.
  return name == "targetId" ? std::nullopt : meaning_of(name);
}

/// "force.NAME", then perhaps ".asked" or ".applied", then perhaps an axis. The name is kept as it is written.
std::optional<ColumnMeaning> as_named_force(std::string_view name) {
  const std::size_t dot = name.find('.');
  if (dot == std::string_view::npos) return std::nullopt;
  const std::string first = lower_case(name.substr(0, dot));
  if (first != "force" && first != "forces") return std::nullopt;
  name.remove_prefix(dot + 1);
  const auto take = [&](std::string_view ending) {
    const bool has = lower_case(name).ends_with(ending);
    if (has) name.remove_suffix(ending.size());
    return has;
  };
  if (name.size() == 1 && axis_of(lower_case(name)[0]) >= 0) return std::nullopt;
  const int axis =
      name.size() > 2 && (name.end()[-2] == '.' || name.end()[-2] == '_') ? axis_of(lower_case(name).back()) : -1;
  if (axis >= 0) name.remove_suffix(2);
  const bool is_asked = !take(".applied") && take(".asked");
  return ColumnMeaning{.force = std::string(name), .is_asked = is_asked, .axis = axis};
}

/// "force_seek_x", "seek_fx", "SeekAskedX" or, for a behaviour's usual name, just "seek_x".
std::optional<ColumnMeaning> as_worded_force(std::vector<std::string> words) {
  if (is_listed("fx fy fz", words.back())) {
    words.push_back(words.back().substr(1));
    words.end()[-2] = "f";
  }
  const int axis = words.back().size() == 1 ? axis_of(words.back()[0]) : -1;
  if (axis >= 0) words.pop_back();
  const auto take = [&](std::string_view list) {
    return std::erase_if(words, [&](const std::string& word) { return is_listed(list, word); }) > 0;
  };
  const bool says_force = take("force forces f");
  const bool is_asked = take("asked requested raw");
  const bool is_applied = take("applied");
  const bool is_behaviour = std::ranges::any_of(words, [](auto& word) { return is_listed(behaviour_words, word); });
  const bool is_total = axis >= 0 && words.size() == 1 && is_listed("total net", words.front());
  if (!says_force && !is_asked && !is_applied && !is_behaviour && !is_total) return std::nullopt;
  if (!says_force && take("target radius weight dir direction point")) return std::nullopt;
  const std::string force = words.empty() ? "force" : fmt::format("{}", fmt::join(words, "-"));
  return ColumnMeaning{.force = force, .is_asked = is_asked, .axis = axis};
}

}  // namespace

std::optional<ColumnMeaning> meaning_of(std::string_view name) {
  if (auto force = as_named_force(name)) return force;
  ColumnName parts(name);
  // A search for the header tries every row of numbers as one.
  if (std::ranges::none_of(parts.key, [](char letter) { return letter >= 'a'; })) return std::nullopt;
  if (parts.key == "force") return ColumnMeaning{.force = "force", .may_hold_names = true};
  const auto known = vocabulary().find(parts.key);
  if (known != vocabulary().end()) return known->second;
  if (auto with_unit = as_name_and_unit(parts)) return with_unit;
  if (auto of_vadere = as_vadere_column(name)) return of_vadere;
  return as_worded_force(std::move(parts.words));
}

std::string ColumnMeaning::role() const {
  const std::string letter = axis < 0 ? "" : std::string(1, static_cast<char>('x' + axis));
  if (scalar != nullptr) return first_of(std::ranges::find(scalar_roles, scalar, &ScalarRole::column)->names);
  if (vector == nullptr) return "force." + force + (is_asked ? ".asked" : "") + (axis < 0 ? "" : "." + letter);
  const VectorRole& whole = *std::ranges::find(vector_roles, vector, &VectorRole::columns);
  return axis < 0 ? first_of(whole.names) : std::string(whole.stem) + letter;
}

std::vector<std::string> role_names() {
  std::vector<std::string> names;
  for (const ScalarRole& role : scalar_roles) {
    if (role.column != &Roles::status) names.push_back(first_of(role.names));
    if (role.column != &Roles::id) continue;
    // The vectors, up to those of a force log, come after when and who.
    for (auto vector = vector_roles.begin(); vector->columns != &Roles::asked; ++vector) {
      for (const int axis : {0, 1, 2, -1})
        names.push_back(ColumnMeaning{.vector = vector->columns, .axis = axis}.role());
    }
  }
  return names;
}

std::string column_key(std::string_view name) { return ColumnName(name).key; }

bool sounds_like_an_id(std::string_view name) {
  const ColumnName parts(name);
  return !parts.words.empty() && is_listed("id name", parts.words.back());
}

std::string unit_in_name(std::string_view name) {
  const ColumnName parts(name);
  return parts.words.size() > 1 ? parts.likely_unit() : parts.unit;
}

const TimeUnit* time_unit_of(std::string_view name) {
  const ColumnName parts(name);
  // Ticks are of a different length in every library.
  if (const TimeUnit* unit = parts.likely_unit() == "ticks" ? nullptr : find_time_unit(parts.likely_unit()))
    return unit;
  for (const std::string_view stem : {"timestamp", "time", "elapsed", "ticks", "t"}) {
    if (parts.key != "ts" && parts.key != "times" && parts.key.starts_with(stem))
      return find_time_unit(parts.key.substr(stem.size()));
  }
  return parts.key == "nanotime" ? find_time_unit("ns") : nullptr;
}

bool has_vague_time_unit(std::string_view name) {
  return is_listed("frame frames tick ticks step steps m d", ColumnName(name).unit);
}

std::optional<double> angle_unit_of(std::string_view name) {
  ColumnName parts(name);
  parts.words.push_back(parts.unit.substr(0, parts.unit.find('/')));
  for (const std::string& word : parts.words) {
    if (is_angle_word(word)) return is_listed(degree_words, word) ? pi / 180 : 1;
  }
  return std::nullopt;
}

int axis_of(char letter) { return letter >= 'x' && letter <= 'z' ? letter - 'x' : -1; }

}  // namespace feelforce
