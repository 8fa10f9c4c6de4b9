// States as the window shows and edits them, the outliner, and several critters at once.
#include "session/editing/states.hpp"

#include "session/editing/several.hpp"
#include "session/outline.hpp"
#include "session/session.hpp"
#include "support/world.hpp"

namespace feelforce {
namespace {

/// The guard goes at 1 m/s in steps of an eighth of a second, so it is first past x = 1 at step 9.
const std::string watchmen = R"(
sim.dt = 0.125
view.select = "ann"
wall = [{ from = [0, 9], to = [1, 9] }]
expect = [{ eventually = 'critter("ann").state == "chase"' }]
spawn = [{ name = "night", kind = "guard", count = 3, position = [-50, 0], spacing = [0, 2] }]
critter = [
  { name = "ann", kind = "guard", velocity = [1, 0] },
  { name = "bob", kind = "guard", position = [-9, 0], max_force = 3 },
  { name = "cat", position = [0, 5] },
]
[kind.guard]
max_force = 5
state = "patrol"
transitions = [
  { from = "patrol", to = "chase", if = 'self.x > 1 and not line_of_sight(self, vec(0, 20))' },
  { from = "chase", to = "patrol", if = "time_in_state >= 1 and self.x < 2.2" },
]
forces = [{ type = "steer", force = [0, 0], states = "chase", if = 'self.state == "chase"' }]
)";

struct Watchmen : Session {
  Watchmen() : Session(test_scene(watchmen), 1) {}

  void go_to(std::int64_t step) {
    while (source().last_step() < step) playback.step();
    playback.seek(step);
    while (playback.is_seeking()) playback.advance(0, unlimited);
    catch_up(unlimited, 0);
  }
  Critter ann() {
    world.emplace(view());
    return world->critter(state().index_of(model(), "ann"));
  }
  template <class Change, class... Arguments>
  bool change(Change rewrite, Arguments... arguments) {
    const bool is_made = editor.change([&](Value& document) { rewrite(document, editor.authored(), arguments...); });
    editor.end_undo_step();
    return is_made;
  }
  std::vector<std::string> found(const char* search) const {
    std::vector<std::string> names;
    for (const OutlineRow& row : outline_of(view(), search)) names.push_back(row.name);
    return names;
  }

  std::optional<WorldView> world;
};

using WatchmenNames = std::vector<std::string>;

TEST_CASE("the strip has a span for each state, and a change's step shows the values that fired it") {
  Watchmen session;
  session.go_to(12);
  REQUIRE(session.states.spans().size() == 2);
  const StateSpan change = *session.states.change_before(12);
  CHECK(change.name == "chase");
  CHECK(change.step == 9);
  CHECK(change.from == 1.125);
  session.go_to(8);
  CHECK_FALSE(session.states.conditions().at(0).is_met);
  session.go_to(change.step);
  const ConditionReading fired = session.states.conditions().at(0);
  CHECK(fired.is_met);
  CHECK(fired.clauses.at(0).values == "1.125");
  CHECK(fired.clauses.at(1).text == "not line_of_sight(self, vec(0, 20))");
  CHECK(fired.clauses.at(1).holds);
}

TEST_CASE("the strip is replayed for another critter, and loses the future that an edit drops") {
  Watchmen session;
  session.go_to(12);
  session.selection.select_named("bob");
  session.go_to(12);
  CHECK(session.states.spans().size() == 1);
  session.selection.select_named("ann");
  session.go_to(4);
  CHECK(session.states.spans().size() == 2);
  session.editor.apply(parse_edit("kind.guard.transitions.0.if='false'"));
  session.go_to(12);
  REQUIRE(session.states.spans().size() == 1);
  CHECK(session.states.spans().front().to == 1.5);
}

TEST_CASE("renaming a state follows it everywhere, and the running critter stays in it, as it does through undo") {
  Watchmen session;
  session.go_to(12);
  REQUIRE(session.change(rename_state, "critter.ann", "chase", "hunt"));
  CHECK_FALSE(contains(to_text(session.editor.authored().document()), "chase"));
  CHECK(state_name(session.ann()) == "hunt");
  CHECK(time_in_state(session.ann()) == 0.375);
  session.editor.undo();
  CHECK(state_name(session.ann()) == "chase");
  CHECK_FALSE(session.change(rename_state, "kind.guard", "chase", "patrol"));
}

TEST_CASE("removing a state removes its transitions and mutes its forces") {
  Watchmen session;
  session.go_to(12);
  REQUIRE(session.change(remove_state, "kind.guard", "chase"));
  CHECK(state_name(session.ann()) == "patrol");
  CHECK(session.ann().traits().machine.transitions.empty());
  CHECK_FALSE(session.ann().traits().force(0).enabled);
  REQUIRE(session.change(remove_state, "kind.guard", "patrol"));
  CHECK_FALSE(session.ann().traits().machine.is_set());
}

TEST_CASE("a state stays while no transition leads to it") {
  Watchmen session;
  REQUIRE(session.change(edit_transition, Edit{"kind.guard.transitions.0", {}}));
  REQUIRE(session.change(add_state, "critter.ann", "rest"));
  CHECK(session.ann().traits().machine.names == WatchmenNames{"patrol", "chase", "rest"});
  REQUIRE(session.change(add_transition, "kind.guard"));
  CHECK(session.ann().traits().machine.transitions.back().to == "chase");
  REQUIRE(session.change(set_first_state, "critter.ann", "rest"));
  CHECK(state_name(session.ann()) == "rest");
}

TEST_CASE("the outliner lists everything, and finds by name, kind, force and state") {
  Watchmen session;
  session.go_to(12);
  CHECK(session.found("") == WatchmenNames{"guard", "ann", "bob", "night", "cat", "wall 0"});
  CHECK(session.found("CAT") == WatchmenNames{"cat"});
  CHECK(session.found("steer chase") == WatchmenNames{"guard", "ann"});
  CHECK(session.found("night-2") == WatchmenNames{"guard", "night", "night-2"});
  CHECK(session.found("zebra").empty());
  CHECK(outline_of(session.view(), "patrol").front().critters.size() == 4);
}

TEST_CASE("several critters share controls, which change only them, and stay selected through a restart") {
  Watchmen session;
  session.selection.toggle(std::vector{session.state().id[1]});
  session.restart();
  REQUIRE(session.selection.tables() == WatchmenNames{"critter.ann", "critter.bob"});
  const std::vector<SharedSection> sections = shared_controls(session.scene(), session.selection.tables());
  REQUIRE(sections.size() == 2);
  const auto named = [](const SharedSection& section, const char* name) {
    return *std::ranges::find_if(section.controls, [&](const Control& each) { return each.info.name == name; });
  };
  CHECK(named(sections[0], "max_force").is_mixed);
  CHECK_FALSE(named(sections[0], "radius").is_mixed);
  CHECK(named(sections[1], "force").path == "critter.ann.forces.steer.force");
  CHECK(named(sections[1], "force").other_paths == WatchmenNames{"critter.bob.forces.steer.force"});
  CHECK(shared_controls(session.scene(), {"critter.ann", "critter.cat"}).size() == 1);
  session.selection.toggle(std::vector{session.state().id[0]});
  CHECK(session.selection.tables() == WatchmenNames{"critter.bob"});
}

}  // namespace
}  // namespace feelforce
