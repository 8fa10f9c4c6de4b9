#include "session/experiments.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "base/error.hpp"
#include "experiments/lab/compare.hpp"
#include "experiments/lab/report.hpp"
#include "experiments/twins/method_switch.hpp"

namespace feelforce {
namespace {

/// The chart is made again from every run as each arrives, which more than this would make slow.
constexpr std::int64_t most_runs_in_window = 50'000;

LabReport lab_report(const lab::Comparison& comparison) {
  LabReport report{lab::heading_of(comparison), lab::verdict_of(comparison),  lab::reference_notes(comparison),
                   lab::tables_of(comparison),  draw::lab_charts(comparison), lab::csv_of(comparison)};
  report.stability = lab::stability_summary(comparison);
  report.notes.insert(report.notes.end(), comparison.notes.begin(), comparison.notes.end());
  if (const lab::Row* cheapest = comparison.cheapest())
    report.cheapest = cheapest->method.edits(comparison.plan.problem.scope);
  return report;
}

void rank_and_chart(SweepReport& report) {
  report.chart = draw::sweep_chart(report.plan, report.runs);
  const std::vector<sweep::SettingScore> ranked = sweep::ranking(report.plan, report.runs);
  report.best = ranked.empty() || ranked.front().failed > 0 ? -1 : ranked.front().setting;
  report.lead = sweep::lead_summary(ranked);
}

}  // namespace

BackgroundJob::Drive BackgroundJob::usual_drive() {
#if defined(__EMSCRIPTEN__) && !defined(__EMSCRIPTEN_PTHREADS__)
  return Drive::in_updates;
#else
  return Drive::on_thread;
#endif
}

int BackgroundJob::thread_count() const {
  // One core is left for the window.
  return drive_ == Drive::on_thread ? std::max(1, Workers().count() - 1) : 1;
}

void BackgroundJob::launch(std::unique_ptr<Job> job) {
  job_ = std::move(job);
  if (drive_ == Drive::on_thread) thread_ = std::async(std::launch::async, [this] { return job_->advance(); });
}

void BackgroundJob::cancel() {
  if (job_) job_->cancel();
  if (thread_.valid()) std::exchange(thread_, {}).wait();
  job_.reset();
  error_.clear();
}

bool BackgroundJob::update(HasTime has_time) {
  if (!job_) return false;
  try {
    if (drive_ == Drive::on_thread) {
      if (thread_.wait_for(std::chrono::seconds(0)) != std::future_status::ready) return false;
      thread_.get();
    } else if (!job_->advance(has_time)) {
      return false;
    }
  } catch (const std::exception& error) {
    error_ = error.what();
  }
  job_.reset();
  return error_.empty();
}

void BackgroundLab::start(lab::Plan plan) {
  lab::Comparison comparison{lab::completed(std::move(plan))};
  job_.cancel();
  job_.start(lab::compare, comparison_.emplace(std::move(comparison)));
}

void BackgroundLab::update(HasTime has_time) {
  if (job_.update(has_time)) report_ = lab_report(comparison_.value());
  if (!job_.is_running()) comparison_.reset();
}

void BackgroundLab::clear() {
  job_.cancel();
  report_.reset();
}

void BackgroundFrameRates::start(const lab::FrameRatePlan& plan) {
  plan.check();
  clear();
  job_.start(lab::compare_frame_rates, comparison_.emplace(lab::FrameRateComparison{plan}));
}

void BackgroundFrameRates::update(HasTime has_time) {
  if (job_.update(has_time)) report_ = lab::report_of(comparison_.value());
  if (!job_.is_running()) comparison_.reset();
}

void BackgroundFrameRates::clear() {
  job_.cancel();
  report_.reset();
}

void add_frame_rate_twins(Twins& twins, const Timeline& main, const std::vector<double>& rates) {
  for (const double rate : rates) {
    const TwinPlan plan{fmt::format("{:g} fps", rate), {{"sim.dt", dt_value(1 / rate)}}};
    const auto is_there = [&](const Twin& twin) {
      return std::ranges::equal(twin.plan().edits, plan.edits, {}, setting_text, setting_text);
    };
    if (lab::is_own_rate(rate, main.model()) || twins.is_full() || std::ranges::any_of(twins.all(), is_there)) continue;
    twins.add_at(plan, main, main.first_step());
  }
}

void BackgroundSweep::start(const sweep::Plan& plan) {
  if (plan.run_count() > most_runs_in_window) {
    throw InputError(fmt::format("For more than {} runs, use feelforce sweep, which can resume.", most_runs_in_window));
  }
  plan.check();
  clear();
  SweepReport& report = report_.emplace(SweepReport{plan});
  rank_and_chart(report);
  std::vector<std::int64_t> runs(static_cast<std::size_t>(plan.run_count()));
  std::iota(runs.begin(), runs.end(), 0);
  // Clang gives `run_all` a wrong WebAssembly signature if its address is taken before its parameters' types are used.
  const sweep::RunFinished keep = [this](std::int64_t run, const Evaluation& evaluation) {
    const std::scoped_lock lock(new_runs_mutex_);
    new_runs_[run] = evaluation;
  };
  job_.start(sweep::run_all, report.plan, std::move(runs), keep);
}

void BackgroundSweep::update(HasTime has_time) {
  job_.update(has_time);
  const std::scoped_lock lock(new_runs_mutex_);
  if (!report_ || new_runs_.empty()) return;
  report_->runs.merge(new_runs_);
  rank_and_chart(*report_);
}

void BackgroundSweep::clear() {
  job_.cancel();
  report_.reset();
  new_runs_.clear();
}

void BackgroundTuning::start(const sweep::Plan& plan) {
  tune::check(plan);
  clear();
  const tune::Improved keep = [this](const tune::Tuning& tuning) {
    const std::scoped_lock lock(newest_mutex_);
    newest_ = tuning;
  };
  job_.start(tune::search, plan_.emplace(plan), tune::usual_budget(plan), keep);
}

void BackgroundTuning::update(HasTime has_time) {
  job_.update(has_time);
  const std::scoped_lock lock(newest_mutex_);
  if (newest_ && plan_) report_ = tune::report_of(*plan_, *newest_);
  newest_.reset();
}

void BackgroundTuning::clear() {
  job_.cancel();
  report_.reset();
  newest_.reset();
}

}  // namespace feelforce
