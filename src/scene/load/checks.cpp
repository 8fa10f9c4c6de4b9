#include "scene/load/checks.hpp"

#include <array>

#include "base/error.hpp"
#include "scene/load/limits.hpp"
#include "scene/load/param_values.hpp"

namespace feelforce {
namespace {

Expectation read_expectation(const Value& table) {
  Expectation expectation{.line = table.line};
  const std::array whens{"always", "never", "eventually"};
  Params params{
      param::text("name", expectation.name, ""),
      param::number("from", expectation.from, "s", {}, "").non_negative(),
      param::number("by", expectation.by, "s", {}, "").non_negative(),
  };
  int given = 0;
  for (std::size_t k = 0; k < whens.size(); ++k) {
    params.push_back(param::text(whens.at(k), expectation.expression, ""));
    if (table.find(whens.at(k)) == nullptr) continue;
    expectation.when = static_cast<Expectation::When>(k);
    ++given;
  }
  read_table(table, params, {}, "expect", 2);
  if (given != 1) throw ValueError("expect: give one of always, never and eventually, as an expression", table.line);
  if (expectation.by < expectation.from) throw ValueError("expect: by comes before from", table.line);
  return expectation;
}

}  // namespace

Checks read_checks(const Value& document) {
  Checks checks;
  for (const Value& table : tables_at(document, "expect")) {
    if (checks.expectations.size() == max_expectations) throw past_limit(max_expectations, "expectations", table.line);
    checks.expectations.push_back(read_expectation(table));
  }
  if (const Value* check = document.find("check")) {
    read_table(*check, {}, {"silence"}, "check", 2);
    if (const Value* silence = check->find("silence")) {
      checks.silence = read_words(*silence, "check");
      checks.silence_line = silence->line;
    }
  }
  if (const Value* recording = document.find("recording")) {
    RecordedEnd& end = checks.recording.emplace();
    const Params params{param::count("steps", end.steps, {0, 1e15}, "").required(),
                        param::text("hash", end.hash, "").required(),
                        param::count("physics", end.physics, {1, 1e9}, ""), param::text("build", end.build, "")};
    read_table(*recording, params, {}, "recording", 2);
  }
  return checks;
}

}  // namespace feelforce
