#include "trace/trace_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "base/error.hpp"
#include "base/text.hpp"
#include "trace/level.hpp"
#include "trace/read/trace_source.hpp"
#include "trace/write/csv_writer.hpp"

namespace feelforce {
namespace {

/// The first few lines of a file; empty if it is not one, so that a pipe is never drained.
std::string opening_of(const std::filesystem::path& file) {
  std::error_code ignored;
  if (!std::filesystem::is_regular_file(file, ignored)) return "";
  std::string bytes(4096, '\0');
  std::ifstream stream(file, std::ios::binary);
  stream.read(bytes.data(), std::ssize(bytes));
  bytes.resize(static_cast<std::size_t>(stream.gcount()));
  std::string text;
  try {
    TextDecoder().decode(bytes, text);
  } catch (const ValueError&) {
    // Whoever reads the whole file says so, with the line.
  }
  return text;
}

/// Whether a line could start a scene, which after its comments has a table or a key.
bool starts_like_a_scene(std::string_view line) {
  // A console's "[INFO] Started" has more after its bracket.
  if (line.starts_with('[')) {
    const std::string_view after =
        trimmed(line.substr(std::min(line.find_first_not_of(']', line.find(']')), line.size())));
    return after.empty() || after.starts_with('#');
  }
  return line.empty() || (line.find('=') != std::string_view::npos && !line.starts_with("sep="));
}

/// The one trace of ours in a force log's folder that has the critter and time of the log's first row.
std::string trace_beside(const std::string& log, const RowLog& rows) {
  namespace fs = std::filesystem;
  const std::string first = fmt::format(",{},{},", rows.stamp(0).time, name_cell(rows.agents[0]));
  const fs::path folder = fs::path(log).parent_path();
  std::vector<std::string> found;
  std::error_code ignored;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder.empty() ? "." : folder, ignored)) {
    const std::string opening = entry.path().extension() == ".csv" ? opening_of(entry.path()) : "";
    if (opening.starts_with(motion_columns) && opening.find(first) != std::string::npos) {
      found.push_back((folder / entry.path().filename()).string());
    }
  }
  if (found.size() == 1) return found.front();
  throw InputError(at_line(log, 0,
                           "this is a force log, which has no positions. Open the trace that was written with it, and "
                           "add --force-log " +
                               printable(log)));
}

}  // namespace

bool has_trace_extension(const std::string& name) {
  constexpr std::array<std::string_view, 5> of_traces{".csv", ".tsv", ".jsonl", ".ndjson", ".json"};
  return std::ranges::find(of_traces, lower_case(std::filesystem::path(name).extension().string())) != of_traces.end();
}

bool is_trace_file(const std::string& name) {
  const std::string extension = lower_case(std::filesystem::path(name).extension().string());
  if (has_trace_extension(name) || name == standard_input || extension == ".log") return true;
  if (extension == ".toml") return false;
  const std::string opening = opening_of(name);
  const std::string_view rest = after_comments(opening);
  return opens_as_json(opening) || !starts_like_a_scene(rest.substr(0, rest.find('\n')));
}

TraceFile::TraceFile(std::string name, TraceSettings settings)
    : name_(std::move(name)), settings_(std::move(settings)), trace_(open_source(name_, false)) {}

TraceFile::~TraceFile() = default;

std::optional<double> TraceFile::read_ahead() {
  const std::optional<double> share = in_file(name_, [&] { return trace_->read_ahead(); });
  const bool stands_alone = settings_.force_log.empty() && !trace_->reader.layout().is_force_log();
  if (!share || trace_->rows->count() == 0 || !stands_alone) return share;
  // If later rows change the earlier frames, as when they are sorted by agent, it stops growing and `read` starts
  // again.
  if (ahead_) {
    extend_with_rows(*ahead_);
  } else {
    ahead_ = make_trace();
  }
  return share;
}

std::unique_ptr<Trace> TraceFile::read() {
  if (!read_rows(true)) throw InputError(at_line(name_, 0, "this force log has no rows"));
  std::unique_ptr<Trace> trace = std::move(ahead_);
  if (!trace || !extend_with_rows(*trace)) trace = make_trace();
  complete(*trace);
  return trace;
}

std::unique_ptr<Trace> TraceFile::read_so_far() {
  if (name_ == standard_input) return read();
  return read_rows(false) ? make_trace() : nullptr;
}

bool TraceFile::extend(Trace& trace) { return read_rows(false) && extend_with_rows(trace); }

bool TraceFile::extend_with_rows(Trace& trace) const {
  if (!trace.is_made_of(trace_->rows.get(), log_ ? log_->rows.get() : nullptr)) return false;
  return in_file(name_, [&] { return trace.extend(); });
}

void TraceFile::complete(Trace& trace) const {
  in_file(name_, [&] { trace.complete(); });
}

bool TraceFile::has_grown() const { return trace_->text.has_changed() || (log_ && log_->text.has_changed()); }

std::vector<std::string> TraceFile::names() const {
  std::vector<std::string> files;
  if (name_ != standard_input) files.push_back(name_);
  if (!settings_.force_log.empty()) files.push_back(settings_.force_log);
  if (settings_.level) files.push_back(settings_.level->name());
  return files;
}

std::unique_ptr<TraceSource> TraceFile::open_source(const std::string& name, bool is_force_log) const {
  // A force log shares its trace's budget of memory, and has our own columns.
  if (is_force_log)
    return std::make_unique<TraceSource>(name, TraceSettings{.fps = settings_.fps}, trace_->rows->cache());
  return std::make_unique<TraceSource>(name, settings_, std::make_shared<ChunkCache>(settings_.memory_budget));
}

void TraceFile::catch_up(std::unique_ptr<TraceSource>& source, const std::string& name, bool is_finished) const {
  if (source && source->is_spent && name == standard_input) {
    if (source->failure) std::rethrow_exception(source->failure);
    return;
  }
  if (!source || source->is_spent || source->text.was_rewritten()) source = open_source(name, &source == &log_);
  try {
    in_file(name, [&] { source->read_on(is_finished); });
  } catch (const InputError&) {
    source->failure = std::current_exception();
    throw;
  }
}

/// Returns whether the trace has any row.
bool TraceFile::read_rows(bool is_finished) {
  catch_up(trace_, name_, is_finished);
  if (trace_->rows->count() == 0) return false;
  if (trace_->reader.layout().is_force_log()) {
    if (!pairing_note_.empty()) throw InputError(at_line(name_, 0, "no row has a position"));
    settings_.force_log = std::exchange(name_, trace_beside(name_, *trace_->rows));
    pairing_note_ =
        at_line(settings_.force_log, 0, "a force log has no positions, so they come from " + printable(name_));
    log_ = std::exchange(trace_, std::make_unique<TraceSource>(name_, settings_, trace_->rows->cache()));
    return read_rows(is_finished);
  }
  if (!pairing_note_.empty()) trace_->rows->warnings.insert(trace_->rows->warnings.begin(), pairing_note_);
  if (settings_.force_log.empty()) return true;
  catch_up(log_, settings_.force_log, is_finished);
  if (log_->rows->count() > 0 && !log_->reader.layout().is_force_log()) {
    throw InputError(at_line(settings_.force_log, 0, "this is a trace, not a force log"));
  }
  return true;
}

std::unique_ptr<Trace> TraceFile::make_trace() const {
  return in_file(name_, [&] {
    return std::make_unique<Trace>(shown_name(name_), trace_->rows, log_ ? log_->rows : nullptr, settings_.level);
  });
}

}  // namespace feelforce
