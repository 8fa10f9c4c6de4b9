#include "session/files/files.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/browser.hpp"
#include "base/text.hpp"
#include "base/wall_clock.hpp"
#include "scene/catalogue.hpp"
#include "scene/save/starter.hpp"

namespace feelforce {
namespace {

bool names_builtin_scene(const std::string& name) {
  std::error_code ignored;
  return std::ranges::count(builtin_scene_names(), name) > 0 && !std::filesystem::is_regular_file(name, ignored);
}

bool is_scene_file(const std::filesystem::path& file) {
  std::error_code ignored;
  return lower_case(file.extension().string()) == ".toml" && std::filesystem::is_regular_file(file, ignored);
}

constexpr const char* cannot_keep_edits = "Your edits cannot be kept: ";

}  // namespace

Files::Files(Session& session)
    : scene_file(session.run, session.editor, session.explanation, prompts,
                 [this] {
                   drop_draft();
                   add_to_recent(scene_file.path());
                 }),
      logs(session, [this](const std::string& file) { add_to_recent(file); }),
      fitter(session),
      session_(session) {
  see_new_scene();
  session.run.listen([this](RunEvent event) {
    if (event == RunEvent::opened) see_new_scene();
  });
}

void Files::keep_in(const std::filesystem::path& folder) {
  if (folder.empty()) return;
  preferences = Preferences(folder);
  logs.keep_in(folder);
  drafts_ = Drafts(folder / "drafts");
  add_to_recent(scene_file.path());
  find_draft_to_offer();
  const auto orphan = std::ranges::find(waiting_, false, &Draft::was_set_aside);
  if (!offer && orphan != waiting_.end()) offer = *orphan;
}

void Files::see_new_scene() {
  session_.run.attempt(cannot_keep_edits, [&] { drafts_.set_aside(); });
  drafted_.reset();
  prompts.question.reset();
  scene_file.start();
  add_to_recent(scene_file.path());
  find_draft_to_offer();
}

void Files::add_to_recent(const std::filesystem::path& file) {
  if (file.empty()) return;
  std::error_code ignored;
  session_.run.attempt("Recent files cannot be kept: ",
                       [&] { preferences.add_recent(std::filesystem::absolute(file, ignored)); });
}

void Files::find_draft_to_offer() {
  const Source& open = scene_file.source();
  waiting_ = drafts_.waiting();
  const auto own = std::ranges::find_if(waiting_, [&](const Draft& draft) {
    const bool is_same = draft.source.file == open.file && (!open.file.empty() || draft.source.name == open.name);
    return is_same && (!draft.was_set_aside || left_with_edits_.contains(open.name));
  });
  offer = own == waiting_.end() ? std::nullopt : std::optional(*own);
}

void Files::update(double now) {
  constexpr double fitting_budget = 0.008;
  const double deadline = wall_clock() + fitting_budget;
  fitter.update([&] { return wall_clock() < deadline; });
  logs.update();
  keep_draft(now);
  if (!prompts.question) scene_file.watch(now);
}

void Files::keep_draft(double now) {
  // Often enough to lose next to nothing, and seldom enough that a drag does not wait for the disk.
  constexpr double interval = 0.25;
  if (!has_unsaved_edits()) return drop_draft();
  const Scene& authored = session_.editor.authored();
  if (now - drafted_at_ < interval || (drafted_ && drafted_->is_same_version(authored))) return;
  drafted_ = authored;
  drafted_at_ = now;
  session_.run.attempt("Your edits would not outlast a crash: ",
                       [&] { drafts_.keep(scene_file.source(), scene_file.document_to_save()); });
}

void Files::drop_draft() {
  drafts_.drop();
  drafted_.reset();
}

void Files::leave(const std::function<void()>& go) {
  session_.editor.end_undo_step();
  if (const LinkFeed* link = session_.run.link(); link != nullptr && link->trace() && !link->tuning.tuned().empty()) {
    const auto save = [this, go] {
      if (save_live_trace()) go();
    };
    prompts.question = {"Save the game's run?",
                        "If you do not, it will be lost, with the values that you tuned.",
                        {{"Save", save}, {"Don't save", go}, {"Cancel"}}};
    return;
  }
  if (!has_unsaved_edits()) return go();
  const auto forget = [this, go] {
    drafts_.drop();
    // The edits stay open for a while yet, as the window closes or a log's form shows, and must not be kept again.
    drafted_ = session_.editor.authored();
    go();
  };
  prompts.question = {"Save your edits to " + scene_file.name() + "?",
                      scene_file.path().empty() ? "This scene has no file yet, so saving will ask for a name."
                                                : "If you do not, they will be lost.",
                      {{"Save", [this, go] { scene_file.save(go); }}, {"Don't save", forget}, {"Cancel"}}};
}

void Files::ask_what_to_open() {
  prompts.file_request = {FileRequest::Purpose::open, [this](const auto& file) { open(file.string()); }};
}

void Files::open(const std::string& name) {
  const std::string left = scene_file.source().name;
  if (!scene_file.path().empty() || !names_builtin_scene(left) || !names_builtin_scene(name)) {
    return leave([this, name] { open_now(name); });
  }
  // Someone who is looking through the built-in scenes is not stopped by a question, unless the edits cannot be kept.
  const bool was_edited = has_unsaved_edits();
  const auto keep = [&] { drafts_.keep(scene_file.source(), scene_file.document_to_save()); };
  if (was_edited && !session_.run.attempt(cannot_keep_edits, keep)) return leave([this, name] { open_now(name); });
  if (was_edited) left_with_edits_.insert(left);
  open_now(name);
  if (was_edited && !offer) prompts.tell("Your edits to " + left + " are kept in the File menu");
}

void Files::open_now(const std::string& name) {
  if (is_trace_file(name)) return logs.ask(name);
  if (!session_.editor.open(name) && is_scene_file(name)) open_broken(name);
}

void Files::open_broken(const std::string& name, std::vector<Edit> overrides) {
  session_.editor.open(Scene({name, name, ""}, session_.scene().shared_registry()));
  scene_file.wait_until_mended(std::move(overrides));
}

void Files::open_new() {
  leave([this] {
    const Source source{"untitled", {}, std::string(starter_scene_text())};
    if (!session_.editor.open(Scene(source, session_.scene().shared_registry()))) return;
    // The last critter is one that has forces to show.
    session_.selection.select(session_.state().id.back());
  });
}

void Files::open_empty() {
  leave([this] {
    const Source source{"untitled", {}, std::string(empty_scene_text())};
    if (session_.editor.open(Scene(source, session_.scene().shared_registry()))) session_.playback.pause();
  });
}

void Files::listen() {
  leave([this] {
    OpenRun& run = session_.run;
    if (run.link() != nullptr) link_options = run.link()->options;
    session_.editor.open_log(
        std::make_unique<LinkFeed>(link_options, run.link() != nullptr ? run.link()->settings() : TraceSettings{}));
    run.attempt("", [&] { run.link()->listen(); });
  });
}

bool Files::export_file(std::string_view what, std::string_view extension,
                        FunctionRef<void(const std::filesystem::path&)> create) {
  namespace fs = std::filesystem;
  const Source source = session_.file();
  const std::string stem = fmt::format("{}-{}", fs::path(source.name).stem().string(), what);
  std::error_code ignored;
  fs::path path = source.file.parent_path() / fmt::format("{}.{}", stem, extension);
  for (int number = 2; fs::exists(fs::symlink_status(path, ignored)); ++number) {
    path.replace_filename(fmt::format("{}-{}.{}", stem, number, extension));
  }
  try {
    create(path);
    if constexpr (browser::is_host) browser::download(path);
    prompts.tell("Saved " + (browser::is_host ? path.filename() : fs::absolute(path, ignored)).string());
    return true;
  } catch (const std::runtime_error& error) {
    session_.run.report(error.what());
    return false;
  }
}

bool Files::save_live_trace() {
  const LinkFeed* link = session_.run.link();
  return link != nullptr && export_file("trace", "jsonl", [&](const std::filesystem::path& path) {
           OutputFile file(path.string(), OutputFile::Mode::draft);
           link->log().save(file);
           file.commit();
         });
}

void Files::close() {
  leave([this] {
    drafts_.drop();
    is_closed_ = true;
  });
}

void Files::restore(const Draft& draft) {
  leave([this, draft] { restore_now(draft); });
}

void Files::restore_now(const Draft& draft) {
  session_.run.attempt("The edits kept in " + draft.kept_in.string() + " cannot be restored: ", [&] {
    Editor& editor = session_.editor;
    const Scene before(draft.source, session_.scene().shared_registry());
    const Scene edited = before.with_document(draft.document);
    if (!editor.open(before) || !editor.take(edited) || !editor.restart()) return;
    drafts_.keep(draft.source, draft.document);
    discard(draft);
    prompts.tell("Restored your edits to " + scene_file.name());
    if (!draft.source.file.empty()) scene_file.reload();
  });
}

void Files::discard(const Draft& draft) {
  Drafts::remove(draft);
  waiting_ = drafts_.waiting();
  offer.reset();
}

}  // namespace feelforce
