// Which of a text's JSON objects are rows, and which say something else about the game.
#include <algorithm>
#include <utility>

#include "base/error.hpp"
#include "base/text.hpp"
#include "trace/read/column_names.hpp"
#include "trace/read/game_statements.hpp"
#include "trace/read/pairs.hpp"
#include "trace/read/records.hpp"
#include "trace/read/remarks.hpp"
#include "trace/read/wide_columns.hpp"

namespace feelforce {
namespace {

/// It writes these three keys first, with no spaces.
bool starts_as_recorder_does(std::string_view text) {
  const std::string_view line = text.substr(0, text.find('\n'));
  const std::size_t comma = std::min(line.find(','), line.size());
  return line.starts_with(R"({"time":)") && line.substr(comma).starts_with(R"(,"id":")") &&
         line.find(R"(","position":[)") != std::string_view::npos;
}

class JsonRecords final : public JsonLines {
 public:
  JsonRecords(RowReader& rows, const ColumnChoices& choices, std::string position_key)
      : rows_(rows), choices_(choices), position_key_(std::move(position_key)) {}

  std::size_t read(std::string_view text) override {
    json_.text = text;
    json_.at = 0;
    std::size_t used = 0;
    int used_line = json_.line;
    try {
      // NOLINTNEXTLINE(clang-analyzer-deadcode.DeadStores): the loop ends by an exception, which it does not follow
      for (;; used = json_.at, used_line = json_.line) read_line();
    } catch (const JsonRanOut&) {
      json_.line = used_line;
    }
    if (text.size() - used > max_json_object_bytes) {
      throw past_limit(max_json_object_bytes >> 20U, "MiB in one object (write a row or a frame to a line)",
                       json_.line);
    }
    return used;
  }

  void finish(std::string_view rest) override {
    const std::size_t start = position_key_.empty() ? rest.find('{') : rest.find_first_not_of(" \t\r\n");
    if (start != std::string_view::npos) {
      // A last line with no end waits in `read` if it has a prefix.
      const int line = json_.line;
      const std::string ended = std::string(rest) + '\n';
      const bool is_whole = trimmed(std::string_view(ended).substr(read(ended))).empty();
      json_.line = line;
      if (!is_whole)
        rows_.warn(cut_off_warning, line + static_cast<int>(std::ranges::count(rest.substr(0, start), '\n')));
      if (!is_whole && keys_laid_out_ == 0) lay_out(false);
    }
    if (rows_.row_count() == 0 && !json_.keys.empty()) rows_.require_columns(std::max(first_unread_line_, 1));
  }

  bool read_alone(std::string_view text, int line) override {
    json_.text = text;
    json_.at = 0;
    json_.line = line;
    const std::size_t known_keys = json_.keys.size();
    const std::int64_t records = rows_.record_count();
    has_statement_ = false;
    unread_objects_ = 0;
    try {
      read_objects_to_end();
      if (unread_objects_ > 0) rows_.require_columns(line);
    } catch (const ValueError&) {
      forget_keys_from(known_keys);
      throw;
    }
    if (rows_.record_count() == records) forget_keys_from(known_keys);
    return has_statement_ || rows_.record_count() > records;
  }

 private:
  /// What an object must have to be a row, besides a position. Those in a list of unknown purpose may be walls.
  enum class Proof { none, layouts_time_and_id, id };

  void read_objects_to_end() {
    try {
      while ((json_.at = json_.text.find_first_not_of(" \t\r[,]", json_.at)) != std::string_view::npos)
        read_top_record();
    } catch (const JsonRanOut&) {
      throw NotJson("this is not JSON: the line ends inside an object", json_.line);
    }
  }

  /// The keys of an object that is no row must not take roles from the keys of the rows.
  void forget_keys_from(std::size_t count) {
    if (json_.keys.size() == count) return;
    json_.keep_keys(count);
    points_.erase(points_.lower_bound(count), points_.end());
    if (keys_laid_out_ > count) lay_out(false);
  }

  void read_line() {
    // The objects may also be the items of one array.
    const int last_line = json_.line;
    const bool follows_object = json_.at > 0 && json_.text[json_.at - 1] == '}';
    json_.next_token();
    const std::size_t start = json_.at;
    const int line = json_.line;
    while (json_.next_token() == '[' || json_.peek() == ',' || json_.peek() == ']') ++json_.at;
    if (keys_laid_out_ == 0) rows_.may_be_recorders = starts_as_recorder_does(json_.text.substr(json_.at));
    if (json_.peek() == '{') return read_top_record();
    if (json_.line == line) json_.at = start;
    const std::size_t end = json_.text.find('\n', json_.at);
    if (end == std::string_view::npos) throw JsonRanOut();
    const std::string_view rest = json_.text.substr(json_.at, end - json_.at);
    if (is_remark_line(rest)) {
      rows_.take_remark(rest, json_.line);
    } else if (const auto object = json_object_in(rest); object && json_.is_whole_object(json_.at + *object, end)) {
      read_top_record();
    } else if (!read_pairs(rest) && (!follows_object || json_.line != last_line)) {
      rows_.warn(message_warning, json_.line);
    }
    json_.at = end;
  }

  /// Returns whether the line is a row of labelled values.
  bool read_pairs(std::string_view line) {
    if (position_key_.empty()) return false;
    const std::vector<LabelledValue> pairs = pairs_in(without_colours(line, plain_line_));
    if (std::ranges::count(pairs, position_key_, &LabelledValue::key) == 0) return false;
    json_.clear_cells();
    for (const auto& [key, value] : pairs) json_.put(key, value);
    if (json_.keys.size() != keys_laid_out_) lay_out(true);
    if (is_message(json_.cells, rows_.layout())) return false;
    hand_on(json_.line, Proof::none);
    return true;
  }

  /// An agent in a frame's list that has no id is known by its place.
  void name_by_place(int place) {
    constexpr std::string_view key = "list index";
    const int id = rows_.layout().first().id;
    if (rows_.layout().is_wide || (id >= 0 && json_.keys[static_cast<std::size_t>(id)] != key)) return;
    json_.put(key, std::to_string(place));
    if (json_.keys.size() != keys_laid_out_) lay_out(true);
  }

  /// For an object with an array for each column: {"t": [0, 1], "x": [5, 6], "y": [0, 0]}.
  void hand_on_columns(int line, Proof proof) {
    const std::vector<std::string_view> arrays = json_.cells;
    const std::size_t count = json_items(json_.cell(rows_.layout().first().when())).size();
    std::vector<std::vector<std::string_view>> columns;
    for (const std::string_view array : arrays) columns.push_back(json_items(array));
    for (std::size_t row = 0; row < count; ++row) {
      for (std::size_t key = 0; key < arrays.size(); ++key)
        json_.cells[key] = columns[key].size() == count ? columns[key][row] : arrays[key];
      hand_on(line, proof);
    }
  }

  void read_top_record() {
    json_.clear_cells();
    read_record(0, Proof::none);
  }

  /// `place` is its place in a list, and `frame_time` the time of the object that holds the list, if that has one.
  void read_record(int depth, Proof proof, int place = 0, std::string_view frame_time = {}) {
    const int line = json_.line;
    const std::size_t known_keys = json_.keys.size();
    std::vector<JsonList> lists;
    json_.read_object(depth, lists);
    if (json_.keys.size() != keys_laid_out_) lay_out(lists.empty());
    const bool has_rows = std::ranges::any_of(lists, &JsonList::is_of_rows);
    const std::string_view time = json_.cell(rows_.layout().first().when());
    if (!has_rows && has_position()) {
      if (proof != Proof::id && !time.empty() && time.data() == frame_time.data()) name_by_place(place);
      return time.starts_with('[') && !is_time_cell(time) ? hand_on_columns(line, proof) : hand_on(line, proof);
    }
    take_statements(line);
    if (depth == 0 && lists.empty() &&
        (take_game_statement(json_, rows_, line) || (time.empty() && !json_.cell_of("engine").empty()))) {
      has_statement_ = true;
      return forget_keys_from(known_keys);
    }
    if (lists.empty()) return pass_over(line, proof);
    read_lists(lists, depth, time);
  }

  /// The lists of the record that has just been read. Their rows inherit its cells.
  void read_lists(const std::vector<JsonList>& lists, int depth, std::string_view time) {
    const bool has_rows = std::ranges::any_of(lists, &JsonList::is_of_rows);
    const bool is_frame = !time.empty();
    const JsonList end{json_.at, json_.line};
    const std::vector<std::string_view> shared = json_.cells;
    for (const JsonList& list : lists) {
      const Proof needed = list.is_of_rows                              ? Proof::none
                           : lists.size() > 1 && (is_frame || has_rows) ? Proof::id
                                                                        : Proof::layouts_time_and_id;
      json_.at = list.at;
      json_.line = list.line;
      for (int item = 0; json_.next_token() == '{'; ++item) {
        std::fill(std::ranges::copy(shared, json_.cells.begin()).out, json_.cells.end(), std::string_view());
        read_record(depth + 1, needed, item, time);
        if (json_.next_token() == ',') ++json_.at;
      }
    }
    json_.at = end.at;
    json_.line = end.line;
  }

  void lay_out(bool may_be_row) {
    keys_laid_out_ = json_.keys.size();
    Layout plain(json_.keys, choices_);
    auto wide = layout_by_points(plain, may_be_row ? Cells(json_.cells) : Cells(), choices_, points_);
    rows_.set_layout(wide ? std::move(*wide) : std::move(plain));
    can_read_ = rows_.lack().empty();
  }

  bool has_position() const {
    const auto is_filled = [&](const VectorColumns& columns) {
      return !json_.cell(columns.whole).empty() ||
             std::ranges::any_of(columns.axis, [&](int column) { return !json_.cell(column).empty(); });
    };
    return rows_.layout().is_usable() && std::ranges::any_of(rows_.layout().agents, [&](const Roles& roles) {
             return is_filled(roles.is_force_log() ? roles.applied : roles.position);
           });
  }

  /// An object that is no row may say what engine and frame rate the game has: {"engine": "unity", "fps": 30}.
  void take_statements(int line) {
    for (std::size_t key = 0; key < json_.keys.size(); ++key) {
      if (json_.cells[key].empty() || !json_.cell(rows_.layout().first().when()).empty()) continue;
      const std::string name = column_key(json_.keys[key].substr(json_.keys[key].rfind('.') + 1));
      if (!is_listed("engine fps framerate tickrate dt timestep", name)) continue;
      has_statement_ = true;
      rows_.take_remark(name + ": " + std::string(json_.cells[key]), line);
    }
  }

  void pass_over(int line, Proof proof) {
    const Roles& roles = rows_.layout().first();
    if (rows_.onlooker && !rows_.layout().is_usable() && json_.keys.size() > 2) return rows_.add(json_.cells, line);
    if (json_.cell(roles.when()).empty() && json_.cell(roles.id).empty()) return;
    if (proof == Proof::none) rows_.warn("a row with no position is left out", line);
  }

  /// Whether it has a word under a key that the first row lacks, as {"event": "hit", "position": ...} does. Where rows
  /// have ids that is an ordinary thing, unless the key says otherwise.
  bool is_event() const {
    const Roles& roles = rows_.layout().first();
    return !is_in_first_row_.empty() && !rows_.layout().is_wide &&
           std::ranges::any_of(roles.others, [&](const OtherColumn& other) {
             const auto key = static_cast<std::size_t>(other.column);
             const std::string_view word = json_.cells[key];
             if (word.empty() || (key < is_in_first_row_.size() && is_in_first_row_[key]) || !is_letter(word[0]))
               return false;
             return (roles.id < 0 || lower_case(other.name) == "event") &&
                    !is_listed("true false null nan", lower_case(word));
           });
  }

  void hand_on(int line, Proof proof) {
    const Roles& roles = rows_.layout().first();
    const auto lacks = [&](int column) { return column >= 0 && json_.cell(column).empty(); };
    if (proof != Proof::none && (lacks(roles.when()) || lacks(roles.id) || (proof == Proof::id && roles.id < 0)))
      return;
    if (lacks(roles.id) || lacks(roles.when()) || is_event()) {
      return rows_.warn("an object that has a position but not the keys of the rows, such as an event, is passed over",
                        line);
    }
    can_read_ = can_read_ || rows_.lack().empty();
    if (can_read_ && is_in_first_row_.empty()) {
      for (const std::string_view each : json_.cells) is_in_first_row_.push_back(!each.empty());
    }
    if (can_read_) return rows_.add(json_.cells, line);
    // The first objects may be scenery, which has no time.
    constexpr int most_unread_objects = 1000;
    if (unread_objects_++ == 0) first_unread_line_ = line;
    if (rows_.row_count() > 0 || unread_objects_ > most_unread_objects) rows_.require_columns(line);
    if (proof == Proof::none) rows_.warn("an object that has no time is left out", line);
  }

  RowReader& rows_;
  const ColumnChoices& choices_;
  std::string position_key_;
  std::string plain_line_;
  std::vector<bool> is_in_first_row_;  ///< For each key that there was then.
  JsonScanner json_{rows_.limits()};
  std::set<std::size_t> points_;
  std::size_t keys_laid_out_ = 0;
  int unread_objects_ = 0;  ///< That had a position, while the layout lacked something else.
  int first_unread_line_ = 0;
  bool can_read_ = false;
  bool has_statement_ = false;  ///< Of the line in hand.
};

}  // namespace

std::unique_ptr<JsonLines> json_records(RowReader& rows, const ColumnChoices& choices, std::string position_key) {
  return std::make_unique<JsonRecords>(rows, choices, std::move(position_key));
}

}  // namespace feelforce
