// A live game's stream of bytes, read into a trace that grows, and that forgets its oldest part to keep to a budget.
// Nothing that arrives can stop it: a line that it cannot use gets a notice and is left out.
#pragma once

#include <functional>

#include "base/encoding.hpp"
#include "base/output_file.hpp"
#include "trace/link/line_splitter.hpp"
#include "trace/link/link_options.hpp"
#include "trace/link/row_queue.hpp"
#include "trace/read/records.hpp"
#include "trace/trace.hpp"

namespace feelforce {

class LiveLog {
 public:
  /// Throws InputError if the settings do not suit a link.
  LiveLog(std::string name, const TraceSettings& settings, LinkOptions options, Notices& notices);
  LiveLog(const LiveLog&) = delete;
  LiveLog& operator=(const LiveLog&) = delete;

  /// A game has connected. Its rows will go on from those of the one before.
  void start_stream();
  /// Throws InputError if the disk is full, and what `copy_to` throws.
  void add(std::string_view bytes);
  void drop_unfinished_line() { splitter_ = LineSplitter(max_link_line_bytes); }
  void end_stream();
  /// Records that the game has been sent a value.
  void note_set(const std::string& name, double value);

  /// Puts the new rows into frames, and forgets what is over the budget. While the game `is_sending`, the newest frames
  /// are held back. Throws InputError if the disk is full.
  void update(bool is_sending);
  /// Null until there is a frame. It is replaced if new rows change the meaning of the old, as the first force does.
  std::shared_ptr<const Trace> trace() const { return trace_ && trace_->frame_count() > 0 ? trace_ : nullptr; }
  const RowLog& rows() const { return *rows_; }
  /// Whether this stream has had a line that means something.
  bool has_understood_stream() const { return has_understood_; }
  /// Whether a stream that starts with these bytes names another engine than the rows so far have.
  bool is_for_another_engine(std::string_view first_bytes) const;

  /// Writes the kept lines, which are a trace. Throws OutputError.
  void save(OutputFile& out) const;
  /// If set, it is given each line that is kept, with its newline. All together they are a trace.
  std::function<void(std::string_view)> copy_to;

 private:
  /// A place up to which the run can be forgotten.
  struct Checkpoint {
    double time = -unlimited;
    std::int64_t text_size = 0;
    std::string header;  ///< The lines that say what the game had declared by then.
  };

  void take_line(std::string_view line);
  void keep(std::string_view line);
  void index_new_rows();
  std::string header_now() const;
  void keep_to_budget();

  std::string name_;
  TraceSettings settings_;
  LinkOptions options_;
  Notices& notices_;
  std::shared_ptr<RowLog> rows_;
  RowReader reader_;
  RowQueue queue_;
  ColumnChoices choices_;
  std::unique_ptr<JsonLines> json_;
  std::shared_ptr<Trace> trace_;
  int rows_indexed_ = 0;

  // The stream in hand.
  TextDecoder decoder_;
  LineSplitter splitter_{max_link_line_bytes};
  std::string decoded_;
  int line_ = 0;
  bool has_understood_ = false;

  Paged<char> text_;
  std::deque<Checkpoint> checkpoints_{1};  ///< The first is where what is kept starts.
  std::size_t bytes_at_checkpoint_ = 0;
};

}  // namespace feelforce
