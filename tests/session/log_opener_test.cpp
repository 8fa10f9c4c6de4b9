// Opening a game's log in the session: its reading options, its level and its states.
#include <fmt/format.h>

#include "session/files/files.hpp"
#include "support/program.hpp"
#include "support/world.hpp"

namespace feelforce {
namespace {

struct LogDesk {
  explicit LogDesk(const Folder& in) : folder(in) { files.keep_in(folder.path() / "config"); }

  std::string path(const std::string& name) const { return (folder.path() / name).string(); }
  void set(const std::string& key, const std::string& text) {
    files.logs.set(*std::ranges::find(reading_options(), key, &ReadingOption::key), text);
  }
  void open(const std::string& name, const std::string& level = "") {
    files.open(path(name));
    if (!level.empty()) files.logs.set_level(path(level));
    files.logs.open();
    session.catch_up(unlimited, 0);
  }

  const Folder& folder;
  Session session{test_scene(""), 1};
  Files files{session};
};

constexpr const char* german_log = "frame,Wer,PX,y\n0,a,0,0\n0,b,5,0\n1,a,3,0\n1,b,5,1\n";

TEST_CASE("a log that wants options opens once they are given, and they are offered next time") {
  const Folder folder;
  folder.write("monday.csv", german_log);
  folder.write("tuesday.csv", german_log);
  folder.write("other.csv", "time,id,x,y\n0,a,0,0\n1,a,1,0\n");
  LogDesk first(folder);
  first.open("monday.csv");
  REQUIRE(first.files.logs.form);
  CHECK_FALSE(first.files.logs.form->problem.empty());
  CHECK(first.session.run.can_edit());
  first.files.logs.set_role(1, "id");
  first.files.logs.set_role(2, "x");
  first.set("fps", "fast");
  CHECK_FALSE(first.files.logs.form->problem.empty());
  first.set("fps", "30");
  first.set("engine", "godot-2d");
  first.files.logs.open();
  REQUIRE_FALSE(first.files.logs.form);
  CHECK(first.session.state().motion.velocity[0] == Near{90, 0});
  CHECK(first.files.preferences.recent().at(0) == first.path("monday.csv"));

  for (const char* same_columns : {"monday.csv", "tuesday.csv"}) {
    LogDesk later(folder);
    later.open(same_columns);
    CHECK(later.session.model().terms.length_unit == "px");
  }
  first.open("other.csv");
  CHECK(first.session.model().terms.length_unit == "m");
}

/// 1.6 MB, and with no newline at its end. Each of two agents walks along x at a metre a second.
std::string long_log(bool is_sorted_by_agent) {
  constexpr int frames = 8000;
  std::string log = "time,id,x,y,remark";
  for (int row = 0; row < 2 * frames; ++row) {
    const int frame = is_sorted_by_agent ? row % frames : row / 2;
    const int agent = is_sorted_by_agent ? row / frames : row % 2;
    log += fmt::format("\n{0},a{1},{0},{1},{2:z<80}", frame, agent, "");
  }
  return log;
}

TEST_CASE("a long log is opened over several frames, and is then as if it had been read in one go") {
  const Folder folder;
  for (const bool is_sorted_by_agent : {false, true}) {
    folder.write("long.csv", long_log(is_sorted_by_agent));
    LogDesk desk(folder);
    desk.open("long.csv");
    REQUIRE(desk.files.logs.form);
    CHECK(desk.files.logs.form->share_read.value_or(0) > 0.5);
    CHECK(desk.session.run.can_edit());
    desk.files.update(0);
    REQUIRE_FALSE(desk.files.logs.form);
    CHECK(desk.session.source().last_step() == 7999);
    for (const int frame : {3000, 7999}) {
      desk.session.run.seek(frame, no_deadline);
      CHECK(desk.session.state().motion.position[1] == Near{static_cast<double>(frame), 1});
      CHECK(desk.session.state().motion.velocity[1] == Near{1, 0});
    }
  }
}

TEST_CASE("the opening of a long log can be cancelled") {
  const Folder folder;
  folder.write("long.csv", long_log(false));
  LogDesk desk(folder);
  desk.open("long.csv");
  desk.files.logs.form.reset();
  desk.files.update(0);
  CHECK(desk.session.run.can_edit());
}

TEST_CASE("options saved in a level keep its comments, and serve the command line") {
  const Folder folder;
  const std::string level = "# The yard.\n[[wall]]\nfrom = [0, 1]  # north\nto = [1, 1]\n";
  folder.write("game.csv", german_log);
  folder.write("yard.toml", level);
  for (const char* name : {"", "yard.toml"}) {
    LogDesk desk(folder);
    desk.files.open(desk.path("game.csv"));
    if (*name != '\0') desk.files.logs.set_level(desk.path(name));
    desk.set("columns", "id=Wer,x=PX");
    desk.set("fps", "30");
    desk.files.logs.save_in_level();
  }
  CHECK(folder.read("yard.toml").starts_with(level));
  CHECK(folder.feelforce("check game.csv --with yard.toml").status == 0);
  CHECK(folder.feelforce("check game.csv --with game-level.toml").status == 0);
}

TEST_CASE("the session shows a level's obstacles, and tests its expectations") {
  const Folder folder;
  folder.write("game.csv", "time,id,x,y\n0,a,0,0\n1,a,1,0\n2,a,2,0\n2,late,9,9\n3,a,3,0\n3,late,9,9\n");
  folder.write("level.toml",
               "[[spawn]]\nname = 'post'\ncount = 2\nposition = [0, 5]\nspacing = [4, 0]\nfixed = true\n"
               "[[critter]]\nname = 'late'\nfixed = true\n"
               "[[expect]]\nalways = 'distance(\"a\", \"post-1\") > 5'\n"
               "[[expect]]\neventually = 'distance(\"a\", \"post-1\") < 5'\n");
  LogDesk desk(folder);
  desk.open("game.csv", "level.toml");
  Session& session = desk.session;
  CHECK(session.state().count() == 3);
  REQUIRE(session.selection.select_named("post-1"));
  CHECK(session.state().motion.position[session.selection.index()] == Near{4, 5});
  session.playback.seek(3);
  session.playback.advance(0, 10);
  session.catch_up(unlimited, 100);
  CHECK(session.state().name_of(session.model(), session.selection.index()) == "post-1");
  REQUIRE(session.diagnostics.findings().size() == 1);
  CHECK(session.diagnostics.findings()[0]->message.find("< 5") != std::string::npos);
}

TEST_CASE("the selected agent's states become spans of time") {
  const Folder folder;
  folder.write("game.csv",
               "time,id,x,y,state\n0,a,0,0,patrol\n0,b,0,9,idle\n1,a,1,0,patrol\n1,b,0,9,idle\n2,a,2,0,chase\n"
               "2,b,0,9,idle\n3,a,3,0,\n4,a,4,0,patrol\n5,a,5,0,patrol\n");
  LogDesk desk(folder);
  desk.open("game.csv");
  const StateHistory& states = desk.session.states;
  REQUIRE(states.spans().size() == 3);
  CHECK(states.spans()[0].to == 2);
  CHECK(states.at(2.5)->name == "chase");
  CHECK(states.at(3.5) == nullptr);
  CHECK(states.at(4.5)->state == states.at(0)->state);

  desk.session.selection.select_named("b");
  desk.session.catch_up(unlimited, 0);
  REQUIRE(states.spans().size() == 1);
  CHECK(states.spans()[0].name == "idle");
}

}  // namespace
}  // namespace feelforce
