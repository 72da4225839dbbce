#pragma once

#include "z80/detail/cycles.hpp"
#include "z80/instruction.hpp"

/// Reading and writing an instruction's operands, with their cycles and their effect on MEMPTR.
namespace z80::detail {

constexpr bool is_indexed(Operand operand) { return among(operand, Operand::AtIx, Operand::AtIndex); }
constexpr bool is_in_memory(Operand operand) { return operand == Operand::AtHl || is_indexed(operand); }

/// The field of Registers that is or contains an operand.
template <Operand operand>
[[gnu::always_inline]] inline auto& field(Registers& registers) {
  using enum Operand;
  if constexpr (operand == A) return registers.a;
  if constexpr (operand == B) return registers.b;
  if constexpr (operand == C) return registers.c;
  if constexpr (operand == D) return registers.d;
  if constexpr (operand == E) return registers.e;
  if constexpr (operand == H) return registers.h;
  if constexpr (operand == L) return registers.l;
  if constexpr (operand == I) return registers.i;
  if constexpr (operand == Sp) return registers.sp;
  if constexpr (operand == AlternateAf) return registers.alternate_af;
  if constexpr (operand == Ix || operand == Ixh || operand == Ixl || operand == AtIx) return registers.ix;
  if constexpr (operand == Iy || operand == Iyh || operand == Iyl || operand == AtIy) return registers.iy;
}

/// Leaves the address of (IX+d) or (IY+d) in MEMPTR, where get() and put() expect it.
template <Operand operand, class Cycles>
[[gnu::always_inline]] inline void locate(Cycles& cycles) {
  Registers& registers = cycles.state.registers;
  registers.memptr = field<operand>(registers) + cycles.fetch_displacement();
}

/// The address of a memory operand or a port.
template <Operand operand, class Cycles>
[[gnu::always_inline]] inline Word address_of(Cycles& cycles) {
  using enum Operand;
  const Registers& registers = cycles.state.registers;
  if constexpr (operand == AtHl) return registers.hl();
  if constexpr (operand == AtDe) return registers.de();
  if constexpr (operand == AtBc || operand == PortC) return registers.bc();
  if constexpr (operand == AtAddress || operand == WordAtAddress) return cycles.fetch_word();
  if constexpr (operand == PortImmediate) return join(registers.a, cycles.fetch());
  if constexpr (is_indexed(operand)) return registers.memptr;
}

/// The operands whose address goes through MEMPTR and is incremented there.
constexpr bool is_latched(Operand operand) {
  using enum Operand;
  return among(operand, AtBc, AtAddress) || among(operand, PortImmediate, PortC) || operand == WordAtAddress;
}

// clang-format off
template <Operand operand, class Cycles>
[[gnu::always_inline]] inline auto get(Cycles& cycles) {
  using enum Operand;
  Registers& registers = cycles.state.registers;
  if constexpr (is_latched(operand)) {
    const Word address = address_of<operand>(cycles);
    registers.memptr = address + 1;
    if constexpr (operand == WordAtAddress) return cycles.read_word(address);
    else if constexpr (operand == PortImmediate || operand == PortC) return cycles.in(address);
    else return cycles.read(address);
  }
  else if constexpr (is_in_memory(operand)) return cycles.read(address_of<operand>(cycles));
  else if constexpr (operand == Immediate) return cycles.fetch();
  else if constexpr (operand == ImmediateWord) return cycles.fetch_word();
  else if constexpr (operand == Af) return registers.af();
  else if constexpr (operand == Bc) return registers.bc();
  else if constexpr (operand == De) return registers.de();
  else if constexpr (operand == Hl) return registers.hl();
  else if constexpr (operand == Ixh || operand == Iyh) return high(field<operand>(registers));
  else if constexpr (operand == Ixl || operand == Iyl) return low(field<operand>(registers));
  else if constexpr (operand == R) return cycles.r();
  else return field<operand>(registers);
}

template <Operand operand, class Cycles>
[[gnu::always_inline]] inline void put(Cycles& cycles, [[maybe_unused]] Word value) {
  using enum Operand;
  Registers& registers = cycles.state.registers;
  if constexpr (is_latched(operand)) {
    const Word address = address_of<operand>(cycles);
    const bool keeps_high = operand == WordAtAddress || operand == PortC;
    registers.memptr = keeps_high ? address + 1 : join(value, address + 1);
    if constexpr (operand == PortImmediate || operand == PortC) cycles.out(address, value);
    else cycles.write(address, value);
    if constexpr (operand == WordAtAddress) cycles.write(address + 1, high(value));
  }
  else if constexpr (is_in_memory(operand)) cycles.write(address_of<operand>(cycles), value);
  else if constexpr (operand == Af) registers.set_af(value);
  else if constexpr (operand == Bc) registers.set_bc(value);
  else if constexpr (operand == De) registers.set_de(value);
  else if constexpr (operand == Hl) registers.set_hl(value);
  else if constexpr (operand == Ixh) registers.ix = join(value, low(registers.ix));
  else if constexpr (operand == Ixl) registers.ix = join(high(registers.ix), value);
  else if constexpr (operand == Iyh) registers.iy = join(value, low(registers.iy));
  else if constexpr (operand == Iyl) registers.iy = join(high(registers.iy), value);
  else if constexpr (operand == R) cycles.set_r(value);
  else if constexpr (operand != None) field<operand>(registers) = value;
}
// clang-format on

}  // namespace z80::detail
