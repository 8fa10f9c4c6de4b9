#pragma once

#include <cstdio>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>

#include "base/atomic_save.hpp"

namespace feelforce {

/// Writing failed part way: the disk is full, say.
class OutputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Whoever was reading has stopped, as `head` does.
class ClosedPipe : public OutputError {
 public:
  using OutputError::OutputError;
};

/// A file, or standard output for "-", whose every failure is reported. A terminal is sent no control codes.
class OutputFile {
 public:
  enum class Mode {
    truncate,
    append,
    /// Writes beside the name, and leaves an earlier file whole until `commit`. Standard output, pipes and devices
    /// cannot be replaced, so they are written directly.
    draft,
  };

  /// Throws InputError if the file cannot be opened.
  explicit OutputFile(const std::string& name, Mode mode = Mode::truncate);

  /// Throws OutputError.
  void write(std::string_view text);
  /// Hands what is buffered to the system. Throws OutputError.
  void flush();
  /// Call once, after the last write: flushes, and puts a draft in place. Throws OutputError.
  void commit();

 private:
  [[noreturn]] void fail() const;

  std::string name_;
  std::optional<DraftFile> draft_;
  OpenFile opened_;
  std::FILE* file_ = stdout;
  bool is_terminal_ = false;
};

/// Whether an output's name is "-", or another name for standard output.
bool is_standard_output(const std::string& name);

/// Throws InputError if the two names are one file, which writing the first would destroy.
void refuse_same_file(const std::string& output, const std::string& other, std::string_view other_is);
/// Throws InputError if the output could not be opened for writing. Changes nothing on disk.
void refuse_unwritable(const std::string& output);

/// Writes an output all at once. If that fails, an earlier file of the name is kept. Throws InputError or OutputError.
void write_output(const std::string& name, std::string_view bytes);

}  // namespace feelforce
