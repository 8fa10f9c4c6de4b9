// Every way to change what is open. Each changes the document and the running world together, or neither.
#pragma once

#include "session/document.hpp"
#include "session/open_run.hpp"

namespace feelforce {

/// The functions that return a bool report a refusal as a message. The scene then runs on as it was.
class Editor {
 public:
  explicit Editor(OpenRun& run);

  const Document& document() const { return document_; }
  /// The scene as it would be saved.
  const Scene& authored() const { return document_.present().authored; }
  /// What a restart starts from: the authored scene, with a solo's mutes.
  const Scene& starting_scene() const { return document_.present().to_run; }

  /// A scene's file, a built-in scene or a game's log.
  bool open(const std::string& name);
  bool open(const Scene& scene);
  /// Throws InputError, and then nothing has changed.
  void open_log(const std::string& name, const TraceSettings& settings = {});
  void open_log(std::unique_ptr<TraceFeed> feed);
  bool restart() { return start(starting_scene()); }
  /// Drops the recorded future, with the edits made in it. An edit in the past does this too.
  void drop_future();

  /// Changes the running world, or starts it again if a path needs that.
  bool apply(std::span<const Edit> edits) { return edit(edits, false); }
  bool apply(const Edit& edit) { return apply({&edit, 1}); }
  /// As `apply`, but a critter's new position or velocity is also where it starts from now on.
  bool apply_to_start(std::span<const Edit> edits) { return edit(edits, true); }
  /// For what a path cannot say, such as a new order: lets `rewrite` change the document.
  bool change(const std::function<void(Value& document)>& rewrite);
  /// Renames the table at `path`, and wherever the scene names it, and reports each script that still has the old
  /// name. Returns the new path.
  std::optional<std::string> rename(const std::string& path, const std::string& name);
  /// Carries the running world over to another version of the scene, as from reloading its file.
  bool take(const Scene& scene);
  /// Makes this list the scene's [[twin]] tables. They do not affect the run, so its recorded future stays.
  void set_twins(Value tables);
  /// Mutes the other forces of the same critters, for as long as it lasts. An empty place ends it.
  void set_solo(PartPlace place);
  const PartPlace& solo() const { return document_.present().solo; }

  bool undo() { return go(Document::Way::undo); }
  bool redo() { return go(Document::Way::redo); }
  /// All the edits since the last call, such as those of one drag, are one step to undo.
  void end_undo_step() { document_.end_undo_step(); }
  /// From now on, changes are measured against this: the scene as it has just been saved or reloaded.
  void set_baseline(const Scene& scene) { document_.set_baseline(scene); }
  bool is_changed(std::string_view path) const { return document_.is_changed(path, run_.position()); }

 private:
  using Version = Document::Version;

  bool edit(std::span<const Edit> edits, bool moves_start);
  void edit_running_world(std::vector<Edit> edits, std::optional<Transaction> built = std::nullopt);
  /// The version in force at the step in view, with the twins as they are now.
  Version version_in_view() const;
  bool is_editable();
  bool start(const Scene& scene);
  bool carry_run_over(const Scene& wanted);
  bool revise(Version version);
  bool go(Document::Way way);

  OpenRun& run_;
  Document document_;
};

}  // namespace feelforce
