// Cutting a trace's text into records, whichever format it has.
#pragma once

#include <memory>
#include <string_view>

#include "trace/read/header_search.hpp"
#include "trace/read/row_reader.hpp"

namespace feelforce {

class Records {
 public:
  Records() = default;
  Records(const Records&) = delete;
  Records& operator=(const Records&) = delete;
  virtual ~Records() = default;

  /// Hands on the whole records at the start of `text`, and returns how many bytes they took. Throws ValueError.
  virtual std::size_t read(std::string_view text) = 0;
  /// Deals with what `read` left at the very end of the file. If that adds no row, `read` can still go on from before
  /// `rest`. Throws ValueError.
  virtual void finish(std::string_view rest) = 0;
};

class JsonLines : public Records {
 public:
  /// Reads a line that must hold whole objects and nothing else, as a live link's do. Returns whether it has a row or a
  /// statement that is known. Throws ValueError, and can then go on with another line.
  virtual bool read_alone(std::string_view text, int line) = 0;
};

inline constexpr const char* cut_off_warning = "the last line is cut off, so it is left out";
inline constexpr const char* message_warning = "a line that is not a row is passed over";

/// Its text starts after the header. Throws ValueError if the header lacks what a row needs.
std::unique_ptr<Records> csv_records(RowReader& rows, const ColumnChoices& choices, CsvHeader header);
/// With a `position_key`, a line of labelled values that has that key is read as an object is.
std::unique_ptr<JsonLines> json_records(RowReader& rows, const ColumnChoices& choices, std::string position_key);

}  // namespace feelforce
