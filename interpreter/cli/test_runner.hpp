// Runs each test in a process of its own. A test then has all the memory that one run may have, however many
// run at once, and can be ended at any moment. Only the parent replaces a transcript or removes a scratch
// folder, so that neither is left half done.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "session/transcripts/reports.hpp"

namespace typein {

struct TestSettings {
  transcripts::Wanted wanted;
  double timeout;  ///< In seconds.
  unsigned jobs;
  std::vector<OutputName> outputs;
};

/// Shows each report as soon as those before it have been shown. A signal that would end the process still
/// does, but only once the tests have been stopped and their folders removed.
transcripts::Results run_tests(std::span<const std::string> names, const TestSettings& settings);

}  // namespace typein
