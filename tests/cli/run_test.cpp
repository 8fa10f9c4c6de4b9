#include "scene/catalogue.hpp"
#include "support/program.hpp"
#include "support/world.hpp"

namespace feelforce {
namespace {

const char* const falling = "[[critter]]\nname = 'a'\nforces = [{ type = 'gravity' }]\n";

std::string column(const std::string& csv, const std::string& name) {
  std::string cells;
  for (const CsvRow& row : csv_rows(csv)) cells += row.at(name) + " ";
  return cells;
}

TEST_CASE("--every keeps each Nth step, and the first and last") {
  const Folder folder;
  folder.write("a.toml", falling);
  REQUIRE(folder.feelforce("run a.toml --steps 8 --every 3 --out t.csv --forces f.csv").status == 0);
  CHECK(column(folder.read("t.csv"), "step") == "0 3 6 8 ");
  CHECK(column(folder.read("f.csv"), "step") == "0 3 6 7 ");
}

TEST_CASE("a trace on standard output is only CSV, and reads back exactly") {
  const Folder folder;
  folder.write("a.toml", falling);
  const Outcome outcome = folder.feelforce("run a.toml --steps 7 --out -");
  const auto rows = csv_rows(outcome.out);
  REQUIRE(rows.size() == 8);
  CHECK(std::stod(rows.back().at("y")) == World(falling).steps(7)["a"].position().y);
  CHECK(contains(outcome.err, "state hash"));
}

TEST_CASE("--time ends at that time when an event changes dt") {
  const Folder folder;
  folder.write("a.toml", std::string("[sim]\ndt = 0.5\n[[event]]\nat = 1\nset = { 'sim.dt' = 0.25 }\n") + falling);
  CHECK(column(folder.feelforce("run a.toml --time 2 --out -").out, "time") == "0 0.5 1 1.25 1.5 1.75 2 ");
}

TEST_CASE("a blow-up names critter, force and step, and keeps the finite rows") {
  const Folder folder;
  folder.write("a.toml",
               "[[critter]]\nname = 'puck'\nradius = 1\nvelocity = [1, 0]\n"
               "forces = [{ type = 'gravity' }, { type = 'drag', name = 'syrup', intensity = 6000 }]");
  const Outcome outcome = folder.feelforce("run a.toml --steps 1000 --out t.csv");
  const auto rows = csv_rows(folder.read("t.csv"));
  CHECK(outcome.status == 1);
  CHECK(contains(outcome.err, "'puck'"));
  CHECK(contains(outcome.err, "under the force 'syrup'"));
  CHECK(contains(outcome.err, "step " + std::to_string(rows.size())));
  // The speed grows 99 times a step, and doubles end near 99^154.
  CHECK(rows.size() > 150);
  CHECK(std::isfinite(std::stod(rows.back().at("vx"))));
}

TEST_CASE("failing to write is an error, not a quiet success" * doctest::skip(is_windows)) {
  const Folder folder;
  CHECK(folder.feelforce("run dodge --out no/such/folder.csv").status == 2);
  const Outcome full = folder.feelforce("run dodge --steps 1 --out /dev/full");
  CHECK(full.status == 1);
  CHECK(contains(full.err, "No space left"));
  CHECK(folder.feelforce("list > /dev/full").status == 1);
  const Outcome piped = folder.shell("set -o pipefail; feelforce run dodge --time 1000 --out - | head -1");
  CHECK(piped.status == 1);
  CHECK(piped.err.empty());
  const Outcome with_file = folder.shell("feelforce run dodge --time 1000 --out - --forces f.csv | head -1");
  CHECK(contains(with_file.err, "'f.csv' was not saved"));
}

TEST_CASE("Ctrl+C keeps whole rows and exits 130") {
  const Folder folder;
  const Outcome outcome = folder.shell(
      "set -m; feelforce run dodge --time 1e9 --every 10 --out t.csv &\n"
      "until [ -s .feelforce-* ]; do sleep 0.05; done; kill -INT $!; wait $!");
  CHECK(outcome.status == 130);
  CHECK(folder.read("t.csv").ends_with('\n'));
}

TEST_CASE("a run that is killed leaves the earlier files") {
  const Folder folder;
  folder.write("t.csv", "earlier trace");
  folder.write("f.csv", "earlier forces");
  folder.shell(
      "set -m; feelforce run dodge --time 1e9 --out t.csv --forces f.csv &\n"
      "until [ $(find . -name '.feelforce-*' -size +0 | wc -l) = 2 ]; do sleep 0.05; done; kill -KILL $!; wait $!");
  CHECK(folder.read("t.csv") == "earlier trace");
  CHECK(folder.read("f.csv") == "earlier forces");
  REQUIRE(folder.feelforce("run dodge --steps 1 --out t.csv --forces f.csv").status == 0);
  CHECK(folder.read("t.csv").starts_with("step,"));
  CHECK(folder.shell("ls -A").out == "f.csv\nt.csv\n");
}

TEST_CASE("a run that makes no step replaces nothing, and one that fails later keeps its rows") {
  const Folder folder;
  folder.write("a.toml", "critter = [{ name = 'a', forces = [{ type = 'script', file = 's.lua' }] }]");
  folder.write("s.lua", "function force() error('at once') end");
  folder.write("t.csv", "earlier");
  const Outcome failed = folder.feelforce("run a.toml --out t.csv");
  CHECK(failed.status == 1);
  CHECK(contains(failed.err, "left as it was"));
  CHECK(contains(folder.feelforce("run a.toml --steps 0 --out t.csv").err, "left as it was"));
  CHECK(folder.read("t.csv") == "earlier");
  CHECK(column(folder.shell("feelforce run a.toml --steps 0 --out new.csv >&2; cat new.csv").out, "step") == "0 ");

  folder.write("s.lua", "function force(self, world) if world.time > 1 then error('late') end end");
  CHECK(folder.feelforce("run a.toml --dt 0.75 --out t.csv").status == 1);
  CHECK(column(folder.read("t.csv"), "time") == "0 0.75 1.5 ");
}

TEST_CASE("every command gives a failed script one status and one message") {
  const Folder folder;
  folder.write("a.toml", "critter = [{ name = 'a', forces = [{ type = 'script', file = 's.lua' }] }]");
  folder.write("s.lua", "function force(self, world) if world.time > 1 then error('late') end end");
  for (const std::string command : {"run", "check --json", "explain --critter a"}) {
    const Outcome outcome = folder.feelforce(command + " a.toml --time 2");
    INFO(command);
    CHECK(outcome.status == 1);
    CHECK(outcome.err.starts_with("error: s.lua:1: late"));
    CHECK(outcome.out.empty());
  }
}

TEST_CASE("no command starts a run that cannot end") {
  const Folder folder;
  folder.write("a.toml", falling);
  for (const std::string command : {"run", "check", "explain --critter a", "sweep --seeds 2", "compare"}) {
    for (const char* length : {"--dt 1e-300 --time 1", "--time 1e30", "--steps 1e15"}) {
      const Outcome outcome = folder.shell("timeout 60 feelforce " + command + " a.toml " + length);
      INFO(command, " ", length, ": ", outcome.err);
      CHECK(outcome.status == 2);
      CHECK(contains(outcome.err, " steps"));
    }
  }
}

TEST_CASE("bad arguments exit 2 and say what is wrong") {
  const Folder folder;
  const std::vector<std::pair<std::string, std::string>> slips{
      {"run dodg", "did you mean 'dodge'"},
      {"rnu dodge", "did you mean 'run'"},
      {"run missing.toml", "No such file"},
      {"run dodge --integrator rk5", "did you mean 'rk4'"},
      {"run dodge --policy dithr", "did you mean 'dither'"},
      {"run dodge --dt 0", "dt must be positive"},
      {"run dodge --steps 1.5", "whole number"},
      {"run dodge --time 1 --steps 1", "not both"},
      {"run dodge --set kind.prey.max_speed", "PATH=VALUE"},
      {"run dodge --set kind.pray.max_speed=1", "did you mean 'prey'"},
      {"run dodge --fast", "--fast"},
  };
  for (const auto& slip : slips) {
    const Outcome outcome = folder.feelforce(slip.first);
    INFO(slip.first, ": ", outcome.err);
    CHECK(outcome.status == 2);
    CHECK(contains(outcome.err, slip.second));
  }
}

TEST_CASE("an empty scene file gets a warning") {
  CHECK(contains(Folder().shell("touch a.toml; feelforce check a.toml").err, "a.toml: the file is empty"));
}

TEST_CASE("list names every scene, and explains a force") {
  const Folder folder;
  const std::string listing = folder.feelforce("list").out;
  for (const std::string& name : builtin_scene_names()) CHECK(contains(listing, "  " + name + " "));
  CHECK(contains(folder.feelforce("list gravity").out, "9.81 m/s²"));
  CHECK(folder.feelforce("--version").out.starts_with("feelforce "));
}

}  // namespace
}  // namespace feelforce
