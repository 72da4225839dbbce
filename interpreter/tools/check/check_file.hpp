// Finds the mistakes that are made in typing a listing, without running it.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "import/loader.hpp"

namespace typein {

/// What looks wrong in a program, in an assembler listing, or in an article that has either or both. Throws
/// FileError.
std::vector<Diagnostic> check_file(const Setup& request, Console& console);

/// What looks wrong in a program, in the order of its line numbers. `lines` are taken as if they were typed:
/// a later one replaces an earlier one of the same number. A program that `has_variables` comes with some,
/// and may start at any line.
std::vector<Diagnostic> check_program(const Dialect& dialect, std::span<const SourceLine> lines,
                                      bool has_variables);

/// Where the addresses, the hex and the mnemonics of a listing disagree. A finding's text is rebuilt from
/// its row, without the comment. That it lacks some of the code is a note. Throws FileError if it would not
/// load for another reason.
std::vector<Diagnostic> check_assembler_listing(const std::string& name, std::span<const SourceLine> rows,
                                                Console& console);

}  // namespace typein
