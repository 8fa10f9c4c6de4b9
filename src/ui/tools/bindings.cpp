#include "ui/tools/bindings.hpp"

#include <GLFW/glfw3.h>
#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>

#include "base/browser.hpp"
#include "draw/pick.hpp"
#include "scene/catalogue.hpp"
#include "ui/tools/actions.hpp"
#include "ui/tools/player.hpp"
#include "ui/widgets/imgui.hpp"

namespace feelforce::ui {
namespace {

Keystroke typed_key(char character, bool repeats = false) {
  return {.character = static_cast<unsigned>(character), .is_repeat = repeats};
}

void step_once(Workbench& bench) {
  bench.session().playback.pause();
  bench.session().playback.step();
}

void open_neighbouring_scene(Workbench& bench, std::ptrdiff_t way) {
  const auto names = builtin_scene_names();
  const std::ptrdiff_t count = std::ssize(names);
  const std::ptrdiff_t at = std::ranges::find(names, bench.files.scene_file.name()) - names.begin();
  bench.files.open(names[static_cast<std::size_t>(at == count ? 0 : (at + way + count) % count)]);
}

void scale_speed(Workbench& bench, double factor) {
  const double usual = bench.session().presentation().speed;
  bench.session().playback.speed = std::clamp(bench.session().playback.speed * factor, usual / 64, usual * 64);
}

void frame_everything(Workbench& bench) {
  bench.main.follow.clear();
  draw::frame_all(bench.session().view(), bench.main.camera);
}

void select_next_critter(Workbench& bench) {
  const State& state = bench.session().state();
  if (state.count() > 0)
    bench.session().selection.select(state.id[(bench.session().selection.index() + 1) % state.count()]);
}

/// Ctrl with a letter. A capital letter means Shift as well.
Keystroke control_key(char letter, bool repeats = false) {
  return {.with_control = true, .character = static_cast<unsigned>(letter), .is_repeat = repeats};
}

template <Tool Chosen>
void select_tool(Workbench& bench) {
  choose_tool(bench, Chosen);
}

void cancel_innermost(Workbench& bench) {
  if (close_popups() || std::exchange(bench.tools.picking, std::nullopt)) return;
  if (std::exchange(bench.layout.help, false) || std::exchange(bench.overlay_view.is_enlarged, false)) return;
  if (!std::exchange(bench.tools.points, {}).empty() || std::exchange(bench.tools.tool, Tool::select) != Tool::select)
    return;
  bench.tools.path.clear();
  bench.session().selection.select(nobody);
}

void flip(bool& flag) { flag = !flag; }

/// While a scene has a player, the keys that move it are shortcuts only with Shift.
bool player_has_keys = false;

bool is_same_stroke(const Keystroke& first, const Keystroke& second) {
  return first.key == second.key && first.character == second.character && first.with_control == second.with_control;
}

bool is_bound(const Keystroke& stroke) {
  return std::ranges::any_of(bindings(), [&](const Binding& binding) {
    return std::ranges::any_of(binding.strokes, [&](const Keystroke& bound) { return is_same_stroke(bound, stroke); });
  });
}

/// A press as the table writes it. A shortcut goes by its character, or by its US place if the layout lacks that. The
/// digit row goes by place, since some layouts need Shift for its digits.
Keystroke as_bound(const Keystroke& press) {
  const unsigned own = key_layout().character_on(press.key);
  const bool is_players = player_has_keys && !press.with_control && is_player_key(press.key);
  if (is_players && !press.with_shift) return {};
  const auto with_character = [&](unsigned character) {
    return Keystroke{.with_control = press.with_control,
                     .character = press.with_control && press.with_shift ? capital_of(character) : character};
  };
  const unsigned typed = press.character == 0 || is_players ? own : small_of(press.character);
  if (is_digit_key(press.key) && typed == own) return with_character(static_cast<unsigned>(press.key));
  for (const unsigned character : {typed, typed == own ? key_layout().stand_in_on(press.key) : 0}) {
    if (character != 0 && is_bound(with_character(character))) return with_character(character);
  }
  return {.key = press.key, .with_control = press.with_control};
}

std::string name_of_character(const Keystroke& bound) {
  const unsigned character = small_of(bound.character);
  const int own_key = key_layout().key_with(character);
  const int key = own_key != 0 ? own_key : static_cast<int>(capital_of(character));
  const bool is_players = player_has_keys && !bound.with_control && is_player_key(key);
  const Keystroke press{key, bound.with_control, 0, false, is_players || character != bound.character};
  // Failing that, the user types the character however the layout has it.
  if (is_digit_key(key) || !is_same_stroke(as_bound(press), bound)) {
    return fmt::format("{}{:c}", bound.with_control ? "Ctrl+" : "", static_cast<char>(capital_of(character)));
  }
  return fmt::format("{}{}{}", bound.with_control ? "Ctrl+" : "", press.with_shift ? "Shift+" : "",
                     key_layout().name_of(key));
}

}  // namespace

std::vector<std::string> Binding::keys() const {
  static const std::map<int, std::string> named{
      {GLFW_KEY_SPACE, "Space"},   {GLFW_KEY_HOME, "Home"}, {GLFW_KEY_END, "End"},
      {GLFW_KEY_ESCAPE, "Esc"},    {GLFW_KEY_TAB, "Tab"},   {GLFW_KEY_ENTER, "Enter"},
      {GLFW_KEY_DELETE, "Delete"}, {GLFW_KEY_F1, "F1"},     {GLFW_KEY_F12, "F12"}};
  // A browser keeps Ctrl+N, Ctrl+Q and F12 for itself.
  if (browser::is_host && (name.starts_with("new") || name == "quit" || name == "picture")) return {""};
  std::vector<std::string> names;
  for (const Keystroke& stroke : strokes) {
    if (stroke.character != 0) names.push_back(name_of_character(stroke));
    // The others, such as the keypad's Enter, go without saying.
    if (named.contains(stroke.key)) names.push_back(named.at(stroke.key));
  }
  return names;
}

std::string Binding::tooltip() const { return fmt::format("{}  ({})", help, keys().at(0)); }

void Binding::act_later(Workbench& bench) const {
  bench.later([&bench, this] { act(bench); });
}

const std::vector<Binding>& bindings() {
  using Bench = Workbench&;
  using enum Binding::Topic;
  // clang-format off
  static const std::vector<Binding> table{
    {"pause", "Pause or resume", {{GLFW_KEY_SPACE}, typed_key('p')}, [](Bench b) { b.session().playback.toggle_pause(); }},
    {"step", "Take one step", {typed_key('.', true), typed_key('o', true)}, step_once},
    {"step-back", "Go back one step", {typed_key(',', true)}, [](Bench b) { b.session().playback.seek(b.session().playback.goal() - 1); }},
    {"backwards", "Play backwards", {typed_key('b')}, [](Bench b) { b.session().playback.toggle_backwards(); }},
    {"latest", "Go to the latest moment", {{GLFW_KEY_END}}, [](Bench b) { b.session().playback.go_to_latest(); }},
    {"restart", "Restart, keeping your changes", {typed_key('r')}, [](Bench b) { b.session().restart(); }},
    {"faster", "Twice the speed", {typed_key('+'), typed_key('=')}, [](Bench b) { scale_speed(b, 2); }},
    {"slower", "Half the speed", {typed_key('-')}, [](Bench b) { scale_speed(b, 0.5); }},
    {"previous-scene", "Previous scene", {typed_key('[')}, [](Bench b) { open_neighbouring_scene(b, -1); }},
    {"next-scene", "Next scene", {typed_key(']')}, [](Bench b) { open_neighbouring_scene(b, 1); }},
    {"frame", "Frame everything", {{GLFW_KEY_HOME}}, frame_everything},
    {"follow", "Follow the selected critter", {typed_key('f')}, [](Bench b) { b.main.toggle_follow(); }},
    {"next-critter", "Select the next critter", {typed_key('n', true)}, select_next_critter},
    {"back-out", "Close, put the tool down, or deselect", {{GLFW_KEY_ESCAPE}}, cancel_innermost},
    {"overlay", "Show or hide the torque overlay", {typed_key('t')}, [](Bench b) { flip(b.layout.overlay); }},
    {"about", "Show or hide the scene's description", {typed_key('i')}, [](Bench b) { flip(b.layout.about); }},
    {"panels", "Show or hide the panels", {{GLFW_KEY_TAB}}, [](Bench b) { flip(b.layout.panels); }},
    {"help", "Keys and mouse", {{GLFW_KEY_F1}, typed_key('?')}, [](Bench b) { flip(b.layout.help); }},

    {"new", "New scene", {control_key('n')}, [](Bench b) { b.files.open_new(); }, files},
    {"new-empty", "New empty scene", {control_key('N')}, [](Bench b) { b.files.open_empty(); }, files},
    {"open", "Open", {control_key('o')}, [](Bench b) { b.files.ask_what_to_open(); }, files},
    {"save", "Save", {control_key('s')}, [](Bench b) { b.files.scene_file.save(); }, editing},
    {"save-as", "Save as", {control_key('S')}, [](Bench b) { b.files.scene_file.ask_where_to_save(); }, editing},
    {"picture", "Save a picture", {{GLFW_KEY_F12}}, [](Bench b) { b.sharing.wants_picture = true; }, files},
    {"quit", "Quit", {control_key('q')}, [](Bench b) { b.files.close(); }, files},
    {"undo", "Undo", {control_key('z', true)}, [](Bench b) { b.editor_for(Document::Way::undo).undo(); }, editing},
    {"redo", "Redo", {control_key('Z', true), control_key('y', true)}, [](Bench b) { b.editor_for(Document::Way::redo).redo(); }, editing},
    {"find", "Find in the scene", {control_key('f')}, [](Bench b) { b.layout.panels = b.tools.outliner.wants_focus = true; }, editing},
    {"copy", "Duplicate the selection", {control_key('d')}, [](Bench b) { copy_things(b, selected_things(b)); }, editing},
    {"delete", "Delete the selection", {{GLFW_KEY_DELETE}, {GLFW_KEY_BACKSPACE}}, [](Bench b) { delete_things(b, selected_things(b)); }, editing},
    {"select-tool", "Select and move", {typed_key('1')}, select_tool<Tool::select>, editing},
    {"critter-tool", "Place critters", {typed_key('2')}, select_tool<Tool::critter>, editing},
    {"spawn-tool", "Place spawns", {typed_key('3')}, select_tool<Tool::spawn>, editing},
    {"wall-tool", "Draw walls", {typed_key('4')}, select_tool<Tool::wall>, editing},
    {"path-tool", "Draw a path", {typed_key('5')}, select_tool<Tool::path>, editing},
    {"erase-tool", "Delete by clicking", {typed_key('6')}, select_tool<Tool::erase>, editing},
    {"link-tool", "Link two critters", {typed_key('7')}, select_tool<Tool::link>, editing},
    {"end-path", "End the path", {{GLFW_KEY_ENTER}, {GLFW_KEY_KP_ENTER}}, [](Bench b) { finish_path(b, false); }, editing},
  };
  // clang-format on
  return table;
}

const Binding& binding_named(std::string_view name) {
  const auto found = std::ranges::find(bindings(), name, &Binding::name);
  if (found == bindings().end()) throw std::logic_error("no binding is called " + std::string(name));
  return *found;
}

void handle_keys(Workbench& bench, const Keyboard& keyboard) {
  player_has_keys = find_player(bench.session()).has_listener;
  for (const Keystroke& press : keyboard.strokes) {
    const auto matches = [&press, stroke = as_bound(press)](const Keystroke& bound) {
      return is_same_stroke(bound, stroke) && (bound.is_repeat || !press.is_repeat);
    };
    for (const Binding& binding : bindings()) {
      if (binding.topic == Binding::Topic::editing && !bench.session().run.can_edit()) continue;
      if (std::ranges::any_of(binding.strokes, matches)) binding.act_later(bench);
    }
  }
}

}  // namespace feelforce::ui
