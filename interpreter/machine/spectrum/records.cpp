#include "machine/spectrum/records.hpp"

#include "machine/spectrum/characters.hpp"
#include "machine/spectrum/system_variables.hpp"
#include "number/zx/number.hpp"

namespace typein::spectrum {

// The top three bits of the first byte say which it is.
unsigned end_of_record(const Memory& memory, unsigned address) {
  switch (memory[address] >> 5) {
    case 0b000:
    case 0b001: return address + 4 + memory.word(address + 2);
    case 0b011: return address + 1 + zx::Number::size;
    case 0b111: return address + 1 + 3 * zx::Number::size + 3;
    case 0b101:
      do ++address;
      while (address < Memory::size && memory[address] < 0x80);
      return address + 1 + zx::Number::size;
    default: return address + 3 + memory.word(address + 1);
  }
}

void clear_edit_line(Memory& memory, zx::Areas& areas) {
  const Address line = memory.word(sysvar::e_line);
  store(memory, line, code::enter);
  store(memory, line + 1, end_marker);
  memory.set_word(sysvar::k_cur, line);
  memory.set_word(sysvar::worksp, line + 2);
  areas.clear_workspace();
}

}  // namespace typein::spectrum
