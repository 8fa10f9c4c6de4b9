#include "trace/read/csv_splitter.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <functional>

#include "trace/read/vector_cell.hpp"

namespace feelforce {
namespace {

constexpr std::size_t split_block_size = 64;

/// Bit k is set if byte k is a delimiter or a line break.
std::uint64_t cell_ends_in_block(const char* block, char delimiter) {
  std::array<std::uint8_t, split_block_size> is_end{};
  // With no branches, so that the compiler vectorises it.
  for (std::size_t k = 0; k < split_block_size; ++k) {
    is_end[k] = (block[k] == delimiter ? 1 : 0) | (block[k] == '\n' ? 1 : 0) | (block[k] == '\r' ? 1 : 0);
  }
  // The product gathers the lowest bits of a word's eight bytes in its top byte.
  constexpr std::uint64_t gather = 0x0102040810204080;
  const auto words = std::bit_cast<std::array<std::uint64_t, 8>>(is_end);
  std::uint64_t ends = 0;
  for (std::size_t k = 0; k < words.size(); ++k) ends |= (words[k] * gather >> 56U) << (8 * k);
  return ends;
}

}  // namespace

inline void CsvSplitter::skip_padding() {
  while (is_padding(peek())) ++at_;
}

/// Takes the cells at the record's start that have no quote or padding, and returns where they end. Most cells
/// are such, and finding their ends a block at a time avoids a mispredicted branch at each.
std::size_t CsvSplitter::take_plain_cells() {
  const std::string_view text = text_;
  const char delimiter = delimiter_;
  std::size_t from = 0;
  for (std::size_t block = 0; block + split_block_size <= text.size(); block += split_block_size) {
    for (std::uint64_t ends = cell_ends_in_block(&text[block], delimiter); ends != 0; ends &= ends - 1) {
      const std::size_t end = block + static_cast<std::size_t>(std::countr_zero(ends));
      // A space and a tab come before the quote.
      const bool is_plain = end == from || (text[from] > '"' && text[end - 1] > ' ');
      if (!is_plain || text[end] != delimiter) return from;
      cells.emplace_back(&text[from], end - from);
      from = end + 1;
    }
  }
  return from;
}

inline void CsvSplitter::take_bare_cell() {
  const std::size_t from = at_;
  while (!is_cell_end(peek())) ++at_;
  std::size_t end = at_;
  while (end > from && is_padding(text_[end - 1])) --end;
  cells.emplace_back(text_.data() + from, end - from);
}

void CsvSplitter::take_quoted_cell() {
  const std::size_t open = at_;
  std::size_t close = text_.find('"', open + 1);
  bool has_quotes = false;
  for (; close < text_.size() - 1 && text_[close + 1] == '"'; has_quotes = true) close = text_.find('"', close + 2);
  if (close == std::string_view::npos) {
    at_ = text_.size();
    return cells.push_back(text_.substr(open));
  }
  at_ = close + 1;
  if (delimiter_ != ' ') skip_padding();
  if (!is_cell_end(peek())) {
    // The quote was only the start of a name, such as "Big" Joe.
    at_ = open;
    return take_bare_cell();
  }
  const std::string_view inside = text_.substr(open + 1, close - open - 1);
  lines += static_cast<int>(std::ranges::count(inside, '\n'));
  if (!has_quotes) return cells.push_back(inside);
  std::string& cell = unquoted_.emplace_back();
  for (std::size_t k = 0; k < inside.size(); k += inside[k] == '"' ? 2U : 1U) cell += inside[k];
  cells.emplace_back(cell);
}

std::size_t CsvSplitter::split(std::string_view text) {
  text_ = text;
  lines = 1;
  cells.clear();
  if (!unquoted_.empty()) unquoted_.clear();
  const bool can_hurry = delimiter_ != ' ' && std::endian::native == std::endian::little;
  for (at_ = can_hurry ? take_plain_cells() : 0;; ++at_) {
    skip_padding();
    peek() == '"' ? take_quoted_cell() : take_bare_cell();
    if (!is_delimiter(peek())) break;
  }
  // Spaces at the end of a line start no cell.
  if (delimiter_ == ' ' && cells.size() > 1 && cells.back().empty()) cells.pop_back();
  if (at_ >= text_.size()) return 0;
  if (text_[at_++] == '\n') return at_;
  if (at_ == text_.size()) return 0;  // A line feed may be on its way.
  return peek() == '\n' ? at_ + 1 : at_;
}

/// Whether a cell had no quotes.
bool CsvSplitter::is_bare(std::string_view cell) const {
  const bool is_in_text =
      std::less_equal()(text_.data(), cell.data()) && std::less()(cell.data(), text_.data() + text_.size());
  return is_in_text && (cell.data() == text_.data() || *(cell.data() - 1) != '"');
}

/// The last of the cells from `first` on that its brackets span; `first` if it leaves none open or they never close.
std::size_t CsvSplitter::end_of_brackets(std::size_t first) const {
  constexpr std::size_t most_cells = 16;  // Such as "Quat { x: 1, ... }", split at its spaces.
  const auto open = std::ranges::find_if(cells[first], [](char letter) { return closing_bracket(letter) != 0; });
  if (open == cells[first].end() || !is_bare(cells[first])) return first;
  std::ptrdiff_t depth = 0;
  for (std::size_t last = first; last < std::min(cells.size(), first + most_cells); ++last) {
    depth += std::ranges::count(cells[last], *open) - std::ranges::count(cells[last], closing_bracket(*open));
    if (depth <= 0) return is_bare(cells[last]) ? last : first;
  }
  return first;
}

/// For Unreal's X=1 Y=2 Z=3 and P=1 Y=2 R=3, which have no brackets.
std::size_t CsvSplitter::end_of_labels(std::size_t first) const {
  std::size_t last = first;
  const auto goes_on = [&](std::string_view cell) {
    return cell.size() > 2 && cell[1] == '=' && is_listed("Y Z W R", cell.substr(0, 1));
  };
  while (last + 1 < cells.size() && is_bare(cells[last]) && is_bare(cells[last + 1]) && goes_on(cells[last + 1]))
    ++last;
  return last;
}

void CsvSplitter::join_vectors() {
  std::size_t count = 0;
  for (std::size_t first = 0; first < cells.size(); ++first) {
    const char* const from = cells[first].data();
    first = cells[first].starts_with("X=") || cells[first].starts_with("P=") ? end_of_labels(first)
                                                                             : end_of_brackets(first);
    cells[count++] = {from, cells[first].data() + cells[first].size()};
  }
  cells.resize(count);
}

}  // namespace feelforce
