// Links to a moment of a run. The fragments that are written out here were made with Python's zlib and base64.
#include "session/files/share_link.hpp"

#include <doctest/doctest.h>
#include <fmt/format.h>

#include <boost/crc.hpp>

#include "base/random.hpp"
#include "gameplay/gameplay.hpp"
#include "scene/catalogue.hpp"
#include "script/scripts.hpp"
#include "session/files/shared_runs.hpp"
#include "support/program.hpp"

namespace feelforce {
namespace {

constexpr const char* python_link =
    "v1.M7NK1CvJz80xsjI0MrFKSk1NM7ZKyk8yNLIqySzJSVWwVVByVOIyNLRKzNQvKM3J0cspTTS30tVV8ClN5AIA.1dbdf254";
const SharedRun python_run{"a.toml", "title = \"A\"\n", {{"ai/pull.lua", "-- Lua\n"}}, 12, "beef", "bob"};

std::string refusal_of_link(const std::string& fragment) {
  try {
    decode_link(fragment);
    return "";
  } catch (const InputError& error) {
    return error.what();
  }
}

/// Bytes that do not compress.
std::string link_noise(std::size_t size) {
  std::string bytes;
  while (bytes.size() < size) bytes += static_cast<char>(hash_text(std::to_string(bytes.size())) >> 24U);
  return bytes;
}

struct LinkTab {
  explicit LinkTab(const std::string& scene)
      : session(Scene(builtin_scene(scene), std::make_shared<Registry>(with_scripts(standard_registry()))), 1) {}

  void run_to(std::int64_t step) { session.playback.run_to({step}); }
  void set(const std::string& edit) { REQUIRE(session.editor.apply(parse_edit(edit))); }
  std::string link() const { return encode_link(shared_run_of(session)); }
  void follow(const std::string& fragment) {
    links.open(fragment);
    links.update(no_deadline);
  }

  Folder folder;
  Session session;
  Files files{session};
  SharedRunOpener links{session, files, folder.path()};
};

}  // namespace

TEST_CASE("a link that another program packed is read, with or without a sentence's punctuation after it") {
  CHECK(decode_link(python_link) == python_run);
  CHECK(decode_link(python_link + std::string(").")) == python_run);
}

TEST_CASE("a link keeps any bytes, in characters that need no escaping") {
  for (std::size_t size = 0; size < 40; ++size) {
    const SharedRun run{"жук.toml", link_noise(size), {{"a.lua", std::string(size * size, '\0')}}, 1LL << 40U};
    const std::string link = encode_link(run);
    CHECK(decode_link(link) == run);
    CHECK(std::ranges::all_of(link, [](char each) { return each == '.' || is_plain_name({&each, 1}); }));
  }
}

TEST_CASE("a link that is cut off or changed anywhere is refused as damaged") {
  const std::string link = python_link;
  for (std::size_t at = 3; at < link.size(); ++at) {
    std::string changed = link;
    changed[at] = link[at] == 'a' ? 'b' : 'a';
    CHECK(refusal_of_link(changed).starts_with("This link is damaged"));
    CHECK(refusal_of_link(link.substr(0, at)).starts_with("This link is damaged: its end is cut off"));
  }
  CHECK(refusal_of_link("v2" + link.substr(2)).starts_with("This link was made by a newer feelforce"));
  CHECK(refusal_of_link("dodgy").starts_with("This link is damaged: it names no built-in scene"));
}

TEST_CASE("a link with a good checksum is still refused for what it holds") {
  const auto cause_is = [](const char* link, const std::string& cause) {
    CHECK(refusal_of_link(link).starts_with("This link is damaged: " + cause));
  };
  cause_is("v1.M7NK1CvJz80xtDIwsAJBCys9Pf0KvZzSRAMrAA.05f65f8b", "'../x.lua' is not in the scene's folder");
  cause_is("v1.MzS00k8tSdZP1CvJz80xtDIwsAJBAA.c2b28fbb", "'/etc/a.toml' is no name for a scene's file");
  cause_is("v1.M7NK1CvJz80xstI1NLACQQA.13c5f72e", "its moment is not a step");
  cause_is("v1.M7NK1CvJz80xtDKwtLSqAAA.89fc3c8c", "a part of it is missing");
  cause_is("v1.____.133da49b", "it cannot be unpacked");
}

TEST_CASE("a link that is too long, or unpacks to too much, is neither made nor opened") {
  CHECK(encode_link({"a.toml", link_noise(47'000)}).size() <= max_link_characters);
  for (const std::string& scene : {link_noise(49'000), std::string(max_shared_bytes, ' ')}) {
    CHECK_THROWS_WITH_AS(encode_link({"a.toml", scene}), doctest::Contains("too large for a link"), InputError);
  }
  CHECK(
      refusal_of_link(std::string(70'000, 'A')).starts_with("This link has 70000 characters, and the limit is 64000"));
  // The start of what zlib makes of endless zeros. Each further digit unpacks to 774 bytes.
  const std::string digits = "7cEBDQAAAMKg909tDjegAAAAAAAA" + std::string(4000, 'A');
  boost::crc_32_type crc;
  crc.process_bytes(digits.data(), digits.size());
  CHECK(refusal_of_link(fmt::format("v1.{}.{:08x}", digits, crc.checksum())).starts_with("This link unpacks to more"));
}

TEST_CASE("a link leads to the sender's state and critter, through edits made on the way and at the moment") {
  LinkTab sender("dodge");
  sender.run_to(20);
  sender.set("kind.prey.max_speed=2");
  sender.run_to(45);
  sender.set("sim.integrator=rk4");
  sender.set("kind.prey.max_force=3");
  sender.run_to(60);
  const std::uint64_t later = sender.session.state().hash();
  sender.session.run.seek(45, no_deadline);
  REQUIRE(sender.session.selection.select_named("prey-1"));

  LinkTab reader("forces");
  reader.follow(sender.link());
  CHECK(reader.links.is_open());
  CHECK(reader.session.playback.is_paused());
  CHECK(reader.session.run.position() == 45);
  CHECK(reader.session.state().hash() == sender.session.state().hash());
  CHECK(reader.session.selection.critter() == sender.session.selection.critter());
  CHECK(reader.session.run.messages.total() == 0);
  reader.run_to(60);
  CHECK(reader.session.state().hash() == later);
}

TEST_CASE("a link carries scripts and twins") {
  for (const char* scene : {"scripted", "euler-vs-rk4"}) {
    LinkTab sender(scene);
    sender.run_to(5);
    LinkTab reader("forces");
    reader.follow(sender.link());
    CHECK(reader.session.state().hash() == sender.session.state().hash());
    CHECK(reader.session.scene().files() == sender.session.scene().files());
    CHECK(reader.session.scene().has_same_section(sender.session.scene(), "twin"));
  }
}

TEST_CASE("a link asks before it loses edits, and says if it reaches another state than its sender's") {
  LinkTab sender("forces");
  sender.run_to(5);
  SharedRun run = shared_run_of(sender.session);
  run.hash = "0";
  LinkTab reader("dodge");
  reader.set("kind.prey.max_speed=2");
  reader.follow(encode_link(run));
  CHECK(reader.files.has_unsaved_edits());
  reader.files.prompts.answer(1);
  reader.links.update(no_deadline);
  CHECK(reader.session.run.position() == 5);
  CHECK(reader.session.run.messages.latest().starts_with("This is not bit for bit"));
}

TEST_CASE("the way to a link's far moment is taken in slices, and ends when the user takes over") {
  LinkTab reader("forces");
  reader.links.open(encode_link({.name = "far.toml", .scene = builtin_scene("dodge").text, .step = 1LL << 50U}));
  int steps = 10;
  reader.links.update([&] { return steps-- > 0; });
  CHECK(reader.links.is_on_the_way());
  reader.session.playback.play();
  reader.links.update(no_deadline);
  CHECK(reader.session.run.position() == 10);
}

}  // namespace feelforce
