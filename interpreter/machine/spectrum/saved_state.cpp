#include "machine/spectrum/saved_state.hpp"

#include "machine/spectrum/characters.hpp"

namespace typein::spectrum {

bool SavedState::has_basic() const {
  const Address program = memory.word(sysvar::prog);
  const Address variables = memory.word(sysvar::vars);
  const Address edit_line = memory.word(sysvar::e_line);
  if (program < first_channel || variables < program || edit_line <= variables) return false;
  // Either mark will do, since protected programs spoil one, and the ROM may be moving the other.
  return memory[edit_line - 1] == end_marker || memory[variables] == end_marker ||
         memory[variables - 1] == code::enter;
}

}  // namespace typein::spectrum
