// Following a file that a game is still writing.
#ifdef _WIN32
#include <share.h>
#endif

#include <fstream>

#include "base/atomic_save.hpp"
#include "base/error.hpp"
#include "run/file_feed.hpp"
#include "traces.hpp"

namespace feelforce {
namespace {

using News = TraceFeed::News;

/// A game's log, and a feed of it on a clock that the test moves.
struct LiveGame {
  explicit LiveGame(const std::string& start) {
    write(start);
    feed.emplace(name);
  }

  void write(const std::string& text) const { std::ofstream(name, std::ios::binary | std::ios::app) << text; }
  News after(double seconds) {
    static double now = 0;
    now += seconds;
    return feed->poll([] { return now; });
  }
  News log(const std::string& text) {
    write(text);
    return after(0.5);
  }
  const Trace& trace() const { return *feed->trace(); }

  Folder folder;
  std::string name = (folder.path() / "t.csv").string();
  std::optional<FileFeed> feed;
};

TEST_CASE("a trace grows in place, keeps what it has published, and ends as the whole file would") {
  const std::string text = game_header + game_frames(0, 300);
  const std::shared_ptr<const Trace> whole = trace_of(text);
  LiveGame game(game_header);
  CHECK(game.feed->trace() == nullptr);
  CHECK(game.log(game_frames(0, 3)) == News::replaced);
  const Trace* const first = &game.trace();
  Judge judge(game.feed->trace());

  std::vector<std::string> as_published;
  const std::string rest = game_frames(3, 300);
  constexpr std::size_t piece = 701;  // Most pieces end in the middle of a line.
  for (std::size_t at = 0; at < rest.size(); at += piece) {
    REQUIRE(game.log(rest.substr(at, piece)) == News::grown);
    for (auto frame = std::ssize(as_published); frame < game.trace().frame_count(); ++frame) {
      as_published.push_back(frame_text(game.trace(), frame));
    }
    judge.catch_up();
  }
  CHECK(&game.trace() == first);
  CHECK(bool(frame_texts(game.trace()) == as_published));
  CHECK_FALSE(game.trace().is_complete());

  CHECK(game.after(1) == News::none);
  CHECK(game.after(2) == News::grown);
  CHECK(game.trace().is_complete());
  CHECK(bool(frame_texts(game.trace()) == frame_texts(*whole)));
  CHECK(contains(judge.catch_up(), "never-arrives stuck"));
  CHECK(judge.catch_up() == Judge(whole).catch_up());
  for (const std::string name : {"stuck", "walker", "spark 0", "spark 99", "spark 299"}) {
    CHECK(game.trace().model().find_name(name).value_or(CritterName{}).group == whole->rows().agents.find(name));
  }
}

TEST_CASE("a file that was opened in the middle of a frame or a line is completed when the game goes on") {
  const std::string text = game_header + game_frames(0, 20);
  LiveGame game(text.substr(0, text.find("0.5,walker") + 6));
  CHECK(contains(warnings_of(game.trace()), "cut off"));
  const TracePlayer player(game.feed->trace(), 10);
  CHECK(player.state().count() == 1);

  CHECK(game.log(text.substr(text.find("0.5,walker") + 6)) == News::grown);
  CHECK(player.state().count() == 7);
  CHECK(warnings_of(game.trace()).empty());
  game.after(3);
  CHECK(bool(frame_texts(game.trace()) == frame_texts(*trace_of(text))));
  CHECK_THROWS_WITH_AS(game.log("1,a,,one,2,,\n"), doctest::Contains("t.csv:132: "), InputError);
  CHECK(game.trace().frame_count() == 20);
}

TEST_CASE("frames wait for an agent that is logged less often") {
  LiveGame game("t,id,x,y\n0,a,0,0\n0,b,0,0\n1,a,0,0\n2,a,0,0\n2,b,2,0\n3,a,0,0\n4,a,0,0\n4,b,4,0\n");
  game.log("5,a,0,0\n6,a,0,0\n");
  CHECK(game.trace().frame_count() == 5);
  game.log("6,b,8,0\n7,a,0,0\n");
  CHECK(game.trace().frame_count() == 6);
  CHECK(Shown(game.trace(), 5).position("b") == Near{6, 0});
}

TEST_CASE("rows that change the published frames replace the trace with that of the whole file") {
  const std::string start = "t,id,x,y,z,vx,vy,seek_x,seek_y\n0,a,0,0\n1,a,1,0\n2,a,2,0\n3,a,3,0\n";
  std::string totalled = "t,id,x,y,seek_x,seek_y,steer_x,steer_y\n";
  for (int frame = 0; frame < 4; ++frame) totalled += fmt::format("{},a,0,0,1,2,1,2\n", frame);
  const std::vector<std::pair<std::string, std::string>> cases{
      {start, "0,b,0,0\n1,b,5,0\n"},                              // One agent after another.
      {start, "4,a,4,0,1\n"},                                     // It leaves the plane.
      {start, "4,a,4,0,0,7,0\n"},                                 // The first logged velocity.
      {start, "4,a,4,0,0,,,1,1\n"},                               // The first logged force.
      {totalled, "4,a,0,0,1,2,1,2\n"},                            // Enough rows to show a total.
      {"t,id,x,y\n0,a,0,0\n0.01,b,0,0\n1,a,1,0\n", "2,a,2,0\n"},  // The two agents' times prove to be one frame.
  };
  for (const auto& each : cases) {
    CAPTURE(each.second);
    LiveGame game(each.first);
    const std::shared_ptr<const Trace> old = game.feed->trace();
    const std::string first_frame = frame_text(*old, 0);
    CHECK(game.log(each.second) == News::replaced);
    game.after(3);
    CHECK(bool(frame_texts(game.trace()) == frame_texts(*trace_of(each.first + each.second))));
    CHECK(frame_text(*old, 0) == first_frame);
  }
}

TEST_CASE("a file that is started afresh replaces the trace, once it has a frame") {
  LiveGame game(game_header + game_frames(0, 10));
  game.folder.write("t.csv", "t,id,x,y\n9,c,1,2\n");
  CHECK(game.after(0.5) == News::none);
  CHECK(game.trace().frame_count() == 10);
  CHECK(game.log("10,c,1,2\n") == News::replaced);
  CHECK(game.trace().time_at(0) == 9);
}

TEST_CASE("a game that starts again may rename or remove the log that is being followed") {
  LiveGame game(game_header + game_frames(0, 10));
  std::filesystem::rename(game.name, game.folder.path() / "earlier.csv");
  CHECK(game.after(0.5) != News::replaced);
  CHECK(game.log("t,id,x,y\n9,c,1,2\n10,c,1,2\n") == News::replaced);
  CHECK(std::filesystem::remove(game.name));
  CHECK(game.log("t,id,x,y\n9,c,1,2\n10,c,1,2\n11,c,1,2\n") == News::grown);
  game.after(3);
  CHECK(game.trace().frame_count() == 3);
}

#ifdef _WIN32
TEST_CASE("a log that the game has open is followed if it shares it, and is refused with the reason if not") {
  LiveGame game("t,id,x,y\n0,a,0,0\n1,a,1,0\n");
  // As C#'s StreamWriter opens it.
  OpenFile log(_fsopen(game.name.c_str(), "ab", _SH_DENYWR));
  std::fputs("2,a,2,0\n3,a,3,0\n", log.get());
  std::fflush(log.get());
  CHECK(game.after(0.5) == News::grown);
  log.reset();
  // As its File.Create does.
  log.reset(_fsopen(game.name.c_str(), "ab", _SH_DENYRW));
  REQUIRE(log != nullptr);
  CHECK_THROWS_WITH_AS(FileFeed{game.name}, doctest::Contains("another program has it open"), InputError);
}
#endif

TEST_CASE("a force log may run ahead of its trace or behind it") {
  const Folder folder;
  REQUIRE(folder.feelforce("run dodge --steps 40 --out t.csv --forces f.csv").status == 0);
  const std::string name = (folder.path() / "t.csv").string();
  const TraceSettings settings{.force_log = (folder.path() / "f.csv").string()};
  const std::vector<std::string> whole = frame_texts(*TraceFile(name, settings).read());
  const std::string rows = folder.read("t.csv");
  const std::string forces = folder.read("f.csv");

  TraceFile file(name, settings);
  std::unique_ptr<Trace> trace;
  for (const auto& tenths : {std::pair(2U, 4U), {6U, 5U}, {7U, 9U}, {10U, 10U}}) {
    folder.write("t.csv", rows.substr(0, rows.size() * tenths.first / 10));
    folder.write("f.csv", forces.substr(0, forces.size() * tenths.second / 10));
    if (!trace) trace = file.read_so_far();
    REQUIRE(file.extend(*trace));
    CHECK(warnings_of(*trace).empty());
    CHECK(bool(frame_texts(*trace) == std::vector(whole.begin(), whole.begin() + trace->frame_count())));
  }
  file.complete(*trace);
  CHECK(bool(frame_texts(*trace) == whole));
}

TEST_CASE("a file that grows a byte at a time takes each row once it is whole") {
  for (const std::string text : {"Title\nt,id,x,y\n0,a,1,25\n1,a,2,25\n2,b,3,25\n",
                                 "{\"t\":0,\"id\":\"a\",\"x\":1,\"y\":25}\n{\"t\":1,\"id\":\"a\",\"x\":2,\"y\":25}\n"
                                 "{\"t\":2,\"id\":\"b\",\"x\":3,\"y\":25}\n"}) {
    LiveGame game("");
    int replacements = 0;
    for (const char letter : text) replacements += game.log({letter}) == News::replaced ? 1 : 0;
    game.after(3);
    CHECK(replacements == 1);
    CHECK(bool(frame_texts(game.trace()) == frame_texts(*trace_of(text))));
    CHECK(warnings_of(game.trace()).empty());
  }
}

}  // namespace
}  // namespace feelforce
