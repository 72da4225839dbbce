// The difference between two texts, in time and memory that grow only in step with their length.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "session/transcripts/lines.hpp"

namespace typein::transcripts {

/// For each line of the two texts, whether the other lacks it. The rest are the same lines in the same order.
struct Diff {
  std::vector<bool> removed;
  std::vector<bool> added;
};

using LineHash = std::size_t;
inline LineHash hash_of(std::string_view line) { return std::hash<std::string_view>{}(line); }

/// It is the smallest one unless the texts are far apart.
Diff diff(std::span<const LineHash> before, std::span<const LineHash> after);

/// The start of the hunks of a unified diff, as an Excerpt gives it.
std::string unified_diff(const Lines& before, const Lines& after);

}  // namespace typein::transcripts
