#include "session/files/share_link.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/beast/core/detail/base64.hpp>
#include <boost/beast/zlib/deflate_stream.hpp>
#include <boost/beast/zlib/inflate_stream.hpp>
#include <boost/crc.hpp>
#include <filesystem>

#include "base/error.hpp"
#include "base/numbers.hpp"
#include "base/text.hpp"

namespace feelforce {
namespace {

namespace base64 = boost::beast::detail::base64;
namespace zlib = boost::beast::zlib;

constexpr std::string_view link_version = "v1.";
constexpr std::size_t checksum_digits = 8;
/// Far more scripts than a scene has, and few enough to write out at once.
constexpr std::size_t max_shared_files = 100;

InputError damaged_link(std::string_view how) {
  return InputError(fmt::format("This link is damaged: {}. Ask for it again, or for the scene's file.", how));
}

std::string checksum_of(std::string_view digits) {
  boost::crc_32_type crc;
  crc.process_bytes(digits.data(), digits.size());
  return fmt::format("{:08x}", crc.checksum());
}

std::string to_base64url(std::string_view bytes) {
  std::string digits(base64::encoded_size(bytes.size()), '=');
  base64::encode(digits.data(), bytes.data(), bytes.size());
  std::erase(digits, '=');
  std::ranges::replace(digits, '+', '-');
  std::ranges::replace(digits, '/', '_');
  return digits;
}

std::string from_base64url(std::string digits) {
  std::ranges::replace(digits, '-', '+');
  std::ranges::replace(digits, '_', '/');
  std::string bytes(digits.size(), '\0');
  bytes.resize(base64::decode(bytes.data(), digits.data(), digits.size()).first);
  return bytes;
}

std::string deflated(std::string_view bytes) {
  zlib::deflate_stream stream;
  std::string packed(stream.upper_bound(bytes.size()), '\0');
  zlib::z_params io{
      .next_in = bytes.data(), .avail_in = bytes.size(), .next_out = packed.data(), .avail_out = packed.size()};
  boost::beast::error_code end;
  stream.write(io, zlib::Flush::finish, end);
  packed.resize(io.total_out);
  return packed;
}

std::string inflated(std::string packed) {
  packed.append(4, '\0');  // Beast reads ahead of the last code, and would wait for those bytes.
  std::string bytes(max_shared_bytes + 1, '\0');
  zlib::z_params io{
      .next_in = packed.data(), .avail_in = packed.size(), .next_out = bytes.data(), .avail_out = bytes.size()};
  boost::beast::error_code end;
  zlib::inflate_stream().write(io, zlib::Flush::sync, end);
  if (io.total_out > max_shared_bytes) {
    throw InputError(fmt::format("This link unpacks to more than {} MiB, which is the limit. Ask for the scene's file.",
                                 max_shared_bytes >> 20U));
  }
  if (end != zlib::error::end_of_stream) throw damaged_link("it cannot be unpacked");
  bytes.resize(io.total_out);
  return bytes;
}

/// A field is its length, a colon and its bytes.
std::string link_field(std::string_view bytes) { return fmt::format("{}:{}", bytes.size(), bytes); }

std::string take_link_field(std::string_view& rest) {
  const std::size_t colon = rest.find(':');
  const auto size = parse_exactly<std::size_t>(rest.substr(0, colon));
  if (colon == std::string_view::npos || !size || *size > rest.size() - colon - 1) {
    throw damaged_link("a part of it is missing");
  }
  const std::string_view field = rest.substr(colon + 1, *size);
  rest.remove_prefix(colon + 1 + *size);
  return std::string(field);
}

bool stays_in_folder(const std::string& name) {
  const auto is_odd = [](unsigned char letter) { return letter < ' ' || letter == '\\' || letter == ':'; };
  if (std::ranges::any_of(name, is_odd) || printable(name) != name) return false;
  const std::filesystem::path path = name;
  return path.has_filename() && !path.has_root_path() && std::find(path.begin(), path.end(), "..") == path.end();
}

/// Empty if the run can be written out as files.
std::string flaw_in_names(const SharedRun& run) {
  if (!stays_in_folder(run.name) || run.name.find('/') != std::string::npos || !run.name.ends_with(".toml")) {
    return in_quotes(run.name) + " is no name for a scene's file";
  }
  if (run.files.size() > max_shared_files) return fmt::format("it has more than {} scripts", max_shared_files);
  for (const auto& [name, text] : run.files) {
    if (!stays_in_folder(name)) return in_quotes(name) + " is not in the scene's folder";
  }
  return "";
}

/// The base64url digits, once they are known to be as they were written.
std::string checked_digits(std::string_view fragment) {
  if (fragment.size() > max_link_characters) {
    throw InputError(fmt::format("This link has {} characters, and the limit is {}. Ask for the scene's file.",
                                 fragment.size(), max_link_characters));
  }
  if (!fragment.starts_with(link_version)) {
    const bool has_version =
        fragment.starts_with('v') && parse_exactly<int>(fragment.substr(1, fragment.find('.') - 1));
    if (has_version && fragment.find('.') != std::string_view::npos) {
      throw InputError("This link was made by a newer feelforce than the one on this page.");
    }
    throw damaged_link("it names no built-in scene, and does not begin as a copied link does");
  }
  fragment.remove_prefix(link_version.size());
  const std::size_t dot = fragment.find('.');
  if (dot == std::string_view::npos || fragment.size() <= dot + checksum_digits)
    throw damaged_link("its end is cut off");
  // What follows the checksum is let be, since forums take a sentence's punctuation into a link.
  const std::string_view digits = fragment.substr(0, dot);
  if (fragment.substr(dot + 1, checksum_digits) != checksum_of(digits)) {
    throw damaged_link("some of its characters have changed");
  }
  return std::string(digits);
}

}  // namespace

std::string encode_link(const SharedRun& run) {
  if (const std::string flaw = flaw_in_names(run); !flaw.empty())
    throw InputError("No link can be made: " + flaw + ".");
  std::string fields = link_field(run.name) + link_field(std::to_string(run.step)) + link_field(run.hash) +
                       link_field(run.selected) + link_field(run.scene);
  for (const auto& [name, text] : run.files) fields += link_field(name) + link_field(text);
  if (fields.size() <= max_shared_bytes) {
    const std::string digits = to_base64url(deflated(fields));
    std::string fragment = fmt::format("{}{}.{}", link_version, digits, checksum_of(digits));
    if (fragment.size() <= max_link_characters) return fragment;
  }
  throw InputError(fmt::format(
      "The scene and its edits are too large for a link, which holds {} characters. Send a recording instead.",
      max_link_characters));
}

SharedRun decode_link(std::string_view fragment) {
  const std::string fields = inflated(from_base64url(checked_digits(fragment)));
  std::string_view rest = fields;
  SharedRun run;
  run.name = take_link_field(rest);
  run.step = parse_exactly<std::int64_t>(take_link_field(rest)).value_or(-1);
  if (run.step < 0) throw damaged_link("its moment is not a step");
  run.hash = take_link_field(rest);
  run.selected = take_link_field(rest);
  run.scene = take_link_field(rest);
  while (!rest.empty()) {
    const std::string name = take_link_field(rest);
    run.files[name] = take_link_field(rest);
  }
  if (const std::string flaw = flaw_in_names(run); !flaw.empty()) throw damaged_link(flaw);
  return run;
}

}  // namespace feelforce
