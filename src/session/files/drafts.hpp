// Unsaved edits, kept on disk so that they outlast a kill or a look at another scene.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <vector>

#include "base/platform.hpp"
#include "scene/scene.hpp"

namespace feelforce {

struct Draft {
  Source source;  ///< The scene as it was before the edits.
  Value document;
  bool was_set_aside = false;  ///< On purpose. Otherwise its window died.
  std::filesystem::path kept_in;
};

class Drafts {
 public:
  /// With no folder, nothing is kept.
  explicit Drafts(std::filesystem::path folder = {}) : folder_(std::move(folder)) {}

  /// Replaces this window's draft. Throws InputError.
  void keep(const Source& source, const Value& document);
  /// Removes this window's draft.
  void drop();
  /// Leaves this window's draft to be found later. Throws InputError.
  void set_aside();

  /// Those that no window is working on, the newest first.
  std::vector<Draft> waiting() const;
  static void remove(const Draft& draft);

 private:
  std::filesystem::path folder_;
  std::optional<Draft> own_;
  std::shared_ptr<platform::FileLock> claim_;
};

}  // namespace feelforce
