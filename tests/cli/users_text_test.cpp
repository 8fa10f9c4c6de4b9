// Names and messages from a user's files stay text, wherever they are shown.
#include <algorithm>

#include "base/text.hpp"
#include "base/utf8.hpp"
#include "support/program.hpp"
#include "support/world.hpp"

namespace feelforce {
namespace {

const std::string reversal{'\xe2', '\x80', '\xae'};
/// A formula, format fields, markup, a terminal's escape in its three forms, and a reversal of what follows.
const std::string awkward = "=1{}%s<b>&\x1b[2J\x9b\xc2\x9b" + reversal;
/// Without the stray byte, which a trace may not hold.
const std::string awkward_utf8 = "=1{}%s<b>&\x1b[2J\xc2\x9b" + reversal;
const std::string awkward_toml = R"(=1{}%s<b>&\u001b[2J\u009b\u202e)";

/// Its commands have the awkward text in $A. That is also a file's name, which Windows does not allow.
class AwkwardFolder : public Folder {
 public:
  AwkwardFolder() {
    write("name", awkward);
    write(awkward + ".toml", "title = \"" + awkward_toml + "\"\nsim.duration = 0.1\n" +
                                 "[kind.-k]\nforces = [{ type = 'gravity', name = '-f' }]\n" +
                                 "[[critter]]\nname = '-A1'\nkind = '-k'\n" + "[[expect]]\nname = \"" + awkward_toml +
                                 "\"\nalways = 'false'\n");
    write("key.toml", "\"" + awkward_toml + "\" = 1");
    write("=p.lua", "function policy() return {} end");
    write("=bad.lua", "print('" + awkward + "')\nfunction force() error('" + awkward + "') end");
    write("=script.toml", "critter = [{ name = 'a', forces = [{ type = 'script', file = '=bad.lua' }] }]");
    write("t.csv", "t,id,kind,x,y,force.=f.x,force.=f.y," + awkward_utf8 + "\n0," + awkward_utf8 +
                       ",@k,1,2,3,4,text\n1," + awkward_utf8 + ",@k,nan,2,3,4\n");
  }

  Outcome run(const std::string& arguments) const { return shell("A=$(cat name); feelforce " + arguments); }
};

void check_is_inert(const std::string& text) {
  CHECK(contains(text, "=1{}%s<b>&"));
  for (const char* code : {"\x1b[2J", "\x9b", reversal.c_str()}) CHECK_FALSE(contains(text, code));
}

TEST_CASE("control codes and stray bytes are made visible, and other text is kept") {
  CHECK(printable(awkward) == R"(=1{}%s<b>&\x1b[2J\x9b\x9b\u202e)");
  CHECK(printable("é漢😀\n") == "é漢😀\n");
  CHECK(printable("\r\xc0\x9b\xed\xa0\x80\xe6") == R"(\x0d\xc0\x9b\xed\xa0\x80\xe6)");
  CHECK(in_quotes("a\nerror: b") == R"('a\nerror: b')");
}

TEST_CASE("no command passes a control code on in its results or messages" * doctest::skip(is_windows)) {
  const AwkwardFolder folder;
  for (const char* command :
       {"run $A.toml", "run key.toml", "run =script.toml", "run t.csv", "run $A.csv", "run dodge --out $A/x",
        "run dodge --set sim.integrator=$A", "run dodge --$A", "check $A.toml", "check $A.toml --json", "check t.csv",
        "check t.csv --json", "explain dodge --critter $A", "compare $A.toml --integrators rk4",
        "sweep =script.toml --seeds 1", "sweep $A.toml --vary title=a,b --score \"1 --$A\" --plot $A/x", "list $A",
        "new $A-new.toml"}) {
    const Outcome outcome = folder.run(command);
    INFO(std::string(command), "\n", printable(outcome.out + outcome.err));
    check_is_inert(outcome.out + outcome.err);
  }
}

TEST_CASE("JSON holds the text itself, in escapes" * doctest::skip(is_windows)) {
  CHECK(contains(AwkwardFolder().run("check $A.toml --json").out, awkward_toml + ": `false`"));
}

TEST_CASE("CSV keeps a name in a file, and shows its control codes on a terminal" * doctest::skip(is_windows)) {
  const AwkwardFolder folder;
  CHECK(contains(folder.run("run t.csv --out -").out, "\x1b[2J"));
  check_is_inert(folder.shell("script -qc 'feelforce run t.csv --out - 2> /dev/null' /dev/null").out);
}

TEST_CASE("a chart holds the text as text" * doctest::skip(is_windows)) {
  const AwkwardFolder folder;
  for (const char* command : {"compare $A.toml --integrators rk4", "sweep $A.toml --seeds 2 --score \"1 --$A\""}) {
    const std::string svg = folder.run(command + std::string(" --plot -")).out;
    CAPTURE(std::string(command));
    CHECK(contains(svg, "=1{}%s&#60;b&#62;&#38;"));
    CHECK_FALSE(contains(svg, "<b>"));
    CHECK_FALSE(contains(svg, "\x1b"));
    CHECK(is_utf8(svg));
  }
}

TEST_CASE("a scene's guarded names read back as they were" * doctest::skip(is_windows)) {
  const AwkwardFolder folder;
  folder.run("run $A.toml --out own.csv --forces log.csv");
  CHECK(contains(folder.read("log.csv"), ",'-A1,'-f,"));
  CHECK(folder.run("run own.csv --force-log log.csv --forces -").out == folder.read("log.csv"));
}

TEST_CASE("no cell of any CSV is a formula" * doctest::skip(is_windows)) {
  const AwkwardFolder folder;
  for (const char* command : {"run t.csv --out -", "run t.csv --forces -", "run $A.toml --out -",
                              "run $A.toml --forces -", "compare $A.toml --integrators rk4 --policy =p.lua --out -",
                              "sweep $A.toml --vary kind.-k.policy=sum,=p.lua --vary title=-A1,b --out -"}) {
    const std::vector<std::string> lines = split(folder.run(command).out, '\n');
    CAPTURE(std::string(command));
    CHECK(lines.size() > 1);
    for (const std::string& line : lines) {
      for (const std::string& cell : split(line, ',')) {
        const bool is_formula = cell.find_first_of("=+-@") == (cell.starts_with('"') ? 1 : 0) && !parse_number(cell);
        CHECK_MESSAGE(!is_formula, printable(line));
      }
    }
  }
}

}  // namespace
}  // namespace feelforce
