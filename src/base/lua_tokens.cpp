#include "base/lua_tokens.hpp"

#include <algorithm>
#include <cctype>
#include <string>

namespace feelforce {
namespace {

/// The length of a long string such as [[text]] or [==[text]==] at the start of `text`, or 0.
std::size_t long_string_length(std::string_view text) {
  const std::size_t second = text.find_first_not_of('=', 1);
  if (!text.starts_with('[') || second >= text.size() || text[second] != '[') return 0;
  const std::string closer = "]" + std::string(second - 1, '=') + "]";
  const std::size_t end = text.find(closer, second);
  return end == std::string_view::npos ? text.size() : end + closer.size();
}

/// The length of the space or comment at the start of `text`, or 0.
std::size_t blank_length(std::string_view text) {
  if (!text.starts_with("--")) return std::isspace(static_cast<unsigned char>(text[0])) != 0 ? 1 : 0;
  const std::size_t block = long_string_length(text.substr(2));
  return block > 0 ? block + 2 : std::min(text.find_first_of("\r\n"), text.size());
}

/// The length of the name or number at the start of `text`, or 0.
std::size_t word_length(std::string_view text) {
  const bool is_number = is_number_token(text);
  const std::string_view exponents = text.starts_with("0x") || text.starts_with("0X") ? "pP" : "eE";
  const auto continues = [&](std::size_t at) {
    if (std::isalnum(static_cast<unsigned char>(text[at])) != 0 || text[at] == '_') return true;
    const bool is_sign = text[at] == '-' || text[at] == '+';
    return is_number && (text[at] == '.' || (is_sign && exponents.find(text[at - 1]) != std::string_view::npos));
  };
  std::size_t end = 0;
  while (end < text.size() && continues(end)) ++end;
  return end;
}

std::size_t token_length(std::string_view text) {
  if (const std::size_t size = std::max(long_string_length(text), word_length(text)); size > 0) return size;
  if (text[0] == '"' || text[0] == '\'') {
    std::size_t end = 1;
    while (end < text.size() && text[end] != text[0]) end += text[end] == '\\' ? 2U : 1U;
    return std::min(end + 1, text.size());
  }
  for (const std::string_view sign : {"...", "..", "<=", ">=", "==", "~=", "<<", ">>", "//", "::"}) {
    if (text.starts_with(sign)) return sign.size();
  }
  return 1;
}

}  // namespace

std::vector<std::string_view> lua_tokens(std::string_view source) {
  std::vector<std::string_view> tokens;
  while (!source.empty()) {
    const std::size_t blank = blank_length(source);
    if (blank == 0) tokens.push_back(source.substr(0, token_length(source)));
    source.remove_prefix(blank > 0 ? blank : tokens.back().size());
  }
  return tokens;
}

bool is_among(std::string_view token, std::initializer_list<std::string_view> words) {
  return std::ranges::find(words, token) != words.end();
}

bool is_call_at(TokenRange tokens, std::size_t at) {
  return at + 1 < tokens.size() && tokens[at + 1] == "(" && (at == 0 || !is_among(tokens[at - 1], {".", ":"}));
}

TokenRange tokens_until(TokenRange tokens, std::size_t first, std::initializer_list<std::string_view> stops) {
  int depth = 0;
  std::size_t at = first;
  for (; at < tokens.size() && !(depth == 0 && is_among(tokens[at], stops)); ++at) {
    depth += bracket_change(tokens[at]) + static_cast<int>(is_among(tokens[at], {"function", "if", "do", "repeat"})) -
             static_cast<int>(is_among(tokens[at], {"end", "until"}));
    if (depth < 0) break;
  }
  return tokens.subspan(first, at - first);
}

}  // namespace feelforce
