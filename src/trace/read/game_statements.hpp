// The objects of the live link that are not rows. A trace that was kept from a link has them too.
#pragma once

#include "trace/read/json_scanner.hpp"
#include "trace/read/row_reader.hpp"

namespace feelforce {

/// Takes in the scanner's object if it is one of these, and returns whether it is:
///   {"param": NAME, "value": 1, "min": 0, "max": 2}   the game declares a value
///   {"set": NAME, "value": 1}                         the game was sent a value
///   {"dropped": 10}                                   the game has dropped this many rows so far
///   {"time_offset": 12.5}                             its clock restarted, and this is added to later times
bool take_game_statement(const JsonScanner& object, RowReader& reader, int line);

// Each of these ends in a newline.
std::string param_line(const DeclaredValue& value);
std::string set_line(const std::string& name, double value);
std::string time_offset_line(double offset);
/// An object with one text in it.
std::string text_line(std::string_view key, std::string_view text);

}  // namespace feelforce
