// Causes and cures as the window has them.
#include "session/taking_cures.hpp"
#include "support/world.hpp"

namespace feelforce {
namespace {

void play_and_diagnose(Session& session, double time) {
  while (session.state().time() < time && session.playback.step()) {
  }
  session.catch_up(unlimited, 0);
}

TEST_CASE("a cure is sought in slices, shown as a twin, and kept with its guard as one step to undo") {
  Session session(test_scene("clinic-overshoot"), 1);
  while (session.diagnostics.findings().empty()) REQUIRE(session.playback.step());
  session.causes.search([] { return false; });
  CHECK(session.causes.is_searching());
  CHECK(session.causes.findings().at(0).cause == Cause::unknown);
  play_and_diagnose(session, 0);
  const Finding finding = session.causes.findings().at(0);
  CHECK(finding.cause == Cause::underdamped);
  REQUIRE(finding.suggestion.is_proved);

  show_cure_as_twin(session, finding);
  session.editor.end_undo_step();
  REQUIRE(session.twins.all().size() == 1);
  CHECK(session.twins.all()[0].fork_step() == 0);
  session.causes.search([] { return false; });
  CHECK_FALSE(session.causes.is_searching());

  const Value before = session.editor.authored().document();
  keep_cure(session, finding);
  session.editor.end_undo_step();
  CHECK(session.twins.all().empty());
  play_and_diagnose(session, 10.1);
  CHECK(session.causes.findings().empty());
  REQUIRE(session.editor.authored().checks().expectations.size() == 1);
  const Value guard = *session.editor.authored().written("expect.0");

  REQUIRE(session.editor.undo());
  CHECK(session.editor.authored().document() == before);
  session.editor.apply({"expect.0", guard});
  session.restart();
  play_and_diagnose(session, 10.1);
  const std::vector<Finding> findings = session.causes.findings();
  REQUIRE(findings.size() == 2);
  CHECK(findings[1].name == "expectation");
  CHECK(findings[1].is_consequence);
}

TEST_CASE("a cure is withdrawn once an edit has changed the scene that it was proved on") {
  Session session(test_scene("clinic-overshoot"), 1);
  play_and_diagnose(session, 7);
  REQUIRE(session.causes.findings().at(0).suggestion.is_proved);
  session.editor.apply(parse_edit("critter.patient.forces.arrive.intensity=9"));
  session.causes.search([] { return false; });
  CHECK_FALSE(session.causes.findings().at(0).suggestion.is_proved);
  play_and_diagnose(session, 7);
  CHECK(session.causes.findings().at(0).suggestion.edits.empty());
  CHECK(contains(session.causes.findings()[0].suggestion.caveat, "does not show this"));
}

}  // namespace
}  // namespace feelforce
