// A look at the start of a trace, for choosing its reading options.
#pragma once

#include <string>
#include <vector>

#include "trace/read/trace_settings.hpp"

namespace feelforce {

struct TracePreview {
  /// As in the file. With no header, or one that --columns replaces, the columns are numbered from 1.
  std::vector<std::string> columns;
  /// For each column, as --columns spells it: "time", "x", "force.seek.x". Empty if it has none.
  std::vector<std::string> roles;
  std::vector<std::vector<std::string>> rows;  ///< Each with a cell for each column.
  bool has_header = true;
  bool is_force_log = false;
  /// Why the start of the file cannot be read with these settings; empty if it can.
  std::string error;
};

/// Reads only the start of the file, and throws nothing.
TracePreview preview_trace(const std::string& name, const TraceSettings& settings);

/// The roles that a column can be given, other than a named force's.
std::vector<std::string> column_roles();

/// The `columns` of the preview's settings, changed so that one column has `role`, or none if that is empty.
std::string with_role(const std::string& columns, const TracePreview& preview, int column, const std::string& role);

}  // namespace feelforce
