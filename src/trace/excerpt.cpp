#include "trace/excerpt.hpp"

#include <algorithm>
#include <utility>

#include "trace/read/trace_settings.hpp"

namespace feelforce {
namespace {

/// Returns the agent that the row names as its target, or -1.
int copy_row(const RowLog& from, int row, RowLog& to) {
  std::vector<LoggedForce> forces;
  RowValues values = from.values(row, &forces);
  std::vector<double> numbers;
  for (int name = 0; name < values.number_count; ++name) numbers.push_back(from.number(row, name).value_or(NAN));
  RowStamp stamp = from.stamp(row);
  const int original = std::exchange(stamp.agent, to.agents.number(from.agents[stamp.agent]));
  if (stamp.agent == to.kind_of.count()) to.kind_of.push_back(from.kind_of[original]);
  to.append(stamp, values, forces, numbers);
  return values.has_target_name ? from.agents.find(from.target_names[values.target_name]) : -1;
}

/// Takes the game's declared values back to what they were in the row of this time.
void rewind_values(GameNotes& notes, double time) {
  const GameNotes present = notes;
  for (const DeclaredValue& value : present.values()) {
    double then = value.initial;
    bool has_changed_since = false;
    for (const GameMark& mark : present.marks()) {
      if (mark.name != value.name) continue;
      if (mark.after < time) then = mark.value;
      has_changed_since = mark.after >= time;
    }
    if (has_changed_since) notes.set(value.name, then);
  }
}

}  // namespace

std::shared_ptr<const Trace> excerpt(const Trace& trace, std::int64_t first_frame, std::int64_t last_frame,
                                     std::vector<Id> agents) {
  const RowLog& all = trace.rows();
  const auto rows = std::make_shared<RowLog>(std::make_shared<ChunkCache>(TraceSettings().memory_budget));
  static_cast<LogFacts&>(*rows) = all;
  rows->notes = all.notes;
  rewind_values(rows->notes, trace.time_at(last_frame));
  const std::size_t chosen = agents.size();
  for (auto frame = static_cast<int>(first_frame); frame <= last_frame; ++frame) {
    for (std::size_t k = 0; k < agents.size(); ++k) {
      const int sample = trace.frames().find(frame, static_cast<int>(agents[k]));
      const int target = sample < 0 ? -1 : copy_row(all, trace.frames().sample(sample).row, *rows);
      // A target's own target is left out, or a queue would bring all its agents.
      if (k < chosen && target >= 0 && std::ranges::count(agents, target) == 0)
        agents.push_back(static_cast<Id>(target));
    }
  }
  if (rows->count() == 0) return nullptr;
  for (const NonFinite& row : all.non_finite) {
    if (row.time >= trace.time_at(first_frame) && rows->agents.find(row.agent) >= 0) rows->non_finite.push_back(row);
  }
  const auto part = std::make_shared<Trace>(trace.name(), rows, nullptr, trace.level());
  part->complete();
  return part;
}

}  // namespace feelforce
