#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <fstream>

#include "base/platform.hpp"
#include "base/shared_files.hpp"

namespace feelforce::platform {

void prepare_standard_streams() {
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
}

bool is_terminal(std::FILE* stream) { return isatty(fileno(stream)) != 0; }

bool is_null_device(const std::string& name) { return name == "/dev/null"; }

void show_if_unheard(const std::string& /*message*/) {}

void rerun_on_virtual_display() {
  constexpr const char* marker = "FEELFORCE_UNDER_XVFB";
  std::error_code error;
  const std::string program = std::filesystem::read_symlink("/proc/self/exe", error).string();
  if (error || std::getenv(marker) != nullptr) return;
  std::vector<std::string> words{"xvfb-run", "-a", program};
  std::ifstream arguments("/proc/self/cmdline");
  std::string word;
  std::getline(arguments, word, '\0');
  while (std::getline(arguments, word, '\0')) words.push_back(word);
  std::vector<char*> pointers(words.size() + 1);
  std::ranges::transform(words, pointers.begin(), [](std::string& each) { return each.data(); });
  setenv(marker, "1", 1);
  execvp(pointers[0], pointers.data());
}

std::FILE* create_new_file(const std::filesystem::path& file) { return std::fopen(file.c_str(), "wbx"); }

std::FILE* create_temporary_file(const std::filesystem::path& folder) {
  std::string name = (folder / "feelforce-XXXXXX").string();
  const int descriptor = mkstemp(name.data());
  if (descriptor < 0) return nullptr;
  unlink(name.c_str());
  return fdopen(descriptor, "w+b");
}

bool seek(std::FILE* file, std::int64_t offset) { return fseeko(file, offset, SEEK_SET) == 0; }

bool sync_file(std::FILE* file) { return fsync(fileno(file)) == 0; }

void sync_folder(const std::filesystem::path& folder) {
  const int descriptor = open(folder.c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) return;
  fsync(descriptor);
  close(descriptor);
}

void copy_owner(const std::filesystem::path& from, std::FILE* to) {
  struct stat old {};
  if (stat(from.c_str(), &old) != 0 || fchown(fileno(to), old.st_uid, old.st_gid) == 0) return;
  [[maybe_unused]] const int refused = fchown(fileno(to), geteuid(), old.st_gid);
}

void replace_file(const std::filesystem::path& from, const std::filesystem::path& to) {
  std::filesystem::rename(from, to);
}

FileLock::FileLock(const std::filesystem::path& file)
    : descriptor_(open(file.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0600)),
      is_refused_(descriptor_ >= 0 && flock(descriptor_, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {}

FileLock::~FileLock() {
  if (descriptor_ >= 0) close(descriptor_);
}

std::filesystem::path home_folder() { return folder_from_environment("HOME"); }

std::filesystem::path settings_folder() {
  const std::filesystem::path named = folder_from_environment("XDG_CONFIG_HOME");
  return !named.empty() || home_folder().empty() ? named : home_folder() / ".config";
}

std::vector<std::filesystem::path> drives() { return {}; }

std::error_code last_file_error() { return {errno, std::generic_category()}; }

std::optional<std::uintmax_t> present_size(const std::filesystem::path& file) {
  std::error_code error;
  const std::uintmax_t size = std::filesystem::file_size(file, error);
  return error ? std::nullopt : std::optional(size);
}

std::filesystem::path standard_output_file() { return "/dev/stdout"; }

}  // namespace feelforce::platform
