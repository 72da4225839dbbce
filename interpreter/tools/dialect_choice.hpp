// Which BASIC a file is written in.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "formats/listing.hpp"

namespace typein {

/// The dialect in whose own format the file is, or null for text.
const Dialect* owner_of(std::string_view name, std::string_view bytes);

struct Reading {
  const Dialect* dialect;
  std::unique_ptr<Basic> basic;                   ///< Switched on, and still empty.
  std::optional<Listing> listing = std::nullopt;  ///< If the program is text.
  /// The first of the dialects refuses only a few lines, and those look mistyped.
  bool chosen_by_slip = false;
};

struct SourceFile {
  const std::string& name;  ///< Empty for none.
  std::string_view bytes;
  const std::string& encoding;
};

/// Takes the program for the dialect that is named; or else for the one that saved it, or that a REM or #!
/// line names; or else for the one that refuses the fewest of its lines. Throws FileError.
Reading read_program(const SourceFile& file, const std::string& dialect_name, const Environment& environment,
                     Prose prose);
/// Lines to lay over that program. Throws FileError.
Listing read_overlay(const SourceFile& file, const Reading& program);

}  // namespace typein
