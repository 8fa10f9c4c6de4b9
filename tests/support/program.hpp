// Running the real program, in a folder of its own.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

namespace feelforce {

struct Outcome {
  int status = 0;
  std::string out;
  std::string err;
};

/// A new empty folder, removed with everything in it at the end of the test.
class Folder {
 public:
  Folder();
  Folder(const Folder&) = delete;
  Folder& operator=(const Folder&) = delete;
  ~Folder();

  const std::filesystem::path& path() const { return path_; }
  void write(const std::string& name, const std::string& bytes) const;
  std::string read(const std::string& name) const;

  /// Runs a shell command here, in which `feelforce` is the program under test.
  Outcome shell(const std::string& command) const;
  Outcome feelforce(const std::string& arguments) const { return shell("feelforce " + arguments); }

 private:
  std::filesystem::path path_;
};

std::string file_bytes(const std::filesystem::path& file);
std::vector<std::string> split(const std::string& text, char separator);

/// The rows of a plain CSV text, each by its column names.
using CsvRow = std::map<std::string, std::string>;
std::vector<CsvRow> csv_rows(const std::string& text);

}  // namespace feelforce
