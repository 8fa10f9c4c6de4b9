#include <utf8.h>
#include <windows.h>

#include <algorithm>
#include <map>
#include <optional>
#include <regex>

#include "base/converter.hpp"
#include "base/text.hpp"

namespace feelforce {
namespace {

/// Windows has numbers for UTF-16 and UTF-32, but does not convert them.
constexpr UINT utf16le = 1200;
constexpr UINT utf16be = 1201;
constexpr UINT utf32le = 12000;
constexpr UINT utf32be = 12001;
constexpr std::size_t longest_letter = 4;

bool is_utf16(UINT page) { return page == utf16le || page == utf16be; }
bool is_wide(UINT page) { return is_utf16(page) || page == utf32le || page == utf32be; }

std::optional<UINT> code_page_called(const std::string& spelling) {
  static const std::map<std::string, UINT> named{
      {"utf8", CP_UTF8},    {"utf16", utf16le}, {"utf16le", utf16le}, {"utf16be", utf16be}, {"utf32le", utf32le},
      {"utf32be", utf32be}, {"ascii", 20127},   {"latin1", 28591},    {"latin2", 28592},    {"shiftjis", 932},
      {"sjis", 932},        {"gbk", 936},       {"gb2312", 936},      {"gb18030", 54936},   {"big5", 950},
      {"euckr", 949},       {"eucjp", 20932},   {"koi8r", 20866},     {"koi8u", 21866},     {"macintosh", 10000}};
  std::string name = lower_case(spelling);
  std::erase_if(name, [](char letter) { return letter == '-' || letter == '_'; });
  if (const auto found = named.find(name); found != named.end()) return found->second;
  std::smatch parts;
  if (!std::regex_match(name, parts, std::regex("(windows|cp|ibm|iso8859)([0-9]{1,5})"))) return std::nullopt;
  const auto page = static_cast<UINT>(std::stoi(parts[2]) + (parts[1] == "iso8859" ? 28590 : 0));
  return IsValidCodePage(page) != 0 ? std::optional(page) : std::nullopt;
}

/// Turns big-endian units into little-endian ones, or back.
template <class Unit>
void swap_bytes_for(UINT page, std::basic_string<Unit>& units) {
  if (page != utf16be && page != utf32be) return;
  for (Unit& unit : units) std::reverse(reinterpret_cast<char*>(&unit), reinterpret_cast<char*>(&unit + 1));
}

template <class Unit>
std::basic_string<Unit> units_of(UINT page, std::string_view bytes) {
  if (bytes.size() % sizeof(Unit) != 0) throw utf8::not_enough_room();
  std::basic_string<Unit> units(bytes.size() / sizeof(Unit), 0);
  std::ranges::copy(bytes, reinterpret_cast<char*>(units.data()));
  swap_bytes_for(page, units);
  return units;
}

template <class Unit>
std::string bytes_of(UINT page, std::basic_string<Unit> units) {
  swap_bytes_for(page, units);
  return {reinterpret_cast<const char*>(units.data()), units.size() * sizeof(Unit)};
}

std::u16string widened(UINT page, std::string_view bytes) {
  std::u16string wide(bytes.size(), 0);
  const auto size = static_cast<int>(bytes.size());
  wide.resize(static_cast<std::size_t>(MultiByteToWideChar(page, MB_ERR_INVALID_CHARS, bytes.data(), size,
                                                           reinterpret_cast<LPWSTR>(wide.data()), size)));
  // Windows turns a byte that its own code pages leave unassigned into a control code, which would hide a wrong choice.
  const auto is_unassigned = [&](char16_t unit) { return page >= 1250 && page <= 1258 && unit >= 0x80 && unit < 0xa0; };
  if (wide.empty() || std::ranges::any_of(wide, is_unassigned)) throw utf8::not_enough_room();
  return wide;
}

/// Appends `bytes` to `text` if they are whole letters, and returns whether they were.
bool append_whole(UINT from, UINT to, std::string_view bytes, std::string& text) {
  try {
    const std::string plain = is_utf16(from)  ? utf8::utf16to8(units_of<char16_t>(from, bytes))
                              : is_wide(from) ? utf8::utf32to8(units_of<char32_t>(from, bytes))
                                              : utf8::utf16to8(widened(from, bytes));
    text += is_utf16(to)  ? bytes_of(to, utf8::utf8to16(plain))
            : is_wide(to) ? bytes_of(to, utf8::utf8to32(plain))
                          : plain;
    return true;
  } catch (const utf8::exception&) {
    return false;
  }
}

/// Windows converts all of its input or none, so this finds how much of it is whole letters.
bool convert_pages(UINT from, UINT to, std::string& bytes, std::string& text) {
  std::string_view rest = bytes;
  const auto take = [&](std::size_t count) {
    const bool is_taken = count > 0 && count <= rest.size() && append_whole(from, to, rest.substr(0, count), text);
    if (is_taken) rest.remove_prefix(count);
    return is_taken;
  };
  // Usually at most the last letter is cut off. Otherwise it goes letter by letter up to the fault.
  for (std::size_t cut = 0; cut < longest_letter && !take(rest.size() - cut);) ++cut;
  for (std::size_t count = 1; count <= longest_letter;) count = take(count) ? 1 : count + 1;
  bytes = std::string(rest);
  return bytes.size() < longest_letter;
}

}  // namespace

Converter find_converter(const std::string& from, const std::string& to) {
  const std::optional<UINT> from_page = code_page_called(from);
  const std::optional<UINT> to_page = code_page_called(to);
  if (!from_page || !to_page) return nullptr;
  return [=](std::string& bytes, std::string& text) { return convert_pages(*from_page, *to_page, bytes, text); };
}

}  // namespace feelforce
