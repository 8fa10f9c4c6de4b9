// The store's budget of memory, and its temporary file.
#ifndef _WIN32
#include <sys/resource.h>
#endif

#include <csignal>
#include <numeric>
#include <random>

#include "base/error.hpp"
#include "traces.hpp"

namespace feelforce {
namespace {

constexpr std::size_t tiny_budget = 8 * ChunkCache::chunk_bytes;

TEST_CASE("a tiny budget is kept, and gives the same frames and findings") {
  const std::string text = game_header + game_frames(0, 600);
  const std::shared_ptr<const Trace> roomy = trace_of(text);
  const std::shared_ptr<const Trace> tight = trace_of(text, {.memory_budget = tiny_budget});
  CHECK(bool(frame_texts(*tight) == frame_texts(*roomy)));
  const std::string findings = Judge(roomy).catch_up();
  CHECK(contains(findings, "never-arrives stuck"));
  CHECK(Judge(tight).catch_up() == findings);
  CHECK(roomy->rows().cache()->bytes_in_memory() > 5 * tiny_budget);
  CHECK(tight->rows().cache()->bytes_in_memory() <= tiny_budget);
}

TEST_CASE("rows in any order are sorted within a tiny budget") {
  // The first frame stays first, since it gives the agents their ids.
  std::string start = "t,id,x,y\n";
  std::vector<std::string> rows;
  for (int row = 0; row < 5000; ++row) {
    (row < 10 ? start : rows.emplace_back()) += fmt::format("{},{},{},0\n", row / 10, row % 10, row * row);
  }
  const auto opened = [&](std::size_t budget) {
    return frame_texts(*trace_of(std::accumulate(rows.begin(), rows.end(), start), {.memory_budget = budget}));
  };
  const std::vector<std::string> in_order = opened(TraceSettings().memory_budget);
  std::ranges::shuffle(rows, std::mt19937(1));
  CHECK(in_order.size() == 500);
  CHECK(bool(opened(tiny_budget) == in_order));
}

#ifndef _WIN32
/// Sends temporary files to a folder while it lives.
class TemporaryFolder {
 public:
  explicit TemporaryFolder(const std::filesystem::path& folder) { setenv("TMPDIR", folder.c_str(), 1); }
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder() { setenv("TMPDIR", before_.c_str(), 1); }

 private:
  std::filesystem::path before_ = std::filesystem::temp_directory_path();
};

/// Makes every write past so many bytes of a file fail while it lives, as on a full disk.
class SmallDisk {
 public:
  explicit SmallDisk(rlim_t bytes) {
    getrlimit(RLIMIT_FSIZE, &before_);
    const rlimit small{bytes, before_.rlim_max};
    setrlimit(RLIMIT_FSIZE, &small);
  }
  SmallDisk(const SmallDisk&) = delete;
  SmallDisk& operator=(const SmallDisk&) = delete;
  ~SmallDisk() {
    setrlimit(RLIMIT_FSIZE, &before_);
    std::signal(SIGXFSZ, handler_);
  }

 private:
  rlimit before_{};
  void (*handler_)(int) = std::signal(SIGXFSZ, SIG_IGN);
};

TEST_CASE("the temporary file has no name, so nobody else can open it and a kill leaves nothing") {
  const Folder game;
  const Folder scratch;
  game.write("t.csv", game_header + game_frames(0, 300));
  const auto open = [&] { return TraceFile((game.path() / "t.csv").string(), {.memory_budget = tiny_budget}).read(); };
  const TemporaryFolder in_scratch(scratch.path());
  const auto trace = open();
  CHECK(std::filesystem::is_empty(scratch.path()));
  const TemporaryFolder nowhere(scratch.path() / "missing");
  CHECK_THROWS_WITH_AS(open(), doctest::Contains("No such file or directory"), InputError);
}

TEST_CASE("a full disk is an error that says so, and the frames so far can still be read") {
  const Folder folder;
  folder.write("t.csv", game_header + game_frames(0, 100));
  TraceFile file((folder.path() / "t.csv").string(), {.memory_budget = tiny_budget});
  const auto trace = file.read_so_far();
  const std::vector<std::string> before = frame_texts(*trace);
  folder.write("t.csv", game_header + game_frames(0, 1000));
  std::string message;
  try {
    const SmallDisk disk(2 * tiny_budget);
    file.extend(*trace);
  } catch (const InputError& error) {
    message = error.what();
  }
  CHECK(contains(message, "t.csv: its rows take more than the 0.125 MiB kept in memory"));
  CHECK(contains(message, "cannot be written to a temporary file: File too large"));
  CHECK(before.size() == 98);
  CHECK(bool(frame_texts(*trace) == before));
}
#endif

}  // namespace
}  // namespace feelforce
