#include "scene/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <numeric>
#include <vector>

namespace feelforce {
namespace {

/// Levenshtein's distance.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t k = 1; k < row.size(); ++k) {
      const std::size_t replaced = diagonal + (letter == b[k - 1] ? 0 : 1);
      diagonal = row[k];
      row[k] = std::min({replaced, row[k] + 1, row[k - 1] + 1});
    }
  }
  return row.back();
}

std::optional<double> plain_number(std::string_view text) {
  text = trimmed(text);
  if (text.starts_with('+')) text.remove_prefix(1);
  double number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
  return number;
}

void append_utf8(std::string& out, unsigned code) {
  const unsigned tail = (code >= 0x80 ? 1U : 0U) + (code >= 0x800 ? 1U : 0U) + (code >= 0x10000 ? 1U : 0U);
  out += static_cast<char>(tail == 0 ? code : (0xff80U >> tail) | (code >> (6 * tail)));
  for (unsigned k = tail; k > 0; --k) out += static_cast<char>(0x80U | ((code >> (6 * (k - 1))) & 0x3fU));
}

std::string from_utf16(std::string_view bytes, bool big_endian) {
  const auto unit_at = [&](std::size_t at) {
    const auto byte = [&](bool second) -> unsigned { return static_cast<unsigned char>(bytes[at + (second ? 1 : 0)]); };
    return byte(!big_endian) << 8U | byte(big_endian);
  };
  std::string out;
  for (std::size_t at = 0; at + 1 < bytes.size(); at += 2) {
    unsigned code = unit_at(at);
    if (code >> 10U == 0x36 && at + 3 < bytes.size() && unit_at(at + 2) >> 10U == 0x37) {
      at += 2;
      code = 0x10000 + ((code & 0x3ffU) << 10U) + (unit_at(at) & 0x3ffU);
    }
    append_utf8(out, code);
  }
  return out;
}

}  // namespace

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower) {
    if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
  }
  return lower;
}

std::string_view trimmed(std::string_view text) {
  const std::size_t first = text.find_first_not_of(" \t\r\n");
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(" \t\r\n") - first + 1);
}

std::optional<double> parse_number(std::string_view text) {
  const std::size_t slash = text.find('/');
  if (slash == std::string_view::npos) return plain_number(text);
  const auto above = plain_number(text.substr(0, slash));
  const auto below = plain_number(text.substr(slash + 1));
  return above && below ? std::optional(*above / *below) : std::nullopt;
}

std::string as_utf8(std::string bytes) {
  if (bytes.starts_with("\xef\xbb\xbf")) return bytes.substr(3);
  if (bytes.starts_with("\xff\xfe") || bytes.starts_with("\xfe\xff")) {
    return from_utf16(std::string_view(bytes).substr(2), bytes[0] == '\xfe');
  }
  // With no mark, UTF-16 shows in the zero half of its first, plain, character.
  if (bytes.size() >= 2 && (bytes[0] == 0) != (bytes[1] == 0)) return from_utf16(bytes, bytes[0] == 0);
  return bytes;
}

std::string printable(std::string_view text) {
  std::string out;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const auto byte = static_cast<unsigned char>(text[at]);
    if (byte == 0xc2 && at + 1 < text.size() && static_cast<unsigned char>(text[at + 1]) >> 5U == 4) {
      out += fmt::format("\\x{:02x}", static_cast<unsigned char>(text[++at]));
    } else if ((byte < 0x20 && byte != '\n' && byte != '\t') || byte == 0x7f) {
      out += fmt::format("\\x{:02x}", byte);
    } else {
      out += text[at];
    }
  }
  return out;
}

std::string in_quotes(std::string_view text) {
  std::size_t shown = std::min<std::size_t>(text.size(), 100);
  while (shown > 0 && shown < text.size() && static_cast<unsigned char>(text[shown]) >> 6U == 2) --shown;
  return "'" + printable(text.substr(0, shown)) + (shown < text.size() ? "...'" : "'");
}

std::string suggestion(std::string_view given, std::span<const std::string> valid) {
  if (valid.empty()) return "; there are none";
  const std::string lower = lower_case(given.substr(0, 100));
  const auto distance = [&](const std::string& name) { return edit_distance(lower, lower_case(name)); };
  const std::string& nearest = *std::ranges::min_element(valid, {}, distance);
  if (distance(nearest) <= std::max<std::size_t>(2, lower.size() / 3))
    return "; did you mean " + in_quotes(nearest) + "?";
  constexpr std::size_t most = 40;
  return fmt::format("; choose from {}{}", fmt::join(valid.first(std::min(most, valid.size())), ", "),
                     valid.size() > most ? ", ..." : "");
}

}  // namespace feelforce
