#include "trace/link/trace_keeper.hpp"

#include <fmt/format.h>

#include "base/text.hpp"

namespace feelforce {
namespace {

/// NAME-1.jsonl, or the first such that nothing has.
std::filesystem::path free_name_beside(const std::filesystem::path& file) {
  for (int number = 1;; ++number) {
    auto other = file.parent_path() / fmt::format("{}-{}{}", file.stem().string(), number, file.extension().string());
    std::error_code ignored;
    if (!std::filesystem::exists(std::filesystem::symlink_status(other, ignored))) return other;
  }
}

}  // namespace

void TraceKeeper::write(std::string_view text) {
  if (!file_) open();
  file_->write(text);
}

void TraceKeeper::open() {
  const std::filesystem::path file = link_target(name_);
  std::error_code error;
  if (!is_standard_output(name_) && std::filesystem::is_regular_file(file, error) &&
      !std::filesystem::is_empty(file, error)) {
    const std::filesystem::path earlier = free_name_beside(file);
    std::filesystem::rename(file, earlier, error);
    if (error) throw OutputError(printable(name_) + ": the earlier file cannot be renamed: " + error.message());
    notices_.tell(fmt::format("The earlier {} is now {}", printable(name_), printable(earlier.string())));
  }
  try {
    file_.emplace(name_);
  } catch (const InputError& failure) {
    throw OutputError(failure.what());
  }
}

}  // namespace feelforce
