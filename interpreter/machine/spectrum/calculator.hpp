// The calculator that machine code reaches with RST 28h, working on the real stack below STKEND.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "base/memory.hpp"
#include "number/zx/number.hpp"

namespace typein::spectrum {

/// A string on the calculator stack: where its characters are.
struct StackedString {
  Address address = 0;
  std::uint16_t length = 0;
};

/// What the calculator needs from the rest of the machine. Any of these may throw.
class CalculatorHost {
 public:
  virtual ~CalculatorHost() = default;

  /// Adds room to the end of the workspace, as RST 30h does, moving the stack up. Gives its first address.
  virtual Address reserve_workspace(std::uint16_t length) = 0;
  /// The Z80's SP. The calculator stack may grow to within 80 bytes of it.
  virtual Address machine_stack() const = 0;
  /// Calls machine code, and gives the BC that it returns.
  virtual std::uint16_t usr(Address address) = 0;
  virtual std::uint8_t in(std::uint16_t port) = 0;
  /// INKEY$ of a stream from 0 to 15: the character that is waiting, if any.
  virtual std::optional<std::uint8_t> read_stream(std::uint8_t stream) = 0;
  virtual zx::Number val(StackedString expression) = 0;
  virtual StackedString val_string(StackedString expression) = 0;
  /// Called before each operation with a rough cost. This is where BREAK or a time limit ends an endless
  /// loop.
  virtual void spend(unsigned t_states) = 0;
};

/// Has no state of its own: STKEND, MEM and BREG are read from the memory. Errors are thrown as BasicError.
/// The functions, INT and STR$ leave the memories and BREG alone, where the ROM uses them for working.
class Calculator {
 public:
  Calculator(Memory& memory, CalculatorHost& host) : memory_(memory), host_(host) {}

  /// Throws Fault::OutOfMemory if there is no room.
  void push(zx::Number number);
  /// Any five bytes come back unchanged, so these two serve 2AB6h and 2BF1h as well.
  zx::Number pop();
  zx::Number top() const;

  void push_string(StackedString string);
  StackedString pop_string();
  /// Copies text from outside the 64K into the workspace, and stacks it.
  void push_text(std::string_view text);

  /// STKEND. After end-calc the ROM leaves this in DE, and the address five below it in HL.
  Address stack_end() const;

  /// Executes the operation bytes at `literals` with `b` in BREG. Gives the address after end-calc.
  Address run(Address literals, std::uint8_t b);

 private:
  class Program;

  Memory& memory_;
  CalculatorHost& host_;
};

}  // namespace typein::spectrum
