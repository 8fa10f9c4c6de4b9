// Cuts Lua source into tokens, for code that rewrites or takes apart what Lua has already accepted.
#pragma once

#include <initializer_list>
#include <span>
#include <string_view>
#include <vector>

namespace feelforce {

/// Each token is a view into `source`: a name, keyword, number, string with its quotes, or operator. Spaces and
/// comments are left out.
std::vector<std::string_view> lua_tokens(std::string_view source);

inline bool is_number_token(std::string_view token) {
  const std::size_t digit = token.size() > 1 && token[0] == '.' ? 1 : 0;
  return digit < token.size() && token[digit] >= '0' && token[digit] <= '9';
}

/// 1 for a token that opens a bracket, −1 for one that closes one, and otherwise 0.
inline int bracket_change(std::string_view token) {
  if (token == "(" || token == "[" || token == "{") return 1;
  return token == ")" || token == "]" || token == "}" ? -1 : 0;
}

using TokenRange = std::span<const std::string_view>;

bool is_among(std::string_view token, std::initializer_list<std::string_view> words);
/// Whether a global function is called at this token, with brackets.
bool is_call_at(TokenRange tokens, std::size_t at);
/// The tokens from `first` up to the first of `stops` that is in no bracket or block opened since, or up to the end of
/// the bracket or block that `first` is in.
TokenRange tokens_until(TokenRange tokens, std::size_t first, std::initializer_list<std::string_view> stops = {});

/// The source from the first of these tokens to the last.
inline std::string_view source_of(TokenRange tokens) {
  if (tokens.empty()) return {};
  return {tokens.front().data(), tokens.back().data() + tokens.back().size()};
}

}  // namespace feelforce
