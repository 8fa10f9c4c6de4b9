#pragma once

#include "draw/colour.hpp"
#include "session/selection.hpp"

namespace feelforce {

/// The forces of the step that leaves the state in view, for the arrows and the inspector.
class Explanation {
 public:
  Explanation(OpenRun& run, const Selection& selection);

  /// Works the forces out, if the run or the selection has changed since the last call. After a failure no critter
  /// has rows, since those that were filled before it are not the whole story.
  std::optional<StepFailure> update();

  const Recorder& recorder() const { return recorder_; }
  const draw::Palette& palette() const { return palette_; }
  /// Deals the colours afresh, as for a scene that has just been opened.
  void reset_palette();
  /// Colours are dealt as forces come, so after edits a scene would open with others. If so, this writes them into the
  /// `document` that `scene` is about to be saved as.
  void keep_colours(const Scene& scene, Value& document) const;

 private:
  const Value* written_colours() const;

  OpenRun& run_;
  const Selection& selection_;
  Recorder recorder_;
  draw::Palette palette_;
  bool is_current_ = false;
};

}  // namespace feelforce
