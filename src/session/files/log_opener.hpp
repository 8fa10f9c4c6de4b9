// Opening a game's log: showing how it will be read, letting the user change that, and remembering it.
// Nothing here throws: a failure is the form's `problem`.
#pragma once

#include "session/files/remembered_logs.hpp"
#include "session/session.hpp"
#include "trace/preview.hpp"

namespace feelforce {

/// A log that is about to be opened, as data for the window to show.
struct LogForm {
  std::string file;
  bool lays_over = false;  ///< It is to be laid over the scene, and not to take its place.
  std::string next_over;   ///< Another log, to be laid over this one once it is open.
  TraceSettings settings;
  TracePreview preview;
  std::string problem;  ///< Why the last change was refused, or the log did not open.
  std::string note;     ///< Where the options came from, or were saved.
  bool remembers = true;
  std::optional<double> share_read;  ///< While a long log is being opened.
};

class LogOpener {
 public:
  /// `on_opened` is told of each log that takes the scene's place.
  LogOpener(Session& session, std::function<void(const std::string&)> on_opened);

  /// Remembers options in this folder from now on.
  void keep_in(const std::filesystem::path& folder) { remembered_ = RememberedLogs(folder); }

  /// Shows the form, filled in as it last was for this log, or else for one with the same columns.
  void ask(const std::string& file);
  /// Shows the form with these settings. `problem` says why they did not do.
  void ask(const std::string& file, const TraceSettings& settings, const std::string& problem = {});
  /// As `ask`, with a level and a force log. Either may be empty.
  void ask_with(const std::string& file, const std::string& level, const std::string& force_log);
  /// Lays a log over the scene as it was last read, and shows the form only if that fails.
  void lay_over(const std::string& file);

  /// The start of the log that is open. There must be one.
  const TracePreview& preview_of_open_log();

  /// Empty unless the user is being asked. Without one, the functions below do nothing.
  std::optional<LogForm> form;

  void set(const ReadingOption& option, const std::string& text);
  /// An empty role leaves the column without one.
  void set_role(int column, const std::string& role);
  /// Takes a level and the options that it gives. An empty name takes the level away.
  void set_level(const std::string& file);
  /// The form's level, or the one that `save_in_level` would make beside the log.
  std::filesystem::path level_file() const;
  /// Writes the options as the level's [trace] table, for `--with`.
  void save_in_level();
  /// Ends the form if the log opens. A long one takes many calls of `update`, and any change to the form stops it.
  void open();
  /// Likewise, but the log is laid over the scene. A form that has a problem stays.
  void lay_form_over();
  /// Once a frame.
  void update();

 private:
  void fill_in(const std::string& file, const std::optional<RememberedLog>& known);
  /// Makes a change to the form's settings, and looks at the log again.
  void change(FunctionRef<void(TraceSettings&)> edit);
  void remember_opened();
  TraceSettings level_settings(const std::string& file) const;

  Session& session_;
  std::function<void(const std::string&)> on_opened_;
  RememberedLogs remembered_;
  std::optional<TracePreview> open_preview_;
  std::unique_ptr<FileFeed> opening_;
  TraceSettings of_level_;  ///< Those of its settings that its level gave.
};

}  // namespace feelforce
