#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "session/transcripts/coverage.hpp"
#include "session/transcripts/dialogue.hpp"

namespace typein::transcripts {

/// What a replay is given by its host.
struct Stage {
  std::string folder;  ///< The only one that the program may write in.
  std::function<bool()> out_of_time;
  std::vector<OutputName> outputs = {};  ///< The reports, which no test may read.
};

/// What happened when a transcript's steps were taken.
struct Replay {
  Layout shown;          ///< Every line of steps is in it, taken or not.
  Excerpt notes;         ///< What typein would have said on standard error.
  std::string failure;   ///< As `file:line: message`, if no expected output could make it pass.
  bool complete = true;  ///< It was not stopped at a limit.
  Coverage coverage;
};

/// Runs on the machine's own clock, and never sleeps. Throws FileError for a file that cannot be used.
Replay replay(const Transcript& transcript, const Stage& stage, bool with_coverage);

/// The line that was running at that place in the output. Following each statement is slow and may change the
/// machine's timing, so this makes a replay of its own.
std::optional<NumberedLine> line_that_printed(std::size_t offset, const Transcript& transcript,
                                              const Stage& stage);

}  // namespace typein::transcripts
