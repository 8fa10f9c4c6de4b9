// The program's manifest makes UTF-8 its code page, so narrow arguments, names and variables are all UTF-8.
#include <fcntl.h>
#include <fmt/format.h>
#include <io.h>
#include <share.h>
#include <sys/stat.h>
#include <windows.h>

#include <cerrno>
#include <random>

#include "base/platform.hpp"
#include "base/shared_files.hpp"
#include "base/text.hpp"

namespace feelforce::platform {
namespace {

HANDLE handle_of(std::FILE* stream) {
  return _fileno(stream) < 0 ? INVALID_HANDLE_VALUE : reinterpret_cast<HANDLE>(_get_osfhandle(_fileno(stream)));
}

bool leads_somewhere(std::FILE* stream) { return GetFileType(handle_of(stream)) != FILE_TYPE_UNKNOWN; }

/// feelforce.exe opens no console of its own. If it was started from one, it writes there.
void join_parents_console() {
  const bool has_output = leads_somewhere(stdout);
  const bool has_errors = leads_somewhere(stderr);
  if (AttachConsole(ATTACH_PARENT_PROCESS) == 0) return;
  if (!has_output) std::freopen("CONOUT$", "w+b", stdout);
  if (!has_errors) std::freopen("CONOUT$", "w+b", stderr);
}

void show_utf8_and_control_codes() {
  // The console outlives the program.
  static const UINT earlier = GetConsoleOutputCP();
  SetConsoleOutputCP(CP_UTF8);
  std::atexit([] {
    std::fflush(nullptr);
    SetConsoleOutputCP(earlier);
  });
  DWORD mode = 0;
  if (GetConsoleMode(handle_of(stderr), &mode) != 0)
    SetConsoleMode(handle_of(stderr), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

std::FILE* create(const std::filesystem::path& file, int flags) {
  const int descriptor = _wopen(file.c_str(), flags | _O_CREAT | _O_EXCL | _O_RDWR | _O_BINARY, _S_IREAD | _S_IWRITE);
  return descriptor < 0 ? nullptr : _fdopen(descriptor, "w+b");
}

/// `code` is ERROR_SHARING_VIOLATION or ERROR_INVALID_NAME.
std::error_code in_plain_words(int code) {
  static const struct : std::error_category {
    const char* name() const noexcept override { return "windows"; }
    std::string message(int which) const override {
      return which == ERROR_SHARING_VIOLATION
                 ? "another program has it open and does not share it"
                 : R"(a name on Windows may have none of < > " | ? *, and wildcards are not expanded)";
    }
  } category{};
  return {code, category};
}

}  // namespace

void prepare_standard_streams() {
  join_parents_console();
  show_utf8_and_control_codes();
  for (std::FILE* stream : {stdin, stdout, stderr}) {
    if (leads_somewhere(stream)) _setmode(_fileno(stream), _O_BINARY);
  }
}

// _isatty would take NUL for a terminal.
bool is_terminal(std::FILE* stream) {
  DWORD mode = 0;
  return GetConsoleMode(handle_of(stream), &mode) != 0;
}

bool is_null_device(const std::string& name) { return lower_case(name) == "nul" || name == "/dev/null"; }

void show_if_unheard(const std::string& message) {
  if (!leads_somewhere(stderr)) MessageBoxA(nullptr, message.c_str(), "feelforce", MB_OK | MB_ICONERROR);
}

void rerun_on_virtual_display() {}

std::FILE* create_new_file(const std::filesystem::path& file) { return create(file, 0); }

std::FILE* create_temporary_file(const std::filesystem::path& folder) {
  return create(folder / fmt::format("feelforce-{}", std::random_device()()), _O_TEMPORARY);
}

bool seek(std::FILE* file, std::int64_t offset) { return _fseeki64(file, offset, SEEK_SET) == 0; }

bool sync_file(std::FILE* file) { return _commit(_fileno(file)) == 0; }

void sync_folder(const std::filesystem::path& /*folder*/) {}

void copy_owner(const std::filesystem::path& /*from*/, std::FILE* /*to*/) {}

void replace_file(const std::filesystem::path& from, const std::filesystem::path& to) {
  // A virus scanner, an indexer or an editor often has a file open for a moment, which stops a rename.
  constexpr int tries = 20;
  constexpr DWORD milliseconds_between = 25;
  for (int tried = 1; MoveFileExW(from.c_str(), to.c_str(), MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH) == 0;
       ++tried) {
    const DWORD cause = GetLastError();
    const bool is_held = cause == ERROR_ACCESS_DENIED || cause == ERROR_SHARING_VIOLATION;
    if (!is_held) throw std::system_error(static_cast<int>(cause), std::system_category());
    if (tried == tries) throw std::system_error(in_plain_words(ERROR_SHARING_VIOLATION));
    Sleep(milliseconds_between);
  }
}

FileLock::FileLock(const std::filesystem::path& file)
    : descriptor_(_wsopen(file.c_str(), _O_RDWR | _O_CREAT | _O_NOINHERIT, _SH_DENYRW, _S_IREAD | _S_IWRITE)),
      is_refused_(descriptor_ < 0 && errno == EACCES) {}

FileLock::~FileLock() {
  if (descriptor_ >= 0) _close(descriptor_);
}

std::filesystem::path home_folder() { return folder_from_environment("USERPROFILE"); }

std::filesystem::path settings_folder() { return folder_from_environment("APPDATA"); }

std::vector<std::filesystem::path> drives() {
  std::vector<std::filesystem::path> roots;
  const DWORD present = GetLogicalDrives();
  for (char letter = 'A'; letter <= 'Z'; ++letter) {
    if (((present >> (letter - 'A')) & 1U) != 0) roots.emplace_back(fmt::format("{}:\\", letter));
  }
  return roots;
}

std::error_code last_file_error() {
  if (errno == EACCES && _doserrno == ERROR_SHARING_VIOLATION) return in_plain_words(ERROR_SHARING_VIOLATION);
  if ((errno == EINVAL || errno == ENOENT) && _doserrno == ERROR_INVALID_NAME)
    return in_plain_words(ERROR_INVALID_NAME);
  const bool is_pipe_closed = _doserrno == ERROR_NO_DATA || _doserrno == ERROR_PIPE_NOT_CONNECTED;
  if (errno == EINVAL && is_pipe_closed) return std::make_error_code(std::errc::broken_pipe);
  return {errno, std::generic_category()};
}

// std::filesystem reads the size from the folder, where Windows updates it only now and then until the file is closed.
std::optional<std::uintmax_t> present_size(const std::filesystem::path& file) {
  const HANDLE handle =
      CreateFileW(file.c_str(), FILE_READ_ATTRIBUTES, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, nullptr,
                  OPEN_EXISTING, 0, nullptr);
  if (handle == INVALID_HANDLE_VALUE) return std::nullopt;
  LARGE_INTEGER size{};
  const bool is_known = GetFileType(handle) == FILE_TYPE_DISK && GetFileSizeEx(handle, &size) != 0;
  CloseHandle(handle);
  return is_known ? std::optional(static_cast<std::uintmax_t>(size.QuadPart)) : std::nullopt;
}

std::filesystem::path standard_output_file() {
  constexpr DWORD longest_name = 32768;
  constexpr std::wstring_view raw_prefix = L"\\\\?\\";
  std::wstring name(longest_name, 0);
  name.resize(GetFinalPathNameByHandleW(handle_of(stdout), name.data(), longest_name, FILE_NAME_NORMALIZED));
  return name.starts_with(raw_prefix) ? name.substr(raw_prefix.size()) : name;
}

}  // namespace feelforce::platform
