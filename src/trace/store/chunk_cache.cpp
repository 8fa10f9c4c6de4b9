#include "trace/store/chunk_cache.hpp"

#include <fmt/format.h>

#include <cerrno>
#include <filesystem>
#include <utility>

#include "base/error.hpp"
#include "base/platform.hpp"

namespace feelforce {
namespace {

std::FILE* open_temporary_file() {
  std::error_code error;
  const std::filesystem::path folder = std::filesystem::temp_directory_path(error);
  errno = error.value();
  return error ? nullptr : platform::create_temporary_file(folder);
}

bool seek_chunk(std::FILE* file, std::size_t number) {
  return platform::seek(file, static_cast<std::int64_t>(number) * std::int64_t{ChunkCache::chunk_bytes});
}

}  // namespace

std::size_t ChunkCache::add() {
  if (!disk_failure_.empty()) {
    throw ValueError(
        fmt::format("its rows take more than the {:g} MiB kept in memory, and the rest cannot be written to a "
                    "temporary file: {}. Free some space, or set TMPDIR (TMP on Windows) to another folder",
                    static_cast<double>(budget_) / 0x1p20, disk_failure_));
  }
  if (released_.empty()) {
    released_.push_back(chunks_.size());
    chunks_.emplace_back();
  }
  const std::size_t number = released_.back();
  released_.pop_back();
  if (!chunks_[number].bytes) give_memory(number);
  return number;
}

void ChunkCache::release(std::size_t number) {
  chunks_[number].is_dirty = chunks_[number].was_used = false;
  released_.push_back(number);
}

void ChunkCache::bring_in(std::size_t number) {
  give_memory(number);
  if (seek_chunk(file_.get(), number) && std::fread(chunks_[number].bytes->data(), chunk_bytes, 1, file_.get()) == 1) {
    return;
  }
  chunks_[number].bytes.reset();
  in_memory_.pop_back();
  throw InputError("a trace's temporary file cannot be read back: " + std::generic_category().message(errno));
}

/// Second-chance eviction: the oldest chunk gives up its memory, unless it has been used since its last turn. If the
/// disk is full and no chunk can go, the budget is exceeded, so that nothing is lost.
void ChunkCache::give_memory(std::size_t number) {
  std::unique_ptr<Bytes>& bytes = chunks_[number].bytes;
  const bool is_full = bytes_in_memory() + chunk_bytes > budget_;
  for (std::size_t turns = is_full ? 2 * in_memory_.size() : 0; turns > 0 && !bytes; --turns) {
    const std::size_t oldest = in_memory_.front();
    in_memory_.pop_front();
    if (!std::exchange(chunks_[oldest].was_used, false) && (!chunks_[oldest].is_dirty || save(oldest))) {
      bytes = std::move(chunks_[oldest].bytes);
    } else {
      in_memory_.push_back(oldest);
    }
  }
  if (!bytes) bytes = std::make_unique<Bytes>();
  in_memory_.push_back(number);
}

bool ChunkCache::save(std::size_t number) {
  if (!disk_failure_.empty()) return false;
  if (!file_) {
    file_ = {open_temporary_file(), [](std::FILE* file) { return std::fclose(file); }};
    // With no buffer, a write that fails says so at once.
    if (file_) std::setvbuf(file_.get(), nullptr, _IONBF, 0);
  }
  Chunk& chunk = chunks_[number];
  chunk.is_dirty =
      !file_ || !seek_chunk(file_.get(), number) || std::fwrite(chunk.bytes->data(), chunk_bytes, 1, file_.get()) != 1;
  if (chunk.is_dirty) disk_failure_ = std::generic_category().message(errno);
  return !chunk.is_dirty;
}

}  // namespace feelforce
