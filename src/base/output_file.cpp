#include "base/output_file.hpp"

#include <filesystem>

#include "base/error.hpp"
#include "base/platform.hpp"
#include "base/shared_files.hpp"
#include "base/text.hpp"

namespace feelforce {
namespace {

bool names_standard_output(const std::string& name) { return name == "-" || name == "/dev/stdout"; }

/// The one spelling of a name, whether or not the file is there yet.
std::filesystem::path real_path(const std::string& name) {
  std::error_code ignored;
  const std::filesystem::path file =
      link_target(names_standard_output(name) ? platform::standard_output_file() : std::filesystem::path(name));
  const std::filesystem::path real =
      std::filesystem::weakly_canonical(std::filesystem::absolute(file, ignored), ignored);
  // Windows takes no notice of letter case.
  return platform::build_name == "Windows" ? lower_case(real.string()) : real.string();
}

bool is_same_file(const std::string& one, const std::string& other) {
  if (platform::is_null_device(one) || platform::is_null_device(other)) return false;
  if (names_standard_output(one) && names_standard_output(other)) return true;
  const std::filesystem::path real = real_path(one);
  std::error_code ignored;
  return one == other || (!real.empty() && real == real_path(other)) ||
         std::filesystem::equivalent(real, real_path(other), ignored);
}

/// False for a pipe or a device, which can be opened only once and cannot be replaced.
bool is_file_or_nothing(const std::string& name) {
  std::error_code ignored;
  return !is_standard_output(name) && !platform::is_null_device(name) && !std::filesystem::is_other(name, ignored);
}

}  // namespace

OutputFile::OutputFile(const std::string& name, Mode mode) : name_(name == "-" ? "standard output" : printable(name)) {
  if (mode == Mode::draft && is_file_or_nothing(name)) {
    file_ = draft_.emplace(name).stream();
  } else if (!names_standard_output(name)) {
    opened_.reset(std::fopen(name.c_str(), mode == Mode::append ? "ab" : "wb"));
    file_ = opened_.get();
  }
  if (file_ == nullptr) throw InputError(name_ + ": cannot be written: " + platform::last_file_error().message());
  is_terminal_ = platform::is_terminal(file_);
}

void OutputFile::write(std::string_view text) {
  const std::string harmless = is_terminal_ ? printable(text) : "";
  if (is_terminal_) text = harmless;
  if (std::fwrite(text.data(), 1, text.size(), file_) != text.size()) fail();
}

void OutputFile::flush() {
  if (std::fflush(file_) != 0) fail();
}

void OutputFile::commit() {
  flush();
  try {
    if (draft_) draft_->commit();
  } catch (const InputError& error) {
    throw OutputError(error.what());
  }
}

void OutputFile::fail() const {
  const std::error_code cause = platform::last_file_error();
  const std::string message = name_ + ": writing failed: " + cause.message();
  if (cause == std::errc::broken_pipe && file_ == stdout) throw ClosedPipe(message);
  throw OutputError(message);
}

bool is_standard_output(const std::string& name) { return is_same_file(name, "-"); }

void refuse_same_file(const std::string& output, const std::string& other, std::string_view other_is) {
  if (other.empty() || !is_same_file(output, other)) return;
  throw InputError((output == "-" ? "standard output" : in_quotes(output)) + " is also " + std::string(other_is) +
                   "; choose another name");
}

void refuse_unwritable(const std::string& output) {
  if (!is_file_or_nothing(output)) return;
  std::error_code ignored;
  const bool is_new = !std::filesystem::exists(output, ignored);
  static_cast<void>(OutputFile(output, OutputFile::Mode::append));
  if (is_new) std::filesystem::remove(link_target(output), ignored);
}

void write_output(const std::string& name, std::string_view bytes) {
  if (is_file_or_nothing(name)) return write_atomically(name, bytes);
  OutputFile stream(name);
  stream.write(bytes);
  stream.flush();
}

}  // namespace feelforce
