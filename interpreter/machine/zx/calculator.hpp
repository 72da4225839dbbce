// The calculator that machine code reaches with RST 28h, working on the real stack below STKEND.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "base/memory.hpp"
#include "machine/zx/areas.hpp"
#include "number/zx/model.hpp"

namespace typein::zx {

/// A string on the calculator stack: where its characters are.
struct StackedString {
  Address address = 0;
  std::uint16_t length = 0;
};

Number read_number(const Memory& memory, Address address);
void write_number(Memory& memory, Address address, Number number);

/// Has no state of its own: STKEND, MEM and BREG are read from the memory. Errors are thrown as BasicError.
/// The functions, INT and STR$ leave the memories and BREG alone, where the ROM uses them for working.
class Calculator {
 public:
  /// In the order of the Spectrum's bytes for them, which are below 80h.
  enum class Operation : std::uint8_t {
    // clang-format off
    JumpIfTrue, Exchange, Delete, Subtract, Multiply, Divide, Power, Or,
    And, LessOrEqual, GreaterOrEqual, NotEqual, Greater, Less, Equal, Add,
    StringAnd, StringLessOrEqual, StringGreaterOrEqual, StringNotEqual,
    StringGreater, StringLess, StringEqual, Concatenate,
    ValString, UsrString, ReadStream, Negate, Code, Val, Len, Sin,
    Cos, Tan, Asn, Acs, Atn, Ln, Exp, Int,
    Sqr, Sgn, Abs, Peek, In, Usr, Str, Chr,
    Not, Duplicate, Modulus, Jump, Literal, CountDown, IsNegative, IsPositive,
    End, ReduceAngle, Truncate, OperationInB, ScaleByTen, Restack,
    // clang-format on
  };

  Calculator(Memory& memory, Areas& areas, const Model& model)
      : memory_(memory), areas_(areas), model_(model) {}
  virtual ~Calculator() = default;

  /// Throws Fault::OutOfMemory if there is no room.
  void push(Number number);
  /// The same, in the form in which the machine would have it.
  void push_result(Number number) { push(model_.stored(number)); }
  /// Any five bytes come back unchanged.
  Number pop();
  Number top() const;

  void push_string(StackedString string);
  StackedString pop_string();
  /// Copies text from outside the 64K into the workspace, and stacks it.
  void push_text(std::string_view text);

  /// STKEND. After end-calc the ROM leaves this in DE, and the address five below it in HL.
  Address stack_end() const { return areas_.stkend.get(); }

  /// For an operation that has no bytes after it.
  void execute(Operation operation);
  /// Executes the operation bytes at `literals` with `counter` in BREG. Gives the address after end-calc.
  Address run(Address literals, std::uint8_t counter);

 protected:
  std::uint8_t& b() { return memory_[areas_.map.breg]; }
  std::uint8_t first_code(StackedString string) const {
    return string.length == 0 ? 0 : memory_[string.address];
  }

  Memory& memory_;

 private:
  class Program;

  /// Nothing for a byte that the machine has no operation for.
  virtual std::optional<Operation> operation_for(std::uint8_t code) const = 0;
  /// Does one of those that need the rest of the machine, or gives false.
  virtual bool execute_own(Operation operation) = 0;
  /// Comes before each operation, so that BREAK or a time limit can end an endless loop.
  virtual void spend(unsigned t_states) = 0;
  virtual Address machine_stack() const = 0;

  Areas& areas_;
  const Model& model_;
};

}  // namespace typein::zx
