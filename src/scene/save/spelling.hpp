// New TOML text. Lines end in "\n" here, unless a function is told otherwise.
#pragma once

#include "base/value.hpp"
#include "scene/save/layout.hpp"

namespace feelforce {

KeyPath operator+(KeyPath path, const std::string& key);
std::string dotted_text(const KeyPath& path);
std::string with_line_ends(std::string_view text, std::string_view line_end);

/// Whether it could be written as [[key]] sections.
bool is_list_of_tables(const Value& value);
/// Whether a tidy file gives a section of its own to this entry of the table at `path`.
bool deserves_section(const KeyPath& path, const Value& entry);

/// A value on one line. Text with double quotes in it, such as a condition, goes in single ones.
std::string inline_text(const Value& value);
/// A value for after "=". A list of several tables has a line for each.
std::string tidy_value(const Value& value);
/// The sections for a table or a list of tables, each after a blank line.
std::string tidy_sections(const KeyPath& path, const Value& value);
/// One [[path]] section, after a blank line.
std::string tidy_item(const KeyPath& path, const Value& table);

/// `wanted` in the manner of the value that it replaces: in degrees, as a fraction, or in the same kind of quotes.
std::string respelt(std::string_view old_text, const Value& old_value, const Value& wanted);

}  // namespace feelforce
