// Just past each limit, and with too little memory.
#include <fmt/format.h>

#include "support/program.hpp"
#include "support/world.hpp"

namespace feelforce {
namespace {

/// The pattern's {0} counts from 0, and its {1} from 1.
std::string counted(int count, const std::string& pattern) {
  std::string text;
  for (int k = 0; k < count; ++k) text += fmt::format(fmt::runtime(pattern), k, k + 1);
  return text;
}

/// The sanitizers and Wine reserve more addresses than any of the caps.
constexpr bool can_cap_memory = !is_sanitized && !is_windows;

Outcome run_capped(const Folder& folder, const std::string& arguments, int mebibytes = 2048) {
  return folder.shell((can_cap_memory ? fmt::format("ulimit -v {}; ", mebibytes * 1024) : "") + "feelforce run " +
                      arguments);
}

void check_refused(const std::string& file, const std::string& text, const std::string& cause) {
  const Folder folder;
  folder.write(file, text);
  const Outcome outcome = run_capped(folder, file + " --steps 1");
  INFO(cause, ": ", outcome.err);
  CHECK(outcome.status == 2);
  CHECK(outcome.err.starts_with("error: " + file));
  CHECK(contains(outcome.err, cause));
  CHECK(contains(outcome.err, "which is the limit"));
}

std::string drags(int count) {
  return "kind.k.forces = [" + counted(count, "{{ type = 'drag', name = 'f{0}' }},") + "]\n";
}

TEST_CASE("a file too large or deep is refused before it is parsed") {
  check_refused("a.toml", std::string((16U << 20U) + 1, '#'), "16 MiB");
  check_refused("a.toml", "a = [" + counted(1000, counted(1000, "1,")) + "]", "1000000 values");
  check_refused("a.toml", counted(50'001, "a.b.c{0} = 1\n"), ":50001: more than 100000 dots");
  check_refused("a.toml", "a = " + std::string(65, '[') + std::string(65, ']'), "64 deep");
  check_refused("a.toml", "[" + counted(65, "a.") + "a]", "64 deep");
}

TEST_CASE("a scene with too many of something is refused") {
  check_refused("a.toml", "spawn = [{ name = 's', count = 4000000 }]\n[[critter]]\nname = 'a'", "4000000 critters");
  check_refused("a.toml", counted(10'001, "[kind.k{0}]\n"), ":10001: more than 10000 kinds");
  check_refused("a.toml", "[kind.k0]\n" + counted(65, "[kind.k{1}]\nparent = 'k{0}'\n"), "64 parents");
  check_refused("a.toml", drags(257), "256 forces");
  check_refused("a.toml", counted(100'001, "[[event]]\n"), ":100001: more than 100000 events");
  check_refused("a.toml", counted(1001, "[[expect]]\nalways = 'true'\n"), "1000 expectations");
}

TEST_CASE("states, conditions, motions and routes have limits") {
  check_refused("a.toml", "kind.k.states = [" + counted(257, "'s{0}',") + "]", "256 states");
  check_refused("a.toml", counted(1001, "[kind.k{0}]\nforces = [{{ type = 'drag', if = 'true' }}]\n"),
                "1000 conditions");
  check_refused("a.toml", counted(1001, "[kind.k{0}]\nmotion = 'vec(time, 0)'\n"), "1000 conditions and motions");
  const std::string walker =
      "[kind.k{0}]\nradius = {1}\nmax_speed = 1\nforces = [{{ type = 'navigate', target = [0, 0] }}]\n";
  check_refused("a.toml", counted(65, walker), "64 sizes of critter");
  check_refused("a.toml", counted(1, walker) + counted(10'001, "[[wall]]\nfrom = [{0}, 0]\nto = [{0}, 1]\n"),
                "10000 walls");
}

TEST_CASE("a job that is too large is refused before it starts") {
  const Folder folder;
  folder.write("log.csv", "time,x,y\n0,0,0\n1,1,0\n");
  folder.write("level.toml", "spawn = [{ name = 's', count = 10001, fixed = true }]");
  folder.write("herd.toml", "spawn = [{ name = 's', count = 2000000 }]");
  const std::vector<std::pair<std::string, std::string>> jobs{
      {"check log.csv --with level.toml", "10000 obstacles"},
      {"run dodge --score '0" + counted(101, "+least(time+{0})") + "'", "100 measures"},
      {"tune dodge" + counted(33, " --vary sim.dt=1:{1}"), "32 paths"},
      {"tune dodge --vary sim.dt=0.01:0.1 --seeds 10000 --settings 10000", "10000000 runs"},
      {"frame-rates herd.toml", "for this many critters"}};
  for (const auto& job : jobs) {
    const Outcome outcome = folder.feelforce(job.first);
    INFO(job.first, ": ", outcome.err);
    CHECK(outcome.status == 2);
    CHECK(contains(outcome.err, job.second));
  }
}

TEST_CASE("a small file cannot multiply its forces without end") {
  check_refused("a.toml", drags(256) + counted(2000, "[[critter]]\nname = 'c{0}'\nkind = 'k'\nmass = 1\n"),
                "500000 forces");
}

TEST_CASE("a trace too long or wide is refused") {
  const std::string start = "t,id,x,y\n0,a,1,2\n";
  check_refused("t.csv", "t,id,x,y" + counted(1997, ",c{0}") + "\n", ":1: more than 2000 columns");
  check_refused("t.csv", start + "1," + std::string(1U << 20U, 'a') + ",1,2\n", ":3: more than 1 MiB");
  check_refused("t.jsonl", "{" + counted(2001, "\"k{0}\":1,") + "}\n", "2000 different keys");
  check_refused("t.jsonl", counted(66, "{{\"a\":"), "64 objects");
  check_refused("t.csv", "t,id,pos" + counted(1001, ",force.f{0}") + "\n0,a" + counted(1002, ",[1 2]") + "\n",
                "1000 different forces");
}

TEST_CASE("a trace with too many agents is refused") {
  check_refused("t.csv", "t,id,x,y\n" + counted(1'000'001, "0,{0},1,2\n"), ":1000002: more than 1000000 agents");
}

TEST_CASE("running out of memory within the limits says so" * doctest::skip(!can_cap_memory)) {
  const Folder folder;
  folder.write("a.toml", "spawn = [{ name = 's', count = 4000000 }]");
  const Outcome outcome = run_capped(folder, "a.toml --steps 1", 400);
  CHECK(outcome.status == 1);
  CHECK(contains(outcome.err, "error: out of memory"));
}

TEST_CASE("having no room for its threads is an error, not a crash" * doctest::skip(!can_cap_memory)) {
  const Folder folder;
  folder.write("a.toml", "spawn = [{ name = 's', count = 200000, forces = [{ type = 'drag' }] }]");
  const Outcome outcome = run_capped(folder, "a.toml --steps 1000 --threads 256", 300);
  CHECK(outcome.status == 1);
  CHECK(outcome.err.starts_with("error: "));
}

TEST_CASE("a script that takes too much memory is stopped") {
  const Folder folder;
  folder.write("a.toml", "critter = [{ name = 'a', forces = [{ type = 'script', file = 's.lua' }] }]");
  folder.write("s.lua", "function force() local t = {} for k = 1, 1200 do t[k] = ('x'):rep(60000) end end");
  const Outcome outcome = run_capped(folder, "a.toml");
  CHECK(outcome.status == 1);
  CHECK(contains(outcome.err, "s.lua:1: used more than its 64 MiB"));
}

}  // namespace
}  // namespace feelforce
