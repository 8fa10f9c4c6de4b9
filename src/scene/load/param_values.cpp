#include "scene/load/param_values.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>

#include "base/error.hpp"
#include "base/text.hpp"
#include "scene/load/angles.hpp"

namespace feelforce {
namespace {

/// Okabe and Ito's colours, which stay distinct with colour blindness, and two neutrals.
constexpr std::array<std::pair<std::string_view, std::uint32_t>, 9> named_colours{{
    {"orange", 0xe69f00},
    {"sky", 0x56b4e9},
    {"green", 0x009e73},
    {"yellow", 0xf0e442},
    {"blue", 0x0072b2},
    {"red", 0xd55e00},
    {"pink", 0xcc79a7},
    {"grey", 0x8b93a1},
    {"white", 0xf2f4f8},
}};

/// Reads values for one parameter.
class ParamReader {
 public:
  ParamReader(const Param& param, const Value& value, int dimensions)
      : param_(param), value_(value), dimensions_(dimensions) {}

  void operator()(double* field) const { *field = is_none() ? unlimited : bounded(number_in(value_)); }

  void operator()(std::int64_t* field) const {
    const double whole = number_in(value_);
    if (whole != std::floor(whole) || whole < param_.range.low || whole > param_.range.high) {
      refuse(fmt::format("a whole number from {:.0f} to {:.0f}", param_.range.low, param_.range.high));
    }
    *field = static_cast<std::int64_t>(whole);
  }

  void operator()(bool* field) const {
    if (!value_.is(Value::Type::flag)) refuse("true or false");
    *field = value_.number != 0;
  }

  void operator()(std::string* field) const {
    *field = param_.type == ParamType::choice && !names_file() ? param_.choices[choice()] : words("text in quotes");
  }

  void operator()(const EnumField& field) const { field.set(field.field, static_cast<int>(choice())); }

  void operator()(Vec* field) const {
    if (param_.type == ParamType::moments) {
      *field =
          value_.is(Value::Type::list) ? numbers(value_, 3, "one number or three") : Vec(bounded(number_in(value_)));
    } else if (param_.type == ParamType::axial && dimensions_ == 2) {
      *field = z_axis * number_in(value_);
    } else {
      const double depth = field->z;
      *field = point(value_);
      // A box keeps its depth in 2D, so that a world can become 3D.
      if (dimensions_ == 2) field->z = depth;
    }
  }

  void operator()(Quat* field) const {
    if (!value_.is(Value::Type::list) || value_.items.size() != 4) refuse("four numbers: w, x, y, z");
    const auto part = [&](std::size_t k) { return number_in(value_.items[k]); };
    const Quat given(part(0), part(1), part(2), part(3));
    const double size = glm::length(given);
    if (size < tiny || !std::isfinite(size)) refuse("a rotation, which has some length");
    if (dimensions_ == 2 && (given.x != 0 || given.y != 0)) refuse("about z in a 2D world: [w, 0, 0, z]");
    *field = given / size;
  }

  void operator()(std::vector<Vec>* field) const {
    if (!value_.is(Value::Type::list)) refuse("a list of points");
    field->clear();
    for (const Value& item : value_.items) field->push_back(point(item));
  }

  void operator()(Colour* field) const {
    constexpr const char* wanted = "\"#rrggbb\", or orange, sky, green, yellow, blue, red, pink, grey or white";
    if (value_.is(Value::Type::list)) {
      const Vec given = numbers(value_, 3, wanted);
      // Components go from 0 to 1, unless one is so large that they must go from 0 to 255.
      const double scale = std::max({given.r, given.g, given.b}) >= 2 ? 1 : 255;
      const Vec bytes = glm::round(glm::clamp(given * scale, 0.0, 255.0));
      field->rgb = static_cast<std::uint32_t>((bytes.r * 256 + bytes.g) * 256 + bytes.b);
      return;
    }
    const std::string name = lower_case(words(wanted));
    const auto named = std::ranges::find_if(named_colours, [&](const auto& entry) { return entry.first == name; });
    const char* end = name.data() + name.size();
    if (named != named_colours.end() || name == "auto") {
      field->rgb = name == "auto" ? Colour::automatic : named->second;
    } else if (name.size() != 7 || name[0] != '#' || std::from_chars(name.data() + 1, end, field->rgb, 16).ptr != end) {
      refuse(wanted);
    }
  }

  void operator()(Target* field) const {
    constexpr const char* wanted = R"(a critter's name, a point, { nearest = "kind" }, "@previous" or "@next")";
    if (value_.is(Value::Type::list)) {
      field->type = Target::Type::point;
      field->point = point(value_);
    } else if (value_.is(Value::Type::table)) {
      if (value_.items.size() != 1 || value_.text_at("nearest").empty()) refuse(wanted);
      field->type = Target::Type::nearest;
      field->name = value_.text_at("nearest");
    } else if (words(wanted).empty()) {
      if (param_.is_required) refuse(wanted);
      field->type = Target::Type::none;
    } else {
      field->type = lower_case(value_.text) == "@previous" ? Target::Type::previous : Target::Type::critter;
      if (lower_case(value_.text) == "@next") field->type = Target::Type::next;
      field->name = value_.text;
    }
  }

  void operator()(std::vector<std::string>* field) const {
    constexpr const char* wanted = "a name in quotes, or a list of one or more";
    const auto is_text = [](const Value& item) { return item.is(Value::Type::text); };
    const std::span items = value_.is(Value::Type::list) ? std::span(value_.items) : std::span(&value_, 1);
    if (items.empty() || !std::ranges::all_of(items, is_text)) refuse(wanted);
    field->clear();
    for (const Value& item : items) field->push_back(item.text);
  }

  void operator()(KindSet* field) const { field->name = name_of("a kind's name"); }
  void operator()(PathName* field) const { field->name = name_of("a path's name"); }

 private:
  [[noreturn]] void refuse(const std::string& wanted) const {
    const std::string given =
        value_.is(Value::Type::text) ? "the text " + in_quotes(value_.text) : to_text(value_).substr(0, 100);
    throw ValueError(fmt::format("{} must be {}, not {}", param_.name, wanted, given), value_.line);
  }

  bool is_none() const { return param_.is_optional && lower_case(value_.text) == "none"; }
  bool names_file() const {
    return !param_.file_suffix.empty() && lower_case(value_.text).ends_with(param_.file_suffix);
  }

  const std::string& words(const char* wanted) const {
    if (!value_.is(Value::Type::text)) refuse(wanted);
    return value_.text;
  }

  const std::string& name_of(const char* wanted) const {
    if (words(wanted).empty() && param_.is_required) refuse(wanted);
    return value_.text;
  }

  /// A number, a fraction in quotes, or for an angle "90 deg".
  double number_in(const Value& given) const {
    std::optional<double> read = given.is(Value::Type::number) ? std::optional(given.number) : parse_number(given.text);
    if (read) read = bare_number_for(param_, *read);
    if (!read && is_angular(param_)) read = parse_angle(given.text, std::string_view(param_.unit).substr(3));
    if (!read) refuse(is_angular(param_) ? "radians, or an angle such as \"90 deg\"" : "a number");
    if (!std::isfinite(*read)) refuse("finite");
    return *read;
  }

  double bounded(double given) const {
    if (param_.bound == Bound::positive && given <= 0) refuse("positive");
    if (param_.bound == Bound::non_negative && given < 0) refuse("zero or more");
    if (param_.bound == Bound::fraction && (given < 0 || given > 1)) refuse("from 0 to 1");
    return given;
  }

  Vec numbers(const Value& given, int count, const std::string& wanted) const {
    if (!given.is(Value::Type::list) || std::ssize(given.items) != count) refuse(wanted);
    Vec vector{};
    for (int axis = 0; axis < count; ++axis)
      vector[axis] = bounded(number_in(given.items[static_cast<std::size_t>(axis)]));
    return vector;
  }

  Vec point(const Value& given) const {
    return numbers(given, dimensions_,
                   dimensions_ == 2 ? "[x, y], as world.dimensions is 2" : "[x, y, z], as world.dimensions is 3");
  }

  std::size_t choice() const {
    std::string name = lower_case(words("a name in quotes"));
    if (name == param_.alias.first) name = param_.alias.second;
    const auto found = std::ranges::find(param_.choices, name);
    if (found == param_.choices.end()) {
      throw ValueError(
          fmt::format("unknown {} {}{}", param_.name, in_quotes(value_.text), suggestion(name, param_.choices)),
          value_.line);
    }
    return static_cast<std::size_t>(found - param_.choices.begin());
  }

  const Param& param_;
  const Value& value_;
  int dimensions_;
};

}  // namespace

void placing_errors(std::string_view where, int line, FunctionRef<void()> action) {
  try {
    action();
  } catch (const ValueError& error) {
    throw ValueError(fmt::format("{}{}{}", where, where.empty() ? "" : ": ", error.what()),
                     error.line() > 0 ? error.line() : line);
  }
}

void read_param(const Param& param, const Value& value, int dimensions) {
  std::visit(ParamReader(param, value, dimensions), param.field);
}

void read_table(const Value& table, const Params& params, const std::vector<std::string>& others,
                const std::string& where, int dimensions) {
  placing_errors(where, 0, [&] {
    if (!table.is(Value::Type::table)) throw ValueError("must be a table of keys and values", table.line);
    for (const Value& entry : table.items) {
      const auto param = std::ranges::find(params, entry.key, &Param::name);
      if (param != params.end()) {
        read_param(*param, entry, dimensions);
      } else if (std::ranges::find(others, entry.key) == others.end()) {
        std::vector<std::string> valid = others;
        for (const Param& each : params) {
          if (std::ranges::find(others, each.name) == others.end()) valid.push_back(each.name);
        }
        throw ValueError("unknown key " + in_quotes(entry.key) + suggestion(entry.key, valid), entry.line);
      }
    }
    for (const Param& param : params) {
      if (param.is_required && table.find(param.name) == nullptr)
        throw ValueError("needs the key " + param.name, table.line);
    }
  });
}

std::span<const Value> tables_at(const Value& table, std::string_view key) {
  const Value* found = table.find(key);
  if (found == nullptr) return {};
  const auto is_table = [](const Value& item) { return item.is(Value::Type::table); };
  if (!found->is(Value::Type::list) || !std::ranges::all_of(found->items, is_table)) {
    throw ValueError(fmt::format("{0} must be a list of tables: [[{0}]] with two brackets, or {0} = [{{ ... }}]", key),
                     found->line);
  }
  return found->items;
}

std::vector<std::string> read_words(const Value& value, const std::string& where) {
  if (value.is(Value::Type::text)) return {value.text};
  std::vector<std::string> words;
  for (const Value& item : value.items) words.push_back(item.text);
  if (!value.is(Value::Type::list) || std::ranges::any_of(words, &std::string::empty)) {
    throw ValueError(where + ": " + value.key + " must be a list of names in quotes", value.line);
  }
  return words;
}

std::string read_name(const Value& value, const std::string& what) {
  if (!value.is(Value::Type::text) || !is_plain_name(value.text)) {
    throw ValueError(fmt::format("{} must be text made of letters, digits, _ and -, not {}", what,
                                 in_quotes(value.is(Value::Type::text) ? value.text : to_text(value))),
                     value.line);
  }
  return value.text;
}

}  // namespace feelforce
