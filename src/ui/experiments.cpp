#include "ui/experiments.hpp"

#include <algorithm>
#include <thread>

namespace feelforce::ui {

void BackgroundJob::start(std::function<void(JobControl&)> work) {
  cancel();
  control_ = std::make_unique<JobControl>();
  finished_ = std::async(std::launch::async, std::move(work), std::ref(*control_));
}

void BackgroundJob::cancel() {
  if (!is_running()) return;
  control_->cancel();
  std::exchange(finished_, {}).wait();
}

std::optional<std::string> BackgroundJob::poll() {
  if (!is_running() || finished_.wait_for(std::chrono::seconds(0)) != std::future_status::ready) return std::nullopt;
  try {
    finished_.get();
    return "";
  } catch (const std::exception& error) {
    return error.what();
  }
}

int BackgroundJob::threads() { return std::max(1, static_cast<int>(std::thread::hardware_concurrency()) - 1); }

}  // namespace feelforce::ui
