// One test, from the name of its transcript to what is said of it.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "session/transcripts/replay.hpp"

namespace typein::transcripts {

struct Verdict {
  enum class Kind : std::uint8_t {
    Passed,
    Failed,
    Unusable,
    Clashing,  ///< It reads a file that a report was to replace.
  };

  Kind kind = Kind::Passed;
  std::string report = {};  ///< Whole lines that are safe to show. The first is `file:line: message`.
  Coverage coverage = {};
  std::string update = {};  ///< The text that is to replace the transcript's, if any is.

  /// The verdict on a transcript that cannot be run or updated.
  static Verdict unusable(const std::string& name, std::string_view why);
};

/// What is asked for besides the verdict.
struct Wanted {
  bool update = false;
  bool coverage = false;
};

/// Writes only in the stage's folder. Throws FileError.
Verdict judge(const Transcript& transcript, const Stage& stage, Wanted wanted);
/// Reads the transcript too, and gives any error as a verdict.
Verdict judge_file(const std::string& name, const Stage& stage, Wanted wanted);

/// A verdict as bytes, to pass from one process to another.
std::string encode(const Verdict& verdict);
Verdict decode(std::string_view bytes);

}  // namespace typein::transcripts
