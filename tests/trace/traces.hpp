#pragma once

#include <algorithm>

#include "support/program.hpp"
#include "support/world.hpp"
#include "trace/trace_file.hpp"

namespace feelforce {

inline std::unique_ptr<LoggedTrace> trace_of(const std::string& bytes, const TraceSettings& settings = {}) {
  const Folder folder;
  folder.write("t.csv", bytes);
  return TraceFile((folder.path() / "t.csv").string(), settings).read();
}

/// Empty if it opens.
inline std::string trace_refusal(const std::string& bytes, const TraceSettings& settings = {}) {
  try {
    trace_of(bytes, settings);
  } catch (const std::runtime_error& error) {
    return error.what();
  }
  return "";
}

inline std::string warnings_of(const Trace& trace) {
  std::string all;
  for (const std::string& warning : trace.warnings()) all += warning + "\n";
  return all;
}

/// One frame, loaded.
struct Shown {
  Shown(const Trace& trace, std::int64_t frame) : model(trace.scene().model()) { trace.load(frame, state, recorder); }

  bool has(const std::string& name) const { return state.index_of(model, name) >= 0; }
  int index(const std::string& name) const {
    REQUIRE(has(name));
    return state.index_of(model, name);
  }
  const Traits& traits(const std::string& name) const { return model.traits(state.group[index(name)]); }
  Vec position(const std::string& name) const { return state.motion.position[index(name)]; }
  Vec velocity(const std::string& name) const { return state.motion.velocity[index(name)]; }
  ForceRow force(const std::string& name, const std::string& label) const {
    const auto& forces = traits(name).forces;
    const auto found = std::ranges::find(forces, label, &Force::label);
    REQUIRE(bool(found != forces.end()));
    return recorder.rows_of(index(name), traits(name))[static_cast<std::size_t>(found - forces.begin())];
  }

  const Model& model;
  State state;
  Recorder recorder;
};

}  // namespace feelforce
