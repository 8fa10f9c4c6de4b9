#include "trace/read/row_reader.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/text.hpp"
#include "trace/read/column_names.hpp"
#include "trace/read/limits.hpp"
#include "trace/read/remarks.hpp"

namespace feelforce {
namespace {

/// The longest run of digits after one of the decimal `marks`.
int decimals_in(std::string_view cell, std::string_view marks) {
  int most = 0;
  for (std::size_t at = 1; at + 1 < cell.size(); ++at) {
    if ((cell[at] == 'e' || cell[at] == 'E') && is_digit(cell[at - 1]))
      return std::numeric_limits<double>::max_digits10;
    if (marks.find(cell[at]) == std::string_view::npos) continue;
    most =
        std::max(most, static_cast<int>(std::min(cell.find_first_not_of("0123456789", at + 1), cell.size()) - at - 1));
  }
  return most;
}

int position_decimals_in(const Record& record, const VectorColumns& position) {
  int most = decimals_in(record.cell(position.whole), ".");
  for (const int column : position.axis) most = std::max(most, decimals_in(record.cell(column), ".,"));
  return most;
}

LogAxes axes_for(const VectorColumns& position, const TraceSettings& settings, const GameEngine& engine) {
  if (settings.plane == "xy") return LogAxes::plane_xy;
  if (settings.plane == "xz") return LogAxes::plane_xz;
  if (settings.plane == "yz") return LogAxes::plane_yz;
  // In a 2D engine, z only says what is drawn in front.
  if (position.axis_count() != 2 && engine.is_2d && &engine != &no_engine) return LogAxes::plane_xy;
  if (position.axis_count() != 2)
    return settings.up == "z" && &engine == &no_engine ? LogAxes::z_up : LogAxes::as_written;
  // Two columns are a plane, whichever way is up.
  if (position.axis[2] < 0) return LogAxes::as_written;
  return position.axis[1] < 0 ? LogAxes::plane_xz : LogAxes::plane_yz;
}

/// Whether it is the header of a trace or a force log that feelforce wrote. Their times are seconds, whatever they look
/// like.
bool is_our_header(std::span<const std::string> names) {
  return names.size() > 4 && names[0] == "step" && names[1] == "time" && names[2] == "critter" &&
         is_listed("kind force", names[3]);
}

/// The columns with no role that have held text and no number, in quotes.
std::vector<std::string> unused_columns(const Layout& layout) {
  constexpr std::size_t most_listed = 12;
  std::vector<std::string> unused;
  for (const Roles& roles : layout.agents) {
    for (const OtherColumn& other : roles.others) {
      const std::string name = in_quotes(layout.header[static_cast<std::size_t>(other.column)]);
      const bool is_unused = other.has_text && std::ranges::max(other.numbers) < 0;
      if (is_unused && unused.size() <= most_listed && std::ranges::count(unused, name) == 0) unused.push_back(name);
    }
  }
  if (unused.size() > most_listed) unused.back() = "...";
  return unused;
}

}  // namespace

RowReader::RowReader(RowLog& rows, const TraceSettings& settings)
    : rows_(rows), settings_(settings), clock_(record_, settings), rotations_(record_, rows, settings.angles) {
  rows_.engine = settings.engine;
  record_.limits = settings.limits;
}

void RowReader::set_layout(Layout layout) {
  record_.layout = std::move(layout);
  for (Roles& roles : record_.layout.agents) {
    // With a unit of time, a column such as "ticks" does not count frames.
    if (roles.time < 0 && !settings_.time_unit.empty() && !settings_.fps) std::swap(roles.time, roles.frame);
    rows_.has_z = rows_.has_z || roles.position.axis_count() == 3;
  }
  const int radius = record_.layout.first().radius;
  has_lone_r_ = radius >= 0 && column_key(record_.column_name(radius)) == "r" && !chooses("radius");
  adopt_length_units(record_.layout.header);
  const auto any = [&](auto has) { return std::ranges::any_of(record_.layout.agents, has); };
  const auto any_has = [&](int Roles::*column) { return any([&](const Roles& roles) { return roles.*column >= 0; }); };
  rows_.has_frame_numbers = any_has(&Roles::frame);
  if (!rows_.has_ids && any_has(&Roles::id) && row_count() > 0) {
    warn("the first rows have no id, and are taken to be of an agent called 'agent'", rows_.stamp(0).line);
  }
  rows_.has_ids = any_has(&Roles::id) || record_.layout.is_wide;
  rows_.columns = {
      .radius = any_has(&Roles::radius),
      .mass = any_has(&Roles::mass),
      .max_speed = any_has(&Roles::max_speed),
      .target = any([](const Roles& roles) { return roles.target.exists(); }),
      .touching = any_has(&Roles::touching),
      .sums = std::ranges::count(record_.layout.first().forces, force_sum_names.front(), &ForceColumns::name) > 0};
  rows_.has_max_force = any_has(&Roles::max_force);
  is_our_export_ = is_our_header(record_.layout.header);
  if (is_our_export_) clock_.take_stated_unit(*find_time_unit("s"));
  clock_.prepare();
  adopt_axes();
}

bool RowReader::chooses(const std::string& role) const {
  return std::ranges::count(ColumnChoices(settings_.columns).roles, role, &std::pair<std::string, std::string>::first) >
         0;
}

void RowReader::adopt_length_units(std::span<const std::string> labels) {
  lengths_ = LengthUnits(layout(), labels);
  rows_.named_length_unit = lengths_.of_position;
}

void RowReader::doubt_times(FunctionRef<void()> check) {
  try {
    check();
  } catch (const ValueError& doubt) {
    if (!may_be_recorders) throw;
    warn(doubt.what(), doubt.line());
  }
}

void RowReader::finish() {
  doubt_times([&] { clock_.finish(); });
}

void RowReader::adopt_axes() {
  rows_.axes = axes_for(layout().first().position, settings_, *rows_.engine);
  rotations_.prepare();
}

std::string RowReader::lack() const {
  if (onlooker) return "";
  if (!layout().is_usable()) return layout().missing_position_message();
  if (!layout().ambiguity.empty()) return layout().ambiguity;
  if (!lengths_.clash.empty()) return lengths_.clash;
  const bool wants_no_id = chooses("id");
  for (const OtherColumn& other : layout().first().others) {
    if (rows_.has_ids || wants_no_id || !sounds_like_an_id(other.name)) continue;
    return fmt::format(
        "no column is known to hold the agent's id. If {0} does, add --columns {1}; if all rows are of one "
        "agent, add --columns id=",
        in_quotes(other.name), shell_word("id=" + printable(other.name)));
  }
  return clock_.lack();
}

void RowReader::require_columns(int line) const {
  if (const std::string cause = lack(); !cause.empty()) throw ValueError(cause, line);
}

void RowReader::take_remark(std::string_view remark, int line) {
  if (const auto rate = rate_in_remark(remark); rate && row_count() == 0) clock_.take_stated_rate(*rate);
  if (const std::string name = engine_in_remark(remark); !name.empty()) take_engine(name, line);
}

void RowReader::take_engine(const std::string& name, int line) {
  if (settings_.engine != &no_engine) return;
  const GameEngine* engine = nullptr;
  try {
    engine = &find_game_engine(name);
  } catch (const ValueError& error) {
    return warn(error.what(), line);
  }
  if (engine == rows_.engine) return;
  if (rows_.engine != &no_engine) throw ValueError("the file names a second engine. Choose one with --engine", line);
  if (rotations_.has_used_engine()) {
    throw ValueError("the engine is named after rows with rotations. Name it first, or with --engine", line);
  }
  rows_.engine = engine;
  adopt_axes();
}

void RowReader::restart_clock(double offset) {
  if (std::exchange(time_offset_, offset) != offset) rows_.notes.restart();
}

bool RowReader::take_units(Cells cells) {
  const int column = layout().first().time;
  if (column < 0 || column >= std::ssize(cells)) return false;
  std::string name = lower_case(cells[static_cast<std::size_t>(column)]);
  std::erase_if(name, [](char letter) { return std::string_view("()[] ").find(letter) != std::string_view::npos; });
  const TimeUnit* unit = find_time_unit(name);
  if (unit == nullptr) return false;
  clock_.take_stated_unit(*unit);
  if (lengths_.of_position.empty()) {
    std::vector<std::string> labels;
    for (const std::string_view cell : cells.first(std::min(cells.size(), layout().header.size()))) {
      labels.push_back(
          fmt::format(fmt::runtime(cell.starts_with('(') || cell.starts_with('[') ? "unit {}" : "unit ({})"), cell));
    }
    adopt_length_units(labels);
    if (!onlooker && !lengths_.clash.empty()) throw ValueError(lengths_.clash);
  }
  return true;
}

std::vector<std::pair<int, std::string>> RowReader::warnings() const {
  std::vector<std::pair<int, std::string>> all;
  if (const std::vector<std::string> unused = unused_columns(layout()); !unused.empty()) {
    all.emplace_back(
        0, fmt::format("not used: {}. --columns gives a column a role{}", fmt::join(unused, ", "),
                       rows_.has_ids ? "" : ". No column is the id, so every row is taken to be of one agent"));
  }
  if (!lengths_.converted.empty()) all.emplace_back(0, lengths_.converted);
  for (int target = 0; target < rows_.target_names.count(); ++target) {
    if (rows_.agents.find(rows_.target_names[target]) >= 0) continue;
    all.emplace_back(0, "a target that is neither a point nor an agent's id is not used, such as " +
                            in_quotes(rows_.target_names[target]));
    break;
  }
  for (const auto& [cause, seen] : record_.warnings) {
    all.emplace_back(seen.first, seen.second == 1 ? cause : fmt::format("{} (and {} more)", cause, seen.second - 1));
  }
  std::ranges::sort(all);
  return all;
}

void RowReader::add(Cells cells, int line) {
  if (onlooker) return onlooker(cells);
  ++record_count_;
  record_.cells = cells;
  record_.line = line;
  clock_.start_record();
  for (Roles& roles : record_.layout.agents) add_agent(roles);
}

std::string_view RowReader::agent_name(const Roles& roles) const {
  return roles.id < 0 ? std::string_view(roles.agent) : record_.name(roles.id);
}

void RowReader::add_agent(Roles& roles) {
  if (rows_.count() == max_trace_rows) throw past_limit(max_trace_rows, "rows", record_.line);
  RowValues values;
  const bool is_force_log = roles.is_force_log();
  if (!is_force_log && !read_position(roles, values.position)) {
    // Where each agent has its own columns, they are empty while it is away.
    if (layout().agents.size() == 1) record_.warn("a row with no position is left out");
    return;
  }
  const double time = clock_.read(roles, values.frame) + time_offset_;
  if (agent_name(roles).empty()) record_.refuse(roles.id, "an agent's id");
  if (!is_finite(values.position)) {
    note_blow_up(roles, time, "position");
    return record_.warn("a row whose position is not finite is left out");
  }
  constexpr int rows_that_show_digits = 200;
  if (rows_.count() < rows_that_show_digits)
    rows_.position_decimals = std::max(rows_.position_decimals, position_decimals_in(record_, roles.position));
  values_.read(roles, values);
  if (!values_.not_finite.empty()) {
    note_blow_up(roles, time, values_.not_finite);
    record_.warn("a row's " + values_.not_finite + " is not finite, so it is not used");
  }
  const RowStamp stamp{time, read_agent(roles), record_.line};
  if (double r = 0; has_lone_r_ && record_.number(roles.radius, r)) doubts_.see_lone_r(stamp, r);
  if (take_row) return take_row(stamp, values, values_.forces, values_.other_numbers);
  if (!is_force_log && !is_our_export_) doubt_times([&] { doubts_.see_time(stamp); });
  rows_.notes.see_time(stamp.time);
  rows_.append(stamp, values, values_.forces, values_.other_numbers);
}

void RowReader::note_blow_up(const Roles& roles, double time, const std::string& what) {
  // A live game that has been retuned or restarted may blow up anew.
  if (take_row && std::exchange(blown_up_since_, notes().changed_after()) != notes().changed_after()) blown_up_ = {};
  const std::string_view name = agent_name(roles);
  const int known = blown_up_.count();
  if (record_.numbered(blown_up_, name, "agents") == known && std::ssize(rows_.non_finite) < record_.limits.names)
    rows_.non_finite.push_back({std::string(name), time, record_.line, what});
}

bool RowReader::read_position(const Roles& roles, Vec& position) {
  const VectorColumns& columns = roles.position;
  const bool has_axes = record_.vector_by_axis(columns, position);
  if (has_axes && (position.z != 0 || columns.axis[2] < 0)) return true;
  if (has_become_null(roles)) position = Vec{NAN};
  if (has_axes || std::isnan(position.x)) return true;
  if (says_no_value(record_.cell(columns.whole))) return false;
  const auto whole = record_.whole_vector(columns.whole);
  double lone = 0;
  if (!whole && record_.number_if_any(columns.whole, lone) && !std::isfinite(lone)) {
    position = Vec{lone};
    return true;
  }
  if (!whole || !whole->is_vector()) record_.refuse(columns.whole, "a vector such as (1.5, 2) or (1.5, 2, 0)");
  position = whole->xyz();
  rows_.has_z = rows_.has_z || whole->count == 3;
  return true;
}

/// JavaScript and Godot write NaN in JSON as null. But an agent may have a null position until it is born, and a null z
/// for as long as it lives.
bool RowReader::has_become_null(const Roles& roles) const {
  const VectorColumns& columns = roles.position;
  const auto is_null = [&](int column) { return says_null(record_.cell(column)); };
  const bool is_plane_null =
      is_null(columns.axis[0]) || is_null(columns.axis[1]) || (columns.axis_count() == 2 && is_null(columns.axis[2]));
  if (is_plane_null && !layout().is_wide) return true;
  if (!is_plane_null && !is_null(columns.whole) && !is_null(columns.axis[2])) return false;
  const int agent = rows_.agents.find(agent_name(roles));
  return agent >= 0 && (is_plane_null || is_null(columns.whole) || has_had_z_[agent] != 0);
}

int RowReader::read_agent(const Roles& roles) {
  // Frames nearly always list their agents in the same order, which spares a look-up.
  int number = last_agent_ + 1;
  const std::string_view name = agent_name(roles);
  if (number >= rows_.agents.count() || rows_.agents[number] != name)
    number = record_.numbered(rows_.agents, unpadded(name), "agents");
  if (number == rows_.kind_of.count()) {
    rows_.kind_of.push_back(-1);
    has_had_z_.push_back(0);
    const std::string despaced = without_spaces(rows_.agents[number]);
    const bool has_spaces = despaced != rows_.agents[number];
    if (despaced_ids_.contains(despaced) || (has_spaces && rows_.agents.find(despaced) >= 0)) {
      record_.warn("an id differs from an earlier one only in its spaces, and is taken as another agent");
    }
    if (has_spaces) despaced_ids_.insert(despaced);
  }
  if (has_had_z_[number] == 0 && roles.position.axis[2] >= 0 && !says_no_value(record_.cell(roles.position.axis[2])))
    has_had_z_[number] = 1;
  if (rows_.kind_of[number] < 0 && !record_.name(roles.kind).empty()) {
    rows_.kind_of[number] = record_.numbered(rows_.kinds, unpadded(record_.name(roles.kind)), "kinds");
  }
  return last_agent_ = number;
}

}  // namespace feelforce
