#include "trace/output_file.hpp"

#include <cerrno>
#include <filesystem>

#include "scene/text.hpp"
#include "sim/error.hpp"

namespace feelforce {

OutputFile::OutputFile(const std::string& name, bool append)
    : name_(name == "-" ? "standard output" : printable(name)),
      file_(name == "-" ? stdout : std::fopen(name.c_str(), append ? "ab" : "wb")) {
  if (file_ == nullptr) throw InputError(name_ + ": cannot be written: " + std::generic_category().message(errno));
}

OutputFile::~OutputFile() {
  if (file_ != stdout) std::fclose(file_);
}

void OutputFile::write(std::string_view text) {
  if (std::fwrite(text.data(), 1, text.size(), file_) != text.size()) fail();
}

void OutputFile::flush() {
  if (std::fflush(file_) != 0) fail();
}

void OutputFile::fail() const {
  throw OutputError(name_ + ": writing failed: " + std::generic_category().message(errno));
}

void refuse_same_file(const std::string& output, const std::string& other, std::string_view other_is) {
  namespace fs = std::filesystem;
  if (other.empty() || fs::path(output) == "/dev/null") return;
  std::error_code ignored;
  const auto whole = [&](const std::string& name) {
    return fs::weakly_canonical(fs::absolute(name, ignored), ignored);
  };
  if (output == other || fs::equivalent(output, other, ignored) ||
      (!whole(output).empty() && whole(output) == whole(other))) {
    throw InputError(in_quotes(output) + " is also " + std::string(other_is) + "; choose another name");
  }
}

}  // namespace feelforce
