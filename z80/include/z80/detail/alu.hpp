#pragma once

#include <array>
#include <bit>
#include <cstddef>

#include "z80/instruction.hpp"

/// Arithmetic and its flags, as pure functions. A parameter called `f` is the flags beforehand.
namespace z80::alu {

using namespace flag;

template <class Value>
struct Result {
  constexpr Result(unsigned value, unsigned flags) : value(value), flags(flags) {}
  Value value;
  Byte flags;
};

template <std::size_t size = 256, class Function>
constexpr std::array<Byte, size> tabulate(Function function) {
  std::array<Byte, size> table{};
  for (unsigned value = 0; value < table.size(); ++value) table[value] = function(value);
  return table;
}

// Flags that depend on the result alone.
inline constexpr auto value_flags =
    tabulate([](Byte value) { return (value & (sign | undocumented)) | (value == 0 ? zero : 0); });
inline constexpr auto logic_flags =
    tabulate([](Byte value) { return value_flags[value] | (std::popcount(value) % 2 == 0 ? parity : 0); });
inline constexpr auto increment_flags = tabulate([](Byte value) {
  return value_flags[value] | (value % 16 == 0 ? half_carry : 0) | (value == 0x80 ? parity : 0);
});
inline constexpr auto decrement_flags = tabulate([](Byte value) {
  return value_flags[value] | (value % 16 == 15 ? half_carry : 0) | (value == 0x7F ? parity : 0) | subtract;
});
inline constexpr auto comparison_flags =
    tabulate([](Byte value) { return value_flags[value] & ~undocumented; });
/// Indexed by the carries into bits 0 to 8 of a sum. Overflow is when the last two differ. A subtraction is
/// lent its ninth bit, so there the last is set if it did not borrow.
template <bool subtracts>
inline constexpr auto carry_flags = tabulate<512>([](unsigned carries) {
  const bool into_sign = carries & 0x80;
  const bool out = (carries > 0xFF) != subtracts;
  return (carries & half_carry) | (into_sign != out ? parity : 0) | (out ? carry : 0) |
         (subtracts ? subtract : 0);
});

/// The kept flags, for the instructions that leave sign, zero and parity alone.
constexpr unsigned kept(Byte f) { return f & (sign | zero | parity); }

/// Addition or subtraction, of bytes or words. A word takes its flags from its high byte, zero apart.
template <bool subtracts, const auto& byte_flags = value_flags, class Value>
[[gnu::always_inline]] constexpr Result<Value> sum(Value left, Value right, unsigned carry_in = 0) {
  constexpr int shift = 8 * (sizeof(Value) - 1);
  const unsigned total = subtracts ? (0x100 << shift) + left - right - carry_in : left + right + carry_in;
  const Value value = total;
  const unsigned flags = carry_flags<subtracts>[(total ^ left ^ right) >> shift];
  if constexpr (shift == 0) return {value, flags | byte_flags[value]};
  return {value, flags | (high(value) & (sign | undocumented)) | (value == 0 ? zero : 0)};
}

/// ADD, ADC, SUB, SBC, AND, XOR, OR and CP.
template <Operation operation, class Value>
[[gnu::always_inline]] constexpr Result<Value> combine(Value left, Value right, Byte f) {
  using enum Operation;
  if constexpr (operation == Add && sizeof(Value) == 2) {
    const unsigned total = left + right;
    const unsigned carries = left ^ right ^ total;
    return {total, kept(f) | (high(total) & undocumented) | (high(carries) & half_carry) | total >> 16};
  } else if constexpr (operation == Add || operation == Sub) {
    return sum<operation == Sub>(left, right);
  } else if constexpr (operation == Adc || operation == Sbc) {
    return sum<operation == Sbc>(left, right, f & carry);
  } else if constexpr (operation == Cp) {
    return Result<Value>(left, sum<true, comparison_flags>(left, right).flags | (right & undocumented));
  } else {
    const Byte value = operation == And ? left & right : operation == Xor ? left ^ right : left | right;
    return Result<Value>(value, logic_flags[value] | (operation == And ? half_carry : 0));
  }
}

/// INC, DEC, the rotations and the shifts.
template <Operation operation>
[[gnu::always_inline]] constexpr Result<Byte> modify(Byte value, Byte f) {
  using enum Operation;
  const auto counted = [f](Byte count, auto& flags) {
    return Result<Byte>(count, flags[count] | (f & carry));
  };
  const auto shifted = [](Byte bits, unsigned out) { return Result<Byte>(bits, logic_flags[bits] | out); };
  const unsigned top = value >> 7;
  const unsigned bottom = value & 1;
  if constexpr (operation == Inc) return counted(value + 1, increment_flags);
  if constexpr (operation == Dec) return counted(value - 1, decrement_flags);
  if constexpr (operation == Rlc || operation == Rlca) return shifted(value << 1 | top, top);
  if constexpr (operation == Rrc || operation == Rrca) return shifted(value >> 1 | bottom << 7, bottom);
  if constexpr (operation == Rl || operation == Rla) return shifted(value << 1 | (f & carry), top);
  if constexpr (operation == Rr || operation == Rra) return shifted(value >> 1 | (f & carry) << 7, bottom);
  if constexpr (operation == Sla) return shifted(value << 1, top);
  if constexpr (operation == Sra) return shifted(value >> 1 | top << 7, bottom);
  if constexpr (operation == Sll) return shifted(value << 1 | 1, top);
  if constexpr (operation == Srl) return shifted(value >> 1, bottom);
}

constexpr Result<Byte> decimal_adjust(Byte a, Byte f) {
  const bool carries = (f & carry) || a > 0x99;
  const unsigned correction = (carries ? 0x60 : 0) | ((f & half_carry) || a % 16 > 9 ? 0x06 : 0);
  const Byte value = f & subtract ? a - correction : a + correction;
  return Result<Byte>(value, logic_flags[value] | ((a ^ value) & half_carry) | (f & subtract) | carries);
}

/// The instructions that work on A and F alone.
template <Operation operation>
[[gnu::always_inline]] constexpr Result<Byte> accumulate(Byte a, Byte f, Byte q) {
  using enum Operation;
  if constexpr (operation == Daa) {
    return decimal_adjust(a, f);
  } else if constexpr (operation == Neg) {
    return sum<true>(Byte{0}, a);
  } else if constexpr (operation == Cpl) {
    return Result<Byte>(~a, kept(f) | (f & carry) | (~a & undocumented) | half_carry | subtract);
  } else if constexpr (operation == Scf || operation == Ccf) {
    const bool clears = operation == Ccf && (f & carry);
    return {a, kept(f) | (((q ^ f) | a) & undocumented) | (clears ? half_carry : carry)};
  } else {
    const auto [value, flags] = modify<operation>(a, f);
    return {value, kept(f) | (flags & (undocumented | carry))};
  }
}

/// The flags of BIT, given the tested bit in its place and the byte that shows in bits 3 and 5.
constexpr Byte bit_flags(Byte bit, Byte shown, Byte f) {
  return (logic_flags[bit] & ~undocumented) | (shown & undocumented) | half_carry | (f & carry);
}

/// Bits 3 and 5 after a block load or comparison are bits 3 and 1 of a sum.
constexpr Byte block_flags(Byte total, Word remaining) {
  return (total & bit3) | (total << 4 & bit5) | (remaining != 0 ? parity : 0);
}

/// The flags after a block input or output of `value`, which the processor adds to C±1 or L.
constexpr Byte block_port_flags(Byte value, Byte addend, Byte b) {
  const unsigned total = value + addend;
  return value_flags[b] | (value & 0x80 ? subtract : 0) | (total > 0xFF ? half_carry | carry : 0) |
         (logic_flags[(total & 7) ^ b] & parity);
}

/// While a block input or output winds back to repeat, B passes through the adder once more.
constexpr Byte repeated_port_flags(Byte b, Byte f) {
  const Byte stepped = b + (f & carry) * (f & subtract ? -1 : 1);
  return ((f & ~half_carry) | ((b ^ stepped) & half_carry)) ^ (~logic_flags[stepped & 7] & parity);
}

}  // namespace z80::alu
