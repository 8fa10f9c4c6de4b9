#include "ui/bindings.hpp"

#include <GLFW/glfw3.h>

#include <algorithm>
#include <stdexcept>

#include "draw/pick.hpp"
#include "scene/catalogue.hpp"
#include "ui/imgui.hpp"

namespace feelforce::ui {
namespace {

Keystroke typed_key(char character, bool repeats = false) {
  return {.character = static_cast<unsigned>(character), .is_repeat = repeats};
}

void step_once(Workbench& bench) {
  bench.sandbox().paused = true;
  bench.sandbox().step();
}

void open_neighbouring_scene(Workbench& bench, std::ptrdiff_t way) {
  const auto names = builtin_scene_names();
  const std::ptrdiff_t count = std::ssize(names);
  const std::ptrdiff_t at = std::ranges::find(names, bench.sandbox().scene().source().name) - names.begin();
  bench.sandbox().open(names[static_cast<std::size_t>(at == count ? 0 : (at + way + count) % count)]);
}

void scale_speed(Workbench& bench, double factor) {
  const double usual = bench.sandbox().scene().presentation().speed;
  bench.sandbox().speed = std::clamp(bench.sandbox().speed * factor, usual / 64, usual * 64);
}

void frame_everything(Workbench& bench) {
  bench.main.follow.clear();
  draw::frame_all(bench.sandbox().stage(), bench.main.camera);
}

void select_next_critter(Workbench& bench) {
  const State& state = bench.sandbox().state();
  if (state.count() > 0) bench.sandbox().select(state.id[(bench.sandbox().selected_index() + 1) % state.count()]);
}

void copy_selected_wall(Workbench& bench) {
  Sandbox& sandbox = bench.sandbox();
  const auto selected = sandbox.selected_wall();
  if (!selected) return;
  const Wall wall = sandbox.model().walls[*selected];
  const Vec aside = unit(left_of(wall.to - wall.from)) * (wall.thickness + 20 / bench.main.camera.zoom());
  Value table = Value::of_table();
  table.set("from", Value::of_vector(wall.from + aside, sandbox.model().world.dimensions()));
  table.set("to", Value::of_vector(wall.to + aside, sandbox.model().world.dimensions()));
  table.set("thickness", Value::of_number(wall.thickness));
  if (wall.friction != 0) table.set("friction", Value::of_number(wall.friction));
  const std::size_t count = sandbox.model().walls.size();
  if (sandbox.apply({"wall." + std::to_string(count), table})) sandbox.select_wall(count);
}

void delete_selected_wall(Workbench& bench) {
  const auto selected = bench.sandbox().selected_wall();
  if (selected && bench.sandbox().apply({"wall." + std::to_string(*selected), {}})) bench.sandbox().select(nobody);
}

void back_out(Workbench& bench) {
  if (close_popups()) return;
  if (std::exchange(bench.layout.help, false) || std::exchange(bench.layout.overlay_enlarged, false)) return;
  bench.sandbox().select(nobody);
}

void flip(bool& flag) { flag = !flag; }

}  // namespace

const std::vector<Binding>& bindings() {
  using Bench = Workbench&;
  // clang-format off
  static const std::vector<Binding> table{
    {"pause", "Space or P", "Pause or resume", {{GLFW_KEY_SPACE}, typed_key('p')}, [](Bench b) { flip(b.sandbox().paused); }},
    {"step", ". or O", "Take one step", {typed_key('.', true), typed_key('o', true)}, step_once},
    {"restart", "R", "Restart, keeping your changes", {typed_key('r')}, [](Bench b) { b.sandbox().restart(); }},
    {"faster", "+", "Twice the speed", {typed_key('+'), typed_key('=')}, [](Bench b) { scale_speed(b, 2); }},
    {"slower", "−", "Half the speed", {typed_key('-')}, [](Bench b) { scale_speed(b, 0.5); }},
    {"previous-scene", "[", "Previous scene", {typed_key('[')}, [](Bench b) { open_neighbouring_scene(b, -1); }},
    {"next-scene", "]", "Next scene", {typed_key(']')}, [](Bench b) { open_neighbouring_scene(b, 1); }},
    {"frame", "Home", "Frame everything", {{GLFW_KEY_HOME}}, frame_everything},
    {"follow", "F", "Follow the selected critter", {typed_key('f')}, [](Bench b) { b.main.toggle_follow(); }},
    {"next-critter", "N", "Select the next critter", {typed_key('n', true)}, select_next_critter},
    {"back-out", "Esc", "Close the help, or select nothing", {{GLFW_KEY_ESCAPE}}, back_out},
    {"copy", "Ctrl+D", "Copy the selected wall", {{GLFW_KEY_D, true}}, copy_selected_wall},
    {"delete", "Delete", "Delete the selected wall", {{GLFW_KEY_DELETE}, {GLFW_KEY_BACKSPACE}}, delete_selected_wall},
    {"overlay", "T", "Show or hide the torque overlay", {typed_key('t')}, [](Bench b) { flip(b.layout.overlay); }},
    {"about", "I", "Show or hide the scene's description", {typed_key('i')}, [](Bench b) { flip(b.layout.about); }},
    {"panels", "Tab", "Show or hide the panels", {{GLFW_KEY_TAB}}, [](Bench b) { flip(b.layout.panels); }},
    {"help", "F1", "Keys and mouse", {{GLFW_KEY_F1}, typed_key('?')}, [](Bench b) { flip(b.layout.help); }},
  };
  // clang-format on
  return table;
}

const Binding& binding_named(std::string_view name) {
  const auto found = std::ranges::find(bindings(), name, &Binding::name);
  if (found == bindings().end()) throw std::logic_error("no binding is called " + std::string(name));
  return *found;
}

void obey_keys(Workbench& bench, const Keyboard& keyboard) {
  for (const Keystroke& stroke : keyboard.strokes) {
    const auto matches = [&](const Keystroke& bound) {
      return bound.key == stroke.key && bound.character == stroke.character &&
             bound.with_control == stroke.with_control && (bound.is_repeat || !stroke.is_repeat);
    };
    for (const Binding& binding : bindings()) {
      if (std::ranges::any_of(binding.strokes, matches)) bench.later([&bench, &binding] { binding.act(bench); });
    }
  }
}

}  // namespace feelforce::ui
