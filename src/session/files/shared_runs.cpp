#include "session/files/shared_runs.hpp"

#include <fmt/format.h>

#include "base/atomic_save.hpp"
#include "base/random.hpp"
#include "run/recording.hpp"
#include "scene/save/save.hpp"

namespace feelforce {
namespace {

std::string shared_hash(const State& state) { return fmt::format("{:016x}", state.hash()); }

void write_shared_file(const std::filesystem::path& file, const std::string& bytes) {
  std::error_code ignored;
  std::filesystem::create_directories(file.parent_path(), ignored);
  write_atomically(file, bytes);
}

}  // namespace

SharedRun shared_run_of(const Session& session) {
  const Timeline& timeline = session.run.timeline();
  const Scene& authored = session.editor.authored();
  Value document = recorded_document(timeline);
  // Whoever gets the link will change the scene and run it on, so it must not have a recording's fixed end.
  document.erase("recording");
  // Twins are not edits to the run, so the timeline has none that were added since its start.
  document.erase("twin");
  if (const Value* twins = authored.written("twin")) document.set("twin", *twins);
  SharedRun run{.name = std::filesystem::path(authored.source().name).filename().replace_extension(".toml").string(),
                .scene = document_text(document),
                .step = session.run.position(),
                .hash = shared_hash(session.state())};
  for (const Scene* scene : {&timeline.start().scene, &authored})
    run.files.insert(scene->files().begin(), scene->files().end());
  if (const int index = session.selection.index(); index >= 0) {
    run.selected = session.state().name_of(session.model(), index);
  }
  return run;
}

SharedRunOpener::SharedRunOpener(Session& session, Files& files, std::filesystem::path folder)
    : session_(session), files_(files), folder_(std::move(folder)) {
  session.run.listen([this](RunEvent event) { see_event(event); });
}

void SharedRunOpener::open(std::string_view fragment) {
  session_.run.attempt("", [&] {
    SharedRun run = decode_link(fragment);
    const std::filesystem::path folder = folder_ / fmt::format("link-{:06x}", hash_text(fragment) >> 40U);
    for (const auto& [name, text] : run.files) write_shared_file(folder / name, text);
    write_shared_file(folder / run.name, run.scene);
    is_on_the_way_ = false;
    awaited_ = folder / run.name;
    run_ = std::move(run);
    files_.open(awaited_.string());
  });
}

void SharedRunOpener::see_event(RunEvent event) {
  if (event == RunEvent::stepped) return;
  is_on_the_way_ = false;
  if (event != RunEvent::opened) return;
  is_open_ = !awaited_.empty() && session_.scene().source().file == awaited_;
  is_on_the_way_ = is_open_;
  awaited_.clear();
  if (!is_open_) return;
  session_.playback.pause();
  // Before the run if it is alive, so that it leaves a trail even in a crowd.
  session_.selection.select_named(run_.selected);
}

void SharedRunOpener::update(HasTime has_time) {
  if (!session_.playback.is_paused() || !files_.scene_file.has_loaded()) is_on_the_way_ = false;
  if (!is_on_the_way_) return;
  const RunResult result = session_.playback.run_to({run_.step}, has_time);
  is_on_the_way_ = !result.is_over();
  if (is_on_the_way_) {
    files_.prompts.tell(fmt::format("Running to the link's moment: step {} of {}", session_.run.position(), run_.step));
  } else if (session_.run.position() == run_.step) {
    arrive();
  }
}

void SharedRunOpener::arrive() {
  session_.selection.select_named(run_.selected);
  files_.prompts.tell("This is the link's moment. Space runs on");
  if (shared_hash(session_.state()) == run_.hash) return;
  session_.run.report(
      "This is not bit for bit what the link's sender saw. The link may have been made by another version of "
      "feelforce.");
}

}  // namespace feelforce
