#include <fmt/format.h>

#include <thread>

#ifdef _WIN32
#include <process.h>
#endif

#include "support/program.hpp"

namespace feelforce {
namespace {

/// Under Wine, the drive Z: is the root.
std::string as_bash_knows_it(const std::filesystem::path& path) { return "/" + path.relative_path().generic_string(); }

void run_bash(const Folder& own) {
  const std::string script = as_bash_knows_it(own.path() / "script");
#ifdef _WIN32
  // Wine starts a Linux program, but cannot wait for it.
  _spawnl(_P_NOWAIT, "Z:\\usr\\bin\\bash", "bash", script.c_str(), nullptr);
  while (!own.read("status").ends_with('\n')) std::this_thread::sleep_for(std::chrono::milliseconds(5));
#else
  if (std::system(("bash '" + script + "'").c_str()) != 0) throw std::runtime_error("bash could not run " + script);
#endif
}

}  // namespace

Outcome Folder::shell(const std::string& command) const {
  const Folder own;
  own.write("command", fmt::format("PATH='{}':$PATH\ncd '{}'\n{}\n",
                                   as_bash_knows_it(std::filesystem::path(FEELFORCE_PROGRAM).parent_path()),
                                   as_bash_knows_it(path_), command));
  own.write("script", fmt::format("cd '{}'\nbash command >out 2>err </dev/null\necho $? >status\n",
                                  as_bash_knows_it(own.path())));
  run_bash(own);
  return {std::stoi(own.read("status")), own.read("out"), own.read("err")};
}

}  // namespace feelforce
