// Arrays that keep to a budget of memory, by moving their oldest chunks to a temporary file.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdio>
#include <cstring>
#include <deque>
#include <memory>
#include <new>
#include <span>
#include <string>
#include <vector>

namespace feelforce {

/// Holds chunks of bytes, in memory or on disk. Reading moves them too, so it is for one thread at a time.
class ChunkCache {
 public:
  /// Small, because rows that are not in order of time may each be read from a different chunk.
  static constexpr std::size_t chunk_bytes = std::size_t{16} << 10U;

  /// At least one chunk stays in memory, however small the budget.
  explicit ChunkCache(std::size_t budget_bytes) : budget_(budget_bytes) {}

  /// Returns a new chunk's number. Throws InputError if the disk has refused a chunk; the others can still be read.
  std::size_t add();
  void release(std::size_t number);

  /// A chunk's bytes, which are good until the cache is next called.
  const std::byte* read(std::size_t number) {
    Chunk& chunk = chunks_[number];
    if (!chunk.bytes) bring_in(number);
    chunk.was_used = true;
    return chunk.bytes->data();
  }
  std::byte* write(std::size_t number) {
    read(number);
    chunks_[number].is_dirty = true;
    return chunks_[number].bytes->data();
  }

  bool is_disk_full() const { return !disk_failure_.empty(); }
  std::size_t budget() const { return budget_; }
  std::size_t bytes_in_memory() const { return in_memory_.size() * chunk_bytes; }
  /// In memory or on disk. The temporary file is no longer than the most that this has been.
  std::size_t bytes_in_use() const { return (chunks_.size() - released_.size()) * chunk_bytes; }

 private:
  using Bytes = std::array<std::byte, chunk_bytes>;

  struct Chunk {
    std::unique_ptr<Bytes> bytes;  ///< Null while the chunk is only on disk.
    bool was_used = false;         ///< Since it last came up for eviction.
    bool is_dirty = false;         ///< It differs from its copy on disk.
  };

  void bring_in(std::size_t number);
  void give_memory(std::size_t number);
  bool save(std::size_t number);

  std::size_t budget_;
  std::vector<Chunk> chunks_;
  std::deque<std::size_t> in_memory_;  ///< Oldest first.
  std::vector<std::size_t> released_;
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_{nullptr, nullptr};
  std::string disk_failure_;
};

/// An array in the chunks of a cache. Items are handed out as copies, since any access may move a chunk to disk.
/// Its oldest items can be forgotten. The others keep their indices, and a forgotten one reads as the oldest that is
/// kept.
template <class T>
class Paged {
 public:
  explicit Paged(ChunkCache& cache) : cache_(cache) {}
  Paged(const Paged&) = delete;
  Paged& operator=(const Paged&) = delete;
  ~Paged() { clear(); }

  std::int64_t size() const { return size_; }
  /// For an array that has at most an item for each row of a trace, and so is counted by an int.
  int count() const { return static_cast<int>(size_); }
  /// The index of the oldest item that is kept.
  std::int64_t first() const { return first_; }

  T operator[](std::int64_t index) const {
    index = std::max(index, first_);
    T item;
    std::memcpy(&item, cache_.read(chunk_of(index)) + offset_of(index), sizeof(T));
    return item;
  }
  void set(std::int64_t index, const T& item) {
    std::memcpy(cache_.write(chunk_of(index)) + offset_of(index), &item, sizeof(T));
  }
  /// For changing a large item with no copy. The reference is good until any array of the cache is next used.
  T& in_place(std::int64_t index) {
    return *std::launder(reinterpret_cast<T*>(cache_.write(chunk_of(index)) + offset_of(index)));
  }
  void push_back(const T& item) {
    if (offset_of(size_) == 0) chunks_.push_back(cache_.add());
    set(size_++, item);
  }

  // Each of these does a run of items with one look-up, unless the run crosses the end of a chunk.
  void append(std::span<const T> items) {
    if (offset_of(size_) == 0 || !is_in_one_chunk(size_, items.size())) {
      for (const T& item : items) push_back(item);
      return;
    }
    std::memcpy(cache_.write(chunk_of(size_)) + offset_of(size_), items.data(), items.size_bytes());
    size_ += std::ssize(items);
  }
  void copy(std::int64_t first, std::span<T> items) const {
    if (items.empty() || !is_in_one_chunk(first, items.size())) {
      for (T& item : items) item = (*this)[first++];
      return;
    }
    std::memcpy(items.data(), cache_.read(chunk_of(first)) + offset_of(first), items.size_bytes());
  }

  /// The newest item is always kept.
  void forget_before(std::int64_t index) {
    first_ = std::max(first_, std::min(index, size_ - 1));
    const auto gone = static_cast<std::size_t>(first_) / per_chunk - forgotten_chunks_;
    for (const std::size_t chunk : std::span(chunks_).first(gone)) cache_.release(chunk);
    chunks_.erase(chunks_.begin(), chunks_.begin() + static_cast<std::ptrdiff_t>(gone));
    forgotten_chunks_ += gone;
  }
  void clear() {
    for (const std::size_t chunk : chunks_) cache_.release(chunk);
    chunks_.clear();
    size_ = first_ = 0;
    forgotten_chunks_ = 0;
  }

 private:
  static_assert(std::is_trivially_copyable_v<T>);
  static constexpr std::size_t per_chunk = ChunkCache::chunk_bytes / sizeof(T);

  std::size_t chunk_of(std::int64_t index) const {
    return chunks_[static_cast<std::size_t>(index) / per_chunk - forgotten_chunks_];
  }
  static std::size_t offset_of(std::int64_t index) { return static_cast<std::size_t>(index) % per_chunk * sizeof(T); }
  static bool is_in_one_chunk(std::int64_t first, std::size_t count) {
    return static_cast<std::size_t>(first) % per_chunk + count <= per_chunk;
  }

  ChunkCache& cache_;
  std::vector<std::size_t> chunks_;
  std::size_t forgotten_chunks_ = 0;
  std::int64_t first_ = 0;
  std::int64_t size_ = 0;
};

}  // namespace feelforce
