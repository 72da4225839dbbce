// The program, the variables and the edit line, as the machine's own routines see them.
#pragma once

#include "base/memory.hpp"
#include "machine/zx/areas.hpp"

namespace typein::spectrum {

/// The address after the line or the variable that starts there.
unsigned end_of_record(const Memory& memory, unsigned address);
/// Empties the line that is being edited, the workspace and the calculator stack.
void clear_edit_line(Memory& memory, zx::Areas& areas);

}  // namespace typein::spectrum
