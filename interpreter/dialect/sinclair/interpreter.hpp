// The dialect's row in the registry, and the parts of it that have files of their own.
#pragma once

#include <memory>

#include "dialect/dialect.hpp"

namespace typein::sinclair {

extern const Dialect dialect;

Clues clues(std::string_view text, std::span<const SourceLine> lines);
std::vector<Help> help();

struct Runtime;
std::unique_ptr<debugger::Inspector> inspect(Runtime& basic);

}  // namespace typein::sinclair
