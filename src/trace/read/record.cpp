#include "trace/read/record.hpp"

#include <fmt/format.h>

#include "base/error.hpp"
#include "base/text.hpp"

namespace feelforce {

std::string_view Record::name(int column) const {
  return cell(column).data() == json_null.data() ? std::string_view() : cell(column);
}

bool Record::vector_by_axis(const VectorColumns& columns, Vec& value) {
  if (columns.axis_count() >= 2) {
    // Only z may be left empty, by an agent that has none.
    const bool has_x = number(columns.axis[0], value.x) || columns.axis[0] < 0;
    const bool has_y = number(columns.axis[1], value.y) || columns.axis[1] < 0;
    number(columns.axis[2], value.z);
    if (has_x && has_y) return true;
  }
  value = {};
  return false;
}

std::optional<VectorCell> Record::whole_vector(int column) {
  return cell(column).empty() ? std::nullopt : vector_in_cell(cell(column), numbers, line);
}

int Record::numbered(NameTable& table, std::string_view text, const char* things) const {
  if (const int known = table.find(text); known >= 0) return known;
  if (table.count() >= limits.names) throw past_limit(static_cast<std::size_t>(limits.names), things, line);
  if (text.size() > limits.name_bytes) throw past_limit(limits.name_bytes, "bytes in a name", line);
  return table.number(text);
}

void Record::refuse(int column, const char* expected) const {
  const std::string found = cell(column).empty() ? "is empty" : "has " + in_quotes(cell(column));
  throw ValueError(fmt::format("the column {} {}, where it needs {}", in_quotes(column_name(column)), found, expected),
                   line);
}

}  // namespace feelforce
