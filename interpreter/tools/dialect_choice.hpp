// Which BASIC a file is written in.
#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "formats/listing.hpp"

namespace typein {

/// The dialect in whose own format the file is, or null for text.
const Dialect* owner_of(std::string_view name, std::string_view bytes);

struct Reading {
  const Dialect* dialect;
  std::unique_ptr<Basic> basic;  ///< Switched on, and still empty.
  Listing listing;
  /// The first of the dialects refuses only a few lines, and those look mistyped.
  bool chosen_by_slip = false;
};

/// Reads a listing in the `named` dialect; or else in the one that a REM or #! line names; or else in the one
/// that refuses the fewest of its lines.
Reading read_in_best_dialect(const std::string& name, std::string_view text, const Dialect* named,
                             const Environment& environment, Prose prose);

}  // namespace typein
