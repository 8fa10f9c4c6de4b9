#include "trace/preview.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "trace/read/column_names.hpp"
#include "trace/read/trace_source.hpp"
#include "trace/trace.hpp"

namespace feelforce {
namespace {

constexpr std::size_t previewed_rows = 8;

TraceSource source_to_preview(const std::string& name, const TraceSettings& settings) {
  if (name == standard_input) throw ValueError("it can be read only once");
  return {name, settings, std::make_shared<ChunkCache>(settings.memory_budget)};
}

/// Leaves out the keys that only a JSON object before the rows has, such as "engine".
void drop_leading_keys(TracePreview& preview, std::size_t count) {
  const auto drop = [&](std::vector<std::string>& cells) {
    cells.erase(cells.begin(), cells.begin() + static_cast<std::ptrdiff_t>(count));
  };
  drop(preview.columns);
  drop(preview.roles);
  std::ranges::for_each(preview.rows, drop);
}

void take_first_rows(const std::string& name, const TraceSettings& settings, TracePreview& preview) {
  TraceSource source = source_to_preview(name, settings);
  std::size_t first_key = SIZE_MAX;
  source.reader.onlooker = [&](Cells cells) {
    const auto is_there = [](std::string_view cell) { return cell.data() != nullptr; };
    first_key = std::min(first_key, static_cast<std::size_t>(std::ranges::find_if(cells, is_there) - cells.begin()));
    if (preview.rows.size() < previewed_rows) preview.rows.emplace_back(cells.begin(), cells.end());
  };
  try {
    source.read_until([&] { return preview.rows.size() == previewed_rows; });
  } catch (const InputError&) {
    // The rows before the fault are still worth showing.
  }
  const Layout& layout = source.reader.layout();
  preview.columns = layout.header;
  preview.roles = layout.roles;
  preview.has_header = layout.is_in_file;
  preview.is_force_log = !layout.header.empty() && layout.is_force_log();
  for (std::size_t k = 0; k < preview.columns.size() && !preview.has_header; ++k)
    preview.columns[k] = std::to_string(k + 1);
  for (std::vector<std::string>& row : preview.rows) row.resize(preview.columns.size());
  if (!preview.rows.empty()) drop_leading_keys(preview, first_key);
}

void try_first_rows(const std::string& name, const TraceSettings& settings) {
  TraceSource source = source_to_preview(name, settings);
  source.read_until([&] { return source.rows->count() > 0; });
  if (source.rows->count() > 0 && !source.reader.layout().is_force_log()) static_cast<void>(Trace(name, source.rows));
}

}  // namespace

TracePreview preview_trace(const std::string& name, const TraceSettings& settings) {
  TracePreview preview;
  try {
    in_file(name, [&] {
      take_first_rows(name, settings, preview);
      try_first_rows(name, settings);
    });
  } catch (const InputError& error) {
    preview.error = error.what();
  }
  return preview;
}

std::vector<std::string> column_roles() { return role_names(); }

std::string with_role(const std::string& columns, const TracePreview& preview, int column, const std::string& role) {
  const auto place = static_cast<std::size_t>(column);
  ColumnChoices choices(columns);
  if (!preview.has_header) {
    std::vector<std::string>& names = choices.in_order;
    names.resize(preview.columns.size());
    std::ranges::replace(names, role, std::string());
    names.at(place) = role;
    return std::ranges::all_of(names, &std::string::empty) ? "" : fmt::format("{}", fmt::join(names, ","));
  }
  // These two separate the choices, and a name is known without its punctuation.
  std::string name = preview.columns.at(place);
  std::erase_if(name, [](char letter) { return letter == ',' || letter == '='; });
  std::erase_if(choices.roles, [&](const auto& choice) { return choice.first == role || choice.second == name; });
  const auto own_meaning = meaning_of(name);
  if (role.empty() && own_meaning) {
    const std::string unwanted = own_meaning->role();
    if (std::ranges::none_of(choices.roles, [&](const auto& choice) { return choice.first == unwanted; }))
      choices.roles.emplace_back(unwanted, "");
  }
  if (!role.empty()) choices.roles.emplace_back(role, name);
  std::vector<std::string> pairs;
  for (const auto& [chosen, holder] : choices.roles) pairs.push_back(chosen + "=" + holder);
  return fmt::format("{}", fmt::join(pairs, ","));
}

}  // namespace feelforce
