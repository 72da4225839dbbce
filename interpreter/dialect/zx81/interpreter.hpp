// The dialect's row in the registry, and the parts of it that have files of their own.
#pragma once

#include <memory>

#include "dialect/dialect.hpp"

namespace typein::zx81 {

extern const Dialect dialect;

Clues clues(std::string_view text, std::span<const SourceLine> lines);
/// Rewrites what zxtext2p, zmakebas and EightyOne put in a text file.
void tidy(Draft& draft, Interpreter& basic);

struct Runtime;
std::unique_ptr<debugger::Inspector> inspect(Runtime& basic);

}  // namespace typein::zx81
