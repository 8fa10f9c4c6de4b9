// Users' text in the widgets, drawn by Dear ImGui with no window.
#include "ui/widgets/widgets.hpp"

#include <doctest/doctest.h>

#include <array>
#include <functional>

#include "ui/widgets/menu.hpp"

namespace feelforce::ui {
namespace {

/// One frame of one ImGui window.
struct BareFrame {
  BareFrame() {
    ImGui::CreateContext();
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.DisplaySize = {800, 600};
    apply_theme(1, 1);
    if (!io.Fonts->IsBuilt()) io.Fonts->Build();
    ImGui::NewFrame();
    ImGui::SetNextWindowPos({});
    ImGui::SetNextWindowSize({600, 590});
    ImGui::Begin("test");
  }
  BareFrame(const BareFrame&) = delete;
  BareFrame& operator=(const BareFrame&) = delete;
  ~BareFrame() { ImGui::DestroyContext(); }
};

int vertices_of(const std::function<void()>& draw) {
  const int before = ImGui::GetWindowDrawList()->VtxBuffer.Size;
  draw();
  return ImGui::GetWindowDrawList()->VtxBuffer.Size - before;
}

TEST_CASE("Chinese, Japanese and Korean letters come from the system's fonts once they have been shown") {
  constexpr std::array names{"狼群", "オオ", "늑대"};
  {
    const BareFrame frame;
    text("Ünïcode → ключ");
    CHECK(is_theme_current(1, 1));
    for (const char* name : names) text(name);
    CHECK_FALSE(is_theme_current(1, 1));
  }
  const BareFrame frame;
  CHECK(is_theme_current(1, 1));
  // Such letters are square, and a question mark is half as wide.
  for (const char* name : names) CHECK_MESSAGE(text_size(name).x > 1.5F * text_size("??").x, name);
}

TEST_CASE("the theme can be applied again for another screen") {
  ImGui::CreateContext();
  apply_theme(1, 1);
  const float padding = style().WindowPadding.x;
  CHECK_FALSE(is_theme_current(2, 1));
  apply_theme(2, 1);
  CHECK(style().WindowPadding.x == 2 * padding);
  apply_theme(1, 2);
  CHECK(style().WindowPadding.x == padding);
  CHECK(ImGui::GetIO().Fonts->Fonts.size() == 3);
  ImGui::DestroyContext();
}

TEST_CASE("text with formats and ImGui's hashes in it is drawn letter for letter") {
  const BareFrame frame;
  const std::vector<std::function<void(const std::string&)>> widgets{
      [](const std::string& words) { text(words); },
      [](const std::string& words) { wrapped_text(words); },
      [](const std::string& words) { heading(words); },
      [](const std::string& words) { reading(words, ""); },
      [](const std::string& words) { button(words, words, words); },
      [](const std::string& words) { checkbox(words, words, false); },
      [](const std::string& words) { selectable(words, words); },
      [](const std::string& words) { dialog_button(words, words); },
      [](const std::string& words) { fold(words, {words}); },
      [](const std::string& words) { combo(words, words, std::vector<Choice>{}, 400); },
      [](const std::string& words) { text_box(words, words, 400); }};
  const std::string odd = "%s%n##a###b{}";
  for (const auto& widget : widgets) {
    INFO("widget ", &widget - widgets.data());
    // A letter is a rectangle, which has four vertices.
    CHECK(vertices_of([&] { widget(odd); }) - vertices_of([&] { widget("x"); }) == 4 * (std::ssize(odd) - 1));
  }
}

TEST_CASE("two names that end in the same hashes are two buttons") {
  const BareFrame frame;
  hot_area("one###.toml", {9, 9});
  const ImGuiID one = ImGui::GetItemID();
  hot_area("two###.toml", {9, 9});
  CHECK(ImGui::GetItemID() != one);
}

}  // namespace
}  // namespace feelforce::ui
