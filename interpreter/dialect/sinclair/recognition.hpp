// Whether a file or a listing is meant for a Spectrum.
#pragma once

#include <span>
#include <string_view>

#include "dialect/clue.hpp"

namespace typein::sinclair {

/// What the file's format is called, or nothing if it is no tape.
std::string_view format(std::string_view name, std::string_view bytes);

Clues clues(std::string_view text, std::span<const SourceLine> lines);

}  // namespace typein::sinclair
