// One agent's rows of a game's log, side by side, with how precisely they were logged.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/quantile.hpp"
#include "trace/trace.hpp"

namespace feelforce {

/// In the engine's axes.
struct TrackRow {
  TrackRow(const Trace& trace, int sample);

  double time = 0;
  std::int64_t frame = 0;
  Vec position{};
  std::optional<Vec> velocity;  ///< Only if it was logged.
  std::optional<Vec> target;
  std::optional<Quat> orientation;  ///< As logged, and so not always of unit length.
  double max_speed = 0;             ///< 0 if it was not logged.
  Touching touching = Touching::nothing;

  /// The way to its target; zero if it has none.
  Vec gap() const { return target ? *target - position : Vec{}; }
};

/// An agent's rows in the frames that are within `reach` of `frame`.
std::vector<TrackRow> rows_around(const Trace& trace, int agent, std::int64_t frame, int reach);

/// How far a logged vector may be from the game's own.
struct Precision {
  double grain = 0;  ///< The step between the numbers that were logged, such as 0.01.
  double noise = 0;  ///< The usual scatter about a smooth curve.

  double error() const { return grain + 2 * noise; }
};

/// A view of successive rows. Move k leads from row k to row k + 1, and a block of moves is given by its first and its
/// count.
class Track {
 public:
  Track(const Trace& trace, std::span<const TrackRow> rows);

  const Trace& trace() const { return *trace_; }
  const Terms& terms() const { return trace_->model().terms; }
  int size() const { return static_cast<int>(rows_.size()); }
  int move_count() const { return size() - 1; }
  const TrackRow& operator[](int row) const { return rows_[static_cast<std::size_t>(row)]; }
  const TrackRow& back() const { return rows_.back(); }
  auto begin() const { return rows_.begin(); }
  auto end() const { return rows_.end(); }
  /// The rows from `first` to `last`, both included, which keep the precision of the whole.
  Track part(int first, int last) const;
  /// The first row that is not earlier than `time`, or the last row.
  int row_at(double time) const;

  Vec move(int first, int count = 1) const { return (*this)[first + count].position - (*this)[first].position; }
  double seconds(int first, int count = 1) const { return (*this)[first + count].time - (*this)[first].time; }
  Vec velocity(int first, int count = 1) const { return move(first, count) / seconds(first, count); }
  double speed(int first, int count = 1) const { return length(velocity(first, count)); }
  double duration() const { return seconds(0, move_count()); }
  double mean_dt() const { return duration() / move_count(); }
  /// The fewest moves that carry the agent well clear of the error in its positions, at its briskest.
  int clear_stride() const;
  /// The highest speed that it holds for three such strides.
  double top_speed() const;

  /// The grain of a 32-bit float at its largest coordinate.
  double coarsest_float_grain() const;
  /// Whether every position is a 32-bit float, as far as its printed digits show.
  bool has_float_positions() const;

  /// A value and its unit, given in SI and shown with the game's unit of length.
  std::string text(double value, std::string_view si_unit) const;

  Precision position_precision, velocity_precision;
  double fastest_so_far = 0;  ///< Also before these rows; 0 if that is not known.

 private:
  const Trace* trace_;
  std::span<const TrackRow> rows_;
};

/// The cosine of the angle between two vectors; 0 if either is zero.
inline double cosine_between(const Vec& a, const Vec& b) { return glm::dot(unit(a), unit(b)); }
double degrees_between(const Vec& a, const Vec& b);
/// Whether `value` is within this share of `wanted`.
inline bool is_within(double value, double wanted, double share) {
  return std::abs(value - wanted) <= share * std::abs(wanted);
}
/// The nearest 32-bit float.
double as_float(double number);
/// The distance between neighbouring 32-bit floats of this size.
double float_grain(double number);
/// The greatest power of ten, up to 1, of which all are multiples; 0 if it is below a millionth.
double decimal_grain(std::span<const Vec> values);

}  // namespace feelforce
