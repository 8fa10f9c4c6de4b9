#include "ui/widgets/fonts.hpp"

#include <algorithm>
#include <array>
#include <filesystem>
#include <map>
#include <set>
#include <vector>

#include "base/platform.hpp"
#include "base/text.hpp"
#include "base/utf8.hpp"
#include "ui/widgets/imgui.hpp"

namespace feelforce {
/// Inter's faces by their files' names, if the build found them.
std::map<std::string_view, std::string_view> font_files();
}  // namespace feelforce

namespace feelforce::ui {
namespace {

/// Pairs of first and last: Latin, Greek, Cyrillic, punctuation, superscripts, arrows and the minus sign.
constexpr std::array<ImWchar, 14> usual_letters{0x20,   0x17f,  0x391,  0x3c9,  0x400,  0x45f,  0x2013,
                                                0x2026, 0x2070, 0x2079, 0x2190, 0x2193, 0x2212, 0x2212};
/// Three faces of so many letters, at two pixels to a point, fit in a texture of 4096 by 4096.
constexpr float most_other_letters_at_double_size = 3000;

std::set<ImWchar> other_letters;
std::size_t loaded_letters = 0;
std::size_t most_other_letters = 0;

struct SystemFont {
  std::string_view file;
  /// Dear ImGui sizes a font by the height of its line. This makes its letters as large as Inter's.
  float enlargement = 1;
};

/// The first that is there of each list is used. Noto, on Linux, has all three scripts.
const std::array<std::vector<SystemFont>, 3> system_fonts{
    {{{"notosanscjk-regular.ttc", 1.2F},
      {"msyh.ttc", 1.1F},
      {"simsun.ttc"},
      {"hiragino sans gb.ttc"},
      {"wqy-microhei.ttc"},
      {"wqy-zenhei.ttc"},
      {"droidsansfallbackfull.ttf", 1.1F}},
     {{"yugothm.ttc"}, {"msgothic.ttc"}, {"ipag.ttf"}},
     {{"malgun.ttf", 1.1F}, {"applesdgothicneo.ttc"}, {"nanumgothic.ttf"}}}};

/// By their names in lower case.
std::map<std::string, std::filesystem::path, std::less<>> installed_fonts() {
  namespace fs = std::filesystem;
  const auto under = [](const fs::path& folder, const char* rest) { return folder.empty() ? folder : folder / rest; };
  std::map<std::string, fs::path, std::less<>> fonts;
  for (const fs::path& folder : {under(platform::folder_from_environment("WINDIR"), "Fonts"),
                                 under(platform::home_folder(), ".local/share/fonts"), fs::path("/usr/share/fonts"),
                                 fs::path("/usr/local/share/fonts"), fs::path("/System/Library/Fonts")}) {
    std::error_code error;
    for (fs::recursive_directory_iterator entry(folder, fs::directory_options::skip_permission_denied, error), end;
         !error && entry != end; entry.increment(error)) {
      fonts.emplace(lower_case(entry->path().filename().string()), entry->path());
    }
  }
  return fonts;
}

struct FallbackFont {
  std::string bytes;
  float enlargement;
};

/// They take tens of megabytes, so they are read only once a letter needs them, and then kept.
const std::vector<FallbackFont>& fallback_fonts() {
  static const std::vector<FallbackFont> fonts = [] {
    const auto installed = installed_fonts();
    std::vector<FallbackFont> found;
    for (const std::vector<SystemFont>& choices : system_fonts) {
      const auto font =
          std::ranges::find_if(choices, [&](const SystemFont& each) { return installed.contains(each.file); });
      if (font == choices.end()) continue;
      std::size_t size = 0;
      void* bytes = ImFileLoadToMemory(installed.find(font->file)->second.string().c_str(), "rb", &size);
      if (size > 0) found.push_back({{static_cast<const char*>(bytes), size}, font->enlargement});
      ImGui::MemFree(bytes);
    }
    return found;
  }();
  return fonts;
}

void add_font(std::string_view bytes, float pixels, const ImWchar* ranges, bool is_fallback) {
  ImFontConfig config;
  config.RasterizerMultiply = 1.15F;
  config.FontDataOwnedByAtlas = false;
  config.MergeMode = is_fallback;
  if (is_fallback) config.OversampleH = 1;
  ImGui::GetIO().Fonts->AddFontFromMemoryTTF(const_cast<char*>(bytes.data()), static_cast<int>(bytes.size()),
                                             std::round(pixels), &config, ranges);
}

void add_face(const std::string& name, float points, float pixels, const ImWchar* ranges) {
  const auto files = font_files();
  const auto inter = std::ranges::find_if(files, [&](const auto& file) { return file.first.starts_with(name + "."); });
  if (inter != files.end()) {
    add_font(inter->second, points * pixels, ranges, false);
  } else {
    ImFontConfig config;
    config.SizePixels = std::round(13 * pixels);
    ImGui::GetIO().Fonts->AddFontDefault(&config);
  }
  if (other_letters.empty()) return;
  for (const FallbackFont& font : fallback_fonts())
    add_font(font.bytes, points * pixels * font.enlargement, ranges, true);
}

bool is_usual_letter(unsigned code) {
  for (std::size_t at = 0; at < usual_letters.size(); at += 2) {
    if (code <= usual_letters.at(at + 1)) return code >= usual_letters.at(at) || at == 0;
  }
  return false;
}

}  // namespace

void load_fonts(float pixels) {
  // Dear ImGui keeps a pointer to the ranges.
  static std::vector<ImWchar> ranges;
  ImGui::GetIO().Fonts->Clear();
  ranges.assign(usual_letters.begin(), usual_letters.end());
  for (const ImWchar letter : other_letters) ranges.insert(ranges.end(), 2, letter);
  ranges.push_back(0);
  loaded_letters = other_letters.size();
  most_other_letters =
      static_cast<std::size_t>(most_other_letters_at_double_size * std::min(1.0F, 4 / (pixels * pixels)));
  // Fonts are found by their index, which is their place in the enum Face.
  add_face("Inter-Regular", 16, pixels, ranges.data());
  add_face("Inter-SemiBold", 16, pixels, ranges.data());
  add_face("Inter-Medium", 14, pixels, ranges.data());
  finish_adding_fonts();
}

void note_letters(std::string_view words) {
  if (std::ranges::all_of(words, [](char byte) { return static_cast<unsigned char>(byte) < 0x80; })) return;
  while (!words.empty() && other_letters.size() < most_other_letters) {
    const Letter letter = take_letter(words);
    if (letter.is_valid && letter.code < IM_UNICODE_CODEPOINT_MAX && !is_usual_letter(letter.code)) {
      other_letters.insert(static_cast<ImWchar>(letter.code));
    }
  }
}

bool has_new_letters() { return other_letters.size() != loaded_letters; }

}  // namespace feelforce::ui
