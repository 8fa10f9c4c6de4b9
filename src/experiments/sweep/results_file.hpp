// A sweep's CSV file, which is also the record from which it resumes.
#pragma once

#include "base/output_file.hpp"
#include "experiments/sweep/sweep.hpp"

namespace feelforce::sweep {

class ResultsFile {
 public:
  /// Reads the rows that the file already has. It may be several shards' files joined. Throws InputError, leaving
  /// the file alone, if it holds anything but this sweep.
  ResultsFile(const Plan& plan, std::string name);

  const Evaluations& evaluations() const { return evaluations_; }
  /// Writes a row at once. Throws OutputError.
  void add(std::int64_t run, const Evaluation& evaluation);
  /// Replaces the file with its rows in order. Nothing can be added afterwards.
  void sort();

 private:
  std::string row_of(std::int64_t run, const Evaluation& evaluation) const;
  void rewrite() const;

  const Plan& plan_;
  std::string name_;
  std::string fingerprint_;
  std::string header_;
  Evaluations evaluations_;
  std::optional<OutputFile> file_;
};

}  // namespace feelforce::sweep
