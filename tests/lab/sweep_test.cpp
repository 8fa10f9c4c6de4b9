#include "experiments/sweep/sweep.hpp"

#include <fmt/format.h>

#include "base/encoding.hpp"
#include "base/error.hpp"
#include "draw/comparison_charts.hpp"
#include "experiments/sweep/read_results.hpp"
#include "scenes.hpp"
#include "support/program.hpp"
#include "support/world.hpp"

namespace feelforce {
namespace {

const std::string herd_sweep =
    R"x(feelforce sweep s.toml --time 2 --vary kind.prey.max_speed=1:4:4 --vary kind.prey.policy=sum,dither --seeds 3 )x"
    R"x(--score 'distance("herd-0", "food")' --minimise )x";

TEST_CASE("ranges and lists give their values") {
  const auto values = [](const char* text) { return Value::of_list(sweep::parse_axis(text).values); };
  CHECK(values("a=0.1:0.5:5") == parse_value("[0.1, 0.2, 0.3, 0.4, 0.5]"));
  CHECK(values("a=1:1000:4:log") == parse_value("[1, 10, 100, 1000]"));
  CHECK(values("a=[1, 2],sum,'x,y'") == parse_value("[[1, 2], 'sum', 'x,y']"));
  for (const char* slip : {"a", "a=1:2", "a=1:2:0", "a=1:2:2.5", "a=0:1:3:log", "a=1,,2", "a=x:1:2", "a=1:inf:2"}) {
    CHECK_THROWS_AS(sweep::parse_axis(slip), InputError);
  }
}

TEST_CASE("a sweep scores each run, and prints the best as flags") {
  const Folder folder;
  folder.write("s.toml", "[[critter]]\nname = 'a'\nforces = [{ type = 'gravity', intensity = 10 }]");
  // The top of a throw is at v²/2g, so 10 m/s reaches 5 m.
  const Outcome done =
      folder.feelforce(R"x(sweep s.toml --integrator verlet --time 3 --vary critter.a.velocity.y=0:20:5 --over max )x"
                       R"x(--score 'position("a").y' --out r.csv)x");
  REQUIRE(done.status == 0);
  CHECK(std::stod(csv_rows(folder.read("r.csv")).at(2).at("score")) == doctest::Approx(5));
  CHECK(contains(done.out, "Best: --set critter.a.velocity.y=20\n"));
}

TEST_CASE("shards under GNU parallel together equal the plain sweep") {
  const Folder folder;
  folder.write("s.toml", wander_scene);
  const Outcome plain = folder.shell(herd_sweep + "--out whole.csv");
  REQUIRE(plain.status == 0);
  REQUIRE(csv_rows(folder.read("whole.csv")).size() == 24);

  folder.write("shard.sh", "'" FEELFORCE_PROGRAM "'" + herd_sweep.substr(9) + "--shard $1/5 --out part-$1.csv\n");
  const bool has_parallel = folder.shell("parallel --version").status == 0;
  if (!has_parallel) MESSAGE("GNU parallel is not installed, so xargs runs the shards");
  REQUIRE(folder.shell(has_parallel ? "seq 5 | HOME=$PWD parallel sh shard.sh" : "seq 5 | xargs -P 5 -n 1 sh shard.sh")
              .status == 0);
  CHECK(folder.shell("cat part-*.csv | sort -u").out == folder.shell("sort whole.csv").out);
  CHECK(folder.shell("cat part-*.csv | grep -c ,ok,").out == "24\n");

  const Outcome joined = folder.shell("cat part-*.csv > joined.csv; " + herd_sweep + "--out joined.csv");
  CHECK(contains(joined.err, "0 to go"));
  CHECK(joined.out == plain.out);
  CHECK(folder.read("joined.csv") == folder.read("whole.csv"));
}

TEST_CASE("a sweep resumes from a cut row, and will not resume another's file") {
  const Folder folder;
  folder.write("s.toml", wander_scene);
  REQUIRE(folder.shell(herd_sweep + "--out whole.csv").status == 0);
  const std::string whole = folder.read("whole.csv");
  folder.write("cut.csv", whole.substr(0, whole.find("\n10,") + 12));
  CHECK(contains(folder.shell(herd_sweep + "--threads 1 --out cut.csv").err, "10 run(s) done, 14 to go"));
  CHECK(folder.read("cut.csv") == whole);

  CHECK(folder.shell(herd_sweep + "--set kind.prey.max_force=1 --out whole.csv").status == 2);
  CHECK(folder.read("whole.csv") == whole);
  folder.write("notes.txt", "mine");
  CHECK(folder.shell(herd_sweep + "--out notes.txt").status == 2);
  CHECK(folder.read("notes.txt") == "mine");
}

TEST_CASE("a sweep resumes from its file as a spreadsheet saves it") {
  const Folder folder;
  folder.write("s.toml", wander_scene);
  REQUIRE(folder.shell(herd_sweep + "--out whole.csv").status == 0);
  const std::string whole = folder.read("whole.csv");
  const std::string part = whole.substr(0, whole.find("\n20,") + 1);
  const auto with = [](const std::string& text, char from, const std::string& to) {
    std::string changed;
    for (const char letter : text) changed += letter == from ? to : std::string(1, letter);
    return changed;
  };
  const std::string german = "\xef\xbb\xbf" + with(with(with(part, ',', ";"), '.', ","), '\n', "\r\n");
  const std::string quoted = '"' + with(with(part, ',', "\",\""), '\n', "\"\n\"") + "\"\n";
  for (const std::string& saved : {"\xef\xbb\xbf" + part, german, quoted, part + german, with(part, '\n', "\r"),
                                   encoded_like("\xff\xfe", with(part, ',', "\t")), with(part, '\n', ",,\n") + ",,,\n",
                                   part.substr(0, part.size() - 1)}) {
    folder.write("saved.csv", saved);
    const Outcome resumed = folder.shell(herd_sweep + "--out saved.csv");
    CHECK_MESSAGE(contains(resumed.err, "20 run(s) done, 4 to go"), resumed.err);
    CHECK(folder.read("saved.csv") == whole);
  }

  const std::string with_notes = with(part, '\n', ",mine\n");
  folder.write("saved.csv", with_notes);
  CHECK(contains(folder.shell(herd_sweep + "--out saved.csv").err, "saved.csv:1: this line has cells that the sweep"));
  CHECK(folder.read("saved.csv") == with_notes);
}

TEST_CASE("a sweep's hash is known again after a spreadsheet has taken it for a number") {
  const Folder folder;
  sweep::Plan plan{.scene = Scene({"s.toml", {}, ""}, test_registry()), .score = "time"};
  while (plan.fingerprint().find_first_not_of("0123456789") != std::string::npos) ++plan.seeds;
  const auto read_with_hash = [&](double hash) {
    folder.write("r.csv", fmt::format("run,seed,score,status,time,message,sweep\n0,1,2.5,ok,1,,{:.2E}\n", hash));
    return sweep::read_results(plan, (folder.path() / "r.csv").string());
  };
  CHECK(read_with_hash(std::stod(plan.fingerprint())).at(0).score == 2.5);
  CHECK_THROWS_AS(read_with_hash(std::stod(plan.fingerprint()) * 1.02), InputError);
}

TEST_CASE("an interrupted sweep keeps its rows") {
  const Folder folder;
  folder.write("s.toml", spring_scene);
  // The first run is short, and the second would take days.
  const Outcome stopped = folder.shell("'" FEELFORCE_PROGRAM
                                       "' sweep s.toml --vary sim.duration=1,1e10 --out r.csv & "
                                       "for n in $(seq 600); do grep -qs ,ok, r.csv && break; sleep 0.05; done; " +
                                       std::string(is_windows ? "kill -INT" : "kill") + " $!; wait $!");
  CHECK(stopped.status == 130);
  CHECK(contains(stopped.err, "resumes"));
  CHECK(csv_rows(folder.read("r.csv")).size() == 1);
}

TEST_CASE("a run that blows up or is refused is a row, and a slip that spoils all is an error") {
  const Folder folder;
  folder.write("s.toml", spring_scene);
  const std::string start = R"x(sweep s.toml --steps 2000 --score 'speed("bob")' )x";
  const Outcome done = folder.feelforce(start + "--vary sim.dt=5,0,0.01 --out r.csv");
  CHECK(done.status == 0);
  CHECK(contains(folder.read("r.csv"), "\n0,5,1,,blew-up,"));
  CHECK(contains(folder.read("r.csv"), "\n1,0,1,,error,"));
  CHECK(contains(done.out, "Best: --set sim.dt=0.01"));

  for (const char* slip : {"--vary sim.td=1,2", "--seeds 2 --shard 3/2", "--seeds 2 --over median", ""}) {
    CHECK_MESSAGE(folder.feelforce(start + slip).status == 2, slip);
  }
  CHECK(folder.feelforce("sweep s.toml --seeds 2 --score '1 +'").status == 2);
}

TEST_CASE("a script that fails gives an error row, and the sweep goes on") {
  const Folder folder;
  folder.write("s.toml", late_error_scene);
  folder.write("late.lua", late_error_script);
  const Outcome done = folder.feelforce("sweep s.toml --dt 0.25 --vary sim.duration=2,0.5 --score time --out r.csv");
  CHECK(done.status == 0);
  CHECK(contains(folder.read("r.csv"), "\n0,2,1,,error,1.25,"));
  CHECK(contains(folder.read("r.csv"), "late.lua:1: late"));
  CHECK(contains(folder.read("r.csv"), "\n1,0.5,1,0.5,ok,0.5,"));
}

TEST_CASE("a sweep over dt scores every run at the same time") {
  const Folder folder;
  folder.write("s.toml", "[[critter]]\nname = 'a'\nforces = [{ type = 'gravity', intensity = 10 }]");
  folder.write("event.toml", "event = [{ at = 0.5, set = { 'sim.dt' = 0.17 } }]\n" + folder.read("s.toml"));
  // Verlet is exact in free fall at any step, so after 1 s each run has fallen g/2.
  for (const std::string scene : {"s.toml", "event.toml"}) {
    const Outcome done = folder.feelforce(
        "sweep " + scene +
        R"x( --integrator verlet --time 1 --vary sim.dt=0.1,0.3,0.35,0.33333,0.9,3 --score 'position("a").y' --out -)x");
    const auto rows = csv_rows(done.out);
    REQUIRE(rows.size() == 6);
    for (const CsvRow& row : rows) {
      INFO(scene, " at dt = ", row.at("sim.dt"));
      CHECK(std::stod(row.at("time")) == doctest::Approx(1).epsilon(1e-12));
      CHECK(std::stod(row.at("score")) == doctest::Approx(-5).epsilon(1e-12));
    }
  }
}

/// The scores of a sweep of s.toml, which must all be there.
std::vector<double> sweep_scores(const std::string& scene, const std::string& options) {
  const Folder folder;
  folder.write("s.toml", scene);
  const Outcome done = folder.feelforce("sweep s.toml --out r.csv " + options);
  std::vector<double> scores;
  for (const CsvRow& row : csv_rows(folder.read("r.csv"))) {
    REQUIRE_MESSAGE(row.at("status") == "ok", row.at("message"));
    scores.push_back(std::stod(row.at("score")));
  }
  REQUIRE_MESSAGE(!scores.empty(), done.err);
  return scores;
}

TEST_CASE("the least distance is the true miss distance, wherever the steps fall") {
  const char* scene = R"(
    critter = [{ name = "missile", position = [-103, 0], velocity = [600, 0] },
               { name = "jet", position = [0, 0], velocity = [0, 200] }])";
  const auto scores =
      sweep_scores(scene, R"x(--time 1 --vary critter.jet.position.y=-36,-34,-30 --vary sim.dt=1/60,0.07 )x"
                          R"x(--score 'distance("missile", "jet")' --over min --minimise)x");
  REQUIRE(scores.size() == 6);
  for (std::size_t k = 0; k < scores.size(); ++k) {
    // In straight flight the miss is |r × v| / |v|, for the relative position r and velocity v.
    const double y = std::array{-36, -34, -30}.at(k / 2);
    CHECK(scores[k] == doctest::Approx(std::abs(103 * 200 + y * 600) / std::hypot(600, 200)).epsilon(1e-9));
  }
}

TEST_CASE("a score sees a critter's last moment") {
  // The shell flies at 2 m/s, and is removed in the step that ends at 1.5 s.
  const char* scene = R"(
    sim.dt = 0.25
    critter = [{ name = "shell", velocity = [2, 0], lifetime = 1.4 }, { name = "post", position = [10, 0] }])";
  const auto score = [&](const std::string& options) {
    return sweep_scores(scene, "--seeds 1 --time 3 " + options).at(0);
  };
  CHECK(score(R"x(--score 'position("shell").x')x") == doctest::Approx(3));
  CHECK(score(R"x(--score 'position("shell").x' --over max)x") == doctest::Approx(3));
  CHECK(score(R"x(--score 'distance("shell", "post")' --over min)x") == doctest::Approx(7));
  CHECK(score(R"x(--score 'distance("shell", "post")' --over max)x") == doctest::Approx(10));
  CHECK(score(R"x(--score 'speed("shell")' --over mean)x") == doctest::Approx(2));
}

TEST_CASE("a range of angles is read in one unit") {
  const auto scores = sweep_scores("[[critter]]\nname = 'a'",
                                   R"x(--steps 0 --vary critter.a.heading=0:10:3 --score 'critter("a").heading.y')x");
  REQUIRE(scores.size() == 3);
  CHECK(scores[1] == doctest::Approx(std::sin(5 * pi / 180)));
  CHECK(scores[2] == doctest::Approx(std::sin(10 * pi / 180)));
}

TEST_CASE("a mean is over time, and not over steps") {
  // The mean of t over 2 s is 1. Three quarters of the steps are in the first second, so theirs is 0.75.
  const char* scene = "sim.dt = 0.001\nevent = [{ at = 1, set = { 'sim.dt' = 0.003 } }]";
  CHECK(std::abs(sweep_scores(scene, "--seeds 1 --time 2 --score time --over mean").at(0) - 1) < 0.003);
}

TEST_CASE("a mean does not depend on whether dt divides the run's time") {
  for (const double mean : sweep_scores("", "--vary sim.dt=0.25,0.3,0.99 --time 1 --score time --over mean")) {
    CHECK(mean == doctest::Approx(0.5));
  }
}

TEST_CASE("a setting that could never end, or whose score is not a number, is a row") {
  const Folder folder;
  folder.write("s.toml", spring_scene);
  folder.shell(
      "timeout 60 feelforce sweep s.toml --time 1 --vary sim.dt=1e-300,0.5 --score '1 / (time - 1)' --out r.csv");
  CHECK(contains(folder.read("r.csv"), "\n0,1e-300,1,,error,"));
  CHECK(contains(folder.read("r.csv"), "\n1,0.5,1,,no-score,"));
}

TEST_CASE("a heat map's cell leads back to its setting") {
  const sweep::Plan plan{
      .scene = test_scene(spring_scene),
      .axes = {sweep::parse_axis("critter.bob.position.x=1,2,3"), sweep::parse_axis("critter.bob.position.y=10,20")},
      .score = "position('bob').x + position('bob').y",
      .stop = StopRule{0}};
  sweep::Evaluations outcomes;
  const auto keep = [&](std::int64_t run, const Evaluation& evaluation) { outcomes[run] = evaluation; };
  REQUIRE(Job(2, sweep::run_all, plan, std::vector<std::int64_t>{0, 1, 2, 3, 4, 5}, keep).advance());
  const draw::SweepChart shown = draw::sweep_chart(plan, outcomes);
  CHECK(shown.chart.heat.value_or(draw::HeatMap{}).values == std::vector<double>{11, 12, 13, 21, 22, 23});
  CHECK(set_flags(plan.edits_of(shown.setting_at({1.8, 0.2}))) ==
        "--set critter.bob.position.x=3 --set critter.bob.position.y=10");
}

}  // namespace
}  // namespace feelforce
