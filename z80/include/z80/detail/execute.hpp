#pragma once

#include <atomic>
#include <optional>
#include <utility>

#include "z80/detail/alu.hpp"
#include "z80/detail/operands.hpp"

/// What each kind of instruction does once its opcode has been fetched.
namespace z80::detail {

/// The flags that an instruction computed, if it did.
using Flags = std::optional<Byte>;

template <Instruction instruction, class Cycles>
[[gnu::always_inline]] inline Flags load(Cycles& cycles) {
  using enum Operand;
  if constexpr (instruction.uses(I) || instruction.uses(R)) cycles.idle(1);
  if constexpr (instruction.target == Sp && among(instruction.source, Hl, Iy)) cycles.idle(2);
  Word value = instruction.number;
  if constexpr (instruction.source != Number) value = get<instruction.source>(cycles);
  put<instruction.target>(cycles, value);

  const Registers& registers = cycles.state.registers;
  const Byte carry = registers.f & flag::carry;
  if constexpr (instruction.source == PortC) return alu::logic_flags[value] | carry;
  if constexpr (among(instruction.source, I, R)) {
    return alu::value_flags[value] | (registers.iff2 ? flag::parity : 0) | carry;
  }
  return {};
}

template <Instruction instruction, class Cycles>
[[gnu::always_inline]] inline Flags exchange(Cycles& cycles) {
  Registers& registers = cycles.state.registers;
  if constexpr (instruction.operation == Operation::Exx) {
    registers.set_bc(std::exchange(registers.alternate_bc, registers.bc()));
    registers.set_de(std::exchange(registers.alternate_de, registers.de()));
    registers.set_hl(std::exchange(registers.alternate_hl, registers.hl()));
  } else if constexpr (instruction.target == Operand::De) {
    std::swap(registers.d, registers.h);
    std::swap(registers.e, registers.l);
  } else if constexpr (instruction.target == Operand::Af) {
    registers.set_af(std::exchange(registers.alternate_af, registers.af()));
  } else {
    registers.memptr = cycles.pop();
    cycles.push(get<instruction.source>(cycles));
    cycles.idle(3);
    put<instruction.source>(cycles, registers.memptr);
  }
  return {};
}

template <Instruction instruction, class Cycles>
[[gnu::always_inline]] inline Flags use_stack(Cycles& cycles) {
  if constexpr (instruction.operation == Operation::Push) {
    cycles.idle(1);
    cycles.push(get<instruction.source>(cycles));
  } else {
    put<instruction.target>(cycles, cycles.pop());
  }
  return {};
}

template <Instruction instruction, class Cycles>
[[gnu::always_inline]] inline Flags combine(Cycles& cycles) {
  Registers& registers = cycles.state.registers;
  const auto left = get<instruction.target>(cycles);
  const auto right = get<instruction.source>(cycles);
  if constexpr (is_word(instruction.target)) {
    cycles.idle(7);
    registers.memptr = left + 1;
  }
  const auto result = alu::combine<instruction.operation>(left, right, registers.f);
  if constexpr (instruction.operation != Operation::Cp) put<instruction.target>(cycles, result.value);
  return result.flags;
}

/// The instructions with one operand: INC, DEC and all that follow CB.
template <Instruction instruction, class Cycles>
[[gnu::always_inline]] inline Flags modify(Cycles& cycles) {
  using enum Operation;
  constexpr Operation operation = instruction.operation;
  constexpr Byte mask = 1 << instruction.number;
  const Registers& registers = cycles.state.registers;
  auto value = get<instruction.target>(cycles);
  if constexpr (is_in_memory(instruction.target)) cycles.idle(1);

  Flags flags;
  if constexpr (is_word(instruction.target)) {
    cycles.idle(2);
    value += operation == Inc ? 1 : -1;
  } else if constexpr (operation == Bit) {
    const Byte shown = is_in_memory(instruction.target) ? high(registers.memptr) : value;
    return alu::bit_flags(value & mask, shown, registers.f);
  } else if constexpr (operation == Res || operation == Set) {
    value = operation == Set ? value | mask : value & ~mask;
  } else {
    const auto result = alu::modify<operation>(value, registers.f);
    value = result.value;
    flags = result.flags;
  }
  put<instruction.target>(cycles, value);
  if constexpr (instruction.copy != Operand::None) put<instruction.copy>(cycles, value);
  return flags;
}

template <Operation operation, class Cycles>
[[gnu::always_inline]] inline Flags accumulate(Cycles& cycles) {
  Registers& registers = cycles.state.registers;
  const auto result = alu::accumulate<operation>(registers.a, registers.f, cycles.q);
  registers.a = result.value;
  return result.flags;
}

template <Operation operation, class Cycles>
[[gnu::always_inline]] inline Flags rotate_digits(Cycles& cycles) {
  constexpr bool left = operation == Operation::Rld;
  Registers& registers = cycles.state.registers;
  const Byte digits = cycles.read(registers.hl());
  cycles.idle(4);
  cycles.write(registers.hl(), left ? digits << 4 | registers.a % 16 : registers.a << 4 | digits >> 4);
  registers.a = (registers.a & 0xF0) | (left ? digits >> 4 : digits % 16);
  registers.memptr = registers.hl() + 1;
  return alu::logic_flags[registers.a] | (registers.f & flag::carry);
}

template <Condition condition>
[[gnu::always_inline]] constexpr bool holds(Byte f) {
  // Conditions come in pairs: a flag clear, then the same flag set.
  constexpr std::array tested{flag::zero, flag::carry, flag::parity, flag::sign, Byte{0}};
  constexpr int index = static_cast<int>(condition);
  constexpr Byte mask = tested[index / 2];
  return (f & mask) == (index % 2 ? mask : 0);
}

template <Instruction instruction, class Cycles>
[[gnu::always_inline]] inline Flags branch(Cycles& cycles) {
  using enum Operation;
  constexpr Operation operation = instruction.operation;
  Registers& registers = cycles.state.registers;
  const bool taken = operation == Djnz ? --registers.b != 0 : holds<instruction.condition>(registers.f);
  if constexpr (operation == Djnz || (operation == Ret && instruction.condition != Condition::Always)) {
    cycles.idle(1);
  }

  if constexpr (instruction.source == Operand::Relative) {
    const int displacement = cycles.fetch_displacement();
    if (!taken) return {};
    cycles.idle(5);
    registers.memptr = cycles.pc += displacement;
  } else if constexpr (among(operation, Ret, Reti)) {
    if constexpr (operation != Ret) registers.iff1 = registers.iff2;
    if (taken) cycles.pc = registers.memptr = cycles.pop();
  } else if constexpr (among(instruction.source, Operand::Hl, Operand::Iy)) {
    cycles.pc = get<instruction.source>(cycles);
  } else {
    const Word destination = registers.memptr = operation == Rst ? instruction.number : cycles.fetch_word();
    if (!taken) return {};
    // Without a branch here, a wrong guess would show only at the dispatch, two loads later.
    std::atomic_signal_fence(std::memory_order_seq_cst);
    if constexpr (operation != Jp) {
      cycles.idle(1);
      cycles.push(cycles.pc);
    }
    cycles.pc = destination;
  }
  return {};
}

/// One pass of LDI, CPI, INI or OUTI, with HL moving by `step`.
template <Operation operation, int step, class Cycles>
[[gnu::always_inline]] inline Byte block_pass(Cycles& cycles) {
  using enum Operation;
  Registers& registers = cycles.state.registers;
  const Word hl = registers.hl();
  const Word bc = registers.bc();
  registers.set_hl(hl + step);
  if constexpr (operation == Ldi) {
    const Word de = registers.de();
    registers.set_de(de + step);
    registers.set_bc(bc - 1);
    const Byte value = cycles.read(hl);
    cycles.write(de, value);
    cycles.idle(2);
    const Byte kept = registers.f & (flag::sign | flag::zero | flag::carry);
    return kept | alu::block_flags(registers.a + value, bc - 1);
  } else if constexpr (operation == Cpi) {
    registers.set_bc(bc - 1);
    registers.memptr += step;
    const auto [difference, flags] = alu::sum<true>(registers.a, cycles.read(hl));
    cycles.idle(5);
    return (flags & (flag::sign | flag::zero | flag::half_carry | flag::subtract)) |
           (registers.f & flag::carry) |
           alu::block_flags(difference - ((flags & flag::half_carry) != 0), bc - 1);
  } else if constexpr (operation == Ini) {
    cycles.idle(1);
    const Byte value = cycles.in(bc);
    cycles.write(hl, value);
    registers.memptr = bc + step;
    return alu::block_port_flags(value, registers.c + step, --registers.b);
  } else {
    cycles.idle(1);
    const Byte value = cycles.read(hl);
    --registers.b;
    cycles.out(registers.bc(), value);
    registers.memptr = registers.bc() + step;
    return alu::block_port_flags(value, registers.l, registers.b);
  }
}

/// A repeating instruction makes one pass and winds PC back, so it can be interrupted.
template <Operation operation, class Cycles>
[[gnu::always_inline]] inline Flags block(Cycles& cycles) {
  using enum Operation;
  constexpr int index = static_cast<int>(operation) - static_cast<int>(Ldi);
  constexpr Operation kind = std::array{Ldi, Cpi, Ini, Outi}[index % 4];
  constexpr bool uses_port = kind == Ini || kind == Outi;
  Byte flags = block_pass < kind, index / 4 % 2 ? -1 : 1 > (cycles);

  const bool zero = flags & flag::zero;
  const bool finished = uses_port ? zero : !(flags & flag::parity) || (kind == Cpi && zero);
  if (operation < Ldir || finished) return flags;
  cycles.idle(5);
  cycles.pc -= 2;
  cycles.state.registers.memptr = cycles.pc + 1;
  if constexpr (uses_port) flags = alu::repeated_port_flags(cycles.state.registers.b, flags);
  return (flags & ~flag::undocumented) | (high(cycles.pc) & flag::undocumented);
}

template <Instruction instruction, class Cycles>
[[gnu::always_inline]] inline Flags control(Cycles& cycles) {
  using enum Operation;
  constexpr Operation operation = instruction.operation;
  Registers& registers = cycles.state.registers;
  if constexpr (operation == Di || operation == Ei) registers.iff1 = registers.iff2 = operation == Ei;
  if constexpr (operation == Im) registers.interrupt_mode = instruction.number;
  if constexpr (operation == Halt) {
    registers.halted = true;
    cycles.end_run();
  }
  return {};
}

// clang-format off
template <Instruction instruction, class Cycles>
[[gnu::always_inline]] inline void execute(Cycles& cycles) {
  using enum Operation;
  constexpr Operation operation = instruction.operation;
  if constexpr (instruction.uses(Operand::AtIx) || instruction.uses(Operand::AtIy)) {
    locate<instruction.uses(Operand::AtIx) ? Operand::AtIx : Operand::AtIy>(cycles);
    // Adding the displacement takes five T-states, and a fetch can overlap them.
    cycles.idle(instruction.source == Operand::Immediate ? 2 : 5);
  }

  Flags flags;
  if constexpr (operation == Ld || operation == In || operation == Out) flags = load<instruction>(cycles);
  else if constexpr (among(operation, Push, Pop)) flags = use_stack<instruction>(cycles);
  else if constexpr (among(operation, Ex, Exx)) flags = exchange<instruction>(cycles);
  else if constexpr (among(operation, Add, Cp)) flags = combine<instruction>(cycles);
  else if constexpr (among(operation, Inc, Dec) || among(operation, Rlc, Set)) flags = modify<instruction>(cycles);
  else if constexpr (among(operation, Rlca, Neg)) flags = accumulate<operation>(cycles);
  else if constexpr (among(operation, Rrd, Rld)) flags = rotate_digits<operation>(cycles);
  else if constexpr (among(operation, Jp, Reti)) flags = branch<instruction>(cycles);
  else if constexpr (among(operation, Ldi, Otdr)) flags = block<operation>(cycles);
  else flags = control<instruction>(cycles);

  if (flags) cycles.state.registers.f = *flags;
  cycles.q = flags.value_or(0);
}
// clang-format on

constexpr After after(Instruction instruction) {
  if (instruction.operation == Operation::SupersededPrefix) return After::Prefix;
  if (instruction.operation == Operation::Ei) return After::Ei;
  return among(instruction.source, Operand::I, Operand::R) ? After::LoadFromIr : After::Other;
}

}  // namespace z80::detail
