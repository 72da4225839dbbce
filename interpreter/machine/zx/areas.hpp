#pragma once

#include <cstdint>
#include <cstring>
#include <optional>

#include "base/error.hpp"
#include "machine/zx/memory_map.hpp"

namespace typein::zx {

/// A system variable that holds an address, and is quicker to reach than by its own.
class Pointer {
 public:
  explicit Pointer(std::uint8_t* bytes) : bytes_(bytes) {}

  Address get() const {
    Address address;
    std::memcpy(&address, bytes_, sizeof address);
    return address;
  }
  void set(Address address) const { std::memcpy(bytes_, &address, sizeof address); }

 private:
  std::uint8_t* bytes_;
};

/// The areas of RAM that grow and shrink, each bounded by system variables:
///
///     PROG  (D_FILE)  VARS  80h  E_LINE  WORKSP  STKBOT  STKEND  spare  stack  GO SUBs  RAMTOP
///
/// Nothing here disturbs Memory's watches: a caller that moves compiled code knows that it does.
class Areas {
 public:
  Areas(Memory& memory, const MemoryMap& where);

  /// Throws Fault::OutOfMemory (report 4) unless `length` more bytes would fit above STKEND.
  /// `stack` is the processor's stack pointer, by default 10 under stack_base(), as for a new number.
  /// On the original it is 14 under for a string and 16 for DIM; GO SUB asks for 20 bytes at 5 under.
  void require_room(unsigned length, std::optional<Address> stack = {}) const {
    if (!has_room(length, stack.value_or(stack_base_ - statement_depth))) [[unlikely]]
      throw BasicError{Fault::OutOfMemory};
  }
  bool has_room(unsigned length, Address stack) const {
    return std::uint64_t{length} + stkend.get() + map.safety_margin < stack;
  }

  /// Opens `length` bytes at `at`, moving up everything from there to STKEND. Of the pointers,
  /// those above `at` follow and one equal to it stays. Throws report 4.
  void make_room(Address at, unsigned length, std::optional<Address> stack = {});
  /// Removes `length` bytes at `at`. The pointers above `at` go down by that much.
  void reclaim(Address at, std::uint16_t length);
  /// Makes room for `length` bytes after the last variable, and then reclaims `old_length` at `old`. Gives
  /// where the room has come to be. Throws report 4.
  Address replace_variable(Address old, unsigned old_length, unsigned length);

  /// Adds `length` bytes to the end of the workspace and gives the first. Throws report 4.
  Address reserve_workspace(unsigned length);
  /// Empties the workspace and the calculator stack, as happens before each statement.
  void clear_workspace() {
    const Address workspace = worksp.get();
    stkbot.set(workspace);
    stkend.set(workspace);
    mem_.set(map.membot);
  }

  /// The stack pointer between statements. The GO SUB entries start two bytes above it.
  /// ERR_SP is the same until a program pokes it.
  Address stack_base() const { return stack_base_; }
  /// For GO SUB and RETURN: sets that and ERR_SP, and puts the error handler's address there.
  void set_stack_base(Address base) {
    const Address handler = memory_.word(stack_base_);
    stack_base_ = base;
    err_sp_.set(base);
    if (base >= ram_start) memory_.set_word(base, handler < ram_start ? map.error_handler : handler);
  }
  /// For a stack that is in memory already.
  void adopt_stack(Address base) { stack_base_ = base; }
  /// For CLEAR: sets RAMTOP, and starts an empty stack under it.
  void set_ramtop(Address ramtop);

  const MemoryMap map;
  const Pointer vars, e_line, worksp, stkbot, stkend;

 private:
  /// How far under its base the stack is when LET makes room for a new number.
  static constexpr unsigned statement_depth = 10;

  template <class Change>
  void change_pointers(Change change);
  void shift_pointers(Address above, std::uint16_t distance);

  Memory& memory_;
  const Pointer mem_, err_sp_;
  Address stack_base_ = 0;
};

}  // namespace typein::zx
