#include <lua.hpp>

#include "base/random.hpp"
#include "script/pattern_cost.hpp"
#include "script/scripted.hpp"

namespace feelforce {

TEST_CASE("an error names the script, the line and the critter") {
  CHECK_SAYS(failure_of("\n\nfunction force("), "s.lua:3: ");
  CHECK_SAYS(failure_of(force_of("\nreturn self.postion")), "s.lua:3: a critter has no 'postion'; did you mean");
  CHECK_SAYS(failure_of(force_of("return vce(1, 0)")), "s.lua:2: unknown name 'vce'; did you mean 'vec'?");
  CHECK_SAYS(failure_of(force_of("error('oh')")), "s.lua:2: oh (for a, at step 0");
  CHECK_SAYS(failure_of(force_of("error({})")), "s.lua:2: an error with a table for its message");
  CHECK_SAYS(failure_of(force_of("error(42)")), "s.lua:2: 42 (for a");
  CHECK_SAYS(failure_of(force_of("assert(false, 0.5)")), "s.lua:2: 0.5 (for a");
  CHECK_SAYS(failure_of(force_of("error(false)")), "s.lua:2: false (for a");
  CHECK_SAYS(failure_of(force_of("error()")), "s.lua:2: an error with no message");
  CHECK_SAYS(failure_of(force_of("return self.position + 1")), "s.lua:2: expected a vector, not a number");
  CHECK_SAYS(failure_of(force_of("table.remove({1, 2}, 5)")), "to 'remove' (position out of bounds)");
  CHECK_SAYS(failure_of(force_of("error(select(2, pcall(table.insert, {}, 5, 1)))")),
             "s.lua:2: bad argument #2 to 'insert'");
  CHECK_SAYS(failure_of(force_of("return 3")), "s.lua:1: force must return a vector");
  CHECK_SAYS(failure_of(force_of("return vec(0, 0, 1)")), "2D world");
  CHECK_SAYS(failure_of(force_of("return world.critter('mdi').position")), "did you mean 'mid'?");
  CHECK_FALSE(contains(failure_of(force_of("error('\\27[2J')")), "\x1b"));
}

TEST_CASE("a script reaches no file, process or loader") {
  for (const std::string name : {"io", "os", "require", "package", "dofile", "loadfile", "load", "debug", "coroutine",
                                 "getmetatable", "setmetatable", "rawset", "collectgarbage", "xpcall"}) {
    CHECK_SAYS(failure_of(force_of("local x = " + name)), "s.lua:2: " + name + " is not available");
  }
  CHECK_SAYS(failure_of(force_of("return ('').dump(force)")), "s.lua:2: ");
  CHECK_SAYS(failure_of("\x1bLuaT"), "binary");
  for (const std::string file : {"../s.lua", "/s.lua", "a/../../s.lua"}) {
    CHECK_SAYS(failure_of("", {"critter.a.forces.script.file=\"" + file + "\""}), "out of the scene's folder");
  }
  CHECK_SAYS(failure_of("", {"critter.a.policy=\"../s.lua\""}), "out of the scene's folder");
  CHECK_SAYS(failure_of("", {"critter.a.forces.script.file=notes.txt"}), "must end in .lua");
}

TEST_CASE("the budget stops every kind of endless work, at its line") {
  for (const std::string body : {
           "while true do end",
           "while true do pcall(function() while true do end end) end",
           "local function f() return f() end f()",
           "local function f() return 1 + f() end f()",
           "local function f() pcall(f) pcall(f) end f()",
           "string.find(('a'):rep(100), ('a*'):rep(20) .. 'b')",
           "local s = ('a'):rep(40):gsub(('a?'):rep(40) .. ('a'):rep(40), '')",
           "for _ in ('a'):rep(60000):gmatch('[a-z]-%f[%d]') do end",
           "string.match(('('):rep(60000), '%b()')",
           "local t = {} while true do t[#t + 1] = 0 next(t, 1) end",
           "table.move({}, 1, math.maxinteger - 1, 2)",
           "local t = {} for k = 62, 0, -1 do t[1 << k] = 1 end while true do table.insert(t, 1, 0) end",
           "table.move({}, '2', '1000000000000', 3)",
           "string.gsub(('x'):rep(60000), '', ('%0'):rep(30000))",
           "local s = 'x' while true do s = s .. s end",
           "local s = ('x'):rep(1e12)",
           "while true do string.rep('', math.maxinteger) end",
           "local s = ('x'):rep(60000) while true do s:upper() end",
           "local t, s = {}, ('x'):rep(60000) for k = 1, 1e9 do t[k] = s .. k end",
           "local t, s = {}, ('x'):rep(60000) for k = 1, 1e5 do t[k] = s end pcall(table.concat, t)",
       }) {
    const std::string message = failure_of(force_of(body));
    const bool is_overrun = contains(message, "more than") || contains(message, "stack overflow");
    CHECK_MESSAGE((message.starts_with("s.lua:2: ") && is_overrun), body, " gave ", message);
  }
  CHECK_SAYS(failure_of("\nwhile true do end"), "s.lua:2: ran for more than");
}

TEST_CASE("ordinary code pays only for the work that it does") {
  const auto count_from = [](const std::string& body) { return asked_by(force_of(body + " return vec(n, 0)")).x; };
  CHECK(count_from(
            "local n = #select(4, ('abcdefghi-jklmnopq-rstuvwxy-zabcdefg'):match('^(%a+)%-(%a+)%-(%a+)%-(%a+)'))") ==
        8);
  CHECK(count_from("local n = #(' ' .. ('x'):rep(5000) .. ' '):match('^%s*(.-)%s*$')") == 5000);
  CHECK(count_from("local _, n = ('word  '):rep(10000):gsub('%s+', ' ')") == 10000);
  CHECK(count_from("local n = 0 for _ in ('a=1,'):rep(9000):gmatch('(%w+)=([^,]*)') do n = n + 1 end") == 9000);
  CHECK(count_from("local s, at, n = ('ab,'):rep(20000), 0, -1 "
                   "repeat at, n = s:find(',', at + 1, true), n + 1 until not at") == 20000);
  const std::string keyed = "local t, n = {}, 0 for k = 1, 2000 do t['k' .. k] = 1 end ";
  CHECK(count_from(keyed + "for _, one in next, t do n = n + one end") == 2000);
  CHECK(count_from(keyed + "for key in next, t do n, t[key] = n + 1, nil end assert(next(t) == nil)") == 2000);
  CHECK(count_from(keyed + "for _ = 1, 40 do for _ in pairs(t) do n = n + 1 end end") == 80000);
  const std::string listed = "local t, n = {}, 0 for k = 1, 5000 do table.insert(t, k, k) end ";
  CHECK(count_from(listed + "while #t > 0 do n = n + table.remove(t, #t) end") == 5000 * 5001 / 2);
  CHECK(count_from(listed + "for k = 1, 5000 do n = n + table.concat(t, '', k, k) end") == 5000 * 5001 / 2);
}

TEST_CASE("next sees the keys that a table gains or loses on the way") {
  CHECK(failure_of(force_of(R"(
local t = { a = 1, c = 1, e = 1, [true] = 1, [false] = 1 }
assert(next(t, "a") == "c")
t.d = 1
assert(next(t, "c") == "d")
t.e = nil
assert(next(t, "d") == false and next(t, false) == true and next(t, true) == nil and next(t, "b") == "c")
table.insert(t, 7)
assert(next(t) == 1 and next(t, 0.5) == 1 and #t == 1)
return vec(0, 0))")) == "");
}

TEST_CASE("the rehearsal of a search finds the matches that Lua does") {
  constexpr std::array pieces{"a", "b", ".", "%a", "%W",   "[ab]", "[^a]",  "[]a-b]", "[%d-]", "(", ")",  "()",
                              "*", "+", "-", "?",  "%b()", "%baa", "%f[a]", "%1",     "^",     "$", "%(", "["};
  const std::unique_ptr<lua_State, decltype(&lua_close)> lua(luaL_newstate(), lua_close);
  luaL_requiref(lua.get(), LUA_STRLIBNAME, luaopen_string, 0);
  Random random(1);
  const auto below = [&](std::size_t end) {
    return static_cast<std::size_t>(random.uniform() * static_cast<double>(end));
  };
  int compared = 0;
  for (int trial = 0; trial < 20000; ++trial) {
    std::string text(below(12), ' ');
    for (char& letter : text) letter = "aab()1-"[below(7)];
    std::string pattern;
    for (std::size_t count = below(7); count > 0; --count) pattern += pieces.at(below(pieces.size()));
    const PatternCost cost = cost_of_search({.text = text, .pattern = pattern, .most_matches = unlimited}, unlimited);
    lua_settop(lua.get(), 1);
    lua_getfield(lua.get(), 1, "gsub");
    for (const char* argument : {text.c_str(), pattern.c_str(), ""}) lua_pushstring(lua.get(), argument);
    if (lua_pcall(lua.get(), 3, 2, 0) != LUA_OK) continue;
    ++compared;
    REQUIRE_MESSAGE(cost.matches == lua_tonumber(lua.get(), -1), pattern, " in ", text);
  }
  CHECK(compared > 10000);
}

TEST_CASE("nothing outlives a call but memory") {
  CHECK_SAYS(failure_of(force_of("n = 1")), "s.lua:2: cannot set the global 'n'");
  CHECK_SAYS(failure_of("n = 0 " + force_of("n = n + 1")), "s.lua:2: cannot set the global 'n'");
  CHECK_SAYS(failure_of("local n = 0 " + force_of("n = n + 1")), "changed 'n'");
  CHECK_SAYS(failure_of("local n; local t = { f = function() n = 1 end } " + force_of("t.f()")), "changed 'n'");
  CHECK_SAYS(failure_of("local t = { deep = { 1 } } " + force_of("t.deep[1] = 2")), "s.lua:2: cannot set '1'");
  CHECK_SAYS(failure_of("local t = {} " + force_of("table.insert(t, 1)")), "s.lua:2: cannot set");
  CHECK_SAYS(failure_of("local v = vec(0, 0) " + force_of("v.x = 1")), "read-only");
  CHECK_SAYS(failure_of("local f = pairs({ 1, 2 }) " + force_of("f()")), "outlives the call");
  CHECK_SAYS(failure_of("local f = ('ab'):gmatch('.') " + force_of("f()")), "iterator");
  CHECK_SAYS(failure_of(force_of("math.n = 1")), "cannot set 'n'");
  CHECK_SAYS(failure_of(force_of("self.velocity = vec(1, 0)")), "Only decide");
  CHECK_SAYS(failure_of("memory = { n = 0 } " + force_of("memory.n = 1")), "only decide");
  CHECK_SAYS(failure_of(force_of("return vec(math.random(), 0)")), "only in decide");
}

TEST_CASE("the standard library works, in a fixed order") {
  const std::string lua = "local frozen = { 3, 1, 2, b = 1, a = 1, [0.5] = 1 } " + force_of(R"(
local keys = {}
for key in pairs(frozen) do keys[#keys + 1] = tostring(key) end
assert(table.concat(keys, " ") == "0.5 1 2 3 a b" and #frozen == 3 and next(frozen, 3) == "a" and next({}) == nil)
local list = { "bb", "c", "aa", "a", "b", "ccc", "ab" }
table.sort(list, function(a, b) return #a < #b end)
table.insert(list, 1, table.remove(list))
assert(table.concat(list, " ") == "ccc c a b bb aa ab")
assert(("herd-12"):match("^(%a+)%-(%d+)$") == "herd" and ("%s %.1f"):format({}, 2) == "table 2.0")
assert(not pcall(error, "caught") and select(2, table.unpack(frozen)) == 1)
return vec(1, 0))");
  CHECK(asked_by(lua) == Near{1, 0});
}

TEST_CASE("a failed call leaves nothing behind") {
  const Scene scene =
      scripted_scene(one_scripted, "local n = 1 " + force_of("if world.step == 1 then n = 2 end return vec(n, 0)"));
  CHECK(World(scene).steps(1).step().failure.value().cause == StepFailure::Cause::script);
  CHECK(World(scene).row("a", "script").asked == Near{1, 0});
}

TEST_CASE("a command whose script hangs fails, and keeps its rows") {
  const Folder folder;
  folder.write("a.toml", one_scripted);
  folder.write("s.lua", force_of("while world.step == 3 do end"));
  const Outcome outcome = folder.feelforce("run a.toml --out a.csv");
  CHECK(outcome.status == 1);
  CHECK_SAYS(outcome.err, "s.lua:2: ran for more than");
  CHECK(csv_rows(folder.read("a.csv")).back().at("step") == "3");
}

TEST_CASE("the length of a table with holes depends only on its contents") {
  // Lua itself gives 3 for the first, whose array part holds the hole, and 1 for the second.
  for (const std::string made :
       {"local t = { 5, nil, 5 }", "local t = {}; t[3] = 5; t[1] = 5", "local t = { 5, 5, 5, a = 1 }; t[2] = nil"}) {
    CHECK(asked_by(force_of(made + "; return vec(#t, select('#', table.unpack(t)))")) == Near(1, 1));
    CHECK(asked_by(force_of(made + "; table.insert(t, 7); return vec(t[2], #t)")) == Near(7, 3));
    CHECK(asked_by(made + "\n" + force_of("return vec(#t, #table.concat(t))")) == Near(1, 1));
  }
  CHECK(
      asked_by(force_of("local t = {} for k = 1, 37 do t[#t + 1] = '#' end return vec(-#t * 2, #t[1] + #vec(3, 4))")) ==
      Near(-74, 6));
}

}  // namespace feelforce
