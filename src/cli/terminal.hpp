// Talking to whoever ran the command: results on standard output, everything else on standard error.
#pragma once

#include <chrono>
#include <string>
#include <string_view>

namespace feelforce {

/// Makes a closed pipe or a limit on file size an error that can be reported, in place of a silent death.
void prepare_terminal();

/// Writes a line to standard error.
void tell(std::string_view message);

/// Writes a command's result to standard output, with any control codes made visible. Throws OutputError.
void print_result(std::string_view text);

/// Reports on a long job. While one exists, Ctrl+C asks the job to stop, so that it can keep what it has.
class Progress {
 public:
  Progress();
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress();

  /// Says nothing for the first second, and little after that. Returns false once the user has interrupted.
  bool update(double fraction_done);

 private:
  std::chrono::steady_clock::time_point began_;
  double next_report_ = 1;
  bool has_open_line_ = false;
};

}  // namespace feelforce
