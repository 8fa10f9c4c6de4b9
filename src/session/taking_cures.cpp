#include "session/taking_cures.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace feelforce {
namespace {

constexpr const char* cured_twin_name = "with-cure";

void remove_cured_twin(Session& session) {
  const std::vector<Twin>& all = session.twins.all();
  const auto found = std::ranges::find_if(all, [](const Twin& twin) { return twin.plan().name == cured_twin_name; });
  if (found == all.end()) return;
  const auto index = static_cast<std::size_t>(found - all.begin());
  session.twins.change([&](Twins& twins, const Timeline& /*main*/) { twins.remove(index); });
}

}  // namespace

void show_cure_as_twin(Session& session, const Finding& finding) {
  constexpr double least_seconds_watched = 5;
  remove_cured_twin(session);
  // The cure was proved from the start, so a run that has been edited on the way would not show it.
  if (!session.run.timeline().changes().empty() && !session.restart()) return;
  session.twins.change([&](Twins& twins, const Timeline& main) {
    twins.add_at({cured_twin_name, finding.suggestion.edits}, main, main.first_step());
  });
  if (finding.id != nobody) session.selection.select(finding.id);
  const double run_up =
      std::max(least_seconds_watched * session.presentation().speed, finding.certain_at - finding.time);
  session.playback.seek(session.source().step_at(finding.time - run_up), [&session] { session.playback.play(); });
}

void keep_cure(Session& session, const Finding& finding) {
  std::vector<Edit> edits = finding.suggestion.edits;
  if (const Value& guard = finding.suggestion.guard; guard.is(Value::Type::table))
    edits.push_back({fmt::format("expect.{}", session.editor.authored().checks().expectations.size()), guard});
  remove_cured_twin(session);
  // An edit made in the past would drop the later ones, which the cure was proved with.
  if (session.restart() && session.editor.apply(edits) && session.restart()) session.playback.play();
}

}  // namespace feelforce
