#include "session/files/files.hpp"

#include <doctest/doctest.h>

#include <algorithm>

#include "base/encoding.hpp"
#include "gameplay/gameplay.hpp"
#include "scene/catalogue.hpp"
#include "script/scripts.hpp"
#include "support/program.hpp"

namespace feelforce {
namespace {

std::string moth_scene(const std::string& speed, const std::string& radius = "0.5") {
  return "# Mine.\n[kind.moth]\nmax_speed = " + speed + "   # Tuned.\nradius = " + radius +
         "\n\n[[critter]]\nname = \"moth\"\nkind = \"moth\"\n";
}

const std::string scripted_moth = moth_scene("3") + "forces = [{ type = \"script\", file = \"pull.lua\" }]\n";

std::string pull_script(int newtons) {
  return "function force(self, world, params) return vec(" + std::to_string(newtons) + ", 0) end\n";
}

/// A window without its screen. Dropping one is a kill.
struct Desk {
  Desk(const Folder& folder, const std::string& name, const std::vector<Edit>& overrides = {})
      : session(Scene(find_scene(name.ends_with(".toml") ? (folder.path() / name).string() : name),
                      std::make_shared<Registry>(with_scripts(standard_registry())), overrides),
                1) {
    files.keep_in(folder.path() / "config");
    wait();
  }

  /// Half a second of frames.
  void wait() {
    for (int frame = 0; frame < 30; ++frame) {
      session.editor.end_undo_step();
      files.update(now += 1.0 / 60);
    }
  }
  void set(const std::string& edit) {
    REQUIRE(session.editor.apply(parse_edit(edit)));
    wait();
  }
  void answer(const std::string& words) {
    REQUIRE(files.prompts.question.has_value());
    const auto& answers = files.prompts.question->answers;
    files.prompts.answer(static_cast<std::size_t>(std::ranges::find(answers, words, &Answer::words) - answers.begin()));
    wait();
  }
  const Traits& moth() const { return session.model().traits(session.model().find_group("critter.moth")); }
  double pull() { return session.explain().rows_of(0, moth())[0].applied.x; }

  Session session;
  Files files{session};
  double now = 0;
};

struct MothFolder : Folder {
  MothFolder() { write("moth.toml", moth_scene("3")); }
};

}  // namespace

TEST_CASE("a save writes the edit, and neither the command line's values nor anything else") {
  const MothFolder folder;
  Desk desk(folder, "moth.toml", {parse_edit("kind.moth.radius=2")});
  CHECK_FALSE(desk.files.has_unsaved_edits());
  desk.set("kind.moth.max_speed=4.5");
  CHECK(desk.files.has_unsaved_edits());
  desk.files.scene_file.save();
  desk.wait();
  CHECK(folder.read("moth.toml") == moth_scene("4.5"));
  CHECK_FALSE(desk.files.has_unsaved_edits());

  folder.write("moth.toml", moth_scene("6"));
  desk.wait();
  CHECK(desk.moth().max_speed == 6);
  CHECK(desk.moth().radius == 2);
}

TEST_CASE("a scene and its script reload into the running world, and a broken one leaves it running") {
  const Folder folder;
  folder.write("moth.toml", scripted_moth);
  folder.write("pull.lua", pull_script(1));
  Desk desk(folder, "moth.toml");
  desk.session.playback.step();
  folder.write("next", pull_script(2));
  std::filesystem::rename(folder.path() / "next", folder.path() / "pull.lua");
  desk.wait();
  CHECK(desk.pull() == 2);

  folder.write("pull.lua", "function force(");
  desk.wait();
  CHECK(desk.files.scene_file.problem().find("pull.lua") != std::string::npos);
  CHECK(desk.pull() == 2);
  folder.write("pull.lua", pull_script(3));
  folder.write("moth.toml", moth_scene("oops"));
  desk.wait();
  CHECK(desk.files.scene_file.problem().find("moth.toml:3") != std::string::npos);
  folder.write("moth.toml", scripted_moth);
  desk.wait();
  CHECK(desk.files.scene_file.problem().empty());
  CHECK(desk.pull() == 3);
  CHECK(desk.session.state().clock.step == 1);
}

TEST_CASE("a file that is empty for an instant while it is written is not loaded") {
  const MothFolder folder;
  Desk desk(folder, "moth.toml");
  folder.write("moth.toml", "");
  desk.files.update(desk.now += 0.11);
  CHECK(desk.session.state().count() == 1);
}

TEST_CASE("a file that changes under unsaved edits is a question") {
  const MothFolder folder;
  Desk desk(folder, "moth.toml");
  desk.set("kind.moth.max_speed=4");
  folder.write("moth.toml", moth_scene("3", "0.7"));
  desk.files.scene_file.save();
  CHECK(folder.read("moth.toml") == moth_scene("3", "0.7"));
  std::string wanted;
  SUBCASE("keep both") {
    desk.answer("Keep both");
    wanted = moth_scene("4", "0.7");
  }
  SUBCASE("keep mine") {
    desk.answer("Keep mine");
    wanted = moth_scene("4");
  }
  SUBCASE("use the file's") {
    desk.answer("Use the file's");
    wanted = moth_scene("3", "0.7");
  }
  desk.files.scene_file.save();
  CHECK(folder.read("moth.toml") == wanted);
}

TEST_CASE("a broken file is saved over only on purpose, and one opened broken loads once mended") {
  const MothFolder folder;
  Desk desk(folder, "moth.toml");
  desk.set("kind.moth.max_speed=4");
  folder.write("moth.toml", "half a thought");
  desk.files.scene_file.save();
  desk.answer("Cancel");
  CHECK(folder.read("moth.toml") == "half a thought");

  desk.files.open((folder.path() / "moth.toml").string());
  desk.answer("Don't save");
  CHECK_FALSE(desk.files.scene_file.has_loaded());
  folder.write("moth.toml", moth_scene("8"));
  desk.wait();
  CHECK(desk.moth().max_speed == 8);
  CHECK(desk.files.scene_file.problem().empty());
}

TEST_CASE("closing asks, and a save that fails keeps the window open") {
  const Folder folder;
  Desk desk(folder, "springs");
  desk.set("sim.seed=7");
  desk.files.close();
  desk.answer("Save");
  REQUIRE(desk.files.prompts.wants_file_to(FileRequest::Purpose::save));
  desk.files.prompts.pick(folder.path() / "missing" / "mine");
  CHECK_FALSE(desk.files.is_closed());
  desk.files.close();
  desk.answer("Save");
  desk.files.prompts.pick(folder.path() / "mine");
  CHECK(desk.files.is_closed());
  CHECK(folder.read("mine.toml").find("seed = 7") != std::string::npos);
  CHECK(Preferences(folder.path() / "config").recent() == std::vector{(folder.path() / "mine.toml").string()});
}

TEST_CASE("save as takes the scripts along, and asks before it replaces one") {
  const Folder folder;
  const Folder other;
  folder.write("moth.toml", scripted_moth);
  folder.write("pull.lua", pull_script(1));
  other.write("pull.lua", pull_script(9));
  Desk desk(folder, "moth.toml");
  desk.files.scene_file.save_as(other.path() / "copy.toml");
  CHECK(other.read("pull.lua") == pull_script(9));
  desk.answer("Replace");
  CHECK(other.read("copy.toml") == scripted_moth);
  CHECK(other.read("pull.lua") == pull_script(1));
  other.write("pull.lua", pull_script(5));
  desk.wait();
  CHECK(desk.pull() == 5);
}

TEST_CASE("edits outlast a kill, and are not offered while their window lives") {
  const MothFolder folder;
  {
    Desk killed(folder, "moth.toml");
    killed.set("kind.moth.max_speed=4");
    CHECK_FALSE(Desk(folder, "moth.toml").files.offer.has_value());
  }
  folder.write("moth.toml", moth_scene("3", "0.7"));
  Desk desk(folder, "springs");
  REQUIRE(desk.files.offer.has_value());
  desk.files.restore(*desk.files.offer);
  desk.answer("Keep both");
  desk.files.scene_file.save();
  CHECK(folder.read("moth.toml") == moth_scene("4", "0.7"));
  CHECK(Desk(folder, "moth.toml").files.drafts().empty());
}

TEST_CASE("going through built-in scenes asks nothing, and the edits are there on coming back") {
  const Folder folder;
  Desk desk(folder, "springs");
  desk.set("sim.seed=7");
  desk.files.open("vortex");
  CHECK(desk.files.scene_file.name() == "vortex");
  CHECK_FALSE(desk.files.offer.has_value());
  desk.files.open("springs");
  REQUIRE(desk.files.offer.has_value());
  desk.files.restore(*desk.files.offer);
  CHECK(desk.session.model().settings.seed == 7);
  CHECK(desk.files.has_unsaved_edits());
}

TEST_CASE("no set of edits to a built-in scene is dropped to make room for another") {
  const Folder folder;
  Desk desk(folder, "springs");
  for (int seed = 2; seed < 22; ++seed) {
    desk.set("sim.seed=" + std::to_string(seed));
    desk.files.open(seed % 2 == 0 ? "vortex" : "springs");
  }
  REQUIRE(desk.files.drafts().size() == 20);
  CHECK(desk.files.drafts().back().document.find("sim")->find("seed")->number == 2);
}

TEST_CASE("edits that the user gave up are not offered again") {
  const MothFolder folder;
  folder.write("game.csv", "t,id,x,y\n0,moth,0,0\n1,moth,1,0\n");
  {
    Desk desk(folder, "moth.toml");
    desk.set("kind.moth.max_speed=4");
    SUBCASE("on closing") {
      desk.files.close();
      desk.answer("Don't save");
    }
    SUBCASE("on opening a log") {
      desk.files.open((folder.path() / "game.csv").string());
      desk.answer("Don't save");
      desk.files.logs.open();
    }
  }
  CHECK(Desk(folder, "moth.toml").files.drafts().empty());
}

TEST_CASE("forces keep their colours through edits, a save and a new start") {
  const Folder folder;
  const std::string scene = moth_scene("3") + "forces = [{ type = 'drag' }, { type = 'gravity' }]\n";
  folder.write("moth.toml", scene);
  Desk desk(folder, "moth.toml");
  const auto colours = [](Desk& at) {
    at.session.explain();
    return std::array{at.session.explanation.palette().of("drag"), at.session.explanation.palette().of("gravity")};
  };
  const auto at_first = colours(desk);
  desk.set("kind.moth.max_speed=4");
  desk.files.scene_file.save();
  CHECK(folder.read("moth.toml").find("colours") == std::string::npos);

  for (const char* forces : {"[{ type = 'gravity' }, { type = 'drag' }]",
                             "[{ type = 'wander' }, { type = 'gravity' }, { type = 'drag' }]"}) {
    desk.set(std::string("critter.moth.forces=") + forces);
    CHECK(bool(colours(desk) == at_first));
    desk.files.scene_file.save();
    desk.wait();
    CHECK_FALSE(desk.files.has_unsaved_edits());
    Desk later(folder, "moth.toml");
    CHECK(bool(colours(later) == at_first));
  }
  CHECK_FALSE(desk.session.editor.apply(parse_edit("view.colours={ drag = 0 }")));
}

TEST_CASE("files that are dropped together open together") {
  const MothFolder folder;
  folder.write("game.csv", "t,id,x,y\n0,moth,0,0\n1,moth,1,0\n");
  folder.write("later.csv", "t,id,x,y\n0,moth,0,0\n1,moth,2,0\n");
  folder.write("level.toml", "[[wall]]\nfrom = [0, 1]\nto = [1, 1]\n");
  folder.write("notes.txt", "Remember the milk.\n");
  folder.write("pull.lua", pull_script(1));
  Desk desk(folder, "springs");
  const auto drop = [&](std::vector<std::string> names) {
    for (std::string& name : names) name = (folder.path() / name).string();
    desk.files.open_together(names);
    desk.files.logs.open();
  };
  drop({"game.csv", "pull.lua", "notes.txt", "moth.toml"});
  CHECK(desk.files.scene_file.name() == "moth.toml");
  CHECK(desk.session.laid_over.name().ends_with("game.csv"));
  CHECK(desk.session.run.messages.latest() == "Not opened with the others: notes.txt");

  drop({"level.toml", "game.csv", "later.csv"});
  CHECK(desk.session.file().name.ends_with("game.csv"));
  CHECK(desk.session.model().walls.size() == 1);
  CHECK(desk.session.laid_over.name().ends_with("later.csv"));
}

TEST_CASE("preferences that an editor has saved as UTF-16 are read") {
  const Folder folder;
  folder.write("window.toml", encoded_like("\xff\xfe", "recent = ['a.toml']\r\n"));
  CHECK(Preferences(folder.path()).recent() == std::vector<std::string>{"a.toml"});
}

TEST_CASE("a config folder of format 1 is read") {
  const Folder folder;
  std::filesystem::copy(FEELFORCE_SOURCE_DIR "/tests/fixtures/v1/config", folder.path() / "config",
                        std::filesystem::copy_options::recursive);
  Desk desk(folder, "springs");
  CHECK(desk.files.preferences.recent().at(0) == "/games/guard.toml");
  CHECK(desk.files.preferences.layout().at("left") == 320);
  desk.files.restore(desk.files.offer.value());
  CHECK(desk.session.model().settings.seed == 7);
  folder.write("game.csv", "Zeit,Wer,x,y\n0,moth,0,0\n1,moth,1,0\n");
  desk.files.logs.ask((folder.path() / "game.csv").string());
  CHECK(desk.files.logs.form.value().settings.columns == "time=Zeit,id=Wer");
}

}  // namespace feelforce
