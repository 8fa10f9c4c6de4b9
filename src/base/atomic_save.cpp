#include "base/atomic_save.hpp"

#include <fmt/format.h>

#include <cstdio>
#include <random>

#include "base/function_ref.hpp"
#include "base/platform.hpp"
#include "base/random.hpp"
#include "base/shared_files.hpp"
#include "base/text.hpp"

namespace feelforce {
namespace {

namespace fs = std::filesystem;

void throw_last_error_unless(bool succeeded) {
  if (!succeeded) throw std::system_error(platform::last_file_error());
}

std::string unwritten(const fs::path& file, const std::string& cause) {
  return printable(file.string()) + ": cannot be written: " + cause;
}

/// Turns the system's errors during `action` into messages about `file`.
void writing(const fs::path& file, FunctionRef<void()> action) {
  try {
    action();
  } catch (const std::system_error& error) {
    const std::error_code cause = error.code();
    if (cause == std::errc::no_space_on_device || cause == std::errc::file_too_large || cause == std::errc::io_error) {
      throw DiskError(unwritten(file, cause.message()));
    }
    throw InputError(unwritten(file, cause.message()));
  }
}

/// A new hidden name beside the target.
fs::path draft_path(const fs::path& target) {
  const fs::path folder = fs::absolute(target).parent_path();
  const std::string prefix = fmt::format(".feelforce-{:016x}-", hash_text(target.filename().string()));
  // Clears what a killed save left. If that save is in fact still going, it fails at its rename and harms nothing.
  std::error_code ignored;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, ignored)) {
    if (entry.path().filename().string().starts_with(prefix)) fs::remove(entry.path(), ignored);
  }
  return folder / fmt::format("{}{:08x}.tmp", prefix, std::random_device()());
}

/// Unlike a rename, a hard link never replaces anything. But not every file system has links.
void move_to_new_name(const fs::path& from, const fs::path& to) {
  std::error_code error;
  fs::create_hard_link(from, to, error);
  if (!error) return;
  if (fs::exists(fs::symlink_status(to))) throw std::system_error(std::make_error_code(std::errc::file_exists));
  fs::rename(from, to);
}

}  // namespace

fs::path link_target(fs::path file) {
  std::error_code ignored;
  constexpr int most_hops = 40;  // Linux gives up here too.
  for (int hops = 0; hops < most_hops && fs::is_symlink(file, ignored); ++hops) {
    file = file.parent_path() / fs::read_symlink(file, ignored);
  }
  return file;
}

DraftFile::DraftFile(const fs::path& file, IfExists if_exists)
    : file_(file), target_(if_exists == IfExists::replace ? link_target(file) : file), if_exists_(if_exists) {
  writing(file_, [&] {
    const bool replaces = if_exists == IfExists::replace && fs::exists(target_);
    if (replaces && !fs::is_regular_file(target_)) throw InputError(unwritten(file, "it is not an ordinary file"));
    // A rename would replace a read-only file without complaint.
    if (replaces) throw_last_error_unless(OpenFile(std::fopen(target_.string().c_str(), "r+b")) != nullptr);
    path_ = draft_path(target_);
    stream_.reset(platform::create_new_file(path_));
    throw_last_error_unless(stream_ != nullptr);
    if (!replaces) return;
    platform::copy_owner(target_, stream());
    std::error_code ignored;  // Some file systems have no permissions.
    fs::permissions(path_, fs::status(target_, ignored).permissions(), ignored);
  });
}

DraftFile::~DraftFile() {
  stream_.reset();
  std::error_code ignored;
  fs::remove(path_, ignored);
}

void DraftFile::commit(std::string_view last_bytes) {
  writing(file_, [&] {
    throw_last_error_unless(last_bytes.empty() || std::fwrite(last_bytes.data(), last_bytes.size(), 1, stream()) == 1);
    throw_last_error_unless(std::fflush(stream()) == 0);
    throw_last_error_unless(platform::sync_file(stream()));
    throw_last_error_unless(std::fclose(stream_.release()) == 0);
    if_exists_ == IfExists::replace ? platform::replace_file(path_, target_) : move_to_new_name(path_, target_);
    platform::sync_folder(path_.parent_path());
  });
}

void write_atomically(const fs::path& file, std::string_view bytes) { DraftFile(file).commit(bytes); }

void create_atomically(const fs::path& file, std::string_view bytes) {
  DraftFile(file, DraftFile::IfExists::fail).commit(bytes);
}

}  // namespace feelforce
