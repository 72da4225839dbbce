// Which BASIC a file is written in.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "import/input_file.hpp"
#include "import/listing.hpp"

namespace typein {

struct Reading {
  const Dialect* dialect;
  std::unique_ptr<Interpreter> basic;             ///< Switched on, and still empty.
  std::optional<Listing> listing = std::nullopt;  ///< If the program is text.
  /// The first of the dialects refuses only a few lines, and those look mistyped.
  bool chosen_by_slip = false;
  bool has_sign = false;    ///< Some line does what it means only in this dialect.
  std::string reason = {};  ///< Why this dialect was taken.
};

/// Each dialect would refuse or misread some line of a listing that is more than a typing slip.
struct NoDialectFits : FileError {
  NoDialectFits(const std::string& name, Diagnostic why, std::vector<const Dialect*> nearest);

  /// The message without the name of the file.
  std::string advice() const;

  Diagnostic finding;                   ///< At the line that the first choice would get wrong.
  std::vector<const Dialect*> choices;  ///< The nearest comes first.
};

/// Takes the program for the dialect that is named; or else for the one that saved it, or that a REM or #!
/// line names; or else for the one that its lines are meant for. Throws NoDialectFits, or another FileError.
Reading read_program(const InputFile& file, const std::string& dialect_name, const Environment& environment,
                     Prose prose);
/// Lines to lay over that program. Throws FileError.
Listing read_overlay(const InputFile& file, const Reading& program);

}  // namespace typein
