// What it takes for a change to count as a cure, and where the change is written.
#include <algorithm>

#include "diagnostics/cures/guard.hpp"
#include "diagnostics/findings/root_first.hpp"
#include "findings/diagnosing.hpp"
#include "run/variant.hpp"

namespace feelforce {
namespace {

/// Its gain suits its slow radius, but stopping from 5 m/s within 5 m takes at least m·v²/(2·d) = 2.5 N.
const std::string weak_braker = R"(
  [kind.cart]
  mass = 1
  max_speed = 5
  max_force = 0.8
  forces = [{ type = "arrive", target = [0, 0], slow_radius = 5, intensity = 5 }]
  [[critter]]
  name = "a"
  kind = "cart"
  position = [-20, 0]
)";

/// From when the critter stays within 1 m of the origin.
double time_to_stay(const Scene& scene) {
  World world(scene);
  double last_outside = 0;
  while (world.steps(1).state().time() < 60)
    last_outside = length(world["a"].position()) > 1 ? world.state().time() : last_outside;
  return last_outside;
}

TEST_CASE("weak brakes are cured by about the least force that stops it, and it gets there sooner") {
  const Scene scene = test_scene(weak_braker);
  const Suggestion cure = check_cured(scene, 30, Cause::force_limit).suggestion;
  REQUIRE(cure.edits.size() == 1);
  CHECK(cure.edits[0].path == "kind.cart.max_force");
  CHECK(cure.replaced[0].number == 0.8);
  CHECK(cure.edits[0].value.number > 2);
  CHECK(cure.edits[0].value.number < 5);
  CHECK(time_to_stay(scene.edited(cure.edits)) < time_to_stay(scene));
}

TEST_CASE("a cure changes the value that is in force: a critter's own, or an event's") {
  const Scene own = test_scene(weak_braker + "max_force = 0.7", {"kind.cart.max_force=50"});
  CHECK(check_cured(own, 30, Cause::force_limit).suggestion.edits.at(0).path == "critter.a.max_force");
  const Scene timed =
      test_scene(weak_braker + "[[event]]\nat = 1\nset = { 'kind.cart.max_force' = 0.8, 'kind.cart.colour' = 'red' }",
                 {"kind.cart.max_force=50"});
  const Edit edit = check_cured(timed, 30, Cause::force_limit).suggestion.edits.at(0);
  CHECK(edit.path == "event.0.set");
  CHECK(edit.value.text_at("kind.cart.colour") == "red");
}

TEST_CASE("the time to settle counts from when the critter got its goal") {
  const auto figure = [](const Scene& scene) { return diagnosed(scene, {50}).at(0).suggestion.figures.at(0); };
  const Scene sent_late =
      test_scene(weak_braker + "[[event]]\nat = 10\nset = { 'kind.cart.forces.arrive.target' = [0, 0] }",
                 {"kind.cart.forces.arrive.target=[-20, 0]"});
  const BeforeAndAfter late = figure(sent_late);
  CHECK(late.what == "Time to settle at its goal");
  CHECK(std::stod(late.before) == doctest::Approx(std::stod(figure(test_scene(weak_braker)).before)).epsilon(0.01));
}

TEST_CASE("one finding's cure reaches every critter that has it, even if they need different changes") {
  const std::string other = "[[critter]]\nname = 'b'\nkind = 'cart'\nposition = [0, 20]\n";
  CHECK(check_cured(test_scene(weak_braker + other + "max_force = 0.6"), 30, Cause::force_limit).count == 2);
  const std::string soft = "max_force = 50\nforces = [{ type = 'arrive', target = [0, 0], intensity = 0.7 }]";
  const std::vector<Finding> findings = diagnosed(test_scene(weak_braker + other + soft), {30});
  REQUIRE(findings.size() == 1);
  CHECK(findings[0].suggestion.is_proved);
  CHECK(names_of(faults_by(test_scene(weak_braker + other + soft).edited(findings[0].suggestion.edits), 30)) == "");
}

TEST_CASE("a change that breaks an expectation is not called proved") {
  // Only an overshoot takes it so far.
  const Scene scene = test_scene(weak_braker + "[[expect]]\neventually = 'position(\"a\").x > 5'");
  const Finding finding = diagnosed(scene, {.duration = 20, .budget = 100'000}).at(0);
  CHECK(finding.cause == Cause::force_limit);
  CHECK_FALSE(finding.suggestion.is_proved);
  CHECK(contains(finding.suggestion.caveat, "position(\"a\").x > 5"));
}

TEST_CASE("a failed expectation follows from the fault behind it, or else gets a cure of its own") {
  const std::vector<Finding> both =
      diagnosed(test_scene(weak_braker + "[[expect]]\nnever = 'position(\"a\").x > 2'"), {30});
  REQUIRE(both.size() == 2);
  CHECK(both[0].name == "overshoot");
  CHECK(both[1].is_consequence);
  CHECK(both[1].cause == Cause::force_limit);

  // At 5 m/s, 19 m take 3.8 s.
  const Scene slow = test_scene(weak_braker + "[[expect]]\neventually = 'distance(\"a\", vec(0, 0)) < 1'\nby = 3.7",
                                {"kind.cart.max_force=500", "kind.cart.forces.arrive.intensity=20"});
  const Finding late = diagnosed(slow, {10}).at(0);
  REQUIRE(late.suggestion.is_proved);
  CHECK(late.suggestion.edits.at(0).path == "kind.cart.max_speed");
  CHECK(late.critter.empty());
  CHECK(names_of(faults_by(slow.edited(late.suggestion.edits), 10)) == "");
}

TEST_CASE("no cure makes a critter pass through things, or takes its goal away") {
  const Scene penned = test_scene(weak_braker + R"(solid = true
    bounciness = 0
    max_force = 50
    [[wall]]
    from = [-10, -30]
    to = [-10, 30]
    [world]
    size = [50, 40]
    edges = "clamp")");
  const Finding finding = diagnosed(penned, {10}).at(0);
  CHECK(finding.cause == Cause::blocked);
  CHECK_FALSE(finding.suggestion.is_proved);
  for (const Finding& each : {finding, diagnosed(test_scene("clinic-cancelling"), {10}).at(0)}) {
    CHECK_FALSE(contains(set_flags(each.suggestion.edits), "solid"));
    CHECK_FALSE(contains(set_flags(each.suggestion.edits), "enabled"));
  }
}

TEST_CASE("a search that runs out of work says what it left out, and a clean scene gets none") {
  const Scene scene = test_scene(weak_braker);
  // A run is 1,800 steps, each of which costs 4.
  CHECK(contains(diagnosed(scene, {.duration = 30, .budget = 10'000}).at(0).suggestion.caveat, "No change was tried"));
  const Suggestion cut_short = diagnosed(scene, {.duration = 30, .budget = 15'000}).at(0).suggestion;
  CHECK_FALSE(cut_short.is_proved);
  CHECK(contains(cut_short.caveat, "max_force"));
  const Scene crowded = test_scene(weak_braker + "[[spawn]]\nname = 'bystander'\ncount = 1000");
  Task<std::vector<Finding>> too_large = diagnose(crowded, faults_by(scene, 30), {30});
  CHECK(too_large.advance([] { return false; }));
  CHECK(contains(too_large.result().at(0).suggestion.caveat, "too large"));
  Task<std::vector<Finding>> nothing = diagnose(scene, {}, {30});
  CHECK(nothing.advance([] { return false; }));
}

TEST_CASE("a search gives the same answer however it is cut into slices") {
  const Scene scene = test_scene(weak_braker);
  Task<std::vector<Finding>> task = diagnose(scene, faults_by(scene, 20), {20});
  int asked = 0;
  int slices = 1;
  while (!task.advance([&] { return ++asked % 97 != 0; })) ++slices;
  CHECK(slices > 10);
  CHECK(task.result().at(0).suggestion.label == diagnosed(scene, {20}).at(0).suggestion.label);
}

TEST_CASE("a cure's guard fails without it, and holds with it") {
  for (const std::string name :
       {"overshoot", "jitter", "stuck", "energy-drift", "non-finite", "turning-circle", "wobble", "enters-scenery"}) {
    INFO(name);
    const Scene scene = test_scene("clinic-" + name);
    const Finding finding = diagnosed(scene, {10}).at(0);
    Task<Value> task = find_guard(scene, finding, {10});
    task.advance(no_deadline);
    const std::vector<Edit> guard{{"expect.0", task.result()}};
    REQUIRE(guard[0].value.is(Value::Type::table));
    INFO(to_text(guard[0].value));
    CHECK(contains(names_of(faults_by(scene.edited(guard), 10)), "expectation"));
    CHECK(names_of(faults_by(scene.edited(guard).edited(finding.suggestion.edits), 10)) == "");
  }
}

TEST_CASE("faults come before notes, and a fault of the loop is the root of whatever else its agent shows") {
  const auto made = [](const char* name, const char* critter, double time, Cause cause,
                       Severity severity = Severity::fault) {
    return Finding{.name = name, .critter = critter, .time = time, .severity = severity, .cause = cause};
  };
  std::vector<Finding> findings{made("note", "a", 0, Cause::frame_rate, Severity::note),
                                made("vague", "c", 0, Cause::unknown), made("other", "b", 1, Cause::underdamped),
                                made("swing", "a", 2, Cause::unknown), made("loop", "a", 3, Cause::velocity_mismatch)};
  for (int pass = 0; pass < 2; ++pass) {
    put_roots_first(findings);
    std::string order;
    for (const Finding& each : findings) order += (each.is_consequence ? " > " : "; ") + each.name;
    CHECK(order == "; loop > swing; other; vague; note");
    CHECK(findings[1].cause == Cause::velocity_mismatch);
  }
}

}  // namespace
}  // namespace feelforce
