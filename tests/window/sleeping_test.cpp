// A window with nothing new to show draws nothing, and still notices what changes outside it.
#include <doctest/doctest.h>

#include <fstream>
#include <utility>

#include "driver.hpp"
#include "link/game_socket.hpp"

namespace feelforce::testing {
namespace {

void await_sleep(WindowDriver& window) {
  double drawn = -1;
  double since = 0;
  window.wait_until("sleep", [&] {
    const double frame = window.number("frame");
    if (std::exchange(drawn, window.number("frames-drawn")) != window.number("frames-drawn")) since = frame;
    return frame > since + 4 && window.fact("asleep") == "true";
  });
}

TEST_CASE("a paused window sleeps, and wakes for a key and for its file") {
  const ScratchFolder folder;
  const std::string moth = "[[critter]]\nname = 'moth'\nmax_speed = 1\nforces = [{ type = 'seek', target = [5, 0] }]\n";
  WindowDriver window({folder.write("moth.toml", moth)});
  window.press("space");
  await_sleep(window);
  const Image before = window.screen();
  folder.write("moth.toml", moth + "[[critter]]\nname = 'lamp'\n");
  window.wait_until("the reload", [&] { return window.fact("critters") == "2"; });
  window.wait_until("its picture", [&] { return window.screen().pixels != before.pixels; });
  await_sleep(window);
  window.press("space");
  CHECK(window.fact("paused") == "false");
}

TEST_CASE("a sleeping window shows the rows that a game adds to its log") {
  const ScratchFolder folder;
  const std::string log = folder.write("game.csv", "t,id,x,y\n0,orc,0,0\n0.1,orc,1,0\n");
  WindowDriver window({log});
  await_sleep(window);
  std::ofstream(log, std::ios::app) << "0.2,orc,2,0\n0.3,orc,3,0\n0.4,orc,4,0\n";
  window.wait_until("the new rows", [&] { return window.number("step") >= 2; });
}

TEST_CASE("a sleeping window takes a game's call") {
  WindowDriver window({"open", "--listen", "--port", "0"});
  await_sleep(window);
  GameSocket game(window.link_port());
  game.send("{\"id\":\"orc\",\"x\":0,\"y\":0,\"t\":0}\n{\"id\":\"orc\",\"x\":1,\"y\":0,\"t\":1}\n");
  window.wait_until("its rows", [&] { return window.number("step") == 1; });
  await_sleep(window);
}

}  // namespace
}  // namespace feelforce::testing
