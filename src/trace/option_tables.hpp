// Reading options as a TOML table: a level's [trace], or what the window remembers of a log.
#pragma once

#include <filesystem>

#include "base/value.hpp"
#include "trace/read/trace_settings.hpp"

namespace feelforce {

struct Registry;

/// Sets the options that a table names. A file's name is taken from `folder`. Throws ValueError.
void read_options(const Value& table, const std::filesystem::path& folder, TraceSettings& settings);

/// The options in which `settings` differ from `base`. One that they unset is an empty text.
Value options_table(const TraceSettings& settings, const TraceSettings& base = {});

/// A level, with the options of its [trace] table. Throws InputError with file, line and cause.
TraceSettings settings_of_level(const std::string& file, std::shared_ptr<const Registry> registry);

/// Makes the [trace] table of a level's file say `settings`, and keeps the rest. Creates the file if there is none.
/// Throws InputError, and then the file is as it was.
void save_options_in_level(const std::filesystem::path& file, const TraceSettings& settings);

/// The [view.over] table with which a scene in this file, or in none yet, shows a log. None if the log is no file.
Value ghost_table(const std::filesystem::path& scene_file, const std::string& log, const TraceSettings& settings);

}  // namespace feelforce
