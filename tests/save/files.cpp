#ifdef _WIN32
#include <share.h>
#else
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>
#endif

#include <csignal>
#include <thread>

#include "base/atomic_save.hpp"
#include "base/error.hpp"
#include "support/program.hpp"
#include "support/world.hpp"

namespace feelforce {

namespace fs = std::filesystem;

namespace {

std::ptrdiff_t files_in(const Folder& folder) { return std::distance(fs::directory_iterator(folder.path()), {}); }

}  // namespace

#ifndef _WIN32
namespace {

bool was_killed(pid_t child) {
  int status = 0;
  waitpid(child, &status, 0);
  return WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL;
}

/// Runs `save` in a process that is killed once it has written so many bytes.
void kill_after_bytes(rlim_t bytes, FunctionRef<void()> save) {
  const pid_t child = fork();
  REQUIRE(child >= 0);
  if (child == 0) {
    std::signal(SIGXFSZ, [](int) { std::raise(SIGKILL); });
    const rlimit limit{bytes, bytes};
    setrlimit(RLIMIT_FSIZE, &limit);
    save();
    _exit(0);
  }
  CHECK(was_killed(child));
}

}  // namespace

TEST_CASE("a kill in mid-write leaves the old file, and the next save clears up") {
  const Folder folder;
  folder.write("a.toml", "old");
  const std::string text(10'000, 'n');
  for (const rlim_t bytes : {0U, 1U, 5000U, 9999U}) {
    kill_after_bytes(bytes, [&] { write_atomically(folder.path() / "a.toml", text); });
    CHECK(folder.read("a.toml") == "old");
    CHECK(files_in(folder) == 2);
  }
  write_atomically(folder.path() / "a.toml", text);
  CHECK(files_in(folder) == 1);

  kill_after_bytes(5000, [&] { create_atomically(folder.path() / "b.toml", text); });
  CHECK_FALSE(fs::exists(folder.path() / "b.toml"));
  create_atomically(folder.path() / "b.toml", text);
  CHECK_THROWS_WITH_AS(create_atomically(folder.path() / "b.toml", "x"), doctest::Contains("exists"), InputError);
  CHECK(folder.read("b.toml") == text);
  CHECK(files_in(folder) == 2);
}

TEST_CASE("a kill at any moment of saving leaves one version, whole") {
  const Folder folder;
  const std::array versions{std::string(300'000, 'a'), std::string(200'000, 'b')};
  folder.write("a.toml", versions[0]);
  for (int round = 0; round < 40; ++round) {
    const pid_t child = fork();
    REQUIRE(child >= 0);
    if (child == 0) {
      for (std::size_t save = 1;; ++save) write_atomically(folder.path() / "a.toml", versions.at(save % 2));
    }
    std::this_thread::sleep_for(std::chrono::microseconds(250 * round));
    kill(child, SIGKILL);
    CHECK(was_killed(child));
    const std::string saved = folder.read("a.toml");
    CHECK(bool(saved == versions[0] || saved == versions[1]));
    CHECK(files_in(folder) <= 2);
  }
}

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
  CHECK(files_in(folder) == 2);
}

TEST_CASE("a write follows no loop of links, and replaces no read-only file") {
  const Folder folder;
  fs::create_symlink("loop", folder.path() / "loop");
  CHECK_THROWS_AS(write_atomically(folder.path() / "loop", "x"), InputError);
  if (geteuid() == 0) return;  // The superuser may write anything.
  folder.write("locked", "old");
  fs::permissions(folder.path() / "locked", fs::perms::owner_read);
  CHECK_THROWS_AS(write_atomically(folder.path() / "locked", "x"), InputError);
  CHECK(folder.read("locked") == "old");
}
#else
TEST_CASE("a write waits a moment for a file that another program has open, and then says so") {
  const Folder folder;
  const fs::path file = folder.path() / "a.toml";
  folder.write("a.toml", "old");
  for (const int sharing : {_SH_DENYWR, _SH_DENYNO}) {
    const OpenFile held(_wfsopen(file.c_str(), L"rb", sharing));
    CHECK_THROWS_WITH_AS(write_atomically(file, "new"), doctest::Contains("another program has it open"), InputError);
    CHECK(folder.read("a.toml") == "old");
    CHECK(files_in(folder) == 1);
  }
  const std::jthread scanner([held = OpenFile(_wfsopen(file.c_str(), L"rb", _SH_DENYNO))]() mutable {
    std::this_thread::sleep_for(std::chrono::milliseconds(50));
    held.reset();
  });
  write_atomically(file, "new");
  CHECK(folder.read("a.toml") == "new");
}
#endif

TEST_CASE("a write that cannot be made says why") {
  const Folder folder;
  CHECK_THROWS_WITH_AS(write_atomically(folder.path() / "no/a", "x"), doctest::Contains("No such file"), InputError);
  CHECK_THROWS_WITH_AS(write_atomically(folder.path(), "x"), doctest::Contains("not an ordinary file"), InputError);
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
