// Every command that writes, against every file that it must not harm.
#include "support/program.hpp"
#include "support/world.hpp"

namespace feelforce {
namespace {

/// A scene with a script for now, one for later and one for a twin; a spare script; a trace and its force log.
class Inputs : public Folder {
 public:
  Inputs() {
    write("a.toml",
          "kind.k = { policy = 'now.lua', forces = [{ type = 'gravity' }] }\ncritter = [{ name = 'a', kind = 'k' }]\n"
          "event = [{ at = 9, set = { 'kind.k.policy' = 'sub/later.lua' } }]\n"
          "twin = [{ set = { 'kind.k.policy' = 'sub/twin.lua' } }]\n");
    shell(
        "mkdir sub; for s in now spare sub/later sub/twin; do echo 'function policy() return {} end' > $s.lua; done\n"
        "feelforce run a.toml --steps 2 --out t.csv --forces f.csv");
    before_ = contents();
  }

  void check_refuses(const std::string& command) const {
    const Outcome outcome = shell(command);
    INFO(command, "\n", outcome.err);
    CHECK(outcome.status == 2);
    CHECK(contains(outcome.err, "choose another name"));
    CHECK(contents() == before_);
  }

  /// The command ends with the option that takes the output's name.
  void check_spares(const std::string& input, const std::string& command) const {
    const std::string start = "feelforce " + command + " ";
    check_refuses(start + "\"$PWD\"/sub/.././" + input);
    if (!is_windows) check_refuses("ln -sf " + input + " soft; " + start + "soft");
    check_refuses("ln -f " + input + " hard; " + start + "hard");
  }

 private:
  std::string contents() const {
    std::string all;
    for (const char* name : {"a.toml", "now.lua", "spare.lua", "sub/later.lua", "sub/twin.lua", "t.csv", "f.csv"}) {
      all += read(name);
    }
    return all;
  }

  std::string before_;
};

void check_spares_the_scene(const std::string& command) {
  const Inputs inputs;
  for (const char* input : {"a.toml", "now.lua", "sub/later.lua", "sub/twin.lua"}) inputs.check_spares(input, command);
}

bool has_window() { return !contains(Folder().feelforce("--help").out, "not in this build"); }

TEST_CASE("run overwrites neither the scene nor a script") {
  check_spares_the_scene("run a.toml --out");
  check_spares_the_scene("run a.toml --policy sum --forces");
  // Wine has no name for a file that bash has opened.
  if (!is_windows) Inputs().check_refuses("feelforce run a.toml --out - >> a.toml");
}

TEST_CASE("compare overwrites neither the scene nor a script") {
  check_spares_the_scene("compare a.toml --out");
  check_spares_the_scene("compare a.toml --plot");
}

TEST_CASE("sweep overwrites neither the scene nor a script") {
  check_spares_the_scene("sweep a.toml --seeds 2 --out");
  check_spares_the_scene("sweep a.toml --seeds 2 --plot");
  Inputs().check_spares("spare.lua", "sweep a.toml --vary kind.k.policy=sum,spare.lua --plot");
}

TEST_CASE("no output replaces another scene, whatever it is called") {
  const Folder folder;
  const std::string scene = "[[critter]]\nname = 'mine'\n";
  folder.write("t.csv", "t,id,x,y\n0,a,1,2\n1,a,2,2\n");
  for (const char* name : {"b.toml", "c.TOML", "plain", "d.scene"}) folder.write(name, scene);
  folder.write("broken.toml", "[[critter");
  std::vector<std::string> names{"b.toml", "c.TOML", "plain", "d.scene", "broken.toml"};
  if (!is_windows) folder.shell("ln -s b.toml " + names.emplace_back("link.csv"));
  const std::string before = folder.shell("cat *").out;
  std::vector<std::string> commands{"run dodge --out",
                                    "run dodge --forces",
                                    "run t.csv --out",
                                    "compare dodge --out",
                                    "compare dodge --plot",
                                    "sweep dodge --seeds 2 --out",
                                    "sweep dodge --seeds 2 --plot"};
  if (has_window()) commands.emplace_back("screenshot dodge --out");
  for (const std::string& command : commands) {
    for (const std::string& name : names) {
      const Outcome outcome = folder.shell("DISPLAY=none feelforce " + command + " " + name);
      INFO(command, " ", name);
      CHECK(outcome.status == 2);
      CHECK(contains(outcome.err, "names a scene"));
    }
  }
  CHECK(folder.shell("cat *").out == before);
}

TEST_CASE("a chart does not replace a trace") {
  const Inputs inputs;
  inputs.check_refuses("feelforce compare a.toml --plot t.csv");
  inputs.check_refuses("feelforce sweep a.toml --seeds 2 --plot t.csv");
}

TEST_CASE("new overwrites nothing") { check_spares_the_scene("new --from a.toml"); }

TEST_CASE("run overwrites neither a trace nor its force log") {
  const Inputs inputs;
  for (const char* input : {"t.csv", "f.csv"}) {
    inputs.check_spares(input, "run t.csv --force-log f.csv --out");
    inputs.check_spares(input, "run f.csv --forces");
  }
}

TEST_CASE("screenshot overwrites no input") {
  if (!has_window()) return;
  const Inputs inputs;
  // It refuses before it opens a display, so naming one spares starting a virtual one.
  const std::string start = "export DISPLAY=none; ln -f ";
  for (const std::string input : {"a.toml", "sub/later.lua", "t.csv"}) {
    inputs.check_refuses(start + input + " x.png; feelforce screenshot a.toml --over t.csv --out x.png");
  }
  for (const std::string input : {"t.csv", "f.csv"}) {
    inputs.check_refuses(start + input + " x.png; feelforce screenshot t.csv --force-log f.csv --out x.png");
  }
}

TEST_CASE("two outputs cannot be one file, even one that is not there yet" * doctest::skip(is_windows)) {
  const Inputs inputs;
  inputs.shell("ln -s new dangling; ln -s . here; touch one; ln one two");
  for (const std::string command : {"run a.toml --forces", "compare a.toml --plot", "sweep a.toml --seeds 2 --plot"}) {
    for (const char* names : {" new --out here/new", " new --out dangling", " one --out two", " - --out /dev/stdout",
                              " - --out one > one"}) {
      inputs.check_refuses("feelforce " + command + names);
    }
  }
  CHECK_FALSE(std::filesystem::exists(inputs.path() / "new"));
  CHECK(inputs.feelforce("run a.toml --steps 1 --out /dev/null --forces /dev/null").status == 0);
}

TEST_CASE("a slip in one output's name costs no other file") {
  const Folder folder;
  folder.write("old.csv", "earlier");
  CHECK(folder.feelforce("run dodge --out old.csv --forces no/such.csv").status == 2);
  CHECK(folder.feelforce("compare dodge --out new.csv --plot no/such.svg").status == 2);
  CHECK(folder.read("old.csv") == "earlier");
  CHECK_FALSE(std::filesystem::exists(folder.path() / "new.csv"));
}

TEST_CASE("a disk that fills up keeps the earlier chart, and leaves no half of a new scene" *
          doctest::skip(is_windows)) {
  const Folder folder;
  folder.write("old.svg", "earlier");
  for (const std::string command : {"sweep dodge --seeds 2 --steps 1 --plot old.svg", "new a.toml"}) {
    const Outcome outcome = folder.shell("ulimit -f 1; feelforce " + command);
    CHECK(outcome.status == 1);
    CHECK(contains(outcome.err, "cannot be written"));
  }
  CHECK(folder.read("old.svg") == "earlier");
  CHECK(folder.shell("ls -A").out == "old.svg\n");
}

TEST_CASE("an output may be a named pipe, or another name for standard output" * doctest::skip(is_windows)) {
  const Folder folder;
  const std::string run = "timeout 60 feelforce run dodge --steps 1 --out ";
  const std::string rows = folder.shell(run + "-").out;
  CHECK(folder.shell("mkfifo pipe; " + run + "pipe > /dev/null & cat pipe; wait").out == rows);
  CHECK(folder.shell(run + "/dev/stdout").out == rows);
}

TEST_CASE("Ctrl+C while a trace is converted keeps whole rows and exits 130" * doctest::skip(is_windows)) {
  const Folder folder;
  // The pipe holds the writer back until the signal has been sent.
  const Outcome outcome = folder.shell(
      "{ echo t,id,x,y; seq -f '%.0f,a,1,2' 20000; } > t.csv; mkfifo pipe\n"
      "set -m; feelforce run t.csv --out pipe &\n"
      "{ read -r header; kill -INT $!; cat; } < pipe; wait $!");
  CHECK(outcome.status == 130);
  CHECK(outcome.out.ends_with('\n'));
  CHECK(contains(outcome.err, "rows so far are kept"));
}

}  // namespace
}  // namespace feelforce
