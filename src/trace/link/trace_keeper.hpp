#pragma once

#include "base/output_file.hpp"
#include "trace/link/notices.hpp"

namespace feelforce {

/// Writes a live game's lines to a file as they come, so that the file is a trace however the program ends. A file that
/// has the name already is left alone until the first line, and is then renamed.
class TraceKeeper {
 public:
  TraceKeeper(std::string name, Notices& notices) : name_(std::move(name)), notices_(notices) {}

  // These throw OutputError.
  void write(std::string_view text);
  void flush() {
    if (file_) file_->flush();
  }

 private:
  void open();

  std::string name_;
  Notices& notices_;
  std::optional<OutputFile> file_;
};

}  // namespace feelforce
