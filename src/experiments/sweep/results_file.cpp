#include "experiments/sweep/results_file.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <fstream>

#include "experiments/sweep/read_results.hpp"
#include "run/variant.hpp"
#include "trace/read/cells.hpp"

namespace feelforce::sweep {
namespace {

namespace fs = std::filesystem;

/// Always one line, so that tools which work by lines can join and sort the files.
std::string sweep_field(std::string text) {
  std::ranges::replace_if(
      text, [](char letter) { return letter == '\r' || letter == '\n'; }, ' ');
  return name_cell(text);
}

bool is_plain_file(const std::string& name) {
  std::error_code ignored;
  return name != "-" && !name.starts_with("/dev/") && fs::is_regular_file(name, ignored);
}

/// Whether rows can be added to a file as it is: no spreadsheet has changed its form, and its last row is not cut off.
bool is_as_written(const std::string& name, const std::string& header) {
  std::ifstream file(name, std::ios::binary);
  std::string first_line;
  return std::getline(file, first_line) && first_line == header && file.seekg(-1, std::ios::end).get() == '\n';
}

}  // namespace

ResultsFile::ResultsFile(const Plan& plan, std::string name)
    : plan_(plan), name_(std::move(name)), fingerprint_(plan.fingerprint()), header_("run,") {
  for (const Axis& axis : plan.axes) header_ += sweep_field(axis.path) + ",";
  header_ += fmt::format("{}", fmt::join(last_columns, ","));
  const bool has_text = is_plain_file(name_) && fs::file_size(name_) > 0;
  if (has_text) {
    evaluations_ = read_results(plan, name_);
    if (!is_as_written(name_, header_)) rewrite();
  }
  file_.emplace(name_, OutputFile::Mode::append);
  if (!has_text) file_->write(header_ + "\n");
  file_->flush();
}

std::string ResultsFile::row_of(std::int64_t run, const Evaluation& evaluation) const {
  std::string row = std::to_string(run) + ",";
  for (const Edit& edit : plan_.edits_of(run / plan_.seeds)) row += sweep_field(bare_text(edit.value)) + ",";
  return row + fmt::format("{},{},{},{},{},{}\n", plan_.seed_of(run),
                           evaluation.is_ok() ? fmt::format("{}", evaluation.score) : "",
                           Evaluation::status_names.at(static_cast<std::size_t>(evaluation.status)), evaluation.time,
                           sweep_field(evaluation.message), fingerprint_);
}

void ResultsFile::add(std::int64_t run, const Evaluation& evaluation) {
  evaluations_[run] = evaluation;
  file_.value().write(row_of(run, evaluation));
  file_.value().flush();
}

void ResultsFile::rewrite() const {
  OutputFile sorted(name_, OutputFile::Mode::draft);
  sorted.write(header_ + "\n");
  for (const auto& [run, evaluation] : evaluations_) sorted.write(row_of(run, evaluation));
  sorted.commit();
}

void ResultsFile::sort() {
  file_.reset();
  try {
    if (is_plain_file(name_)) rewrite();
  } catch (const std::runtime_error&) {
    // The unsorted rows are still there and still right, so the sweep has not failed.
  }
}

}  // namespace feelforce::sweep
