// One small run, written in the ways that games and spreadsheets write it.
#include <fmt/format.h>

#include "trace/read/csv_splitter.hpp"
#include "traces.hpp"

namespace feelforce {
namespace {

TEST_CASE("any delimiter, line end, decimal mark and encoding gives the same run") {
  for (const char* delimiter : {",", ";", "\t", "|", " ", ", ", " ; "})
    check_is_the_run(with_each(clean_run(), ',', delimiter));
  for (const char* end : {"\r\n", "\r", "\n\n", ",,\n", "\n,,,\n"}) check_is_the_run(with_each(clean_run(), '\n', end));
  check_is_the_run(with_each(with_each(clean_run(), ',', ";"), '.', ","));
  check_is_the_run(with_each(clean_run(), '-', "−"));
  check_is_the_run("\xef\xbb\xbf" + clean_run());
  std::string wide;
  for (const char letter : clean_run()) wide += {letter, '\0'};
  check_is_the_run("\xff\xfe" + wide);
  check_is_the_run(wide, {.encoding = "utf-16le"});
  check_is_the_run("\xfe\xff" + std::string(1, '\0') + wide.substr(0, wide.size() - 1));
}

TEST_CASE("cells are split alike wherever they fall in a long line") {
  const std::vector<std::string> cells{"1.5", "", "a b", "padded", "x,\"y\"", "(1, 2)", "[3,4]", "é", "-7"};
  for (std::size_t lead = 1; lead < 140; ++lead) {
    const std::string line = std::string(lead, '7') + R"(,1.5,,a b, padded ,"x,""y""",(1, 2),[3,4],é,-7)" + "\r\n";
    const std::string text = line + std::string(100, ',');
    CsvSplitter splitter(',');
    splitter.split(text);
    splitter.join_vectors();
    const std::vector<std::string> found(splitter.cells.begin(), splitter.cells.end());
    CHECK(found.front().size() == lead);
    CHECK(bool(std::vector(found.begin() + 1, found.end()) == cells));
  }
}

TEST_CASE("a title, remarks and a repeated header are passed over") {
  check_is_the_run("The x and y of each agent over time\nBuild 12, \"debug\n\n" + clean_run());
  check_is_the_run("sep=,\n" + clean_run() + "# level 2, wave 1\ntime,id,x,y\n");
  check_is_the_run("# " + clean_run());
}

TEST_CASE("columns are known by their common names, in any order and case") {
  for (const char* header : {"t,agent,pos_x,pos_y", "TIME,Name,Position.X,Position.Y", "Time (s),AgentID,posX,posY",
                             "timestamp,entity_id,x_pos,y_pos", "t,id,transform.position.x,transform.position.y",
                             "t,id,X [m],Y [m]", "t,id,x,z"}) {
    check_is_the_run(header + std::string("\n") + run_rows);
  }
  check_is_the_run("y,x,id,t\n2,2.5,a,0.5\n2,1.5,a,0\n4,-3,b,0\n4.25,-3,b,0.5\n");
  check_is_the_run("time_ms,id,x,y\n0,a,1.5,2\n0,b,-3,4\n500,a,2.5,2\n500,b,-3,4.25\n");
  check_is_the_run("t,id,x,y\n00:00:59.5,a,1.5,2\n00:00:59.5,b,-3,4\n00:01:00,a,2.5,2\n00:01:00,b,-3,4.25\n");
  check_is_the_run(
      "t,id,x,y\n2024-02-29T23:59:59.5Z,a,1.5,2\n2024-02-29T23:59:59.5Z,b,-3,4\n"
      "2024-03-01T00:00:00Z,a,2.5,2\n2024-03-01T00:00:00Z,b,-3,4.25\n");
}

TEST_CASE("a vector may be in one cell") {
  for (const char* form : {"\"({}, {}, 0.0)\"", "({}, {})", "\"[{},{}]\"", "X={} Y={} Z=0", "\"Vector2({}, {})\"",
                           "\"<{}; {}>\"", "{{X:{} Y:{}}}"}) {
    const auto cell = [&](double x, double y) { return fmt::format(fmt::runtime(form), x, y); };
    check_is_the_run(fmt::format("t,position,id\n0,{},a\n0,{},b\n0.5,{},a\n0.5,{},b\n", cell(1.5, 2), cell(-3, 4),
                                 cell(2.5, 2), cell(-3, 4.25)));
  }
  check_is_the_run("t;id;pos\n0;a;(1,5, 2,0)\n0;b;(-3,0, 4,0)\n0,5;a;(2,5, 2,0)\n0,5;b;(-3,0, 4,25)\n");
}

TEST_CASE("JSON may be flat, nested, a frame to a line, or one array") {
  check_is_the_run(R"({"game": "test"}
{"t": 0, "id": "a", "x": 1.5, "y": 2}
{"y": 4, "x": -3, "id": "\u0062", "t": 0, "near": [{"id": "a"}]}
// a remark

{"t": "0.5", "id": "a", "x": 2.5, "y": 2, "note": "}\"{"}
{"t": 5e-1, "id": "b", "x": -3, "y": 4.25})");
  check_is_the_run(R"({"t":0,"agents":[{"id":"a","pos":{"x":1.5,"y":2}},{"id":"b","pos":{"x":-3,"y":4}}]}
{"agents":[{"id":"a","pos":{"x":2.5,"y":2}},{"id":"b","pos":{"x":-3,"y":4.25}}],"t":0.5})");
  check_is_the_run(R"([{"t":0,"id":"a","pos":[1.5,2]}, {"t":0,"id":"b","pos":["-3","4"]},
 {"t":0.5,"id":"a","pos":[
   2.5,
   2
 ]}, {"t":0.5,"id":"b","pos":"-3, 4.25"}])");
}

TEST_CASE("settings settle what a file cannot say") {
  check_is_the_run(std::string("Zeit,Wer,A1,A2\n") + run_rows, {.columns = "time=Zeit, id=wer,x=A1,y=A2"});
  check_is_the_run(std::string("t,id,OrtX,OrtY\n") + run_rows, {.columns = "position=Ort"});
  check_is_the_run(run_rows, {.columns = "time,id,x,y"});
  check_is_the_run(std::string("Zeit,Wer,A,B\n") + run_rows, {.columns = "time,id,x,y"});
  const std::string by_frame = "frame,id,x,y\n10,a,1.5,2\n10,b,-3,4\n25,a,2.5,2\n25,b,-3,4.25\n";
  check_is_the_run(by_frame, {.fps = 30});
  CHECK(contains(trace_refusal(by_frame), "--fps"));

  const std::string solid = "t,id,x,y,z\n0,a,1,2,3\n";
  CHECK(Shown(*trace_of(solid), 0).position("a") == Near{1, 2, 3});
  CHECK(Shown(*trace_of(solid, {.up = "z"}), 0).position("a") == Near{1, 3, -2});
  CHECK(Shown(*trace_of(solid, {.plane = "xz"}), 0).position("a") == Near{1, 3});
  CHECK(Shown(*trace_of(solid, {.columns = "z="}), 0).position("a") == Near{1, 2});
  CHECK(trace_of(solid)->model().world.dimensions() == 3);
  CHECK(trace_of(solid, {.plane = "xz"})->model().world.dimensions() == 2);
}

TEST_CASE("a frame of 1.000 or 1,000 goes by the file's decimal mark") {
  const auto first_frame = [](const std::string& row) {
    return trace_of("frame;id;x;y\n" + row, {.fps = 1})->time_at(0);
  };
  CHECK(first_frame("1.000;a;0,5;2\n") == 1000);
  CHECK(first_frame("1,000;a;0,5;2\n") == 1);
  CHECK(first_frame("1.000;a;0.5;2\n") == 1);
  CHECK(first_frame("1,000;a;0.5;2\n") == 1000);
  CHECK(first_frame("1.030;a;0,5;2\n") == 1030);
}

TEST_CASE("a target that names nobody gets a warning") {
  const std::string start = "t,id,x,y,target\n0,Orc Chief,1,2,\n0,a,1,2,";
  CHECK(warnings_of(*trace_of(start + "Orc Chief\n")).empty());
  CHECK(contains(warnings_of(*trace_of(start + "Orc\u00a0Chief\n")), "neither a point nor an agent's id"));
}

TEST_CASE("a last line that a crash cut off is left out, with a warning") {
  for (const std::string tail : {"1", "1,a,3.", "1,a,3.5,", "1,a,3.5,-", "1,\"a"}) {
    check_is_the_run(clean_run() + tail);
    CHECK(contains(warnings_of(*trace_of(clean_run() + tail)), "t.csv:6: "));
  }
  check_is_the_run(clean_run() + std::string(40, '\0'));
  check_is_the_run(clean_run().substr(0, clean_run().size() - 1));
  CHECK(contains(warnings_of(*trace_of(clean_run() + "1,a,3.5,4")), "may be cut off"));
  const auto json = trace_of("{\"t\":0,\"id\":1,\"x\":1,\"y\":2}\n{\"t\":1,\"id\":1,\"x\":1,\"y\":2");
  CHECK(json->frame_count() == 1);
  CHECK(contains(warnings_of(*json), "t.csv:2: the last line is cut off"));
}

TEST_CASE("what is wrong or ambiguous is refused, with line and cause") {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"", "t.csv: the file is empty"},
      {"t,id,x,y\n", "no row has a position"},
      {"Title\nt,id,a,b\n0,1,2,3\n", "t.csv:2: no column holds the position"},
      {"t,id,x,y,x\n0,a,1,2,3\n", "t.csv:1: columns 3 and 5"},
      {"t,id,x,y\n0,a,1,5,2,5\n", "t.csv:2: this row has 6 cells and the header 4. If its numbers have decimal commas"},
      {"t,id,x,y\r\n\r\n0,\"a\nb\",1,2\r\n1,a,one,2\r\n", "t.csv:5: the column 'x' has 'one'"},
      {"t;id;x;y\n0;a;1,234;2\n1;a;0.5;2\n", "t.csv:2: '1,234' could be a fraction or thousands"},
      {"t;id;x;y\n0,5;a;1;2\n1;a;1.234;2\n", "t.csv:3: '1.234' could be"},
      {"t,id,pos\n0,a,\"(1,5,2,5)\"\n", "t.csv:2: the column 'pos' has"},
      {"t,id,x,y\n0,Orc (1),1,2\n0,Orc (1),3,4\n",
       "t.csv:3: 'Orc (1)' is in two places at t = 0 s, here and on line 2"},
      {"t,id,x,y\n0,\"a,1,2\n1,a,1,2\n2,a,1,2\n", "t.csv:2: a quote here is never closed"},
      {"{\"t\":0,\"id\":1,\"x\":1,\"y\":2}\n{t:1}\n", "t.csv:2: this is not JSON"},
      {"{\"t\":0,\"id\":1}\n", "no column holds the position"},
  };
  for (const auto& each : cases) {
    const std::string message = trace_refusal(each.first);
    CHECK_MESSAGE(contains(message, each.second), message);
  }
  CHECK(contains(trace_refusal(clean_run(), {.columns = "tmie=t"}), "did you mean 'time'"));
  CHECK(contains(trace_refusal(clean_run(), {.columns = "kind=class"}), "no column is called 'class'"));
  CHECK(contains(trace_refusal(clean_run(), {.fps = 30}), "--fps needs frame numbers"));
}

TEST_CASE("a damaged file opens or is refused, and nothing worse") {
  Random random(1);
  const std::string noise = ",;\"\n\r([{}]):\\-.e9 ";
  int opened = 0;
  for (std::string text : {clean_run(), std::string(R"({"t":0,"agents":[{"id":"\u00e9","pos":[1,2]}]})")}) {
    const std::string whole = text;
    for (int trial = 0; trial < 300; ++trial, text = whole) {
      const auto pick = [&](std::size_t count) {
        return static_cast<std::size_t>(random.uniform() * static_cast<double>(count));
      };
      for (int edit = 0; edit <= trial % 3; ++edit) text[pick(text.size())] = noise[pick(noise.size())];
      const std::string message = trace_refusal(text);
      CHECK((message.empty() || contains(message, "t.csv")));
      opened += message.empty() ? 1 : 0;
    }
  }
  CHECK(opened > 0);
}

}  // namespace
}  // namespace feelforce
