// What each system does in its own way. platform_windows.cpp is for Windows, and platform_posix.cpp for the rest.
#pragma once

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace feelforce::platform {

/// Which mathematical library the program runs on. Their sines and powers differ in the last bit.
#if defined(_WIN32)
inline constexpr std::string_view build_name = "Windows";
#elif defined(__EMSCRIPTEN__)
inline constexpr std::string_view build_name = "the browser";
#else
inline constexpr std::string_view build_name = "Linux";
#endif

/// Has the standard streams pass UTF-8 and line ends through unchanged, and makes a closed pipe or a limit on file size
/// an error that can be reported, in place of a silent death.
void prepare_standard_streams();
bool is_terminal(std::FILE* stream);
/// Whether the name is that of the device that throws away what it is given.
bool is_null_device(const std::string& name);
/// Shows the message in a box if nobody could read standard error, as after a double click on Windows.
void show_if_unheard(const std::string& message);
/// Replaces this process with the same command on a virtual display. Returns only if that cannot be done.
void rerun_on_virtual_display();

// These give null or false and set errno if they fail, as the C library does.
/// Fails if anything has the name.
std::FILE* create_new_file(const std::filesystem::path& file);
/// A file in `folder` that only this user can open, and that the system deletes when the program ends, even by a kill.
/// std::tmpfile is not used because glibc's ignores TMPDIR, and Windows' writes to the drive's root.
std::FILE* create_temporary_file(const std::filesystem::path& folder);
bool seek(std::FILE* file, std::int64_t offset);
/// Waits until the file's bytes are on the disk.
bool sync_file(std::FILE* file);

/// Waits until a rename in the folder is on the disk, where the system can.
void sync_folder(const std::filesystem::path& folder);
/// Does what it can: only the superuser may give a file away, and that should not stop a save.
void copy_owner(const std::filesystem::path& from, std::FILE* to);
/// Renames, and replaces whatever has the name. Throws std::system_error.
void replace_file(const std::filesystem::path& from, const std::filesystem::path& to);

/// A lock that the system lifts when its process ends, however it ends.
class FileLock {
 public:
  explicit FileLock(const std::filesystem::path& file);
  FileLock(const FileLock&) = delete;
  FileLock& operator=(const FileLock&) = delete;
  ~FileLock();

  /// Whether somebody else holds it.
  bool is_refused() const { return is_refused_; }

 private:
  int descriptor_ = -1;
  bool is_refused_ = false;
};

/// The folder that the variable names. Empty if it is not set or is relative, which would mean the working folder.
inline std::filesystem::path folder_from_environment(const char* variable) {
  const char* value = std::getenv(variable);
  return value != nullptr && std::filesystem::path(value).is_absolute() ? value : "";
}
/// Empty if there is none.
std::filesystem::path home_folder();
/// Where programs keep their settings. Empty if there is none.
std::filesystem::path settings_folder();
/// The roots of the drives, on a system that has more than one tree of folders.
std::vector<std::filesystem::path> drives();

}  // namespace feelforce::platform
