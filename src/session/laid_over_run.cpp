#include "session/laid_over_run.hpp"

#include "base/error.hpp"
#include "base/text.hpp"
#include "base/wall_clock.hpp"
#include "trace/option_tables.hpp"

namespace feelforce {

LaidOverRun::LaidOverRun(OpenRun& run, PlotLog& plots, const LiveDiagnostics& diagnostics)
    : run_(run), plots_(plots), diagnostics_(diagnostics), gaps_in_order_(run) {
  run.listen([this](RunEvent event) {
    if (event == RunEvent::opened) open_scenes_own();
    if (gaps_ && (event == RunEvent::restarted || event == RunEvent::branched)) measure_again();
  });
  open_scenes_own();
}

void LaidOverRun::open_scenes_own() {
  close();
  const Scene& scene = run_.timeline().now().scene();
  Value options = scene.presentation().over;
  if (!options.is(Value::Type::table)) return;
  const std::filesystem::path folder = scene.source().file.parent_path();
  const std::filesystem::path log = folder / options.text_at("file");
  options.erase("file");
  run_.attempt("The scene's log is not shown: ", [&] {
    TraceSettings settings;
    scene.locating_errors([&] { read_options(options, folder, settings); });
    // A pipe or a device would be waited on for ever.
    std::error_code ignored;
    if (!std::filesystem::is_regular_file(log, ignored))
      throw InputError("there is no file " + in_quotes(log.string()));
    open(std::filesystem::absolute(log, ignored).lexically_normal().string(), settings);
  });
}

void LaidOverRun::open(const std::string& trace_name, const TraceSettings& settings) {
  open(std::make_unique<FileFeed>(trace_name, settings));
}

void LaidOverRun::open(std::unique_ptr<FileFeed> opened) {
  opened->trace() ? lay_over(std::make_unique<TracePlayer>(opened->trace())) : close();
  name_ = opened->name();
  feed_ = std::move(opened);
  if (!feed_->trace()) return;
  for (const std::string& warning : feed_->trace()->warnings()) run_.report(warning);
}

void LaidOverRun::open(const Simulation& start) {
  lay_over(start.fork(0));
  name_ = start.name();
  feed_.reset();
}

void LaidOverRun::open(std::shared_ptr<const Trace> trace) {
  std::string name = trace->name();
  lay_over(std::make_unique<TracePlayer>(std::move(trace)));
  name_ = std::move(name);
  feed_.reset();
}

void LaidOverRun::lay_over(std::unique_ptr<RunSource> other) {
  auto checker = std::make_unique<RunChecker>(other->fork(0));
  auto overlay = std::make_unique<RunOverlay>(run_.source(), std::move(other));
  hide();
  checker_ = std::move(checker);
  overlay_ = std::move(overlay);
  has_finished_ = false;
  is_behind_ = true;
  // What needs no stepping is shown at once.
  catch_up_overlay([] { return false; });
}

void LaidOverRun::hide() {
  if (gaps_) {
    for (const PlotChannel& channel : overlay_->channels()) plots_.remove(channel.name);
  }
  gaps_in_order_.show(nullptr, 0);
  gaps_.reset();
}

void LaidOverRun::close() {
  hide();
  overlay_.reset();
  checker_.reset();
  feed_.reset();
  name_.clear();
  is_behind_ = false;
}

void LaidOverRun::measure_again() {
  gaps_.emplace(*overlay_, default_gap_tolerance(run_.source(), overlay_->run()));
  gaps_in_order_.show(&*gaps_, 0);
  for (PlotChannel& channel : overlay_->channels()) plots_.add(std::move(channel));
}

void LaidOverRun::poll_log() {
  try {
    const TraceFeed::News news = feed_ ? feed_->poll(wall_clock) : TraceFeed::News::none;
    if (news == TraceFeed::News::replaced) lay_over(std::make_unique<TracePlayer>(feed_->trace()));
    if (news == TraceFeed::News::grown) measure_again();
  } catch (const InputError& error) {
    if (run_.messages.latest() != error.what()) run_.report(error.what());
  }
}

double LaidOverRun::latest_time() const { return run_.source().time_at(run_.source().last_step()); }

void LaidOverRun::catch_up_overlay(HasTime has_time) {
  if (!gaps_ && overlay_->prepare(latest_time(), has_time)) measure_again();
}

void LaidOverRun::catch_up(HasTime has_time) {
  poll_log();
  if (!overlay_) return;
  catch_up_overlay(has_time);
  const RunSource& other = checker_->run();
  // As for the open run, a scene's expectations are judged at its duration, and a log's at its last frame.
  const double end = other.trace() != nullptr ? other.time_at(other.last_step()) : other.model().settings.duration;
  const double wanted = other.trace() != nullptr ? end : latest_time() + overlay_->time_shift();
  is_behind_ = !checker_->advance({.time = has_finished_ ? wanted : std::min(wanted, end)}, has_time) || !gaps_;
  if (is_behind_ || wanted < end - tiny || std::exchange(has_finished_, true)) return;
  is_behind_ = wanted > end;
  run_.attempt("", [&] { checker_->finish(Expectations::Ending::may_go_on); });
}

FindingChanges LaidOverRun::finding_changes() const {
  if (!gaps_) return {};
  std::vector<Finding> of_open;
  for (const Finding* finding : diagnostics_.findings()) of_open.push_back(*finding);
  std::vector<Finding> of_other = checker_->findings();
  // A scene that has not been played so far cannot have lost a finding yet.
  const double latest = run_.can_edit() ? latest_time() + overlay_->time_shift() : unlimited;
  std::erase_if(of_other, [&](const Finding& finding) { return finding.certain_at > latest; });
  return compare_findings(std::move(of_open), of_other, gaps_->has_paired_in_order);
}

}  // namespace feelforce
