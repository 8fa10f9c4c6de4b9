#include "trace/read/limits.hpp"

#include <fmt/format.h>

#include "scene/save/save.hpp"
#include "sim/navigation/nav_cache.hpp"
#include "support/program.hpp"
#include "support/world.hpp"

namespace feelforce {
namespace {

std::string with_commas(std::size_t number) {
  return number < 1000 ? std::to_string(number) : fmt::format("{},{:03}", with_commas(number / 1000), number % 1000);
}

std::size_t values_in(const Value& value) {
  std::size_t count = 1;
  for (const Value& item : value.items) count += values_in(item);
  return count;
}

TEST_CASE("the manual states each limit as the code has it") {
  const std::string page = file_bytes(FEELFORCE_SOURCE_DIR "/docs/scenes.md");
  const std::vector<std::pair<std::string, std::size_t>> limits{
      {"A scene or script file", max_scene_bytes >> 20U},
      {"Values in a file", max_values},
      {"Dots in all of a file's keys and headers", max_key_dots},
      {"Nesting of tables, lists, dotted keys, parents and JSON objects", max_nesting},
      {"Critters", max_critters},
      {"Kinds", max_kinds},
      {"Forces, rules, states or transitions in one list", max_parts},
      {"Forces and rules in all", max_built_parts},
      {"Events", max_events},
      {"Expectations", max_expectations},
      {"Conditions and motions", max_formulas},
      {"Links", max_links},
      {"Sizes of critter that `navigate`", max_navigating_radii},
      {"Walls, in a scene that uses `navigate`", max_navigated_walls},
      {"A trace's lines, and its rows", max_trace_rows},
      {"A trace's agents", max_trace_agents},
      {"A trace's columns or keys", max_trace_columns},
      {"A trace's different forces", max_trace_forces},
      {"A row of CSV", max_csv_record_bytes >> 20U},
      {"A JSON object", max_json_object_bytes >> 20U},
  };
  for (const auto& limit : limits) {
    const std::string row = "| " + limit.first + " | " + with_commas(limit.second) + " ";
    CHECK_MESSAGE(contains(page, row), row);
  }
}

TEST_CASE("a recording with the most events fits in a file") {
  for (const std::string change : {"pointer = [-12.345678901234567, -12.345678901234567, -12.345678901234567]",
                                   "set = { \"kind.prey.forces.evade-bullet.intensity\" = 0.12345678901234567 }"}) {
    const std::string event = "\n[[event]]\nat = 1234.5666666666666\n" + change + "\n";
    const Scene scene = test_scene(
        "world.dimensions = 3\nkind.prey = { max_speed = 1, forces = [{ type = 'evade-bullet' }] }\n" + event);
    CHECK(event.size() * max_events < max_scene_bytes * 3 / 4);
    CHECK(values_in(scene.document().find("event")->items.at(0)) * max_events < max_values * 3 / 4);
  }
}

TEST_CASE("a scene that could not be opened again is not saved") {
  Value document = Value::of_table();
  document.set("about", Value::of_text(std::string(max_scene_bytes, 'a')));
  CHECK_THROWS_WITH_AS(document_text(document), doctest::Contains("16 MiB"), InputError);
}

TEST_CASE("an edit shares the events, which keep their place in the document") {
  const std::string events = "[[event]]\nat = 1\npress = 'up'\n[[event]]\nat = 2\nrelease = 'up'\n";
  const Scene scene = test_scene(events + "[sim]\ndt = 1\n");
  const Scene edited = scene.edited(std::array{parse_edit("sim.dt=2")});
  CHECK(&edited.events() == &scene.events());
  CHECK(patched_text(scene.source().text, edited.document()) == events + "[sim]\ndt = 2\n");
  const Scene later = edited.edited(std::array{parse_edit("event.0.at=3")});
  CHECK(later.events().at(0).at == 2);
  CHECK(later.events().at(1).at == 3);
  CHECK(scene.events().at(0).at == 1);
}

}  // namespace
}  // namespace feelforce
