#include "session/editor.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/text.hpp"
#include "scene/catalogue.hpp"
#include "scene/edit/difference.hpp"
#include "scene/rename.hpp"
#include "session/editing/documents.hpp"

namespace feelforce {
namespace {

bool is_players_input(const Edit& edit) { return edit.path.starts_with("input."); }

bool any_needs_restart(std::span<const Edit> edits) {
  return std::ranges::any_of(edits, [](const Edit& edit) { return needs_restart(edit.path); });
}

/// `tables` is null for none.
Scene with_twin_tables(const Scene& scene, const Value* tables) {
  Value document = scene.document();
  if (tables == nullptr) document.erase("twin");
  if (tables != nullptr) document.set("twin", *tables);
  return scene.with_document(document);
}

constexpr const char* would_break = "That would leave the scene broken, so nothing has changed. ";

}  // namespace

Editor::Editor(OpenRun& run) : run_(run), document_(run.timeline().start().scene) {
  run.listen([this](RunEvent event) {
    if (event == RunEvent::opened) document_ = Document(run_.timeline().start().scene);
    if (event == RunEvent::restarted) document_.forget_steps();
  });
}

bool Editor::open(const std::string& name) {
  return run_.attempt("", [&] {
    if (is_trace_file(name)) return open_log(name);
    run_.start(Scene(find_scene(name), authored().shared_registry()), RunEvent::opened);
  });
}

bool Editor::open(const Scene& scene) {
  return run_.attempt("", [&] { run_.start(scene, RunEvent::opened); });
}

void Editor::open_log(const std::string& name, const TraceSettings& settings) {
  open_log(std::make_unique<FileFeed>(name, settings));
}

void Editor::open_log(std::unique_ptr<TraceFeed> feed) {
  const Source blank{std::filesystem::path(feed->name()).filename().string(), {}, ""};
  run_.start(Scene(blank, authored().shared_registry()), RunEvent::opened);
  run_.show_log(std::move(feed));
}

bool Editor::start(const Scene& scene) {
  return run_.attempt("", [&] { run_.start(scene, RunEvent::restarted); });
}

Editor::Version Editor::version_in_view() const {
  const Version& then = document_.at(run_.position());
  if (then.authored.has_same_section(authored(), "twin")) return then;
  return Version(with_twin_tables(then.authored, authored().written("twin")), then.solo);
}

void Editor::set_twins(Value tables) {
  document_.commit(Version(with_twin_tables(authored(), tables.items.empty() ? nullptr : &tables), solo()),
                   std::nullopt);
}

void Editor::drop_future() {
  if (!run_.can_edit() || !run_.is_in_past()) return;
  run_.branch();
  document_.commit(version_in_view(), run_.position());
}

bool Editor::is_editable() {
  if (!run_.can_edit()) run_.report("A trace is a record of what the game did, so it cannot be edited.");
  return run_.can_edit();
}

void Editor::edit_running_world(std::vector<Edit> edits, std::optional<Transaction> built) {
  // A starting place can be taken away, but a running critter has to be somewhere.
  std::erase_if(edits, [](const Edit& edit) { return edits_state(edit.path) && edit.value.is(Value::Type::none); });
  if (built && built->edits().size() != edits.size()) built.reset();
  if (edits.empty()) return;
  run_.record({.edits = std::move(edits), .built = std::move(built), .continues_drag = document_.is_in_undo_step()});
}

bool Editor::edit(std::span<const Edit> edits, bool moves_start) {
  if (!is_editable()) return false;
  // In the past, the recording is the player.
  if (run_.is_in_past() && std::ranges::all_of(edits, is_players_input)) return true;
  std::vector<Edit> lasting;
  std::ranges::copy_if(edits, std::back_inserter(lasting),
                       [&](const Edit& edit) { return moves_start || !edits_state(edit.path); });
  const bool was_in_past = run_.is_in_past();
  Version version = version_in_view();
  std::optional<Transaction> built;
  std::string refusal;
  try {
    if (!lasting.empty()) version = Version(built.emplace(version.authored, lasting).after(), version.solo);
  } catch (const InputError& error) {
    refusal = error.what();
  }
  if (any_needs_restart(edits)) {
    if (!refusal.empty()) run_.report(refusal);
    if (!refusal.empty() || !start(version.to_run)) return false;
  } else {
    if (!run_.attempt("", [&] { edit_running_world({edits.begin(), edits.end()}, built); })) return false;
    run_.branch();
    // The running world has taken it, so it changes a table that only an event has made.
    if (!refusal.empty()) run_.report("This change will not outlast a restart: " + refusal);
  }
  if (was_in_past || !lasting.empty()) document_.commit(std::move(version), run_.position());
  return true;
}

/// Carries the running world over to `wanted`, or starts it again if that cannot be done.
bool Editor::carry_run_over(const Scene& wanted) {
  if (!is_editable()) return false;
  const Scene running = document_.at(run_.position()).to_run;
  std::vector<Edit> edits = edits_between(running.document(), wanted.document());
  // Twins are read from the document, and never from the running world.
  std::erase_if(edits, [](const Edit& edit) { return split_path(edit.path)[0] == "twin"; });
  if (any_needs_restart(edits)) return start(wanted);
  try {
    // Edits keep what the scene's events have changed so far, but cannot bring in another version of a script.
    if (wanted.files() == running.files()) {
      edit_running_world(std::move(edits));
    } else {
      run_.record({.scene = wanted});
    }
  } catch (const InputError&) {
    return start(wanted);  // The new scene is sound, but does not fit the running world.
  }
  run_.branch();
  return true;
}

bool Editor::revise(Version version) {
  const Scene& wanted = version.to_run;
  // If only its file is new, as after a save, the recorded future stays.
  const bool is_same = wanted.files() == starting_scene().files() && wanted.document() == starting_scene().document();
  if (!is_same && !carry_run_over(wanted)) return false;
  document_.commit(std::move(version), is_same ? std::nullopt : std::optional(run_.position()));
  return true;
}

bool Editor::change(const std::function<void(Value&)>& rewrite) {
  std::optional<Version> version;
  const auto build = [&] {
    const Version before = version_in_view();
    Value next = before.authored.document();
    rewrite(next);
    // Only loading tries the events and twins, which may name what has just been removed.
    const bool has_later_edits = next.find("event") != nullptr || next.find("twin") != nullptr;
    if (has_later_edits) fresh_scene(authored().source(), authored().shared_registry(), next);
    version.emplace(authored().with_document(next), before.solo);
  };
  return run_.attempt(would_break, build) && revise(*version);
}

std::optional<std::string> Editor::rename(const std::string& path, const std::string& name) {
  Renamed renamed;
  if (!change([&](Value& document) { renamed = rename_table(document, authored(), path, name); })) return std::nullopt;
  if (!renamed.scripts.empty()) {
    run_.report(fmt::format("Scripts are not changed, and the old name {} is still in {}.",
                            in_quotes(split_path(path).back()), fmt::join(renamed.scripts, ", ")));
  }
  return renamed.path;
}

bool Editor::take(const Scene& scene) {
  end_undo_step();
  const bool is_taken = revise(Version(scene, solo()));
  end_undo_step();
  return is_taken;
}

void Editor::set_solo(PartPlace place) {
  if (place != solo()) revise(Version(authored(), std::move(place)));
}

bool Editor::go(Document::Way way) {
  end_undo_step();
  std::optional<Version> version;
  if (!document_.can_go(way) ||
      !run_.attempt(would_break, [&] { version.emplace(document_.neighbour(way), solo()); })) {
    return false;
  }
  if (!carry_run_over(version->to_run)) return false;
  document_.go(way, *version, run_.position());
  return true;
}

}  // namespace feelforce
