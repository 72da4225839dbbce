// Walking through the statements of the program.
#pragma once

#include <optional>

#include "dialect/sinclair/runtime.hpp"

namespace typein::sinclair {

/// Finds the first statement after the colon or ENTER at `from` that starts with `keyword`, and gives the
/// address after that keyword.
std::optional<Address> search_program(const Memory& memory, Address from, Token keyword);
/// Marks the bytes that bytecode depends on: all but remarks.
void watch_program(Memory& memory, const Program& program);

}  // namespace typein::sinclair
