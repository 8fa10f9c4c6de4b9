#include "trace/read/trace_source.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "trace/read/remarks.hpp"

namespace feelforce {

std::string shown_name(const std::string& file) { return file == standard_input ? "standard input" : file; }

std::string at_line(const std::string& file, int line, const std::string& cause) {
  return printable(shown_name(file)) + (line > 0 ? ":" + std::to_string(line) : "") + ": " + cause;
}

std::string_view after_comments(std::string_view text) {
  for (text = trimmed(text); is_remark_line(text);)
    text = trimmed(text.substr(std::min(text.find_first_of("\r\n"), text.size())));
  return text;
}

bool opens_as_json(std::string_view text) {
  const std::size_t first = after_comments(text).find_first_not_of(" \t\r\n[");
  return first != std::string_view::npos && after_comments(text)[first] == '{';
}

TraceSource::TraceSource(const std::string& name, const TraceSettings& settings, std::shared_ptr<ChunkCache> cache)
    : text(name, settings.encoding),
      rows(std::make_shared<RowLog>(std::move(cache))),
      reader(*rows, settings),
      name_(name),
      choices_(settings.columns),
      search_(choices_) {}

void TraceSource::read_on(bool is_finished) {
  is_spent = true;
  while (read_piece()) {
  }
  const int whole_rows = rows->count();
  // A warning that the last line is cut off must not outlast the rest of the line's arrival.
  WarningCounts lasting = reader.warning_counts();
  if (is_finished) finish();
  rows->warnings.clear();
  for (const auto& [line, cause] : reader.warnings()) rows->warnings.push_back(at_line(name_, line, cause));
  reader.warning_counts() = std::move(lasting);
  is_spent = is_finished && (whole_rows == 0 || rows->count() > whole_rows);
}

void TraceSource::read_until(FunctionRef<bool()> has_enough) {
  is_spent = true;
  while (read_piece()) {
    if (has_enough()) return;
  }
  finish();
}

std::optional<double> TraceSource::read_ahead() {
  // Up to 2 MiB, which takes a frame or two.
  constexpr int pieces_in_slice = 16;
  is_spent = true;
  int pieces = 0;
  while (pieces < pieces_in_slice && read_piece()) ++pieces;
  is_spent = false;
  return pieces < pieces_in_slice ? std::nullopt : std::optional(text.share_read());
}

bool TraceSource::read_piece() {
  if (!text.read_more(unread_)) return false;
  if (!records_) find_format(false);
  if (records_) unread_.erase(0, records_->read(unread_));
  return true;
}

void TraceSource::find_format(bool is_whole) {
  // A line that only names the engine may head a CSV file too.
  const std::string_view opening = after_comments(unread_);
  const std::string_view first_line = opening.substr(0, opening.find_first_of("\r\n"));
  const bool names_engine = !engine_in_remark(first_line).empty() && first_line.find(',') == std::string_view::npos;
  if (!opens_as_json(names_engine ? opening.substr(first_line.size()) : opening)) {
    if (!search_.look_at(unread_, is_whole)) return;
  }
  if (!search_.header) {
    records_ = json_records(reader, choices_, search_.position_key);
    return;
  }
  const CsvHeader& header = *search_.header;
  take_title(header);
  records_ = csv_records(reader, choices_, header);
  unread_.erase(0, header.end);
}

/// Hands on the lines above the header, and the remarks just below it.
void TraceSource::take_title(const CsvHeader& header) {
  std::string_view rest = unread_;
  for (int line = 1; !rest.empty() && (line <= header.line || is_remark_line(rest)); ++line) {
    const std::size_t end = std::min(rest.find_first_of("\r\n"), rest.size());
    // A console's other messages may give a rate that it measured, or the display's.
    const bool is_title = !header.is_console || is_remark_line(rest) || rest.starts_with('{');
    if (is_title && line != header.line) reader.take_remark(rest.substr(0, end), line);
    rest.remove_prefix(std::min(rest.size(), end + (rest.substr(end).starts_with("\r\n") ? 2 : 1)));
  }
}

void TraceSource::finish() {
  // After a power cut, a file may end in zeros.
  const auto rest = [&] { return std::string_view(unread_).substr(0, unread_.find_last_not_of('\0') + 1); };
  if (!records_) {
    if (trimmed(rest()).empty()) throw ValueError("the file is empty");
    unread_.resize(rest().size());
    find_format(true);
    unread_.erase(0, records_->read(unread_));
  }
  records_->finish(rest());
  if (text.ends_mid_letter())
    reader.warn("the file ends in the middle of a letter. Is it cut off, or does it need --encoding?", 0);
  if (reader.onlooker) return;
  reader.finish();
  if (rows->count() == 0 && !reader.layout().is_force_log()) {
    if (rows->non_finite.empty()) throw ValueError("no row has a position");
    throw ValueError("no row has a position that is a finite number", rows->non_finite.front().line);
  }
  for (const auto& [role, column] : choices_.roles) {
    if (!column.empty() && !names_a_column(reader.layout().header, column)) {
      throw ValueError("--columns: no column is called " + in_quotes(column) +
                       suggestion(column, reader.layout().header));
    }
  }
}

}  // namespace feelforce
