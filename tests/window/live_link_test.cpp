// A running game in the window, with real input.
#include <doctest/doctest.h>

#include "driver.hpp"
#include "link/game_socket.hpp"

namespace feelforce::testing {
namespace {

TEST_CASE("a game's value is dragged, sent, and offered again when the game comes back") {
  WindowDriver window({"open", "--listen", "--port", "0"});
  const std::string status = window.fact("link");
  const auto port = window.link_port();
  std::string lines = "{\"param\":\"speed\",\"value\":2,\"min\":0,\"max\":10}\n";
  for (const char* time : {"0", "0.1", "0.2", "0.3"})
    lines += std::string(R"({"id":"orc","y":0,"t":)") + time + ",\"x\":" + time + "}\n";

  GameSocket game(port);
  game.send(lines);
  window.wait_until("the last frame", [&] { return window.number("step") == 3; });
  window.drag(window.place("game speed"), {300, 0});
  window.wait_until("the value", [&] { return game.received().ends_with("{\"set\":\"speed\",\"value\":10}\n"); });
  window.press("space");
  window.click("go-live");
  window.wait_until("the present", [&] { return window.number("step") == 3; });

  game.hang_up();
  window.wait_until("the game's end", [&] { return window.fact("link") == status; });
  GameSocket again(port);
  again.send(lines);
  window.wait_until("the offer", [&] { return window.shows("link resend"); });
  window.click("link resend");
  CHECK(again.received() == "{\"set\":\"speed\",\"value\":10}\n");
  window.click("link stop");
  CHECK(window.fact("link") == "Not listening");
  CHECK(window.fact("last-step") == "7");
}

}  // namespace
}  // namespace feelforce::testing
