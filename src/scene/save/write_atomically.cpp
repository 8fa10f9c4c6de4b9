#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>

#include "scene/save.hpp"
#include "scene/text.hpp"
#include "sim/error.hpp"

namespace feelforce {
namespace {

void throw_errno_unless(bool succeeded) {
  if (!succeeded) throw std::system_error(errno, std::generic_category());
}

/// The file at the end of a chain of links, which need not exist yet.
std::filesystem::path link_target(std::filesystem::path file) {
  std::error_code ignored;
  for (int hops = 0; std::filesystem::is_symlink(file, ignored); ++hops) {
    if (hops == 40) throw std::system_error(ELOOP, std::generic_category());
    file = file.parent_path() / std::filesystem::read_symlink(file);
  }
  return file;
}

/// A new file in a folder, which is removed again unless it is renamed.
class DraftFile {
 public:
  DraftFile(const std::filesystem::path& folder, mode_t mode) {
    for (int attempt = 0; descriptor_ < 0; ++attempt) {
      path_ = folder / fmt::format(".feelforce-{}-{}.tmp", getpid(), attempt);
      descriptor_ = open(path_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
      throw_errno_unless(descriptor_ >= 0 || errno == EEXIST);
    }
  }
  DraftFile(const DraftFile&) = delete;
  DraftFile& operator=(const DraftFile&) = delete;
  ~DraftFile() {
    close(descriptor_);
    if (!path_.empty()) unlink(path_.c_str());
  }

  /// Only the superuser may give a file away, and some file systems have no permissions; neither should stop a save.
  void imitate(const struct stat& old) const {
    if (fchown(descriptor_, old.st_uid, old.st_gid) != 0) {
      [[maybe_unused]] const int refused = fchown(descriptor_, geteuid(), old.st_gid);
    }
    fchmod(descriptor_, old.st_mode & 07777U);
  }

  void write_all(std::string_view bytes) const {
    while (!bytes.empty()) {
      const ssize_t written = write(descriptor_, bytes.data(), bytes.size());
      throw_errno_unless(written >= 0 || errno == EINTR);
      if (written > 0) bytes.remove_prefix(static_cast<std::size_t>(written));
    }
    throw_errno_unless(fsync(descriptor_) == 0);
  }

  void rename_to(const std::filesystem::path& file) {
    std::filesystem::rename(path_, file);
    path_.clear();
  }

 private:
  std::filesystem::path path_;
  int descriptor_ = -1;
};

/// Makes the rename itself survive a power cut, where the file system allows.
void flush_folder(const std::filesystem::path& folder) {
  const int descriptor = open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (descriptor < 0) return;
  fsync(descriptor);
  close(descriptor);
}

}  // namespace

void write_atomically(const std::filesystem::path& file, std::string_view bytes) {
  const auto refusal = [&](const std::string& cause) {
    return InputError(printable(file.string()) + ": cannot be written: " + cause);
  };
  try {
    const std::filesystem::path target = link_target(file);
    const std::filesystem::path folder = target.has_parent_path() ? target.parent_path() : ".";
    struct stat old {};
    const bool exists = stat(target.c_str(), &old) == 0;
    if (exists && !S_ISREG(old.st_mode)) throw refusal("it is not an ordinary file");
    // A rename would replace a read-only file without complaint.
    throw_errno_unless(!exists || access(target.c_str(), W_OK) == 0);

    DraftFile draft(folder, exists ? 0600 : 0666);
    if (exists) draft.imitate(old);
    draft.write_all(bytes);
    draft.rename_to(target);
    flush_folder(folder);
  } catch (const std::system_error& error) {
    throw refusal(error.code().message());
  }
}

}  // namespace feelforce
