// Each line is PATH=VALUE, or a path to remove. It is applied both to a scene and to a running world.
#include <sstream>

#include "harness.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace feelforce;
  static const Scene scene = fuzzed_scene(R"(
wall = [{ from = [0, 0], to = [1, 1] }]
path = [{ name = "p", points = [[0, 0], [1, 1]] }]
kind.a = { max_speed = 2, listener = "car", forces = [{ type = "group", forces = [{ type = "seek", target = "c" }] }] }
kind.b = { parent = "a", solid = true, rules = [{ type = "emit" }] }
critter = [{ name = "c", shape = "box", position = [1, 2] }]
spawn = [{ name = "s", kind = "b", count = 3 }]
)");
  return fuzz(data, size, [](const std::string& text) {
    std::istringstream lines(text);
    std::vector<Edit> edits;
    for (std::string line; std::getline(lines, line);) {
      edits.push_back(line.find('=') == std::string::npos ? Edit{line, {}} : parse_edit(line));
    }
    if (text.size() % 2 == 0) return step_a_little(scene.edited(edits));
    Simulation running(scene, 1);
    running.apply(edits);
    if (running.state().count() < 1000) running.step();
  });
}
