#include "session/files/log_opener.hpp"

#include "base/browser.hpp"
#include "base/error.hpp"
#include "trace/level.hpp"
#include "trace/option_tables.hpp"

namespace feelforce {

LogOpener::LogOpener(Session& session, std::function<void(const std::string&)> on_opened)
    : session_(session), on_opened_(std::move(on_opened)) {
  session.run.listen([this](RunEvent event) {
    if (event == RunEvent::opened) open_preview_.reset();
  });
}

const TracePreview& LogOpener::preview_of_open_log() {
  const TraceFeed& feed = *session_.run.feed();
  if (!open_preview_) open_preview_ = preview_trace(feed.name(), feed.settings());
  return *open_preview_;
}

void LogOpener::ask(const std::string& file) {
  const auto own = remembered_.of_file(file);
  fill_in(file, own ? own : remembered_.like(file));
}

void LogOpener::ask(const std::string& file, const TraceSettings& settings, const std::string& problem) {
  form = {.file = file, .settings = settings, .preview = preview_trace(file, settings), .problem = problem};
}

void LogOpener::ask_with(const std::string& file, const std::string& level, const std::string& force_log) {
  ask(file);
  if (!force_log.empty()) change([&](TraceSettings& settings) { settings.force_log = force_log; });
  if (!level.empty()) set_level(level);
}

void LogOpener::fill_in(const std::string& file, const std::optional<RememberedLog>& known) {
  ask(file, {});
  if (!known) return;
  form->note = "Filled in as when " + std::filesystem::path(known->file).filename().string() + " was last opened.";
  change([&](TraceSettings& settings) {
    // If the level has gone, the other options still stand.
    read_options(known->options, {}, settings);
    settings = known->settings(session_.scene().shared_registry());
  });
}

void LogOpener::lay_over(const std::string& file) {
  fill_in(file, remembered_.of_file(file));
  lay_form_over();
}

void LogOpener::lay_form_over() {
  if (!form) return;
  form->lays_over = true;
  if (form->problem.empty()) open();
}

void LogOpener::change(FunctionRef<void(TraceSettings&)> edit) {
  if (!form) return;
  form->problem.clear();
  form->share_read.reset();
  try {
    edit(form->settings);
  } catch (const InputError& error) {
    form->problem = error.what();
  }
  form->preview = preview_trace(form->file, form->settings);
}

void LogOpener::set(const ReadingOption& option, const std::string& text) {
  change([&](TraceSettings& settings) { option.set(settings, text); });
}

void LogOpener::set_role(int column, const std::string& role) {
  change([&](TraceSettings& settings) { settings.columns = with_role(settings.columns, form->preview, column, role); });
}

TraceSettings LogOpener::level_settings(const std::string& file) const {
  return file.empty() ? TraceSettings{} : settings_of_level(file, session_.scene().shared_registry());
}

void LogOpener::set_level(const std::string& file) {
  change([&](TraceSettings& settings) {
    const TraceSettings given = level_settings(file);
    read_options(options_table(given), {}, settings);
    settings.level = given.level;
  });
}

std::filesystem::path LogOpener::level_file() const {
  if (!form) return {};
  if (form->settings.level) return form->settings.level->name();
  const std::filesystem::path log = form->file;
  return log.parent_path() / (log.stem().string() + "-level.toml");
}

void LogOpener::save_in_level() {
  change([&](TraceSettings& settings) {
    const std::filesystem::path file = level_file();
    save_options_in_level(file, settings);
    if constexpr (browser::is_host) browser::download(file);
    settings.level = level_settings(file.string()).level;
    form->note = "Saved in " + file.filename().string() + ". On the command line, give that to --with.";
  });
}

void LogOpener::open() {
  if (!form || form->share_read) return;
  try {
    // The level is loaded again, in case it has been edited since.
    of_level_ = level_settings(form->settings.level ? form->settings.level->name() : "");
    form->settings.level = of_level_.level;
    opening_ = std::make_unique<FileFeed>(form->file, form->settings, FileFeed::Unread{});
    form->share_read = 0;
  } catch (const InputError& error) {
    form->problem = error.what();
  }
  update();
}

void LogOpener::update() {
  if (!form || !form->share_read) return opening_.reset();
  try {
    form->share_read = opening_->open_further();
    if (form->share_read) return;
    form->lays_over ? session_.laid_over.open(std::move(opening_)) : session_.editor.open_log(std::move(opening_));
  } catch (const InputError& error) {
    form->share_read.reset();
    form->problem = error.what();
    return;
  }
  remember_opened();
}

void LogOpener::remember_opened() {
  const LogForm done = *std::exchange(form, std::nullopt);
  if (!done.lays_over) on_opened_(done.file);
  session_.run.attempt("The reading options cannot be kept: ", [&] {
    remembered_.remember(done.file, done.remembers ? done.settings : TraceSettings{},
                         done.remembers ? of_level_ : TraceSettings{});
  });
  if (!done.next_over.empty()) lay_over(done.next_over);
}

}  // namespace feelforce
