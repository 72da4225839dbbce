// Where a profile keeps things in its 64K.
#pragma once

#include <algorithm>
#include <cstddef>

#include "base/memory.hpp"

namespace typein::microsoft {

/// Fixed places, which machine code and POKEs know.
struct Workspace {
  static constexpr int longest_command = 318;  ///< In tokens.

  Address direct_line;  ///< The tokenised direct command. A colon precedes it.
  Address input_line;
  Address temporaries;
  std::size_t most_temporaries;
  Address empty_string;
  Address protection = 0;  ///< Of any byte that is not zero while the program may not be listed.

  // Of the interpreter's pointers to its areas.
  Address program;
  Address scalars;  ///< Those to the arrays and to the free memory follow it.
  Address strings;
  Address string_top;
  int string_bias = 0;  ///< What those last two add to Layout's.

  // Of the rest of its state that programs look at. Zero for what is not kept.
  Address running_line = 0;
  Address data = 0;  ///< The pointer to the next DATA item, which a POKE can move.
  Address column = 0;
  Address memory_top = 0;  ///< What CLEAR sets.

  /// Where a PEEK finds the running line's number, which a machine may serve without its being kept.
  Address peeked_line = running_line;
};

/// The areas that move, from the lowest. Each ends where the next begins.
struct Layout {
  const Workspace& workspace;
  Address program;
  Address last_string;
  Address stack_top;
  /// Where the strings have an area of their own, above the stack, its start. Otherwise zero.
  unsigned string_floor = 0;
  /// Of a stack that has a page to itself. Otherwise zero.
  int own_stack_size = 0;
  /// From here up, a PEEK or POKE may reach a device.
  unsigned devices = Memory::size;
  /// The start of an 8K ROM that lies below those.
  unsigned rom = Memory::size;

  Address scalars = program + 2;
  Address arrays = scalars;
  Address free = scalars;
  Address last_free = last_string;  ///< Strings lie above this, and grow down.

  unsigned lowest_string() const { return std::max<unsigned>(free, string_floor); }
  /// The last byte that the program and the variables may take, with the strings as they are or with none.
  unsigned ceiling() const { return string_floor != 0 ? stack_top : last_free; }
  unsigned highest_ceiling() const { return string_floor != 0 ? stack_top : last_string; }
  int stack_size() const {
    return own_stack_size != 0 ? own_stack_size : stack_top - (string_floor != 0 ? free : last_string);
  }

  /// Copies the boundaries to where the original kept them, for a program that looks.
  void publish(Memory& memory) const {
    memory.set_word(workspace.program, program);
    memory.set_word(workspace.scalars, scalars);
    memory.set_word(workspace.scalars + 2, arrays);
    memory.set_word(workspace.scalars + 4, free);
    memory.set_word(workspace.strings, last_free + workspace.string_bias);
    memory.set_word(workspace.string_top, last_string + workspace.string_bias);
  }
};

}  // namespace typein::microsoft
