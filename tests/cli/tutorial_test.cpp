// The manual stays true: the tutorial is run as it is written, and the reference is the program's own.
#include <doctest/doctest.h>

#include "support/program.hpp"

namespace feelforce {
namespace {

struct FencedBlock {
  std::string language;
  std::string text;
};

std::string manual_page(const std::string& name) {
  return file_bytes(std::filesystem::path(FEELFORCE_SOURCE_DIR) / "docs" / name);
}

std::vector<FencedBlock> fenced_blocks(const std::string& page) {
  std::vector<FencedBlock> blocks;
  bool is_inside = false;
  for (const std::string& line : split(page, '\n')) {
    if (line.starts_with("```")) {
      is_inside = !is_inside;
      if (is_inside) blocks.push_back({line.substr(3), ""});
    } else if (is_inside) {
      blocks.back().text += line + "\n";
    }
  }
  return blocks;
}

/// Every command must succeed, except a block's last if it ends with "# exits N".
Outcome run_tutorial_block(const Folder& folder, const std::string& commands) {
  const std::string mark = "# exits ";
  const std::size_t at = commands.rfind(mark);
  const int status = at == std::string::npos ? 0 : std::stoi(commands.substr(at + mark.size()));
  const std::size_t last_line = at == std::string::npos ? commands.size() : commands.rfind('\n', at) + 1;
  Outcome outcome = folder.shell("set -e\ntrap 'exit 99' ERR\n" + commands.substr(0, last_line) + "trap - ERR\n" +
                                 commands.substr(last_line));
  INFO(commands, outcome.out, outcome.err);
  REQUIRE(outcome.status == status);
  return outcome;
}

TEST_CASE("the tutorial's commands run in order, and print what it says") {
  const Folder folder;
  Outcome last;
  int blocks_run = 0;
  for (const FencedBlock& block : fenced_blocks(manual_page("tutorial.md"))) {
    if (block.language == "sh") {
      last = run_tutorial_block(folder, block.text);
      ++blocks_run;
    } else {
      const std::string printed = last.out + last.err;
      INFO(block.text, "is not in\n", printed);
      CHECK(printed.find(block.text) != std::string::npos);
    }
  }
  CHECK(blocks_run >= 5);
}

TEST_CASE("the reference is what list --markdown prints") {
  const Outcome listed = Folder().feelforce("list --markdown");
  REQUIRE(listed.status == 0);
  const bool is_current = listed.out == manual_page("reference.md");
  CHECK_MESSAGE(is_current, "run: feelforce list --markdown > docs/reference.md");
}

TEST_CASE("every script that the manual names is there") {
  const std::filesystem::path root = FEELFORCE_SOURCE_DIR;
  int named = 0;
  for (const auto& page : std::filesystem::directory_iterator(root / "docs")) {
    if (page.path().extension() != ".md") continue;
    const std::string text = file_bytes(page.path());
    for (std::size_t at = 0; (at = text.find("`scripts/", at)) != std::string::npos; ++named) {
      const std::size_t end = text.find_first_of("` ", ++at);
      CHECK_MESSAGE(std::filesystem::exists(root / text.substr(at, end - at)), text.substr(at, end - at));
    }
  }
  CHECK(named > 10);
}

TEST_CASE("new refuses a name that would be opened as a trace") {
  const Folder folder;
  CHECK(folder.feelforce("new chase.csv").status == 2);
  CHECK(std::filesystem::is_empty(folder.path()));
}

TEST_CASE("an expression that gives a kind for a critter is told so") {
  const Folder folder;
  const Outcome outcome = folder.shell(
      "feelforce new a.toml; printf '[[expect]]\\nalways = \"speed([[prey]]) < 9\"' >> a.toml; feelforce check a.toml");
  CHECK(outcome.status == 2);
  CHECK(outcome.err.find("'prey', which is a kind") != std::string::npos);
}

}  // namespace
}  // namespace feelforce
