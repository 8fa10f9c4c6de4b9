#include "ui/tools/bindings.hpp"

#include <GLFW/glfw3.h>
#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>

#include "draw/pick.hpp"
#include "scene/catalogue.hpp"
#include "ui/tools/actions.hpp"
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

}  // namespace

std::string Binding::tooltip() const { return fmt::format("{}  ({})", help, keys); }

void Binding::act_later(Workbench& bench) const {
  bench.later([&bench, this] { act(bench); });
}

const std::vector<Binding>& bindings() {
  using Bench = Workbench&;
  using enum Binding::Topic;
  // clang-format off
  static const std::vector<Binding> table{
    {"pause", "Space or P", "Pause or resume", {{GLFW_KEY_SPACE}, typed_key('p')}, [](Bench b) { b.session().playback.toggle_pause(); }},
    {"step", ". or O", "Take one step", {typed_key('.', true), typed_key('o', true)}, step_once},
    {"step-back", ",", "Go back one step", {typed_key(',', true)}, [](Bench b) { b.session().playback.seek(b.session().playback.goal() - 1); }},
    {"backwards", "B", "Play backwards", {typed_key('b')}, [](Bench b) { b.session().playback.toggle_backwards(); }},
    {"latest", "End", "Go to the latest moment", {{GLFW_KEY_END}}, [](Bench b) { b.session().playback.go_to_latest(); }},
    {"restart", "R", "Restart, keeping your changes", {typed_key('r')}, [](Bench b) { b.session().restart(); }},
    {"faster", "+", "Twice the speed", {typed_key('+'), typed_key('=')}, [](Bench b) { scale_speed(b, 2); }},
    {"slower", "−", "Half the speed", {typed_key('-')}, [](Bench b) { scale_speed(b, 0.5); }},
    {"previous-scene", "[", "Previous scene", {typed_key('[')}, [](Bench b) { open_neighbouring_scene(b, -1); }},
    {"next-scene", "]", "Next scene", {typed_key(']')}, [](Bench b) { open_neighbouring_scene(b, 1); }},
    {"frame", "Home", "Frame everything", {{GLFW_KEY_HOME}}, frame_everything},
    {"follow", "F", "Follow the selected critter", {typed_key('f')}, [](Bench b) { b.main.toggle_follow(); }},
    {"next-critter", "N", "Select the next critter", {typed_key('n', true)}, select_next_critter},
    {"back-out", "Esc", "Close, put the tool down, or deselect", {{GLFW_KEY_ESCAPE}}, cancel_innermost},
    {"overlay", "T", "Show or hide the torque overlay", {typed_key('t')}, [](Bench b) { flip(b.layout.overlay); }},
    {"about", "I", "Show or hide the scene's description", {typed_key('i')}, [](Bench b) { flip(b.layout.about); }},
    {"panels", "Tab", "Show or hide the panels", {{GLFW_KEY_TAB}}, [](Bench b) { flip(b.layout.panels); }},
    {"help", "F1", "Keys and mouse", {{GLFW_KEY_F1}, typed_key('?')}, [](Bench b) { flip(b.layout.help); }},

    {"new", "Ctrl+N", "New scene", {control_key('n')}, [](Bench b) { b.files.open_new(); }, files},
    {"new-empty", "Ctrl+Shift+N", "New empty scene", {control_key('N')}, [](Bench b) { b.files.open_empty(); }, files},
    {"open", "Ctrl+O", "Open", {control_key('o')}, [](Bench b) { b.files.ask_what_to_open(); }, files},
    {"save", "Ctrl+S", "Save", {control_key('s')}, [](Bench b) { b.files.scene_file.save(); }, editing},
    {"save-as", "Ctrl+Shift+S", "Save as", {control_key('S')}, [](Bench b) { b.files.scene_file.ask_where_to_save(); }, editing},
    {"picture", "F12", "Save a picture", {{GLFW_KEY_F12}}, [](Bench b) { b.sharing.wants_picture = true; }, files},
    {"quit", "Ctrl+Q", "Quit", {control_key('q')}, [](Bench b) { b.files.close(); }, files},
    {"undo", "Ctrl+Z", "Undo", {control_key('z', true)}, [](Bench b) { b.editor_for(Document::Way::undo).undo(); }, editing},
    {"redo", "Ctrl+Shift+Z", "Redo; also Ctrl+Y", {control_key('Z', true), control_key('y', true)}, [](Bench b) { b.editor_for(Document::Way::redo).redo(); }, editing},
    {"find", "Ctrl+F", "Find in the scene", {control_key('f')}, [](Bench b) { b.layout.panels = b.tools.outliner.wants_focus = true; }, editing},
    {"copy", "Ctrl+D", "Duplicate the selection", {control_key('d')}, [](Bench b) { copy_things(b, selected_things(b)); }, editing},
    {"delete", "Delete", "Delete the selection", {{GLFW_KEY_DELETE}, {GLFW_KEY_BACKSPACE}}, [](Bench b) { delete_things(b, selected_things(b)); }, editing},
    {"select-tool", "1", "Select and move", {typed_key('1')}, select_tool<Tool::select>, editing},
    {"critter-tool", "2", "Place critters", {typed_key('2')}, select_tool<Tool::critter>, editing},
    {"spawn-tool", "3", "Place spawns", {typed_key('3')}, select_tool<Tool::spawn>, editing},
    {"wall-tool", "4", "Draw walls", {typed_key('4')}, select_tool<Tool::wall>, editing},
    {"path-tool", "5", "Draw a path", {typed_key('5')}, select_tool<Tool::path>, editing},
    {"erase-tool", "6", "Delete by clicking", {typed_key('6')}, select_tool<Tool::erase>, editing},
    {"link-tool", "7", "Link two critters", {typed_key('7')}, select_tool<Tool::link>, editing},
    {"end-path", "Enter", "End the path", {{GLFW_KEY_ENTER}}, [](Bench b) { finish_path(b, false); }, editing},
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
  for (const Keystroke& stroke : keyboard.strokes) {
    const auto matches = [&](const Keystroke& bound) {
      return bound.key == stroke.key && bound.character == stroke.character &&
             bound.with_control == stroke.with_control && (bound.is_repeat || !stroke.is_repeat);
    };
    for (const Binding& binding : bindings()) {
      if (binding.topic == Binding::Topic::editing && !bench.session().run.can_edit()) continue;
      if (std::ranges::any_of(binding.strokes, matches)) binding.act_later(bench);
    }
  }
}

}  // namespace feelforce::ui
