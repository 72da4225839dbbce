// --watch. Each run has a process of its own, so it starts as afresh as a new command would, and a save stops
// it as SIGTERM does: wherever it is, with its files closed and the terminal restored.
#pragma once

#include <functional>
#include <string>
#include <vector>

namespace typein {

struct WatchedCommand {
  std::vector<std::string> files;  ///< Besides the programs and code that a run itself reads.
  std::function<int()> run;        ///< Gives an exit status. It must not throw.
  /// A person gets a prompt, which has its own use for Ctrl-C. To leave that prompt ends the watch.
  bool has_prompt;
};

/// Runs the command, and again after each save. Gives the exit status, unless a signal ends the process.
/// Throws std::runtime_error if the watch cannot be kept.
int watch_and_run(const WatchedCommand& command);

}  // namespace typein
