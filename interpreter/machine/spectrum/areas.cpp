#include "machine/spectrum/areas.hpp"

#include "base/short_text.hpp"
#include "machine/spectrum/characters.hpp"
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

void Areas::make_room(Address at, unsigned length, std::optional<Address> stack) {
  require_room(length, stack);
  const Address end = memory_.word(sysvar::stkend);
  shift_pointers(at, length);
  if (at >= ram_start && at <= end) memory_.move(at + length, at, end - at + 1);
}

void Areas::reclaim(Address at, std::uint16_t length) {
  const Address end = memory_.word(sysvar::stkend);
  shift_pointers(at, -length);
  if (at >= ram_start && at + length <= end) memory_.move(at, at + length, end - at - length + 1);
}

Address Areas::replace_variable(Address old, unsigned old_length, unsigned length) {
  constexpr unsigned depth = 20;
  const Address marker = memory_.word(sysvar::e_line) - 1;
  const Address end = memory_.word(sysvar::stkend);
  require_room(length, stack_base_ - depth);
  // Only poked pointers can be out of order.
  if (old < ram_start || old + old_length > marker || marker > end) throw BasicError{Fault::OutOfMemory};

  std::uint8_t* const bytes = memory_.at(0);
  const Address room = marker - old_length;
#pragma GCC unroll 14
  for (Address place = sysvar::vars; place <= sysvar::stkend; place += 2) {
    const Address pointer = memory_.word(place);
    if (pointer > old) memory_.set_word(place, pointer - old_length + (pointer > marker ? length : 0));
  }
  copy_text(bytes + old, memory_.text(old + old_length, room - old));
  copy_text(bytes + room + length, memory_.text(marker, end - marker + 1));
  return room;
}

void Areas::shift_pointers(Address above, std::uint16_t distance) {
#pragma GCC unroll 14
  for (Address place = sysvar::vars; place <= sysvar::stkend; place += 2) {
    const Address pointer = memory_.word(place);
    memory_.set_word(place, pointer > above ? pointer + distance : pointer);
  }
}

Address Areas::reserve_workspace(unsigned length) {
  const Address workspace = memory_.word(sysvar::worksp);
  const Address first = memory_.word(sysvar::stkbot);
  // Opening the room one byte early takes STKBOT along, and an empty workspace's start with it.
  make_room(first - 1, length);
  memory_.set_word(sysvar::worksp, workspace);
  return first;
}

void Areas::clear_edit_line() {
  const Address line = memory_.word(sysvar::e_line);
  store(memory_, line, code::enter);
  store(memory_, line + 1, end_marker);
  memory_.set_word(sysvar::k_cur, line);
  memory_.set_word(sysvar::worksp, line + 2);
  clear_workspace();
}

void Areas::set_ramtop(Address ramtop) {
  // As the high byte of a line number, this is too big for any GO SUB to have left it.
  constexpr std::uint8_t no_more_returns = 0x3E;
  memory_.set_word(sysvar::ramtop, ramtop);
  store(memory_, ramtop, no_more_returns);
  set_stack_base(ramtop - 3);
}

}  // namespace typein::spectrum
