#pragma once

#include <utility>

#include "machine/board_cpu.hpp"
#include "machine/teletype.hpp"

namespace typein {

/// What a Microsoft BASIC runs on.
struct Board : BoardClock, Teletype, BoardCpu {
  Board(Memory& memory, Console& console, System system, int quiet_poll_limit)
      : BoardClock(console),
        Teletype(console, *this, quiet_poll_limit),
        BoardCpu(memory, console, *this, std::move(system)) {}
};

}  // namespace typein
