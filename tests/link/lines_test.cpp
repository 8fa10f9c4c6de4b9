#include "link/live.hpp"
#include "trace/link/admission.hpp"
#include "trace/link/tuned_values.hpp"
#include "trace/read/game_statements.hpp"

namespace feelforce {

TEST_CASE("a stream gives the same trace however its bytes are cut") {
  const std::string rows = walk(0, 20, "\u043e\u0440\u043a");
  const std::string stream = "\xef\xbb\xbf{\"engine\":\"godot-2d\"}\r\n\n" + rows.substr(0, rows.size() - 1);
  for (const std::size_t size : {std::size_t{1}, std::size_t{7}, stream.size()}) {
    LiveGame game;
    for (std::size_t at = 0; at < stream.size(); at += size) game.send(stream.substr(at, size));
    const Trace& trace = game.end();
    CHECK(trace.frame_count() == 20);
    CHECK(trace.rows().engine->name == "godot-2d");
    CHECK(first_agent(trace, 19).velocity.x == 2);
    CHECK(game.copied == "{\"engine\":\"godot-2d\"}\n" + rows);
    CHECK(game.told().empty());
  }
}

TEST_CASE("a bad line gets a warning with its number, and costs no other row") {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"hello", "not JSON"},
      {"\xff\xfe\x01", "not JSON"},
      {R"({"time":9,"id":"orc","position":[1,)", "not JSON"},
      {R"({"time":"soon","id":"orc","position":[1,2,0]})", "needs a time"},
      {R"({"time":0.5,"id":"orc","position":[7,7,0]})", "two places"},
      {R"({"time":1e300,"id":"orc","position":[7,7,0]})", "leaps"},
      {R"({"time":0.5,"position":[7,7,0],"id":")" + std::string(201, 'a') + "\"}", "200 bytes"},
      {R"({"param":"speed","value":"fast"})", "not a finite number"},
      {std::string(max_link_line_bytes + 1, 'x'), "too long"}};
  for (const auto& [line, words] : cases) {
    LiveGame game;
    game.send(walk(0, 5) + line + "\n" + walk(5, 10));
    INFO(game.told());
    CHECK(game.end().row_count() == 10);
    CHECK(game.told().starts_with("line 6: "));
    CHECK(has_text(game.told(), words));
    CHECK(game.reopened()->row_count() == 10);
  }
}

TEST_CASE("an object that is not known is passed over in silence, and its keys take no role") {
  LiveGame game;
  game.send(R"({"hello":"world","name":"level 1","t":"x"})"
            "\n"
            R"({"save":"../../notes.txt"})"
            "\n" +
            walk(0, 5));
  CHECK(game.end().rows().agents[0] == "orc");
  CHECK(game.copied == walk(0, 5));
}

TEST_CASE("the points of a line that is left out are forgotten with its keys") {
  LiveGame game;
  game.send(R"({"t":"x","a":1,"b":2,"c":3,"d":4,"cat":[1,2],"dog":[3,4]})"
            "\n"
            R"({"t":"y"})"
            "\n" +
            walk(0, 5));
  CHECK(game.end().rows().agents[0] == "orc");
}

TEST_CASE("an endless line is not held, and a flood of garbage gives a few warnings") {
  LineSplitter splitter(100);
  int overflows = 0;
  for (int piece = 0; piece < 50; ++piece) {
    splitter.add(
        std::string(30, 'x'), [](std::string_view) { FAIL("there is no line"); }, [&] { ++overflows; });
    CHECK(splitter.unfinished().size() <= 100);
  }
  CHECK(overflows == 1);

  LiveGame game;
  for (int line = 0; line < 1000; ++line) game.send(fmt::format("junk {}\n", line));
  CHECK(split(game.told(), '\n').size() <= 5);
  CHECK(has_text(game.told(), "1000 like it"));
}

TEST_CASE("a game that dies in mid-line keeps its whole rows") {
  LiveGame game;
  game.send(walk(0, 5) + R"({"time":0.625,"id":"orc","posi)");
  CHECK(game.end().frame_count() == 5);
  CHECK(has_text(game.told(), "cut off"));
  CHECK(game.copied == walk(0, 5));
}

TEST_CASE("floods of agents, keys and values stop at their limits, and the known ones go on") {
  LiveGame game;
  game.send(walk(0, 5));
  std::string flood;
  for (int k = 0; k < 300; ++k) {
    flood += fmt::format(R"({{"param":"p{0}","value":1}})"
                         "\n"
                         R"({{"time":0.5,"id":"k{0}","position":[0,0,0],"extra{0}z":1}})"
                         "\n",
                         k);
  }
  game.send(flood + walk(5, 10));
  const Trace& trace = game.end();
  CHECK(trace.notes().values().size() == GameNotes::most_values);
  CHECK(trace.number_names().count() == link_limits.keys - 3);
  CHECK(first_agent(trace, 9).position.x == 9 / 4.0);
  CHECK(has_text(game.told(), "more than 256 values"));
  CHECK(has_text(game.told(), "more than 200 different keys"));

  RowLog rows(std::make_shared<ChunkCache>(1 << 20));
  RowReader reader(rows, {.limits = {.names = 2}});
  const ColumnChoices choices("");
  const auto json = json_records(reader, choices, "");
  const auto read = [&](double time, const char* id) {
    return json->read_alone(split(row_line(time, id, 0), '\n')[0], 1);
  };
  CHECK((read(0, "a") && read(0, "b")));
  CHECK_THROWS_WITH(read(0, "c"), "more than 2 agents, which is the limit");
  CHECK(read(1, "a"));
  CHECK(rows.agents.count() == 2);
}

TEST_CASE("after a restart the run goes on, with no jump, live and in the kept file") {
  LiveGame game;
  game.send(walk(0, 40) + walk(0, 30));
  CHECK(has_text(game.told(), "line 41: the game's clock has restarted"));
  const auto reopened = game.reopened();
  for (const Trace* trace : {&game.end(), static_cast<const Trace*>(reopened.get())}) {
    CHECK(trace->frame_count() == 70);
    CHECK(trace->time_at(40) == 5);
    CHECK(first_agent(*trace, 39).next_frame == -1);
    CHECK(first_agent(*trace, 40).velocity.x == 2);
    CHECK(trace->warnings().empty());
    CHECK(trace->notes().changed_after() == 39 / 8.0);
  }
}

TEST_CASE("dropped rows are counted, and the rows on their two sides are not joined") {
  LiveGame game;
  game.send(walk(0, 20) + "{\"dropped\":380}\n" + walk(400, 420) + "{\"dropped\":381}\n" + walk(421, 430));
  CHECK(has_text(game.told(), "dropped 381"));
  const auto reopened = game.reopened();
  for (const Trace* trace : {&game.end(), static_cast<const Trace*>(reopened.get())}) {
    CHECK(first_agent(*trace, 18).next_frame == 19);
    CHECK(first_agent(*trace, 19).next_frame == -1);
    REQUIRE(trace->warnings().size() == 1);
    CHECK(has_text(trace->warnings()[0], "dropped 381"));
  }
}

TEST_CASE("an agent whose clock lags is waited for, and is no restart") {
  LiveGame game;
  for (int frame = 2; frame < 50; ++frame)
    game.send(walk(frame, frame + 1, "ahead") + walk(frame - 1, frame, "behind"));
  const Trace& trace = game.end();
  CHECK(trace.row_count() == 2 * 48 - 1);
  CHECK(trace.notes().marks().empty());
  CHECK(game.reopened()->row_count() == 2 * 48);
}

TEST_CASE("past the budget the oldest frames are forgotten, the rest stay right, and the copy has every row") {
  constexpr int frames = 4000;
  const LinkOptions options{.disk_budget = 1 << 20};
  LiveGame game(options, {.memory_budget = 1 << 17});
  game.send(R"({"engine":"unity"})"
            "\n"
            R"({"param":"speed","value":2})"
            "\n");
  std::size_t most_bytes = 0;
  for (int frame = 0; frame < frames; ++frame) {
    game.send(walk(frame, frame + 1, "a") + walk(frame, frame + 1, "b") +
              (frame % 4 == 0 ? walk(frame, frame + 1, "seldom") : ""));
    most_bytes = std::max(most_bytes, game.log.rows().cache()->bytes_in_use());
  }
  const Trace& trace = game.end();
  CHECK(most_bytes <= options.disk_budget);
  CHECK(trace.first_frame() > frames / 4);
  CHECK(trace.first_frame() < frames - 1000);
  CHECK(trace.frame_by(0) == trace.first_frame());
  int wrong = 0;
  for (auto frame = trace.first_frame(); frame < frames; ++frame) {
    for (const LoggedAgent& agent : trace.agents(frame, Interpolation::all))
      wrong += agent.position.x != static_cast<double>(frame) / 4 ? 1 : 0;
  }
  CHECK(wrong == 0);
  CHECK(game.reopened()->row_count() == 2 * frames + frames / 4);

  const std::string saved = (game.folder.path() / "saved.jsonl").string();
  OutputFile out(saved);
  game.log.save(out);
  out.commit();
  const auto again = TraceFile(saved).read();
  CHECK(again->rows().engine->name == "unity");
  CHECK(again->notes().find("speed") != nullptr);
  CHECK(std::abs(again->frame_count() - (frames - trace.first_frame())) <= 3);

  // The first velocity changes what every frame means, so the trace is made again from the rows that are left.
  game.send(R"({"time":500,"id":"a","position":[1000,0,0],"velocity":[2,0,0]})"
            "\n");
  CHECK(first_agent(game.end(), 0).position.x == 2 * game.log.trace()->time_at(0));
}

TEST_CASE("a value waits for its declaration, and is offered to a game that has lost it") {
  GameNotes notes;
  TunedValues tuning;
  tuning.choose("max_force", 5);
  tuning.choose("max_force", 10);
  CHECK(!tuning.take_due(notes));
  notes.declare("maxForce", 0.6, 0, 20);
  const auto sent = tuning.take_due(notes);
  REQUIRE(sent);
  CHECK(set_line(sent->name, sent->value) == "{\"set\":\"maxForce\",\"value\":10}\n");
  CHECK(!tuning.take_due(notes));
  CHECK(tuning.tuned_text() == "maxForce = 10\n");

  notes.set("maxForce", 10);
  CHECK(tuning.unconfirmed(notes).size() == 1);
  notes.declare("maxForce", 10, 0, 20);
  CHECK(tuning.unconfirmed(notes).empty());

  tuning.start_offering();
  CHECK(tuning.offer(notes).empty());
  notes.declare("maxForce", 0.6, 0, 20);
  CHECK(tuning.offer(notes).size() == 1);
  tuning.decline_offer();
  CHECK(tuning.offer(notes).empty());
}

TEST_CASE("what a browser can send is never taken for lines") {
  CHECK(classify_opening("{") == Opening::lines);
  CHECK(classify_opening("POST") == Opening::undecided);
  for (const char* start :
       {"POST /", "GET /chat HTTP/1.1\r\n", "OPTIONS * HTTP/1.1", "HEAD /", "POST http://localhost/"})
    CHECK(classify_opening(start) == Opening::http);
  CHECK(classify_opening("\x16\x03\x01") == Opening::encrypted);
  CHECK(classify_opening("\x01\x03\x01\x08\x21\x12\xa4\x42") == Opening::encrypted);
  CHECK(classify_opening("INFO the game has started") == Opening::lines);

  const std::vector<std::string> allowed{"https://Games.example/"};
  for (const char* origin :
       {"http://localhost", "http://localhost:8080", "https://127.0.0.1:1", "http://[::1]:80", "https://games.example"})
    CHECK(is_allowed_origin(origin, allowed));
  for (const char* origin :
       {"null", "", "file://", "http://localhost.evil.example", "http://localhost:80.evil.example",
        "http://127.0.0.1.evil.example", "http://games.example", "https://games.example.evil.example"})
    CHECK(!is_allowed_origin(origin, allowed));
}

}  // namespace feelforce
