#include "experiments/sweep/read_results.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/text.hpp"
#include "trace/read/cells.hpp"
#include "trace/read/csv_splitter.hpp"
#include "trace/read/growing_text.hpp"
#include "trace/read/limits.hpp"

namespace feelforce::sweep {
namespace {

class ResultsReader {
 public:
  explicit ResultsReader(const Plan& plan)
      : plan_(plan), fingerprint_(plan.fingerprint()), columns_(1 + plan.axes.size() + last_columns.size()) {}

  /// Returns how many bytes the whole records took. Throws ValueError.
  std::size_t read(std::string_view text) {
    std::size_t used = 0;
    while (const std::size_t length = split(text.substr(used))) {
      take_record();
      used += length;
      line_ += splitter_.lines;
    }
    if (text.size() - used > max_csv_record_bytes) throw not_this_sweep();
    return used;
  }

  /// What follows the last line end is a row if it is whole. Otherwise the writer was stopped in the middle of it.
  void finish(const std::string& rest) {
    try {
      read(rest + "\n");
    } catch (const ValueError&) {
      if (line_ == 1 && !rest.starts_with("run,")) throw;
    }
  }

  Evaluations evaluations;

 private:
  ValueError not_this_sweep() const {
    return ValueError(
        "this is not from the same sweep (scene, settings, seeds, score and time), so it cannot be "
        "resumed. Remove the file or choose another name",
        line_);
  }

  /// Each header sets the delimiter, since of joined files only some may have been through a spreadsheet.
  std::size_t split(std::string_view text) {
    constexpr std::string_view byte_order_mark = "\xef\xbb\xbf";
    const std::size_t skipped = text.starts_with(byte_order_mark) ? byte_order_mark.size() : 0;
    text.remove_prefix(skipped);
    for (const std::string_view first : {"run", "\"run\""}) {
      if (text.starts_with(first) && text.substr(first.size(), 1).find_first_of(",;\t") == 0) {
        splitter_ = CsvSplitter(text[first.size()]);
        numbers_ = {};
      }
    }
    const std::size_t length = splitter_.split(text);
    return length == 0 ? 0 : skipped + length;
  }

  void take_record() {
    std::vector<std::string_view>& cells = splitter_.cells;
    while (!cells.empty() && cells.back().empty()) cells.pop_back();
    if (cells.empty()) return;
    const bool is_header = cells[0] == "run" && cells.size() >= columns_ &&
                           std::equal(last_columns.begin(), last_columns.end(), cells.begin() + first_of_last());
    if (cells.size() > columns_ && (is_header || has_header_)) {
      throw ValueError(
          "this line has cells that the sweep did not write, and resuming would lose them. Keep them in "
          "another file",
          line_);
    }
    has_header_ = has_header_ || is_header;
    if (!is_header && (!has_header_ || cells.size() < columns_ || !take_row())) throw not_this_sweep();
  }

  std::ptrdiff_t first_of_last() const { return 1 + std::ssize(plan_.axes); }

  std::string_view cell(std::string_view column) const {
    return splitter_.cells.begin()[first_of_last() + (std::ranges::find(last_columns, column) - last_columns.begin())];
  }

  /// A spreadsheet takes a hash such as 012345678901 for a number, and may save it as 1.23E+10.
  bool is_fingerprint(std::string_view written) const {
    if (written == fingerprint_) return true;
    constexpr double rounding_to_three_digits = 0.005;
    const auto own = parse_number(fingerprint_);
    double saved = 0;
    return own && NumberReader().number(written, line_, saved) &&
           std::abs(saved - *own) <=
               (written.find('E') == std::string_view::npos ? 0 : rounding_to_three_digits * *own);
  }

  bool take_row() {
    const auto& names = Evaluation::status_names;
    const auto status = std::ranges::find(names, cell("status")) - names.begin();
    if (!is_fingerprint(cell("sweep")) || status == std::ssize(names)) return false;
    Evaluation evaluation{static_cast<Evaluation::Status>(status)};
    evaluation.message = unguarded(cell("message"));
    numbers_.number(cell("time"), line_, evaluation.time);
    if (evaluation.is_ok() && !numbers_.number(cell("score"), line_, evaluation.score)) {
      throw ValueError("the score " + in_quotes(cell("score")) + " is not a number. Remove the row to run it again",
                       line_);
    }
    const double run = numbers_.frame(splitter_.cells[0]).value_or(-1);
    if (!(run >= 0 && run < static_cast<double>(plan_.run_count()))) return false;
    evaluations[static_cast<std::int64_t>(run)] = std::move(evaluation);
    return true;
  }

  const Plan& plan_;
  std::string fingerprint_;
  std::size_t columns_;
  CsvSplitter splitter_{','};
  NumberReader numbers_;
  bool has_header_ = false;
  int line_ = 1;
};

}  // namespace

Evaluations read_results(const Plan& plan, const std::string& name) {
  ResultsReader reader(plan);
  try {
    GrowingText file(name, "");
    std::string text;
    while (file.read_more(text)) text.erase(0, reader.read(text));
    reader.finish(text);
  } catch (const ValueError& error) {
    throw InputError(fmt::format("{}:{}: {}", printable(name), error.line(), error.what()));
  }
  return std::move(reader.evaluations);
}

}  // namespace feelforce::sweep
