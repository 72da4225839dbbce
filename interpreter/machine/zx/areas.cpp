#include "machine/zx/areas.hpp"

#include "base/short_text.hpp"

namespace typein::zx {

Areas::Areas(Memory& memory, const MemoryMap& where)
    : map(where),
      vars(memory.at(map.vars)),
      e_line(memory.at(map.e_line)),
      worksp(memory.at(map.worksp)),
      stkbot(memory.at(map.stkbot)),
      stkend(memory.at(map.stkend)),
      memory_(memory),
      mem_(memory.at(map.mem)),
      err_sp_(memory.at(map.err_sp)) {}

template <class Change>
void Areas::change_pointers(Change change) {
  std::uint8_t* const last = memory_.at(map.stkend);
  for (std::uint8_t* place = memory_.at(map.first_pointer); place <= last; place += sizeof(Address)) {
    const Pointer pointer(place);
    pointer.set(change(pointer.get()));
  }
}

void Areas::make_room(Address at, unsigned length, std::optional<Address> stack) {
  require_room(length, stack);
  const Address end = stkend.get();
  shift_pointers(at, length);
  if (at >= ram_start && at <= end) memory_.move(at + length, at, end - at + 1);
}

void Areas::reclaim(Address at, std::uint16_t length) {
  const Address end = stkend.get();
  shift_pointers(at, -length);
  if (at >= ram_start && at + length <= end) memory_.move(at, at + length, end - at - length + 1);
}

Address Areas::replace_variable(Address old, unsigned old_length, unsigned length) {
  constexpr unsigned depth = 20;
  const Address marker = e_line.get() - 1;
  const Address end = stkend.get();
  require_room(length, stack_base_ - depth);
  // Only poked pointers can be out of order.
  if (old < ram_start || old + old_length > marker || marker > end) throw BasicError{Fault::OutOfMemory};

  std::uint8_t* const bytes = memory_.at(0);
  const Address room = marker - old_length;
  change_pointers([=](Address pointer) {
    return pointer > old ? pointer - old_length + (pointer > marker ? length : 0) : pointer;
  });
  copy_text(bytes + old, memory_.text(old + old_length, room - old));
  copy_text(bytes + room + length, memory_.text(marker, end - marker + 1));
  return room;
}

void Areas::shift_pointers(Address above, std::uint16_t distance) {
  change_pointers([=](Address pointer) { return pointer > above ? pointer + distance : pointer; });
}

Address Areas::reserve_workspace(unsigned length) {
  const Address workspace = worksp.get();
  const Address first = stkbot.get();
  // Opening the room one byte early takes STKBOT along, and an empty workspace's start with it.
  make_room(first - 1, length);
  worksp.set(workspace);
  return first;
}

void Areas::set_ramtop(Address ramtop) {
  // As the high byte of a line number, this is too big for any GO SUB to have left it.
  constexpr std::uint8_t no_more_returns = 0x3E;
  memory_.set_word(map.ramtop, ramtop);
  const Address base = ramtop - map.stack_offset;
  store(memory_, base + 3, no_more_returns);
  set_stack_base(base);
}

}  // namespace typein::zx
