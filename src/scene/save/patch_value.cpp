#include "scene/save/patch_value.hpp"

#include <algorithm>

#include "scene/save/compare.hpp"
#include "scene/save/spelling.hpp"

namespace feelforce {
namespace {

/// An item of a list or an inline table, as it is to be written.
struct NextItem {
  std::string text;
  int source = -1;  ///< Its place before; -1 if it is new.
};

/// What lies between two items, or an item and a bracket.
struct ItemGap {
  explicit ItemGap(std::string_view between) : whole(between) {
    bool is_comment = false;
    for (const char letter : between) {
      is_comment = letter != '\n' && (is_comment || letter == '#');
      has_comma = has_comma || (letter == ',' && !is_comment);
      if (letter != ',' || is_comment) before_next += letter;
    }
    const std::size_t line_end = before_next.find_first_of("\r\n");
    if (line_end == std::string::npos) return;
    after_previous = before_next.substr(0, line_end);
    before_next.erase(0, line_end);
  }

  bool has_comment_lines() const { return before_next.find('#') != std::string::npos; }

  /// `before_next` without its comments.
  std::string spacing(std::string_view line_end) const {
    if (!has_comment_lines()) return before_next;
    return std::string(line_end) + before_next.substr(before_next.rfind('\n') + 1);
  }

  std::string_view whole;
  std::string after_previous;  ///< The rest of that item's line, which may hold a comment.
  std::string before_next;
  bool has_comma = false;
};

std::vector<ItemGap> gaps_around_items(const Written& written) {
  std::vector<ItemGap> gaps;
  const char* from = written.value.data() + 1;
  for (const Written& item : written.items) {
    gaps.emplace_back(std::string_view(from, item.whole.data()));
    from = item.whole.data() + item.whole.size();
  }
  gaps.emplace_back(std::string_view(from, &written.value.back()));
  return gaps;
}

/// The spacing before the item at `place`, which may be beyond the old items.
std::string spacing_at(const std::vector<ItemGap>& gaps, std::size_t place, std::string_view line_end) {
  const std::size_t count = gaps.size() - 1;
  if (place < count) return gaps[place].spacing(line_end);
  const std::string last = gaps[count == 0 ? 0 : count - 1].spacing(line_end);
  if (last.find('\n') == std::string::npos) return count > 1 || place == 0 ? last : " ";
  return std::string(line_end) + last.substr(last.rfind('\n') + 1) + (count == 0 ? "  " : "");
}

/// Comments go with their items; commas and spacing stay with their places.
std::string rearranged(const std::vector<ItemGap>& gaps, const std::vector<NextItem>& items,
                       std::string_view line_end) {
  std::string text = gaps.front().after_previous;
  bool is_in_comment = text.find('#') != std::string::npos;
  const auto space = [&](const std::string& spacing) {
    if (is_in_comment && spacing.find('\n') == std::string::npos) text += line_end;
    text += spacing;
  };
  for (std::size_t place = 0; place < items.size(); ++place) {
    const bool is_new = items[place].source < 0;
    const auto source = static_cast<std::size_t>(items[place].source);
    space(!is_new && gaps[source].has_comment_lines() ? gaps[source].before_next : spacing_at(gaps, place, line_end));
    text += items[place].text + (place + 1 < items.size() || gaps.back().has_comma ? "," : "");
    is_in_comment = !is_new && gaps[source + 1].after_previous.find('#') != std::string::npos;
    if (is_in_comment) text += gaps[source + 1].after_previous;
  }
  space(gaps.back().before_next);
  return text;
}

std::string bracketed(const Written& written, const std::vector<NextItem>& items, std::string_view line_end) {
  const std::vector<ItemGap> gaps = gaps_around_items(written);
  bool keeps_places = items.size() == written.items.size();
  for (std::size_t k = 0; k < items.size(); ++k) keeps_places = keeps_places && items[k].source == static_cast<int>(k);
  std::string inside;
  if (keeps_places) {
    for (std::size_t k = 0; k < items.size(); ++k) inside += std::string(gaps[k].whole) + items[k].text;
    inside += gaps.back().whole;
  } else {
    inside = rearranged(gaps, items, line_end);
  }
  if (inside.find_first_not_of(" \t\r\n") == std::string::npos) inside.clear();
  return written.value.front() + inside + written.value.back();
}

std::vector<NextItem> next_list_items(const Written& written, const Value& old_list, const Value& wanted,
                                      std::string_view line_end) {
  std::vector<NextItem> items;
  for (const int source : match_items(old_list, wanted)) {
    const Value& item = wanted.items[items.size()];
    const auto at = static_cast<std::size_t>(source);
    items.push_back(
        {source < 0 ? inline_text(item) : patched_value(written.items[at], old_list.items[at], item, line_end),
         source});
  }
  return items;
}

const Value* find_dotted(const Value& table, const KeyPath& key) {
  const Value* value = &table;
  for (const std::string& part : key) value = value == nullptr ? nullptr : value->find(part);
  return value;
}

/// The entries of an inline table, whose keys may be dotted.
class InlineEntries {
 public:
  InlineEntries(const Written& written, const Value& old_table, const Value& wanted, std::string_view line_end) {
    for (std::size_t k = 0; k < written.items.size(); ++k) {
      const Written& entry = written.items[k];
      const Value* next = find_dotted(wanted, entry.key);
      if (next == nullptr) continue;
      const std::string value = patched_value(entry, *find_dotted(old_table, entry.key), *next, line_end);
      entries_.push_back({entry.key, {std::string(entry.lead()) + value, static_cast<int>(k)}});
    }
    add_missing({}, wanted);
    if (is_ordered_table(wanted)) {
      std::ranges::stable_sort(entries_, {}, [&](const auto& entry) { return wanted.find(entry.first[0]); });
    }
  }

  std::vector<NextItem> items() const {
    std::vector<NextItem> all;
    for (const auto& entry : entries_) all.push_back(entry.second);
    return all;
  }

 private:
  /// Adds the new entries, each after the entry that it follows in the document.
  void add_missing(const KeyPath& prefix, const Value& table) {
    auto place = prefix.empty() ? 0 : std::ssize(entries_);
    for (const Value& entry : table.items) {
      const KeyPath key = prefix + entry.key;
      const auto found = std::ranges::find_if(entries_, [&](const auto& each) {
        return each.first.size() >= key.size() && std::equal(key.begin(), key.end(), each.first.begin());
      });
      if (found == entries_.end()) {
        entries_.insert(entries_.begin() + place++, {key, {dotted_text(key) + " = " + inline_text(entry)}});
        continue;
      }
      place = found - entries_.begin() + 1;
      if (found->first != key) add_missing(key, entry);
    }
  }

  std::vector<std::pair<KeyPath, NextItem>> entries_;
};

}  // namespace

std::string patched_value(const Written& written, const Value& old_value, const Value& wanted,
                          std::string_view line_end) {
  if (says(old_value, wanted)) return std::string(written.value);
  const bool has_content = !written.items.empty() || written.value.find('#') != std::string_view::npos;
  if (has_content && old_value.is(Value::Type::list) && wanted.is(Value::Type::list)) {
    return bracketed(written, next_list_items(written, old_value, wanted, line_end), line_end);
  }
  if (has_content && old_value.is(Value::Type::table) && wanted.is(Value::Type::table)) {
    return bracketed(written, InlineEntries(written, old_value, wanted, line_end).items(), line_end);
  }
  return with_line_ends(respelt(written.value, old_value, wanted), line_end);
}

}  // namespace feelforce
