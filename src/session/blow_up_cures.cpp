#include "session/blow_up_cures.hpp"

#include <algorithm>

#include "diagnostics/cures/levers.hpp"
#include "sim/integrators/integrator.hpp"

namespace feelforce {

std::vector<Suggestion> blow_up_cures(const Session& session) {
  std::vector<Suggestion> cures;
  const auto& latest = session.twins.switches().latest();
  const auto is_always_stable = [](const Integrator& method) {
    return method.spring_limit == unlimited && method.damping_limit == unlimited && !method.is_adaptive;
  };
  const auto stable = std::ranges::find_if(integrators(), is_always_stable);
  if (latest && latest->of != MethodSwitch::Of::other) {
    cures.push_back({"Back to " + latest->from, latest->back});
  } else if (stable != integrators().end() && stable->name != session.model().settings.integrator) {
    const std::string name(stable->name);
    cures.push_back({"Use " + name, {{"sim.integrator", Value::of_text(name)}}});
  }
  double safe_dt = unlimited;
  for (const Finding* each : session.diagnostics.findings()) safe_dt = std::min(safe_dt, each->symptom.safe_dt);
  const Remedy shorter(shorter_step(Levers(session.scene(), {}), safe_dt));
  if (safe_dt != unlimited && shorter.is_possible())
    cures.push_back(suggestion_from(shorter.at(std::array{1.0}, session.model().terms), session.scene(), 0));
  return cures;
}

void take_blow_up_cure(Session& session, const std::vector<Edit>& edits) {
  const auto& latest = session.twins.switches().latest();
  const std::int64_t last = session.source().last_step();
  const bool goes_back =
      latest && latest->of != MethodSwitch::Of::other && session.editor.document().last_edit_by(last) <= latest->ended;
  // An edit in the past would drop the later ones, and no method can mend a state that has exploded.
  session.playback.seek(goes_back ? latest->ended : last, [&session, edits, goes_back] {
    if (session.editor.apply(edits) && (goes_back || session.restart())) session.playback.play();
  });
}

}  // namespace feelforce
