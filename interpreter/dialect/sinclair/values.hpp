// The C++ types of Sinclair BASIC's values, and how each travels in the VM's registers.
#pragma once

#include <cstdint>
#include <limits>
#include <string_view>
#include <utility>

#include "base/error.hpp"
#include "number/zx/arithmetic.hpp"
#include "number/zx/quick.hpp"
#include "vm/operation.hpp"

namespace typein::sinclair {

using vm::Cell;
using vm::Type;
using zx::Number;

/// Where a string's characters are and how many, in one register. Host addresses need no more than 48 bits.
class String {
 public:
  String() = default;
  String(const void* characters, std::uint16_t length)
      : bits_(std::uint64_t{reinterpret_cast<std::uintptr_t>(characters)} << 16 | length) {}

  std::uint16_t size() const { return bits_; }
  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  char* data() const { return reinterpret_cast<char*>(static_cast<std::uintptr_t>(bits_ >> 16)); }
  std::string_view text() const { return {data(), size()}; }
  String part(std::size_t offset, std::uint16_t length) const { return {data() + offset, length}; }

 private:
  std::uint64_t bits_ = 0;
};

// Any number can be given for one of these. It is rounded, and out of range it is report B.

template <class Range>
struct Unsigned {
  Range value;
};
using Byte = Unsigned<std::uint8_t>;
using Word = Unsigned<std::uint16_t>;
/// From -255 to 255, with the sign dropped.
struct Magnitude {
  std::uint8_t value;
};

inline std::uint16_t whole_number(Number number, int highest = 0xFFFF) {
  const int whole = zx::quick_round(number).value_or(-1);
  if (whole >= 0 && whole <= highest) return whole;
  return highest == 0xFF ? zx::to_byte(number) : zx::to_word(number);
}

inline Number truth(bool holds) { return Number::whole(holds ? 1 : 0); }

}  // namespace typein::sinclair

namespace typein::vm {

template <>
struct ValueTraits<zx::Number> : PassAsIs<zx::Number, Type::Real> {};
template <>
struct ValueTraits<sinclair::String> : PassAsIs<sinclair::String, Type::String> {};

template <class Range>
struct ValueTraits<sinclair::Unsigned<Range>> {
  static constexpr Type type = Type::Real;
  [[gnu::always_inline]] static Maybe<sinclair::Unsigned<Range>> try_read(Cell cell) {
    const int whole = zx::quick_round(cell.as<zx::Number>()).value_or(-1);
    if (!std::in_range<Range>(whole)) return std::nullopt;
    return sinclair::Unsigned<Range>{static_cast<Range>(whole)};
  }
  static sinclair::Unsigned<Range> read(Vm& /*processor*/, void* input) {
    const auto number = static_cast<Cell*>(input)->as<zx::Number>();
    return {static_cast<Range>(sinclair::whole_number(number, std::numeric_limits<Range>::max()))};
  }
};

template <>
struct ValueTraits<sinclair::Magnitude> {
  static constexpr Type type = Type::Real;
  static sinclair::Magnitude read(Vm& /*processor*/, void* input) {
    return {
        static_cast<std::uint8_t>(zx::to_signed_byte(static_cast<Cell*>(input)->as<zx::Number>()).magnitude)};
  }
};

}  // namespace typein::vm
