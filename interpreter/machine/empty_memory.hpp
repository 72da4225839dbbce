// A call of machine code that was never loaded. The original would slide through the zeros, which are NOPs,
// and crash in whatever lies beyond them.
#pragma once

#include <fmt/core.h>

#include "base/error.hpp"
#include "base/memory.hpp"

namespace typein {

/// Throws Halt if there are only zeros from `entry` to an address that `is_systems`. A program may well let a
/// call slide into code of its own.
void refuse_empty_routine(const Memory& memory, Address entry, auto is_systems) {
  constexpr unsigned shortest_slide = 16;
  unsigned end = entry;
  while (end < Memory::size && memory[end] == 0) ++end;
  if (end < entry + shortest_slide || (end < Memory::size && !is_systems(end))) return;
  throw Halt{Halt::Cause::Unsupported,
             fmt::format("the program calls address {0} ({0:04X}h), where no code has been loaded", entry),
             entry};
}

}  // namespace typein
