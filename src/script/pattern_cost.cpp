#include "script/pattern_cost.hpp"

#include <algorithm>
#include <cctype>
#include <optional>
#include <vector>

namespace feelforce {
namespace {

/// Whether a character is what `%name` stands for.
bool is_in_class(unsigned char letter, unsigned char name) {
  const auto given = [&](int is_member) { return (is_member != 0) == (std::islower(name) != 0); };
  // clang-format off
  switch (std::tolower(name)) {
    case 'a': return given(std::isalpha(letter));
    case 'c': return given(std::iscntrl(letter));
    case 'd': return given(std::isdigit(letter));
    case 'g': return given(std::isgraph(letter));
    case 'l': return given(std::islower(letter));
    case 'p': return given(std::ispunct(letter));
    case 's': return given(std::isspace(letter));
    case 'u': return given(std::isupper(letter));
    case 'w': return given(std::isalnum(letter));
    case 'x': return given(std::isxdigit(letter));
    case 'z': return given(letter == 0 ? 1 : 0);
    default: return letter == name;
  }
  // clang-format on
}

/// `set` has its brackets.
bool is_in_set(unsigned char letter, std::string_view set) {
  const auto at = [&](std::size_t k) { return static_cast<unsigned char>(set[k]); };
  const bool is_complement = set[1] == '^';
  for (std::size_t k = is_complement ? 2 : 1; k + 1 < set.size(); ++k) {
    const bool is_escape = set[k] == '%';
    const bool is_range = !is_escape && set[k + 1] == '-' && k + 3 < set.size();
    const std::size_t last = k + (is_escape ? 1 : 0) + (is_range ? 2 : 0);
    if (is_escape ? is_in_class(letter, at(last)) : at(k) <= letter && letter <= at(last)) return !is_complement;
    k = last;
  }
  return is_complement;
}

/// The length of the character, class or set that a pattern starts with; 0 if it is malformed.
std::size_t class_length(std::string_view pattern) {
  if (pattern.starts_with('%')) return pattern.size() > 1 ? 2 : 0;
  if (!pattern.starts_with('[')) return std::min<std::size_t>(pattern.size(), 1);
  const std::size_t first = pattern.starts_with("[^") ? 2 : 1;
  for (std::size_t at = first; at < pattern.size(); at += pattern[at] == '%' ? 2U : 1U) {
    if (pattern[at] == ']' && at > first) return at + 1;
  }
  return 0;
}

struct PatternItem {
  enum class Kind { literal, one_of, open, close, balanced, frontier, same_as_capture, end_of_text };

  Kind kind = Kind::literal;
  std::string_view letters;
  char repeat = 0;  ///< One of * + - ?, or 0.
  std::size_t capture = 0;
};

/// Takes an item that is no bracket of a capture off the pattern. Gives none if it is malformed.
std::optional<PatternItem> take_pattern_item(std::string_view& pattern) {
  using enum PatternItem::Kind;
  const std::string_view whole = pattern;
  const auto take = [&](std::size_t length, const PatternItem& item) {
    pattern.remove_prefix(length);
    return std::optional(item);
  };
  if (whole == "$") return take(1, {end_of_text});
  if (whole.starts_with("%b")) return whole.size() < 4 ? std::nullopt : take(4, {balanced, whole.substr(2, 2)});
  if (whole.starts_with("%f")) {
    const std::size_t length = whole.starts_with("%f[") ? class_length(whole.substr(2)) : 0;
    return length == 0 ? std::nullopt : take(2 + length, {frontier, whole.substr(2, length)});
  }
  const std::size_t length = class_length(whole);
  if (length == 0) return std::nullopt;
  if (whole[0] == '%' && whole[1] >= '1' && whole[1] <= '9') {
    return take(2, {.kind = same_as_capture, .capture = static_cast<std::size_t>(whole[1] - '1')});
  }
  const bool repeats = whole.substr(length, 1).find_first_of("*+-?") == 0;
  return take(length + (repeats ? 1 : 0), {one_of, whole.substr(0, length), repeats ? whole[length] : '\0'});
}

class Rehearsal {
 public:
  Rehearsal(std::string_view text, std::string_view pattern, bool is_plain, double most_steps)
      : steps(static_cast<double>(pattern.size())), text_(text), most_steps_(most_steps) {
    if (is_plain) items_.push_back({PatternItem::Kind::literal, pattern});
    if (!is_plain) parse(pattern);
  }

  bool has_given_up() const { return steps > most_steps_; }
  /// Where a match that starts here ends.
  std::optional<std::size_t> match_at(std::size_t at) { return match(at, 0, 0); }

  double steps;

 private:
  /// Lua raises an error before it has so many repeats under way.
  static constexpr int deepest = 200;

  /// Lua raises an error when a match reaches a malformed part, so the items end there.
  void parse(std::string_view pattern) {
    std::vector<std::size_t> unclosed;
    while (!pattern.empty()) {
      if (pattern[0] == '(') {
        items_.push_back({.kind = PatternItem::Kind::open, .capture = unclosed.emplace_back(captures_.size())});
        captures_.push_back({.is_position = pattern.starts_with("()")});
        pattern.remove_prefix(1);
      } else if (pattern[0] == ')') {
        if (unclosed.empty()) return;
        items_.push_back({.kind = PatternItem::Kind::close, .capture = unclosed.back()});
        unclosed.pop_back();
        pattern.remove_prefix(1);
      } else {
        const std::optional<PatternItem> item = take_pattern_item(pattern);
        if (!item || (item->kind == PatternItem::Kind::same_as_capture && item->capture >= captures_.size())) return;
        items_.push_back(*item);
      }
    }
  }

  bool is_one_of(char letter, std::string_view letters) {
    steps += static_cast<double>(letters.size());
    const auto code = static_cast<unsigned char>(letter);
    if (letters.size() == 1) return letters[0] == '.' || letters[0] == letter;
    return letters[0] == '%' ? is_in_class(code, static_cast<unsigned char>(letters[1])) : is_in_set(code, letters);
  }

  bool fits(std::size_t at, const PatternItem& item) { return at < text_.size() && is_one_of(text_[at], item.letters); }

  std::optional<std::size_t> past_same(std::size_t at, std::string_view wanted) {
    const auto same = std::ranges::mismatch(wanted, text_.substr(at)).in1 - wanted.begin();
    steps += static_cast<double>(same);
    return same == std::ssize(wanted) ? std::optional(at + wanted.size()) : std::nullopt;
  }

  std::optional<std::size_t> past_balanced(std::size_t at, char open, char close) {
    if (at == text_.size() || text_[at] != open) return std::nullopt;
    for (int depth = 1; ++at < text_.size(); ++steps) {
      depth -= text_[at] == close ? 1 : 0;
      depth += text_[at] == open && open != close ? 1 : 0;
      if (depth == 0) return at + 1;
    }
    return std::nullopt;
  }

  /// For an item with no repeat.
  std::optional<std::size_t> past(std::size_t at, const PatternItem& item) {
    const auto only_if = [](bool holds, std::size_t end) { return holds ? std::optional(end) : std::nullopt; };
    switch (item.kind) {
      case PatternItem::Kind::literal:
        return past_same(at, item.letters);
      case PatternItem::Kind::one_of:
        return only_if(fits(at, item), at + 1);
      case PatternItem::Kind::open:
        captures_[item.capture].start = at;
        return at;
      case PatternItem::Kind::close:
        captures_[item.capture].length = at - captures_[item.capture].start;
        return at;
      case PatternItem::Kind::balanced:
        return past_balanced(at, item.letters[0], item.letters[1]);
      case PatternItem::Kind::frontier:
        return only_if(!is_one_of(at == 0 ? '\0' : text_[at - 1], item.letters) &&
                           is_one_of(at == text_.size() ? '\0' : text_[at], item.letters),
                       at);
      case PatternItem::Kind::same_as_capture:
        if (captures_[item.capture].is_position) return std::nullopt;
        return past_same(at, text_.substr(captures_[item.capture].start, captures_[item.capture].length));
      case PatternItem::Kind::end_of_text:
        break;
    }
    return only_if(at == text_.size(), at);
  }

  /// Tries the rest of the pattern after each number of repeats, in Lua's order. The item fits at `at`.
  std::optional<std::size_t> match_repeat(std::size_t at, std::size_t index, int depth) {
    const PatternItem& item = items_[index];
    if (item.repeat == '-') {
      for (;; ++at) {
        if (const auto end = match(at, index + 1, depth + 1); end || !fits(at, item)) return end;
      }
    }
    if (item.repeat == '?') return match(at + 1, index + 1, depth + 1);
    std::size_t count = 1;
    while (fits(at + count, item)) ++count;
    for (const std::size_t fewest = item.repeat == '+' ? 1 : 0;; --count) {
      if (const auto end = match(at + count, index + 1, depth + 1); end || count == fewest) return end;
    }
  }

  std::optional<std::size_t> match(std::size_t at, std::size_t index, int depth) {
    for (++steps; index < items_.size() && !has_given_up() && depth <= deepest; ++index, ++steps) {
      const PatternItem& item = items_[index];
      if (item.repeat != 0 && fits(at, item)) {
        if (const auto end = match_repeat(at, index, depth); end || item.repeat != '?') return end;
      }
      if (item.repeat == '+') return std::nullopt;
      const auto next = item.repeat == 0 ? past(at, item) : at;
      if (!next) return std::nullopt;
      at = *next;
    }
    return at;
  }

  struct Capture {
    std::size_t start = 0;
    std::size_t length = 0;
    bool is_position = false;
  };

  std::string_view text_;
  double most_steps_;
  std::vector<PatternItem> items_;
  std::vector<Capture> captures_;
};

}  // namespace

PatternCost cost_of_search(const PatternSearch& search, double most_steps) {
  const bool is_anchored = !search.is_plain && search.can_anchor && search.pattern.starts_with('^');
  Rehearsal rehearsal(search.text, search.pattern.substr(is_anchored ? 1 : 0), search.is_plain, most_steps);
  double matches = 0;
  std::optional<std::size_t> last_end;
  for (std::size_t at = search.from;
       at <= search.text.size() && matches < search.most_matches && !rehearsal.has_given_up();) {
    const std::optional<std::size_t> end = rehearsal.match_at(at);
    const bool is_new = end && end != last_end;
    if (is_new) last_end = end;
    matches += is_new ? 1 : 0;
    at = is_new ? *end : at + 1;
    if (is_anchored) break;
  }
  return {rehearsal.steps, matches};
}

}  // namespace feelforce
