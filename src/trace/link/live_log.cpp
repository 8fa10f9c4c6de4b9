#include "trace/link/live_log.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "base/utf8.hpp"
#include "trace/read/game_statements.hpp"
#include "trace/read/remarks.hpp"

namespace feelforce {
namespace {

/// The oldest part is forgotten in steps of about one part in so many of the budget.
constexpr std::uint64_t checkpoints_in_budget = 32;

TraceSettings settings_for_link(TraceSettings settings) {
  if (!settings.force_log.empty())
    throw InputError("--force-log is for a file. A live game puts its forces in its rows");
  settings.limits = link_limits;
  return settings;
}

}  // namespace

LiveLog::LiveLog(std::string name, const TraceSettings& settings, LinkOptions options, Notices& notices)
    : name_(std::move(name)),
      settings_(settings_for_link(settings)),
      options_(std::move(options)),
      notices_(notices),
      rows_(std::make_shared<RowLog>(std::make_shared<ChunkCache>(settings.memory_budget))),
      reader_(*rows_, settings_),
      queue_(reader_, *rows_, notices),
      choices_(settings.columns),
      json_(json_records(reader_, choices_, "")),
      decoder_(settings.encoding),
      text_(*rows_->cache()) {}

void LiveLog::start_stream() {
  decoder_ = TextDecoder(settings_.encoding);
  drop_unfinished_line();
  line_ = 0;
  has_understood_ = false;
  rows_->notes.forget_values();
}

bool LiveLog::is_for_another_engine(std::string_view first_bytes) const {
  if (settings_.engine != &no_engine || rows_->count() == 0) return false;
  const std::size_t key = first_bytes.find(R"("engine")");
  if (key == std::string_view::npos) return !rows_->engine->name.empty() && first_bytes.ends_with('\n');
  const std::string named = lower_case(engine_in_remark(first_bytes.substr(key)));
  return named != rows_->engine->name && std::ranges::count(game_engines(), named, &GameEngine::name) > 0;
}

void LiveLog::add(std::string_view bytes) {
  decoded_.clear();
  try {
    decoder_.decode(bytes, decoded_);
  } catch (const ValueError& error) {
    notices_.warn(error.what(), line_ + 1);
    decoder_ = TextDecoder(settings_.encoding);
  }
  const double dropped = rows_->notes.dropped();
  splitter_.add(
      decoded_, [&](std::string_view line) { take_line(line); },
      [&] {
        notices_.warn(
            fmt::format("a line is too long, at over {} MiB, and is left out. Does each row end in a newline?",
                        max_link_line_bytes >> 20U),
            ++line_);
      });
  for (const auto& [cause, seen] : std::exchange(reader_.warning_counts(), {}))
    notices_.warn(cause, seen.first, seen.second);
  if (rows_->notes.dropped() > dropped)
    notices_.warn(
        fmt::format("the game has dropped {:.0f} row(s) that it could not send. Motion is not judged across the gaps",
                    rows_->notes.dropped()));
}

void LiveLog::end_stream() {
  // A last line that lacks only its newline is whole.
  const std::string_view rest = trimmed(splitter_.unfinished());
  if (rest.ends_with('}')) {
    take_line(rest);
  } else if (!rest.empty()) {
    notices_.warn("the game stopped in mid-line, so its last line is cut off and left out", line_ + 1);
  }
  try {
    reader_.finish();
  } catch (const ValueError& doubt) {
    notices_.warn(doubt.what());
  }
  for (const auto& [line, cause] : reader_.warnings()) notices_.warn(cause, line);
  reader_.warning_counts().clear();
  queue_.flush();
}

void LiveLog::take_line(std::string_view line) {
  if (line_ < max_trace_rows) ++line_;
  line = trimmed(line);
  if (line.empty()) return;
  const double offset = reader_.time_offset();
  bool is_kept = false;
  try {
    if (!is_utf8(line)) throw NotJson("this is not JSON, nor text in UTF-8");
    is_kept = json_->read_alone(line, line_);
  } catch (const ValueError& error) {
    if (rows_->cache()->is_disk_full()) throw;
    notices_.warn(std::string(error.what()) + ". The line is left out", line_);
  }
  if (reader_.time_offset() != offset) keep(trimmed(time_offset_line(reader_.time_offset())));
  if (is_kept) keep(line);
  has_understood_ = has_understood_ || is_kept;
}

void LiveLog::keep(std::string_view line) {
  for (const std::string_view part : {line, std::string_view("\n")}) {
    if (copy_to) copy_to(part);
    if (options_.keeps_lines) text_.append(part);
  }
}

void LiveLog::note_set(const std::string& name, double value) {
  rows_->notes.set(name, value);
  keep(trimmed(set_line(name, value)));
}

void LiveLog::update(bool is_sending) {
  if (!is_sending) queue_.flush();
  if (std::exchange(rows_indexed_, rows_->count()) != rows_->count()) index_new_rows();
  if (trace_ && !is_sending && !trace_->is_complete()) trace_->complete();
  keep_to_budget();
}

void LiveLog::index_new_rows() {
  if (!trace_ || !trace_->extend()) trace_ = std::make_shared<Trace>(name_, rows_, nullptr, settings_.level);
}

std::string LiveLog::header_now() const {
  std::string header = rows_->engine->name.empty() ? "" : text_line("engine", rows_->engine->name);
  for (const DeclaredValue& value : rows_->notes.values()) header += param_line(value);
  if (reader_.time_offset() != 0) header += time_offset_line(reader_.time_offset());
  return header;
}

void LiveLog::keep_to_budget() {
  const ChunkCache& cache = *rows_->cache();
  const std::uint64_t step = options_.disk_budget / checkpoints_in_budget;
  if (cache.bytes_in_use() < bytes_at_checkpoint_ + step) return;
  const double newest = rows_->count() == 0 ? -unlimited : rows_->stamp(rows_->count() - 1).time;
  checkpoints_.push_back({newest, text_.size(), header_now()});
  // It must leave room for what comes before the next checkpoint.
  while (cache.bytes_in_use() + 2 * step > options_.disk_budget && checkpoints_.size() > 1) {
    checkpoints_.pop_front();
    const Checkpoint& oldest = checkpoints_.front();
    text_.forget_before(oldest.text_size - 1);
    if (!trace_) continue;
    // An agent that is logged seldom can hold frames back for longer than there is room.
    if (trace_->frame_count() == 0 || trace_->time_at(trace_->frame_count() - 1) < oldest.time - 1) trace_->complete();
    rows_->forget_before(trace_->forget_before(trace_->frame_by(oldest.time) + 1));
  }
  bytes_at_checkpoint_ = cache.bytes_in_use();
}

void LiveLog::save(OutputFile& out) const {
  out.write(checkpoints_.front().header);
  std::string piece;
  for (std::int64_t at = checkpoints_.front().text_size; at < text_.size(); at += std::ssize(piece)) {
    constexpr auto chunk = static_cast<std::int64_t>(ChunkCache::chunk_bytes);
    piece.resize(static_cast<std::size_t>(std::min(chunk - at % chunk, text_.size() - at)));
    text_.copy(at, piece);
    out.write(piece);
  }
}

}  // namespace feelforce
