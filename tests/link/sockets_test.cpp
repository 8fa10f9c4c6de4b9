#include "base/wall_clock.hpp"
#include "link/game_socket.hpp"
#include "link/live.hpp"
#include "run/link_feed.hpp"

namespace feelforce {
namespace {

constexpr const char* declares_force = "{\"param\":\"max_force\",\"value\":0.6,\"min\":0,\"max\":20}\n";

struct Listener {
  explicit Listener(std::vector<std::string> origins = {}) : link({.port = 0, .allowed_origins = std::move(origins)}) {
    link.listen();
  }

  std::uint16_t port() const { return link.options.port; }
  /// Gives up only after far longer than anything here takes.
  bool receive_until(FunctionRef<bool()> is_done) {
    for (const double deadline = wall_clock() + 20; !is_done() && wall_clock() < deadline;) {
      link.receive(0, 0.002, no_deadline);
      for (const Notice& notice : link.notices.take()) told += notice.text + '\n';
    }
    return is_done();
  }
  bool is_told(std::string_view words) {
    return receive_until([&] { return has_text(told, words); });
  }
  bool gets_rows(int count) {
    return receive_until([&] { return link.log().rows().count() == count; });
  }
  bool answers(GameSocket& game, std::string_view words) {
    return receive_until([&] { return has_text(game.received(), words); });
  }

  LinkFeed link;
  std::string told;
};

/// The key and its answer are the example in RFC 6455.
std::string handshake_from(const std::string& origin) {
  return "GET / HTTP/1.1\r\nHost: 127.0.0.1\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
         "Sec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==\r\nSec-WebSocket-Version: 13\r\n" +
         (origin.empty() ? "" : "Origin: " + origin + "\r\n") + "\r\n";
}
constexpr const char* handshake_answer = "s3pPLMBiTxaQ9kYGzzhZRbK+xOo=";

}  // namespace

TEST_CASE("a game on TCP is heard and tuned, and a second is refused until it has gone") {
  Listener listener;
  CHECK(listener.link.endpoint().starts_with("127.0.0.1:"));
  CHECK_THROWS_AS(LinkFeed({.port = listener.port()}).listen(), InputError);
  const GameSocket silent(listener.port());
  GameSocket game(listener.port());
  game.send(declares_force + walk(0, 10));
  REQUIRE(listener.gets_rows(10));
  listener.link.set("max_force", 10);
  CHECK(listener.answers(game, "{\"set\":\"max_force\",\"value\":10}\n"));

  const GameSocket second(listener.port());
  second.send(walk(0, 3, "intruder"));
  CHECK(listener.is_told("a second game is refused"));
  game.hang_up();
  CHECK(listener.is_told("disconnected"));
  CHECK(listener.link.trace()->frame_count() == 10);

  const GameSocket again(listener.port());
  again.send(declares_force + walk(0, 10));
  REQUIRE(listener.gets_rows(20));
  CHECK(listener.link.trace()->agent_count() == 1);
  CHECK(listener.link.tuning.offer(listener.link.notes()).size() == 1);
}

TEST_CASE("a WebSocket's messages are lines, with or without a last newline") {
  for (const char* origin : {"", "http://localhost:8000", "https://games.example"}) {
    Listener listener({"https://games.example"});
    listener.link.set("maxForce", 3);
    GameSocket page(listener.port());
    page.send(handshake_from(origin));
    REQUIRE(listener.answers(page, handshake_answer));
    const std::string rows = walk(0, 5);
    page.send_message(rows.substr(0, rows.size() - 1));
    page.send_message(declares_force + walk(5, 10));
    CHECK(listener.gets_rows(10));
    CHECK(listener.answers(page, R"({"set":"max_force","value":3})"));
  }
}

TEST_CASE("a page from elsewhere gets in neither by WebSocket nor by POST") {
  Listener listener;
  GameSocket page(listener.port());
  page.send(handshake_from("https://evil.example"));
  CHECK(listener.answers(page, "403 Forbidden"));
  CHECK(listener.is_told("'https://evil.example' is refused"));
  const GameSocket form(listener.port());
  form.send(
      fmt::format("POST / HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Length: {}\r\n\r\n{}", walk(0, 5).size(), walk(0, 5)));
  CHECK(listener.is_told("an HTTP request is refused"));
  CHECK(!has_text(listener.told, "connected"));
  CHECK(listener.link.log().rows().count() == 0);
}

TEST_CASE("a game that never reads holds nothing up, and only its latest value waits") {
  Listener listener;
  const GameSocket game(listener.port());
  game.send(declares_force);
  REQUIRE(listener.receive_until([&] { return !listener.link.notes().values().empty(); }));
  for (int value = 0; value < 1000; ++value) listener.link.set("max_force", value);
  CHECK(listener.link.tuning.due() == std::map<std::string, double>{{"max_force", 999}});
  game.send(walk(0, 5));
  CHECK(listener.gets_rows(5));
  CHECK(listener.link.tuning.unconfirmed(listener.link.notes()).size() == 1);
}

TEST_CASE("listen sends --set, keeps a whole trace through Ctrl+C, and keeps the earlier file") {
  const Folder folder;
  folder.write("run.jsonl", "earlier");
  folder.write("rows", declares_force + walk(0, 30) + R"({"time":3.75,"id":"or)");
  folder.write("game.sh", R"sh(
    feelforce listen --port 0 --out run.jsonl --set max_force=10 --set speed=1 2>err &
    until port=$(sed -n 's/^Listening on 127.0.0.1://p' err) && [ -n "$port" ]; do sleep 0.02; done
    exec 3<>/dev/tcp/127.0.0.1/$port
    cat rows >&3
    head -1 <&3 >answer
    kill -INT $!
    wait $!)sh");
  const Outcome listened = folder.shell("timeout 60 bash game.sh");
  CHECK(listened.status == 130);
  CHECK(has_text(listened.out, "30 rows"));
  CHECK(has_text(folder.read("err"), "never declared 'speed'"));
  CHECK(folder.read("answer") == "{\"set\":\"max_force\",\"value\":10}\n");
  CHECK(folder.read("run-1.jsonl") == "earlier");
  const Outcome checked = folder.feelforce("check run.jsonl");
  CHECK(checked.status == 0);
  CHECK(has_text(checked.out, "30 frames"));
  CHECK(!has_text(checked.err, "warning"));
}

}  // namespace feelforce
