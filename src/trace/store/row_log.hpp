// A trace's rows as numbers, in the order and the axes that they came in. Rows are only ever appended, and it does not
// matter here whether a file or a running game is their source.
#pragma once

#include <optional>
#include <unordered_map>

#include "sim/model/recorder.hpp"
#include "trace/store/chunk_cache.hpp"
#include "trace/store/export_columns.hpp"
#include "trace/store/game_engines.hpp"
#include "trace/store/game_notes.hpp"

namespace feelforce {

/// Numbers names in the order that they first appear.
class NameTable {
 public:
  NameTable() = default;
  NameTable(const NameTable& other) { *this = other; }
  NameTable& operator=(const NameTable& other);

  int number(std::string_view name);
  /// -1 if nothing has the name.
  int find(std::string_view name) const;
  const std::string& operator[](int number) const { return names_[static_cast<std::size_t>(number)]; }
  int count() const { return static_cast<int>(numbers_.size()); }

 private:
  std::deque<std::string> names_;  ///< A deque never moves them, so the keys below stay valid.
  std::unordered_map<std::string_view, int> numbers_;
};

/// How a log's axes map to the engine's, in which y is up.
enum class LogAxes { as_written, z_up, plane_xy, plane_xz, plane_yz };

/// When a row was logged, and of whom.
struct RowStamp {
  double time = 0;
  int agent = 0;
  int line = 0;
};

/// The rest of a row. What was not logged stays zero, and zeros take no room in the store.
struct RowValues {
  double frame = 0;
  Vec position{}, velocity{}, target{}, spin{}, acceleration{};
  Quat orientation{0, 0, 0, 0};
  double radius = 0, mass = 0, max_speed = 0, max_force = 0;
  int target_name = 0, state = 0;
  int force_count = 0, number_count = 0;  ///< Set by `RowLog::append`.
  bool has_velocity = false, has_acceleration = false, has_orientation = false;
  bool has_target_point = false, has_target_name = false, has_state = false;
  Touching touching = Touching::nothing;
  std::int8_t padding = 0;
};

struct LoggedForce {
  Vec asked{}, applied{}, torque{};
  int type = 0;  ///< In the log's `force_types`.
  std::int16_t name = 0;
  Status status = Status::applied;
  std::int8_t padding = 0;
};

/// The first row of an agent that had a NaN or an infinity in its motion. A row with such a position is in no frame.
struct NonFinite {
  std::string agent;
  double time = 0;
  int line = 0;
  std::string what = "position";
};

/// What holds for any part of a log. Whoever appends the rows keeps it.
struct LogFacts {
  NameTable kinds, force_names, target_names, states;
  NameTable number_names;             ///< The columns that have no role and have held a number.
  NameTable force_types;              ///< Number 0 is the empty name, for a force whose type is not logged.
  std::vector<std::string> warnings;  ///< Each with its place.
  LogAxes axes = LogAxes::as_written;
  const GameEngine* engine = &no_engine;
  std::string_view named_length_unit;  ///< That the position's column gives, if it gives one.
  Vec forward = x_axis;                ///< In the log's axes, the way that an agent faces when it is not rotated.
  /// False once the angles prove not to be in the unit that they were read in. The orientations then mean nothing.
  bool trusts_orientations = true;
  int position_decimals = 0;  ///< The most digits after the point in the first rows' positions; 17 with an exponent.
  LoggedColumns columns;
  bool has_frame_numbers = false, has_ids = true, has_max_force = false;  ///< Whether it has a column for them.

  // Whether any row so far has one.
  bool has_velocity = false, has_acceleration = false, has_force = false, has_z = false;
};

class RowLog : public LogFacts {
 public:
  explicit RowLog(std::shared_ptr<ChunkCache> cache);

  /// Its names must be numbered by the tables below. `numbers` are in the order of `number_names`, with NaN for one
  /// that the row lacks. Throws InputError if the disk is full.
  void append(const RowStamp& stamp, RowValues& values, std::span<const LoggedForce> forces,
              std::span<const double> numbers = {});
  int count() const { return entries_.count(); }
  /// The oldest row that is kept. One before it reads as this one.
  int first() const { return static_cast<int>(entries_.first()); }
  void forget_before(int row);
  RowStamp stamp(int row) const { return entries_[row].stamp; }
  /// Also appends the row's forces to `forces`, if that is given.
  RowValues values(int row, std::vector<LoggedForce>* forces = nullptr) const;
  /// One of the row's other numbers, by its place in `number_names`.
  std::optional<double> number(int row, int name) const;

  /// A vector of the log, in the engine's axes.
  Vec in_engine_axes(const Vec& vector) const;
  /// A spin or a torque. In a plane only its part about the plane's normal is left, as z.
  Vec axial_in_engine_axes(const Vec& vector) const;
  /// The log's letter for each component of a vector in the engine's axes: "xyz", or two letters for a plane.
  std::string_view axis_names(bool is_flat) const;
  std::string_view length_unit() const { return named_length_unit.empty() ? engine->length_unit : named_length_unit; }
  /// The last row that is earlier than the one before it; 0 if the log is in order of time.
  int last_out_of_order() const { return last_out_of_order_; }
  const std::shared_ptr<ChunkCache>& cache() const { return cache_; }

  // Kept by whoever appends.
  NameTable agents;
  Column<int> kind_of;  ///< For each agent; -1 for none.
  std::vector<NonFinite> non_finite;
  GameNotes notes;

 private:
  struct Entry {
    RowStamp stamp;
    std::int64_t first_word = 0;
  };

  std::shared_ptr<ChunkCache> cache_;
  Paged<Entry> entries_;
  Paged<std::uint64_t> words_;
  double latest_time_ = -unlimited;
  int last_out_of_order_ = 0;
};

/// The numbers of a log's rows from `first` on, in order of time, and of arrival among equal times.
class TimeOrder {
 public:
  TimeOrder(const RowLog& rows, int first);

  int count() const { return count_; }
  int operator[](int place) const { return sorted_.size() == 0 ? first_ + place : sorted_[place]; }

 private:
  int first_;
  int count_;
  Paged<int> sorted_;  ///< Empty if the rows came in order.
};

}  // namespace feelforce
