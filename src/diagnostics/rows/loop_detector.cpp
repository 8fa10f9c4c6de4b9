// Runs the tests for a game loop's faults over a window of each logged agent's latest rows. Windows overlap by half, so
// the time is in line with the number of rows, and the memory does not grow with it.
#include <algorithm>
#include <array>

#include "diagnostics/detectors/detector.hpp"
#include "diagnostics/rows/loop_faults.hpp"

namespace feelforce {

extern const FindingType frame_dependent_finding, stutter_finding, rounding_finding, velocity_mismatch_finding,
    speeding_finding, crawling_finding, energy_drift_finding, quaternion_drift_finding;

namespace {

struct LoopTest {
  const FindingType& type;
  std::optional<LoopFault> (*find)(const Track&);
};

/// One fault of the motion shows as several of these, so only the first that is found is reported.
const std::array<LoopTest, 8> motion_tests{{{stutter_finding, find_stutter},
                                            {rounding_finding, find_rounded_position},
                                            {frame_dependent_finding, find_frame_dependence},
                                            {velocity_mismatch_finding, find_velocity_mismatch},
                                            {speeding_finding, find_speeding},
                                            {crawling_finding, find_crawling},
                                            {energy_drift_finding, find_energy_gain},
                                            {stutter_finding, find_stop_and_go}}};

class LoopWatch {
 public:
  /// A scene's own trace is not suspected: its rows may be far apart, and its world may wrap.
  static bool applies_to(const AgentSample& agent) {
    return agent.is_logged() && !agent.trace->is_scene_export() && agent.slot < most_agents;
  }

  void see(const AgentSample& agent, const Reporter& report) {
    const Trace& trace = *agent.trace;
    const LoggedAgent& logged = trace.agent(agent.step(), agent.id());
    if (trace.frames().sample(logged.sample).frame != agent.step()) return;
    rows_.emplace_back(trace, logged.sample).touching = agent.touching;
    ++unjudged_;
    const int window = std::clamp(rows_in_all_windows / agent.world().state.count(), least_window, longest_window);
    const bool is_full = std::ssize(rows_) >= window;
    const bool is_newest = !trace.is_complete() && agent.step() + 2 >= trace.frame_count();
    // A log that is still growing may seem to end again and again.
    const bool has_enough_news = unjudged_ >= std::max<std::ptrdiff_t>(least_rows, std::ssize(rows_) / 16);
    if (is_full || ((is_newest || logged.next_frame < 0) && has_enough_news)) judge(agent, report.findings);
    if (is_full) rows_.erase(rows_.begin(), rows_.end() - window / 2);
  }

 private:
  static constexpr std::size_t most_agents = 1024;
  static constexpr int rows_in_all_windows = 1 << 17;  ///< About 20 MB.
  static constexpr int least_window = 128;
  static constexpr int longest_window = 8192;
  static constexpr int least_rows = 24;

  void judge(const AgentSample& agent, FindingSet& findings) {
    unjudged_ = 0;
    Track track(*agent.trace, rows_);
    track.fastest_so_far = agent.fastest;
    const auto is_fault = [&](const LoopTest& test) {
      const std::optional<LoopFault> found = test.find(track);
      if (!found) return false;
      const TrackRow& onset = track[found->row];
      const Reporter report{findings, test.type};
      const auto diagnose = [&] {
        return Diagnosis{.message = found->message, .cause = found->cause, .evidence = found->evidence};
      };
      const bool is_note = found->severity == Severity::note;
      is_note ? report.note(agent, -1, {onset.time, onset.frame}, diagnose)
              : report(agent, -1, {onset.time, onset.frame}, diagnose);
      return !is_note;
    };
    has_motion_fault_ = has_motion_fault_ || std::ranges::any_of(motion_tests, is_fault);
    is_fault({quaternion_drift_finding, find_quaternion_drift});
  }

  std::vector<TrackRow> rows_;
  int unjudged_ = 0;
  bool has_motion_fault_ = false;
};

}  // namespace

// The first one's detector reports them all, so that they share one window of rows.
const FindingType frame_dependent_finding{
    .name = frame_dependent_name,
    .help = "In a log, a speed, acceleration, damping or gain follows the frame time.",
    .make = make_detector<EachCritter<LoopWatch>>,
    .is_of_game_loop = true};
const FindingType stutter_finding{.name = "stutter",
                                  .help = "In a log, fixed steps are shown at another rate, with nothing between them.",
                                  .is_of_game_loop = true};
const FindingType rounding_finding{.name = "rounding",
                                   .help = "In a log, a position is rounded after each move, which changes the speed.",
                                   .is_of_game_loop = true};
const FindingType velocity_mismatch_finding{.name = "velocity-mismatch",
                                            .help = "In a log, an agent does not move as its velocity says.",
                                            .is_of_game_loop = true};
const FindingType speeding_finding{.name = "speeding",
                                   .help = "In a log, an agent beats its top speed, or is faster on a diagonal.",
                                   .is_of_game_loop = true};
const FindingType crawling_finding{.name = "crawling",
                                   .help = "In a log, an agent goes at its top speed times the frame time.",
                                   .is_of_game_loop = true};
const FindingType quaternion_drift_finding{
    .name = "quaternion-drift", .help = "In a log, the length of a quaternion drifts from 1.", .is_of_game_loop = true};

}  // namespace feelforce
