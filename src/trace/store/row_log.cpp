#include "trace/store/row_log.hpp"

#include <algorithm>
#include <bit>
#include <queue>

namespace feelforce {
namespace {

template <class Record>
using WordsOf = std::array<std::uint64_t, sizeof(Record) / sizeof(std::uint64_t)>;

/// Writes a mask that says which of the record's 64-bit words are not zero, and then only those words.
template <class Record>
void pack(const Record& record, Paged<std::uint64_t>& out) {
  const auto words = std::bit_cast<WordsOf<Record>>(record);
  static_assert(words.size() <= 64);
  std::array<std::uint64_t, words.size() + 1> packed;
  std::uint64_t mask = 0;
  std::size_t used = 1;
  for (std::size_t k = 0; k < words.size(); ++k) {
    const std::uint64_t is_kept = words[k] != 0 ? 1 : 0;
    packed[used] = words[k];
    used += is_kept;
    mask |= is_kept << k;
  }
  packed[0] = mask;
  out.append({packed.data(), used});
}

/// Reads what `pack` wrote, and moves `at` past it. A record's default values must all be zero.
template <class Record>
Record unpack(const Paged<std::uint64_t>& in, std::int64_t& at) {
  std::uint64_t mask = in[at++];
  WordsOf<Record> packed;
  in.copy(at, {packed.data(), static_cast<std::size_t>(std::popcount(mask))});
  Record record{};
  for (std::size_t k = 0; mask != 0; mask &= mask - 1, ++at) {
    std::memcpy(reinterpret_cast<std::byte*>(&record) + sizeof mask * static_cast<std::size_t>(std::countr_zero(mask)),
                &packed[k++], sizeof mask);
  }
  return record;
}

struct SortKey {
  double time = 0;
  int row = 0;

  auto operator<=>(const SortKey&) const = default;
};

}  // namespace

NameTable& NameTable::operator=(const NameTable& other) {
  if (this == &other) return *this;
  numbers_.clear();
  names_.clear();
  for (const std::string& name : other.names_) number(name);
  return *this;
}

int NameTable::number(std::string_view name) {
  const int known = find(name);
  return known >= 0 ? known : numbers_.emplace(names_.emplace_back(name), count()).first->second;
}

int NameTable::find(std::string_view name) const {
  const auto entry = numbers_.find(name);
  return entry == numbers_.end() ? -1 : entry->second;
}

RowLog::RowLog(std::shared_ptr<ChunkCache> cache) : cache_(std::move(cache)), entries_(*cache_), words_(*cache_) {
  force_types.number("");
}

void RowLog::append(const RowStamp& stamp, RowValues& values, std::span<const LoggedForce> forces,
                    std::span<const double> numbers) {
  const std::int64_t first_word = words_.size();
  values.force_count = static_cast<int>(forces.size());
  values.number_count = static_cast<int>(numbers.size());
  pack(values, words_);
  for (const double number : numbers) words_.push_back(std::bit_cast<std::uint64_t>(number));
  for (const LoggedForce& force : forces) pack(force, words_);
  if (stamp.time < latest_time_) last_out_of_order_ = count();
  latest_time_ = stamp.time;
  entries_.push_back({stamp, first_word});
  has_velocity = has_velocity || values.has_velocity;
  has_acceleration = has_acceleration || values.has_acceleration;
  has_force = has_force || !forces.empty();
}

void RowLog::forget_before(int row) {
  entries_.forget_before(row);
  words_.forget_before(entries_[first()].first_word);
}

RowValues RowLog::values(int row, std::vector<LoggedForce>* forces) const {
  std::int64_t at = entries_[row].first_word;
  const auto values = unpack<RowValues>(words_, at);
  at += values.number_count;
  for (int k = 0; forces != nullptr && k < values.force_count; ++k) forces->push_back(unpack<LoggedForce>(words_, at));
  return values;
}

std::optional<double> RowLog::number(int row, int name) const {
  std::int64_t at = entries_[row].first_word;
  if (name < 0 || name >= unpack<RowValues>(words_, at).number_count) return std::nullopt;
  const auto found = std::bit_cast<double>(words_[at + name]);
  return std::isnan(found) ? std::nullopt : std::optional(found);
}

Vec RowLog::in_engine_axes(const Vec& vector) const {
  switch (axes) {
    case LogAxes::z_up:
      return {vector.x, vector.z, -vector.y};
    case LogAxes::plane_xy:
      return {vector.x, vector.y, 0};
    case LogAxes::plane_xz:
      return {vector.x, vector.z, 0};
    case LogAxes::plane_yz:
      return {vector.y, vector.z, 0};
    default:
      return vector;
  }
}

Vec RowLog::axial_in_engine_axes(const Vec& vector) const {
  switch (axes) {
    case LogAxes::plane_xy:
      return {0, 0, vector.z};
    case LogAxes::plane_xz:
      return {0, 0, -vector.y};  // x × z = −y
    case LogAxes::plane_yz:
      return {0, 0, vector.x};
    default:
      return in_engine_axes(vector);
  }
}

std::string_view RowLog::axis_names(bool is_flat) const {
  if (axes == LogAxes::plane_xz) return "xz";
  if (axes == LogAxes::plane_yz) return "yz";
  return is_flat ? "xy" : "xyz";
}

/// An external merge sort: blocks of an eighth of the memory budget are sorted one at a time, and then merged.
TimeOrder::TimeOrder(const RowLog& rows, int first)
    : first_(first), count_(rows.count() - first), sorted_(*rows.cache()) {
  if (rows.last_out_of_order() <= first) return;
  const std::size_t block_size = std::max(rows.cache()->budget() / 8, ChunkCache::chunk_bytes) / sizeof(SortKey);
  Paged<SortKey> blocks(*rows.cache());
  using Head = std::pair<SortKey, int>;  // A block's least key that is not yet merged, and its place in `blocks`.
  std::priority_queue<Head, std::vector<Head>, std::greater<>> heads;
  std::vector<SortKey> block;
  for (int row = first; row < rows.count(); block.clear()) {
    for (; row < rows.count() && block.size() < block_size; ++row) block.push_back({rows.stamp(row).time, row});
    std::ranges::stable_sort(block, {}, &SortKey::time);
    heads.emplace(block.front(), blocks.count());
    for (const SortKey& key : block) blocks.push_back(key);
  }
  while (!heads.empty()) {
    const int next = heads.top().second + 1;
    sorted_.push_back(heads.top().first.row);
    heads.pop();
    if (next < count_ && static_cast<std::size_t>(next) % block_size != 0) heads.emplace(blocks[next], next);
  }
}

}  // namespace feelforce
