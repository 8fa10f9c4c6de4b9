#include "trace/read/time_cell.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <utility>

#include "base/error.hpp"
#include "base/numbers.hpp"
#include "base/text.hpp"

namespace feelforce {
namespace {

constexpr double seconds_in_minute = 60;
constexpr double seconds_in_hour = 3600;
constexpr double seconds_in_day = 86400;

constexpr std::array<TimeUnit, 8> time_units{{
    {"s sec secs second seconds", "seconds"},
    {"ms msec msecs milli millis millisec millisecond milliseconds", "milliseconds", 1e3},
    {"us µs μs usec usecs micro micros microsecond microseconds", "microseconds", 1e6},
    {"ns nsec nano nanos nanosecond nanoseconds", "nanoseconds", 1e9},
    {"ticks", ".NET's ticks", 1e7},
    {"min mins minute minutes", "minutes", 1, seconds_in_minute},
    {"h hr hrs hour hours", "hours", 1, seconds_in_hour},
    {"days day", "days", 1, seconds_in_day},
}};

/// What a clock shows.
struct ClockReading {
  std::optional<double> day;  ///< Since 1970, if there is a date that starts with its year.
  double seconds = 0;         ///< Since that day began in UTC, or else since the clock's zero.
  bool has_hours = false;
  bool has_zone = false;
};

/// Takes a date such as 2026-03-01, 2026/03/01 or 2026.03.01 off the front, with the letter after it.
std::optional<double> take_date(std::string_view& text) {
  constexpr std::size_t length = 11;
  if (text.size() <= length || is_digit(text[4]) || text[4] == ':' || text[4] != text[7]) return std::nullopt;
  const auto year = parse_exactly<int>(text.substr(0, 4));
  const auto month = parse_exactly<int>(text.substr(5, 2));
  const auto day = parse_exactly<int>(text.substr(8, 2));
  if (!year || !month || !day) return std::nullopt;
  const auto date = std::chrono::year(*year) / *month / *day;
  if (!date.ok()) return std::nullopt;
  text.remove_prefix(length);
  return static_cast<double>(std::chrono::sys_days(date).time_since_epoch().count());
}

/// A date such as 3/1/2026 may have its day or its month first, and 14 Mar 2026 may be in any language. The time of day
/// is enough without it.
void drop_local_date(std::string_view& text) {
  const std::size_t end = text.substr(0, text.find(':')).rfind(' ');
  if (end == std::string_view::npos) return;
  const std::string_view date = trimmed(text.substr(0, text.substr(0, end).find_last_not_of(',') + 1));
  const bool is_in_figures = date.find_first_not_of("0123456789/.-") == std::string_view::npos &&
                             date.find_first_of("/.-") != std::string_view::npos;
  const bool ends_in_year = date.size() > 5 && date.substr(date.size() - 5).starts_with(" 20") && is_digit(date.back());
  if (is_in_figures || ends_in_year) text.remove_prefix(end + 1);
}

/// Reads 1:02.5, 10:00:00,5, .NET's 1.10:00:00 with its days, and Unreal's 10.00.00:500.
bool read_clock_digits(std::string digits, ClockReading& clock) {
  std::ranges::replace(digits, ',', '.');
  if (digits.size() >= 8 && digits[2] == '.' && digits[5] == '.') digits[2] = digits[5] = ':';
  if (std::ranges::count(digits, ':') == 3) digits[digits.rfind(':')] = '.';
  const auto colons = std::ranges::count(digits, ':');
  if (colons < 1 || colons > 2) return false;
  clock.has_hours = colons == 2;
  std::string_view rest = digits;
  double days = 0;
  if (const std::size_t point = rest.find('.'); point < rest.find(':')) {
    days = parse_exactly(rest.substr(0, point)).value_or(NAN);
    rest.remove_prefix(point + 1);
  }
  for (int part = 0; part <= colons; ++part) {
    const auto value = parse_exactly(rest.substr(0, rest.find(':')));
    if (!value || (part > 0 && *value >= 61)) return false;  // There are leap seconds.
    clock.seconds = clock.seconds * 60 + *value;
    rest.remove_prefix(rest.find(':') + 1);
  }
  clock.seconds += days * seconds_in_day;
  return std::isfinite(clock.seconds);
}

/// Reads what may follow the digits: AM or PM, a zone's name, and an offset from UTC such as +02:00.
bool read_clock_suffix(std::string_view text, ClockReading& clock) {
  const std::size_t sign = std::min(text.find_first_of("+-"), text.size());
  const std::string words = lower_case(without_spaces(std::string(text.substr(0, sign))));
  constexpr std::size_t longest_words = 6;  // As in "PM CEST".
  if (words.size() > longest_words || !std::ranges::all_of(words, is_letter)) return false;
  if (words.starts_with("am") || words.starts_with("pm")) {
    constexpr double half_day = seconds_in_day / 2;
    if (!clock.has_hours) clock.seconds *= 60;
    clock.seconds = std::fmod(clock.seconds, half_day) + (words[0] == 'p' ? half_day : 0);
    clock.has_hours = true;
  }
  clock.has_zone = sign < text.size() || is_listed("z utc gmt", words);
  if (sign == text.size()) return true;
  std::string offset(text.substr(sign + 1, text.find_first_of(" [", sign) - sign - 1));
  std::erase(offset, ':');
  const auto number = parse_exactly<int>(offset.size() <= 2 ? offset + "00" : offset);
  if (!number) return false;
  const int hours = *number / 100;
  clock.seconds -= (text[sign] == '-' ? -1 : 1) * (hours * seconds_in_hour + *number % 100 * seconds_in_minute);
  return true;
}

std::optional<ClockReading> clock_in(std::string_view cell) {
  if (cell.size() > 2 && cell.front() == '[' && cell.back() == ']') cell = cell.substr(1, cell.size() - 2);
  ClockReading clock{take_date(cell)};
  const std::size_t size = cell.size();
  if (!clock.day) drop_local_date(cell);
  const bool has_date = clock.day || cell.size() < size;
  const std::size_t end = std::min(cell.find_first_not_of("0123456789:.,"), cell.size());
  std::string digits(cell.substr(0, end));
  // After a date, 10:30 is hours and minutes.
  if (has_date && std::ranges::count(digits, ':') == 1 && digits.find_first_of(".,") == std::string::npos)
    digits += ":00";
  if (!read_clock_digits(std::move(digits), clock) || !read_clock_suffix(cell.substr(end), clock)) return std::nullopt;
  return clock;
}

/// Such as 0.5s or 16 ms.
std::optional<double> time_with_unit(std::string_view cell, NumberReader& numbers, int line) {
  const std::size_t end = cell.find_last_of("0123456789") + 1;
  const TimeUnit* unit = find_time_unit(lower_case(trimmed(cell.substr(end))));
  double count = 0;
  if (unit == nullptr || !numbers.number(cell.substr(0, end), line, count)) return std::nullopt;
  return count * unit->seconds / unit->count;
}

}  // namespace

const TimeUnit* find_time_unit(std::string_view name) {
  const auto unit = std::ranges::find_if(time_units, [&](auto& each) { return is_listed(each.names, name); });
  return unit == time_units.end() ? nullptr : &*unit;
}

bool is_time_cell(std::string_view cell) {
  NumberReader numbers;
  return numbers.aside(cell) || numbers.frame(cell) || clock_in(cell) || time_with_unit(cell, numbers, 0);
}

std::optional<double> TimeReader::read(std::string_view cell, NumberReader& numbers, int line) {
  double count = 0;
  if (!numbers.number(cell, line, count)) {
    const auto seconds = read_clock(cell, line);
    return seconds ? seconds : time_with_unit(cell, numbers, line);
  }
  if (!has_started_ && std::isfinite(count)) start_counting(cell, count, line);
  if (unit == nullptr) {
    // The seconds since midnight come round as a clock does.
    const double drop = std::exchange(last_count_, count) - count;
    if (std::abs(drop) > seconds_in_day - seconds_in_minute && std::abs(drop) < seconds_in_day &&
        count + std::max(drop, 0.0) < seconds_in_day) {
      turns_ += std::copysign(seconds_in_day, drop);
    }
    count += turns_;
  }
  if (unit == nullptr && count > latest_count_) {
    least_advance_ = std::min(least_advance_, count - latest_count_);
    latest_count_ = count;
    ++advances_;
  }
  if (origin_) {
    // A double cannot hold the nanoseconds since 1970.
    const auto exact = parse_exactly<std::int64_t>(cell);
    count = exact && *exact >= 0 ? static_cast<double>(*exact - *origin_) : count - static_cast<double>(*origin_);
  }
  return unit == nullptr ? count : count * unit->seconds / unit->count;
}

void TimeReader::check_unit() {
  // A spreadsheet's dates count days, and these are the years 2000 and 2100. No game has frames as short as its seconds
  // then seem.
  constexpr double earliest_day = 36526;
  constexpr double latest_day = 73051;
  constexpr double shortest_frame = 1e-4;
  constexpr double shortest_frame_in_ms = 4;
  const double span = latest_count_ - first_count_;
  if (advances_ > 0 && span >= shortest_frame_in_ms * advances_) {
    const std::string doubt = fmt::format(
        "the times are about {:.3g} apart, so they may be milliseconds, microseconds or nanoseconds", span / advances_);
    // A few rows with one long gap among them show too little.
    constexpr int enough_advances = 20;
    if (advances_ >= (least_advance_ >= shortest_frame_in_ms ? 2 : enough_advances)) {
      throw ValueError(doubt + ". Say which with --time-unit ms, us or ns, or --time-unit s");
    }
    warning = doubt + ". They are taken as seconds; --time-unit ms changes that";
  }
  if (first_count_ < earliest_day || first_count_ > latest_day || span >= std::min(1.0, shortest_frame * advances_))
    return;
  throw ValueError(
      fmt::format("the times, from {} to {}, may be a spreadsheet's dates, which count days. Say which with "
                  "--time-unit days or --time-unit s",
                  first_count_, latest_count_));
}

void TimeReader::start_counting(std::string_view cell, double count, int line) {
  // In seconds since 1970: the years 2001 and 2096, and a time that no clock will show.
  constexpr double earliest_date = 1e9;
  constexpr double latest_date = 4e9;
  constexpr double beyond_any_date = 1e11;
  if (unit == nullptr && count >= beyond_any_date) {
    const auto gives_date = [&](const TimeUnit& each) {
      return count >= earliest_date * each.count && count < latest_date * each.count;
    };
    const auto found = std::ranges::find_if(time_units, gives_date);
    if (!is_timestamp || found == time_units.end()) {
      throw ValueError(in_quotes(cell) +
                           " is too large to be seconds. Say whether it is milliseconds, microseconds, "
                           "nanoseconds or .NET's ticks with --time-unit ms, us, ns or ticks",
                       line);
    }
    unit = &*found;
    warning = fmt::format("the timestamps are taken as {} since 1970; --time-unit changes that", unit->in_words);
  }
  has_started_ = true;
  first_count_ = last_count_ = latest_count_ = count;
  constexpr double most_exact = 9e18;
  if (unit == nullptr || unit->count == 1 || count < earliest_date * unit->count || count > most_exact) return;
  origin_ = parse_exactly<std::int64_t>(cell).value_or(static_cast<std::int64_t>(count));
}

std::optional<double> TimeReader::read_clock(std::string_view cell, int line) {
  const auto clock = clock_in(cell);
  if (!clock) return std::nullopt;
  if (!first_day_) first_day_ = clock->day;
  double seconds = clock->seconds + (clock->day ? (*clock->day - *first_day_) * seconds_in_day : turns_);
  if (last_clock_ && !clock->day) {
    // A time of day comes round at midnight, and a spreadsheet's minutes and seconds on the hour. Minutes are more
    // often a stopwatch's, in a log that may go back to its start for each agent, so they must be seen to come round.
    const double period = clock->has_hours ? seconds_in_day : seconds_in_hour;
    const double longest_gap = clock->has_hours ? period / 2 : seconds_in_minute;
    const double turn = std::copysign(period, *last_clock_ - seconds);
    if (clock->seconds < period && *last_clock_ - turns_ < period &&
        std::abs(seconds + turn - *last_clock_) < longest_gap) {
      turns_ += turn;
      seconds += turn;
    }
  }
  if (last_clock_ && clock->has_hours && !clock->has_zone) check_summer_time(*last_clock_, seconds, line);
  last_clock_ = seconds;
  return seconds;
}

/// A local clock changes by an hour as it reaches a whole hour.
void TimeReader::check_summer_time(double before, double now, int line) {
  const double hour = std::ceil(before / seconds_in_hour) * seconds_in_hour;
  const auto is_just_after = [&](double time) { return now >= time && now - time < seconds_in_minute; };
  if (hour == before || hour - before > seconds_in_minute) return;
  if (is_just_after(hour + seconds_in_hour)) {
    warning = "the clock jumps an hour on. If summer time began, log UTC or the offset from it";
  }
  if (is_just_after(hour - seconds_in_hour) && hour > seconds_in_hour) {
    throw ValueError(
        "the clock goes back an hour, as when summer time ends, so two rows could have one time. Log UTC "
        "or the offset from it, or count frames with --fps",
        line);
  }
}

}  // namespace feelforce
