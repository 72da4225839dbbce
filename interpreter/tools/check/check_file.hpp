#pragma once

#include <vector>

#include "import/loader.hpp"

namespace typein {

/// What looks wrong in a program, in an assembler listing, or in an article that has either or both. Throws
/// FileError.
std::vector<Diagnostic> check_file(const Setup& request, Console& console);

}  // namespace typein
