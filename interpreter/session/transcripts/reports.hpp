// The results of tests, for people and for other programs.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "session/transcripts/verdict.hpp"

namespace typein::transcripts {

/// What is kept of a verdict.
struct Result {
  std::string name;
  Verdict::Kind kind;
  std::string report;
  double seconds;
};

class Results {
 public:
  Coverage coverage;

  /// Once the reports have come to some megabytes, it keeps only the first line of each.
  void add(Result result);
  std::span<const Result> tests() const { return tests_; }
  std::size_t count(Verdict::Kind kind) const;

 private:
  std::vector<Result> tests_;
  std::size_t report_bytes_ = 0;
};

std::string junit_report(const Results& results);

/// The lines and branches that were not reached, and figures for each file.
std::string coverage_report(const Coverage& coverage);
std::string lcov_report(const Coverage& coverage);

}  // namespace typein::transcripts
