#include "analysis/findings/examiner.hpp"

#include "analysis/findings/detector.hpp"
#include "analysis/findings/watchlist.hpp"
#include "trace/trace.hpp"

namespace feelforce {

struct Examiner::Work {
  explicit Work(int most_watched) : watchlist(most_watched) {
    for (const FindingType& type : finding_types()) detectors.push_back(type.make());
    recorder.watch_all = false;
    recorder.when_recorded = [this](const Stage& start) { see(start, nullptr); };
  }

  void see(const Stage& stage, const Trace* trace) {
    const std::span<const Subject> subjects = watchlist.subjects(stage, recorder, trace);
    for (std::size_t k = 0; k < detectors.size(); ++k) detectors[k]->watch(subjects, reporter(k));
  }

  Reporter reporter(std::size_t detector) { return {ledger, finding_types()[detector].name}; }

  Watchlist watchlist;
  Recorder recorder;
  std::vector<std::unique_ptr<Detector>> detectors;
  FindingLedger ledger;
  State frame;  ///< Of a trace.
};

Examiner::Examiner(int most_watched) : work_(std::make_unique<Work>(most_watched)) {}
Examiner::Examiner(Examiner&& other) noexcept = default;
Examiner& Examiner::operator=(Examiner&& other) noexcept = default;
Examiner::~Examiner() = default;

Recorder& Examiner::recorder_for(const Simulation& simulation) {
  work_->ledger.silence(simulation.scene().checks().silence);
  work_->watchlist.choose(simulation.model(), simulation.state(), work_->recorder.watched);
  return work_->recorder;
}

void Examiner::after_step(const Simulation& simulation, const StepReport& report) {
  if (!report.blow_up) return work_->watchlist.note_ends(simulation.state());
  for (std::size_t k = 0; k < work_->detectors.size(); ++k) {
    work_->detectors[k]->blew_up(simulation.stage(), *report.blow_up, work_->reporter(k));
  }
}

void Examiner::see_frame(const Trace& trace, std::int64_t frame) {
  work_->recorder.watch_all = true;
  trace.load(frame, work_->frame, work_->recorder);
  const Model& model = trace.scene().model();
  work_->watchlist.choose(model, work_->frame, work_->recorder.watched);
  const Stage stage(model, work_->frame);
  work_->see(stage, &trace);
  for (std::size_t k = 0; k < work_->detectors.size(); ++k)
    work_->detectors[k]->see_frame(trace, stage, work_->reporter(k));
}

const std::vector<Finding>& Examiner::findings() const { return work_->ledger.findings(); }

void Examiner::forget_from(double time) {
  work_->ledger.forget_from(time);
  work_->watchlist.start_afresh();
}

bool Examiner::has_sampled() const { return work_->watchlist.has_sampled(); }

std::vector<Finding> examine(const Trace& trace) {
  Examiner examiner(Examiner::thorough_sample);
  for (std::int64_t frame = 0; frame < trace.frame_count(); ++frame) examiner.see_frame(trace, frame);
  return examiner.findings();
}

}  // namespace feelforce
