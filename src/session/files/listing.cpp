#include "session/files/listing.hpp"

#include <algorithm>

#include "base/platform.hpp"
#include "base/text.hpp"
#include "trace/trace_file.hpp"

namespace feelforce {

Listing::Listing(const std::filesystem::path& wanted) {
  std::error_code failure;
  folder = std::filesystem::weakly_canonical(std::filesystem::absolute(wanted, failure), failure);
  if (failure) folder = wanted;
  for (std::filesystem::directory_iterator entry(folder, failure), end; !failure && entry != end;
       entry.increment(failure)) {
    std::error_code ignored;
    const std::string name = entry->path().filename().string();
    const std::string extension = lower_case(entry->path().extension().string());
    const bool is_folder = entry->is_directory(ignored);
    const bool opens = extension == ".toml" || extension == ".log" || extension == ".txt" || has_trace_extension(name);
    if (!name.starts_with('.') && (is_folder || opens)) entries.push_back({name, is_folder});
  }
  if (failure) error = failure.message();
  std::ranges::sort(entries, {},
                    [](const Entry& entry) { return std::pair(!entry.is_folder, lower_case(entry.name)); });
  // Nothing is above a drive's root, so the other drives are listed there.
  if (folder.has_relative_path()) return;
  for (const std::filesystem::path& drive : platform::drives()) {
    if (drive != folder) entries.push_back({drive.string(), true});
  }
}

std::filesystem::path Listing::resolve(const std::string& typed) const {
  // Explorer's "Copy as path" gives a path in quotes.
  if (typed.size() > 2 && typed.starts_with('"') && typed.ends_with('"'))
    return folder / typed.substr(1, typed.size() - 2);
  const std::string home = platform::home_folder().string();
  if (!home.empty() && (typed == "~" || typed.starts_with("~/"))) return home + typed.substr(1);
  return folder / typed;
}

}  // namespace feelforce
