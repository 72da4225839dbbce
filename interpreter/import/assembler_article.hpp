// Assembler listings among prose.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "dialect/source.hpp"

namespace typein {

/// A gap of up to so many bytes is more likely a lost row than the start of another listing.
inline constexpr std::size_t longest_lost_row = 8;

/// The rows of the assembler listings in an article, even if their line breaks have been lost.
/// `with_origins` puts an ORG before each listing that does not follow on from the last.
std::vector<SourceLine> find_assembler_rows(const std::string& name, std::string_view article,
                                            bool with_origins = false);

}  // namespace typein
