// The dialect's row in the registry, and the parts of it that have files of their own.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string_view>

#include "dialect/dialect.hpp"

namespace typein::zx81 {

extern const Dialect dialect;

/// The line at which a row such as `Auto 100` has the program start.
std::optional<unsigned> start_line_in(std::string_view row);

Clues clues(std::string_view text, std::span<const SourceLine> lines);
/// Rewrites what zxtext2p, zmakebas and p2txt put in a text file.
void tidy(Draft& draft, Interpreter& basic);

struct Runtime;
std::unique_ptr<debugger::Inspector> inspect(Runtime& basic);

}  // namespace typein::zx81
