#include "run/recording.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/platform.hpp"
#include "run/runner.hpp"
#include "scene/save/save.hpp"

namespace feelforce {
namespace {

/// Recordings with a lower `physics` were made before the corrections that `State::correction` notes.
constexpr std::int64_t present_physics = 2;

std::string hash_digits(const State& state) { return fmt::format("{:016x}", state.hash()); }

void append_to(Value& table, const char* key, Value item) {
  Value* list = table.find(key);
  (list != nullptr ? *list : table.set(key, Value::of_list())).items.push_back(std::move(item));
}

Value event_table(double time, const std::vector<Edit>& edits) {
  Value event = Value::of_table();
  event.set("at", Value::of_number(time));
  for (const Edit& edit : edits) {
    if (edit.path == "input.pointer") {
      event.set("pointer", edit.value);
    } else if (edit.path.starts_with("input.")) {
      append_to(event, edit.value.number != 0 ? "press" : "release", Value::of_text(edit.path.substr(6)));
    } else if (edit.value.is(Value::Type::none)) {
      append_to(event, "unset", Value::of_text(edit.path));
    } else {
      (event.find("set") != nullptr ? *event.find("set") : event.set("set", Value::of_table()))
          .set(edit.path, edit.value);
    }
  }
  return event;
}

/// As a command sees it after the last step: without the events and changes that come before the next.
std::string final_hash(const Timeline& timeline) {
  if (timeline.last_step() == timeline.first_step()) return hash_digits(timeline.start().state);
  Timeline replay = timeline.replay_from(timeline.last_step() - 1);
  replay.seek(timeline.last_step() - 1);
  Simulation last(replay.now().snapshot());
  Runner(last).run({timeline.last_step()});
  return hash_digits(last.state());
}

}  // namespace

Value recorded_document(const Timeline& timeline) {
  Value document = timeline.start().scene.document();
  for (const auto& [step, time, change] : timeline.changes()) {
    const auto edits_events = [](const Edit& edit) { return split_path(edit.path)[0] == "event"; };
    if (change.scene || std::ranges::any_of(change.edits, edits_events)) {
      throw InputError(
          fmt::format("A script or the events were reloaded at {:g} s, which a recording cannot repeat. "
                      "Restart, and record again.",
                      time));
    }
    append_to(document, "event", event_table(time, change.edits));
  }
  return document;
}

std::string recording_text(const Timeline& timeline) {
  Value document = recorded_document(timeline);
  Value& end = document.set("recording", Value::of_table());
  end.set("steps", Value::of_number(static_cast<double>(timeline.last_step())));
  end.set("physics", Value::of_number(present_physics));
  if (platform::build_name != RecordedEnd{}.build) end.set("build", Value::of_text(std::string(platform::build_name)));
  end.set("hash", Value::of_text(final_hash(timeline)));
  return patched_text(timeline.start().scene.source().text, document);
}

std::optional<ReplayVerdict> judge_replay(const Simulation& simulation) {
  const auto& end = simulation.scene().checks().recording;
  if (!end || end->steps != simulation.state().clock.step) return std::nullopt;
  const std::string reached = hash_digits(simulation.state());
  if (reached == end->hash) return {{true, fmt::format("The recording replayed bit for bit, to step {}.", end->steps)}};
  const Correction& correction = simulation.state().correction;
  if (end->physics < present_physics && correction.step >= 0) {
    return {{false, fmt::format("The recording played to its end at step {}, but differs from step {} on. It was made "
                                "by an earlier feelforce, and {}.",
                                end->steps, correction.step + 1, correction.what)}};
  }
  if (end->build != platform::build_name) {
    return {
        {false, fmt::format("The recording played to its end at step {}, but not bit for bit. It was made on {} and "
                            "this is {}, whose sines and powers differ in the last digit.",
                            end->steps, end->build, platform::build_name)}};
  }
  return {
      {false, fmt::format("The recording no longer replays: at step {} the state hash is {}, and was {}. The scene, a "
                          "script or the program has changed since it was made.",
                          end->steps, reached, end->hash)}};
}

}  // namespace feelforce
