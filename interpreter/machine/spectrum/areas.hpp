#pragma once

#include <cstdint>
#include <optional>

#include "base/error.hpp"
#include "base/memory.hpp"
#include "machine/spectrum/system_variables.hpp"

namespace typein::spectrum {

/// The address after the line or the variable that starts there.
unsigned end_of_record(const Memory& memory, unsigned address);

/// The areas of RAM that grow and shrink, each bounded by system variables:
///
///     CHANS  PROG  VARS  80h  E_LINE  0Dh 80h  WORKSP  STKBOT  STKEND  spare  stack  GO SUBs  RAMTOP  UDG
///
/// Nothing here disturbs Memory's watches: a caller that moves compiled code knows that it does.
class Areas {
 public:
  explicit Areas(Memory& memory) : memory_(memory) {}

  /// Throws Fault::OutOfMemory (report 4) unless `length` more bytes would fit above STKEND.
  /// `stack` is the processor's stack pointer, by default 10 under stack_base(), as for a new number.
  /// On the original it is 14 under for a string and 16 for DIM; GO SUB asks for 20 bytes at 5 under.
  void require_room(unsigned length, std::optional<Address> stack = {}) const {
    const std::uint64_t end = std::uint64_t{length} + memory_.word(sysvar::stkend) + safety_margin;
    if (end >= stack.value_or(stack_base_ - statement_depth)) [[unlikely]]
      throw BasicError{Fault::OutOfMemory};
  }

  /// Opens `length` bytes at `at`, moving up everything from there to STKEND. Of the fourteen pointers,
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
    const Address workspace = memory_.word(sysvar::worksp);
    memory_.set_word(sysvar::stkbot, workspace);
    memory_.set_word(sysvar::stkend, workspace);
    memory_.set_word(sysvar::mem, sysvar::membot);
  }
  /// Empties the line being edited too.
  void clear_edit_line();

  /// The stack pointer between statements. The GO SUB entries start two bytes above it.
  /// ERR_SP is the same until a program pokes it.
  Address stack_base() const { return stack_base_; }
  /// For GO SUB and RETURN: sets that and ERR_SP, and puts the error handler's address there.
  void set_stack_base(Address base) {
    const Address handler = memory_.word(stack_base_);
    stack_base_ = base;
    memory_.set_word(sysvar::err_sp, base);
    if (base >= ram_start) memory_.set_word(base, handler < ram_start ? error_handler : handler);
  }
  /// For a stack that is in memory already.
  void adopt_stack(Address base) { stack_base_ = base; }
  /// For CLEAR: sets RAMTOP, and starts an empty stack under it.
  void set_ramtop(Address ramtop);

  /// What the machine keeps free between STKEND and its stack.
  static constexpr unsigned safety_margin = 80;
  /// What set_stack_base() leaves at ERR_SP.
  static constexpr Address error_handler = 0x1303;

 private:
  /// How far under its base the stack is when LET makes room for a new number.
  static constexpr unsigned statement_depth = 10;

  void shift_pointers(Address above, std::uint16_t distance);

  Memory& memory_;
  Address stack_base_ = 0;
};

}  // namespace typein::spectrum
