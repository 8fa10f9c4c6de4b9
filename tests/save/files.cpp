#include <unistd.h>

#include "scene/save.hpp"
#include "sim/error.hpp"
#include "support/program.hpp"
#include "support/world.hpp"

namespace feelforce {

namespace fs = std::filesystem;

TEST_CASE("an atomic write keeps permissions and links, and leaves no litter") {
  const Folder folder;
  const fs::perms mode = fs::perms::owner_read | fs::perms::owner_write | fs::perms::group_read;
  write_atomically(folder.path() / "real", "old");
  fs::permissions(folder.path() / "real", mode);
  fs::create_symlink("real", folder.path() / "link");
  write_atomically(folder.path() / "link", "new");
  CHECK(folder.read("real") == "new");
  CHECK(fs::is_symlink(folder.path() / "link"));
  CHECK(fs::status(folder.path() / "real").permissions() == mode);
  CHECK(std::distance(fs::directory_iterator(folder.path()), {}) == 2);
}

TEST_CASE("a write that cannot be made says why") {
  const Folder folder;
  CHECK_THROWS_WITH_AS(write_atomically(folder.path() / "no/a", "x"), doctest::Contains("No such file"), InputError);
  CHECK_THROWS_WITH_AS(write_atomically(folder.path(), "x"), doctest::Contains("not an ordinary file"), InputError);
  fs::create_symlink("loop", folder.path() / "loop");
  CHECK_THROWS_AS(write_atomically(folder.path() / "loop", "x"), InputError);
  if (geteuid() == 0) return;  // The superuser may write anything.
  folder.write("locked", "old");
  fs::permissions(folder.path() / "locked", fs::perms::owner_read);
  CHECK_THROWS_AS(write_atomically(folder.path() / "locked", "x"), InputError);
  CHECK(folder.read("locked") == "old");
}

TEST_CASE("new writes a commented scene that runs without warnings, and never overwrites") {
  const Folder folder;
  REQUIRE(folder.feelforce("new a.toml").status == 0);
  CHECK(folder.read("a.toml").starts_with("# "));
  const Outcome run = folder.feelforce("run a.toml --time 1");
  CHECK(run.status == 0);
  CHECK_FALSE(contains(run.err, "warning"));
  folder.write("a.toml", "mine");
  CHECK(folder.feelforce("new a.toml").status == 2);
  CHECK(folder.read("a.toml") == "mine");
  CHECK(folder.feelforce("new b.toml --from nothing").status == 2);
  CHECK_FALSE(fs::exists(folder.path() / "b.toml"));
}

TEST_CASE("new --from copies a scene with its scripts") {
  const Folder folder;
  REQUIRE(folder.feelforce("new sub/a.toml --from scripted").status == 0);
  CHECK(folder.feelforce("run sub/a.toml --time 1 --out -").out ==
        folder.feelforce("run scripted --time 1 --out -").out);
  CHECK(folder.feelforce("new sub/b.toml --from scripted").status == 0);

  folder.write("sub/stalk.lua", "-- mine");
  CHECK(folder.feelforce("new sub/c.toml --from scripted").status == 2);
  CHECK(folder.read("sub/stalk.lua") == "-- mine");
  CHECK_FALSE(fs::exists(folder.path() / "sub/c.toml"));
}

TEST_CASE("new --from copies a script that only an event names") {
  const Folder folder;
  folder.write("a.toml", "kind.k = {}\nevent = [{ at = 1, set = { 'kind.k.policy' = 'p.lua' } }]");
  folder.write("p.lua", "function policy() return {} end");
  REQUIRE(folder.feelforce("new sub/b.toml --from a.toml").status == 0);
  CHECK(folder.read("sub/p.lua") == folder.read("p.lua"));
}

}  // namespace feelforce
