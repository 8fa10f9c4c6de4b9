#include "cli/json.hpp"

#include <cstdint>
#include <nlohmann/json.hpp>

namespace feelforce {
namespace {

nlohmann::ordered_json json_of(const Value& value) {
  switch (value.type) {
    case Value::Type::none:
      return nullptr;
    case Value::Type::flag:
      return value.number != 0;
    case Value::Type::number:
      if (std::abs(value.number) < 1e15 && value.number == std::trunc(value.number)) {
        return static_cast<std::int64_t>(value.number);
      }
      return value.number;
    case Value::Type::text:
      return value.text;
    case Value::Type::list: {
      auto list = nlohmann::ordered_json::array();
      for (const Value& item : value.items) list.push_back(json_of(item));
      return list;
    }
    case Value::Type::table:
      break;
  }
  auto table = nlohmann::ordered_json::object();
  for (const Value& item : value.items) table[item.key] = json_of(item);
  return table;
}

}  // namespace

std::string json_text(const Value& value) {
  // In ASCII, so that no control code reaches a terminal.
  return json_of(value).dump(2, ' ', true, nlohmann::ordered_json::error_handler_t::replace) + "\n";
}

}  // namespace feelforce
