// A transcript beside what its replay showed, which has each of its lines of steps.
#pragma once

#include <optional>

#include "session/transcripts/dialogue.hpp"

namespace typein::transcripts {

/// Where a replay first departs from its transcript.
struct Difference {
  std::size_t line;                       ///< Its index.
  std::optional<std::size_t> last_input;  ///< The same, if there was any.
  std::optional<std::size_t> offset;      ///< In the replay's output, unless something else differs.
};

std::optional<Difference> first_difference(const Transcript& transcript, const Layout& shown);

/// The lines that the file should have. Its header, comments and steps are kept as they are written.
Lines updated(const Transcript& transcript, const Layout& shown);

}  // namespace typein::transcripts
