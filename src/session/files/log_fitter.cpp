#include "session/files/log_fitter.hpp"

#include "base/text.hpp"
#include "trace/option_tables.hpp"

namespace feelforce {

LogFitter::LogFitter(Session& session, BackgroundJob::Drive drive) : session_(session), job_(drive) {
  session.run.listen([this](RunEvent event) {
    if (event == RunEvent::opened) cancel();
  });
}

void LogFitter::start() {
  cancel();
  const TraceFeed* feed = session_.run.feed();
  if (feed == nullptr || !feed->trace()) return;
  trace_ = feed->trace();
  std::vector<Id> agents;
  const Id selected = session_.selection.critter();
  if (std::cmp_greater(trace_->agent_count(), fit::most_agents) && trace_->has_agent(selected))
    agents.push_back(selected);
  copying_.emplace(fit::copy_log(*trace_, agents));
}

void LogFitter::cancel() {
  job_.cancel();
  copying_.reset();
  trace_.reset();
  result_ = {};
  refusal_.clear();
}

void LogFitter::update(HasTime has_time) {
  if (!is_running()) return;
  if (copying_) {
    if (!copying_->advance(has_time)) return;
    const bool has_started = session_.run.attempt("The log cannot be fitted: ", [&] {
      fit::LogCopy log = copying_->result();
      log.origin.ghost = ghost_table({}, session_.run.feed()->name(), session_.run.feed()->settings());
      job_.start(fit::fit_log, std::move(log), result_);
    });
    copying_.reset();
    if (!has_started) return cancel();
  }
  const bool has_finished = job_.update(has_time);
  if (job_.is_running()) return;
  const std::shared_ptr<const Trace> trace = std::exchange(trace_, nullptr);
  if (has_finished && !result_.scene.empty()) return open_result(trace);
  refusal_ = has_finished ? trimmed(result_.report) : job_.error();
}

void LogFitter::open_result(const std::shared_ptr<const Trace>& trace) {
  // Opening a scene cancels the fit, and forgets its result.
  const fit::LogFit fitted = std::move(result_);
  const Source source{std::filesystem::path(trace->name()).stem().string() + "-fit", {}, fitted.scene};
  if (!session_.editor.open(Scene(source, session_.scene().shared_registry()))) return;
  if (session_.laid_over.name().empty()) session_.laid_over.open(trace);
  session_.run.report(std::string(trimmed(fitted.report)));
}

}  // namespace feelforce
