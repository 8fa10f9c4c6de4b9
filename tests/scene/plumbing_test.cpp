// The helpers in base/.
#include "base/numbers.hpp"
#include "base/running_stats.hpp"
#include "base/text.hpp"
#include "base/utf8.hpp"
#include "support/world.hpp"

namespace feelforce {
namespace {

TEST_CASE("a shell word survives a quote in it") {
  CHECK(shell_word("kind.a.mass=2") == "kind.a.mass=2");
  CHECK(shell_word("title=it's") == (is_windows ? R"("title=it's")" : R"('title=it'\''s')"));
  CHECK(shell_word("\"a\"") == (is_windows ? R"("\"a\"")" : R"('"a"')"));
  CHECK(shell_word("") == (is_windows ? R"("")" : "''"));
}

TEST_CASE("a number is read whole or not at all") {
  CHECK(parse_exactly("1e3") == 1000);
  CHECK(!parse_exactly("1 m"));
  CHECK(!parse_exactly<int>("1.5"));
  CHECK(parse_number(" +1/4 ") == 0.25);
  CHECK(to_digits(0.1 + 0.2, 14) == 0.3);
}

TEST_CASE("a running variance keeps its precision far from zero") {
  RunningStats stats;
  for (const double value : {2, 4, 4, 4, 5, 5, 7, 9}) stats.add(1e9 + value);
  CHECK(stats.mean() - 1e9 == doctest::Approx(5));
  CHECK(stats.deviation() == doctest::Approx(2));
  CHECK(stats.sample_deviation() == doctest::Approx(std::sqrt(32.0 / 7)));
  RunningStats weighted;
  weighted.add(0, 3);
  weighted.add(4, 1);
  CHECK(weighted.deviation() == doctest::Approx(std::sqrt(3)));
}

TEST_CASE("UTF-16 is read to its end, whatever surrogates it has") {
  CHECK(from_utf16(u"é\U0001f600") == "é\U0001f600");
  const std::u16string broken{0xd83d, 'a', 0xd83d, 0xde00, 0xde00, 0xd83d};
  CHECK(from_utf16(broken) == "\ufffda\U0001f600\ufffd\ufffd");
  CHECK(encoded_like("\xfe\xff", "\U0001f600") == std::string("\xfe\xff\xd8\x3d\xde\x00", 6));
  CHECK(utf8_prefix("aé€", 5) == "aé");
  CHECK(printable("é\xe2\x82") == "é\\xe2\\x82");
}

}  // namespace
}  // namespace feelforce
