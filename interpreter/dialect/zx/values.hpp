// The C++ types of the values in Sinclair's BASICs, and how each travels in the VM's registers.
#pragma once

#include <cstdint>
#include <limits>
#include <string_view>
#include <utility>

#include "base/error.hpp"
#include "number/zx/model.hpp"
#include "number/zx/quick.hpp"
#include "vm/operation.hpp"

namespace typein::zx {

using vm::Cell;
using vm::Type;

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

extern const vm::Pairs arithmetic_pairs;

/// The part of the Runtime that numbers need.
struct Evaluator : vm::Vm {
  explicit Evaluator(const Model& arithmetic) : Vm(arithmetic_pairs), model(arithmetic) {}

  std::uint16_t whole_number(Number number, int highest = 0xFFFF) const {
    const int whole = quick_round(number).value_or(-1);
    return whole >= 0 && whole <= highest ? whole : within(model.round(number), highest, false).magnitude;
  }

  const Model& model;
};

inline Number truth(bool holds) { return Number::whole(holds ? 1 : 0); }

}  // namespace typein::zx

namespace typein::vm {

template <>
struct ValueTraits<zx::Number> : PassAsIs<zx::Number, Type::Real> {
  static constexpr Half halves_given = Half::Both;
};

template <>
struct ValueTraits<zx::Mirrored> {
  static constexpr Type type = Type::Real;
  static constexpr Half half = Half::Both;
  static zx::Mirrored from_halves(Cell cell, double real) {
    return {cell.as<zx::Number>(), lanes::Reals{real, 0}};
  }
  static zx::Mirrored read(Vm& /*vm*/, void* input) {
    return from_halves(static_cast<Cell*>(input)->read_apart(), static_cast<Cell*>(input)->as<double>());
  }
  static Cell write(zx::Number number) { return Cell::of(number); }
  static double real_half(zx::Mirrored number) { return number.lane[0]; }
};

template <>
struct ValueTraits<zx::String> : PassAsIs<zx::String, Type::String> {};

template <class Range>
struct ValueTraits<zx::Unsigned<Range>> {
  static constexpr Type type = Type::Real;
  [[gnu::always_inline]] static Maybe<zx::Unsigned<Range>> try_read(Cell cell) {
    const int whole = zx::quick_round(cell.as<zx::Number>()).value_or(-1);
    if (!std::in_range<Range>(whole)) return std::nullopt;
    return zx::Unsigned<Range>{static_cast<Range>(whole)};
  }
  static zx::Unsigned<Range> read(Vm& vm, void* input) {
    const auto number = static_cast<Cell*>(input)->as<zx::Number>();
    return {static_cast<Range>(
        static_cast<zx::Evaluator&>(vm).whole_number(number, std::numeric_limits<Range>::max()))};
  }
};

template <>
struct ValueTraits<zx::Magnitude> {
  static constexpr Type type = Type::Real;
  static zx::Magnitude read(Vm& vm, void* input) {
    const auto number = static_cast<Cell*>(input)->as<zx::Number>();
    return {
        static_cast<std::uint8_t>(static_cast<zx::Evaluator&>(vm).model.to_signed_byte(number).magnitude)};
  }
};

}  // namespace typein::vm
