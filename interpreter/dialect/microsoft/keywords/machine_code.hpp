// How machine code and BASIC pass values, in the profiles that have a Z80.
#pragma once

#include "dialect/microsoft/keywords/rules.hpp"

namespace typein::microsoft {

/// Does what one of the accumulator's two routines does. Gives false if the PC is at neither.
bool serve_helper(Runtime& basic, z80::Registers& registers);
/// Compiles the call of a USR whose address and argument are on the stack.
void compile_usr(Compiler& compiler);

/// Turns what was parsed as a target or an existing variable into its address.
void address_of_variable(Compiler& compiler);

}  // namespace typein::microsoft
