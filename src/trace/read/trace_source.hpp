// One file of a trace, and the rows read from it so far.
#pragma once

#include "base/error.hpp"
#include "base/function_ref.hpp"
#include "trace/read/growing_text.hpp"
#include "trace/read/records.hpp"

namespace feelforce {

class TraceSource {
 public:
  /// Throws InputError.
  TraceSource(const std::string& name, const TraceSettings& settings, std::shared_ptr<ChunkCache> cache);

  /// Reads what the file has gained. If it `is_finished`, that includes a last line with no end. Throws ValueError.
  void read_on(bool is_finished);
  /// Reads a finished file, but stops once `has_enough` says so. Throws ValueError.
  void read_until(FunctionRef<bool()> has_enough);
  /// Reads a slice. Gives the share of the file that has been read, or nothing if it came to the end.
  std::optional<double> read_ahead();

  GrowingText text;
  std::shared_ptr<RowLog> rows;
  RowReader reader;
  bool is_spent = false;       ///< It cannot read on, after an error or after taking a line with no end for a row.
  std::exception_ptr failure;  ///< Kept for standard input, which cannot be opened again to repeat it.

 private:
  bool read_piece();
  void find_format(bool is_whole);
  void take_title(const CsvHeader& header);
  void finish();

  std::string name_;
  ColumnChoices choices_;
  HeaderSearch search_;
  std::string unread_;
  std::unique_ptr<Records> records_;
};

/// A file's name, or "standard input".
std::string shown_name(const std::string& file);
/// "FILE:LINE: cause", with no line if it is 0.
std::string at_line(const std::string& file, int line, const std::string& cause);

/// Does some work on a file, and adds the file's name to the work's errors.
template <class Work>
auto in_file(const std::string& file, const Work& work) {
  try {
    return work();
  } catch (const ValueError& error) {
    throw InputError(at_line(file, error.line(), error.what()));
  }
}

/// A file's text from its first line that is not empty or a remark.
std::string_view after_comments(std::string_view text);
/// Whether a file's text starts with a JSON object, or an array of them.
bool opens_as_json(std::string_view text);

}  // namespace feelforce
