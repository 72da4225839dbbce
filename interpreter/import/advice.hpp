// The command that would make a program work.
#pragma once

#include <optional>
#include <span>
#include <string>

#include "import/loader.hpp"

namespace typein {

/// For a published listing that cannot be played as it was printed.
std::optional<std::string> advice_on_errata(const Setup& setup, std::span<const SourceLine> lines);
/// It names a file that has code at that address, if the program can read one.
std::string advice_on_missing_code(const Setup& setup, const Storage& storage, Address address);

}  // namespace typein
