// The C++ types of Microsoft BASIC's values, and how each travels in the VM's registers.
#pragma once

#include <cmath>
#include <cstdint>
#include <optional>

#include "dialect/microsoft/arithmetic.hpp"
#include "dialect/microsoft/tokens.hpp"
#include "number/cbm/number.hpp"
#include "number/mbf/arithmetic.hpp"
#include "number/mbf/quick.hpp"
#include "vm/operation.hpp"

namespace typein::microsoft {

using mbf::Double;
using mbf::Single;
using vm::Cell;
using vm::Type;

/// A string is known by its descriptor: a length and an address. That lies in the 64K for a variable or an
/// intermediate result, and beside the bytecode for a constant.
struct String {
  static constexpr std::size_t longest = 255;

  std::uint8_t length() const { return descriptor[0]; }
  Address address() const { return word_at(descriptor + 1); }
  void describe(std::size_t length, Address address) const {
    descriptor[0] = length;
    descriptor[1] = address & 0xFF;
    descriptor[2] = address >> 8;
  }

  std::uint8_t* descriptor;
};
using Descriptor = std::array<std::uint8_t, 3>;

// Any number can be given for one of these. It is rounded, and must then be in range.

struct Integer {
  int value;  ///< -32768 to 32767.
};
struct Byte {
  std::uint8_t value;
};
struct Word {
  std::uint16_t value;  ///< From -32768 to 65535.
};

/// A sum of this size has its whole part in its low bits.
inline constexpr double no_fraction = 0x1.8p52;

/// The bits of that sum for a whole number.
constexpr std::uint64_t origin_at(int whole) { return std::bit_cast<std::uint64_t>(no_fraction) + whole; }

/// How far a number is past an origin, if it is whole already, and so needs no profile's way of rounding.
[[gnu::always_inline]] inline std::int64_t whole_from(std::uint64_t origin, Single number,
                                                      std::int64_t otherwise) {
  const double sum = number.value + no_fraction;
  if (std::islessgreater(sum - no_fraction, number.value)) [[unlikely]]
    return otherwise;
  return static_cast<std::int64_t>(std::bit_cast<std::uint64_t>(sum) - origin);
}

[[gnu::always_inline]] inline std::int64_t whole_or(Single number, std::int64_t otherwise) {
  return whole_from(origin_at(0), number, otherwise);
}

/// An Integer or a Byte that needs no rounding.
template <class Whole, class Range>
[[gnu::always_inline]] inline Maybe<Whole> exactly(Single number) {
  const std::int64_t whole = whole_or(number, INT32_MAX);
  if (!std::in_range<Range>(whole)) return std::nullopt;
  return Whole{static_cast<Range>(whole)};
}

/// The part of the Runtime that numbers need.
struct Evaluator : vm::Vm, mbf::Alarm {
  explicit Evaluator(const Arithmetic& rules)
      : Vm(rules.pairs != nullptr ? *rules.pairs : vm::Pairs{}), arithmetic(rules) {}

  int to_integer(Single number) const {
    const Maybe<Integer> whole = exactly<Integer, std::int16_t>(number);
    return whole ? whole->value : arithmetic.to_integer(number);
  }
  /// Converts a value whose type only the run can tell. Throws BasicError.
  Cell convert(Cell value, Type from, Type to);

  const Arithmetic& arithmetic;
};

inline std::uint8_t to_byte(int whole) {
  if (whole < 0 || whole > 255) throw BasicError{Fault::InvalidArgument};
  return whole;
}

inline Integer truth(bool holds) { return {holds ? -1 : 0}; }

/// The size in memory, which is also the original's code for the type.
constexpr int size_of(Type type) {
  switch (type) {
    case Type::Integer: return 2;
    case Type::String: return 3;
    case Type::Double: return 8;
    default: return 4;
  }
}

constexpr Type type_of_size(int size) {
  for (const Type type : {Type::Integer, Type::String, Type::Double}) {
    if (size_of(type) == size) return type;
  }
  return Type::Real;
}

/// The register for a value that lies in memory.
[[gnu::always_inline]] inline Cell load(Type type, std::uint8_t* bytes) {
  switch (type) {
    case Type::Integer: return Cell::of(Single::from_int(static_cast<std::int16_t>(word_at(bytes))));
    case Type::String: return Cell::of(String{bytes});
    case Type::Double: return Cell::of(Double::load(bytes));
    default: return Cell::of(Single::load(bytes));
  }
}

/// For numbers only.
[[gnu::always_inline]] inline void store(Type type, Cell value, std::uint8_t* bytes) {
  if (type == Type::Double) return value.as<Double>().store(bytes);
  if (type != Type::Integer) return value.as<Single>().store(bytes);
  const int whole = static_cast<int>(value.as<Single>().value);
  bytes[0] = whole & 0xFF;
  bytes[1] = whole >> 8 & 0xFF;
}

/// A value that carries its type, for VAL and USR. A double is itself, and the rest use patterns that no
/// double has: those with an exponent of zero.
class Any {
 public:
  Any() = default;
  explicit Any(Double number) : bits_(number.bits()) {}
  explicit Any(Single number) : bits_(single_mark | number.bits()) {}
  explicit Any(String string) : bits_(Cell::of(string).as<std::uint64_t>()) {}
  static Any of(Cell value, Type type) {
    if (type == Type::String) return Any(value.as<String>());
    return type == Type::Double ? Any(value.as<Double>()) : Any(value.as<Single>());
  }

  Type type() const {
    if (bits_ == 0 || bits_ >= 2 * single_mark) return Type::Double;
    return bits_ >= single_mark ? Type::Real : Type::String;
  }
  Cell cell() const { return type() == Type::Real ? Cell::of(Single::from_bits(bits_)) : Cell::of(bits_); }

  /// Throws Fault::TypeMismatch.
  Double as_double() const {
    if (type() == Type::String) throw BasicError{Fault::TypeMismatch};
    return type() == Type::Real ? mbf::widen(cell().as<Single>()) : cell().as<Double>();
  }

 private:
  static constexpr std::uint64_t single_mark = std::uint64_t{1} << 55;
  std::uint64_t bits_ = 0;
};

/// Applies whichever of two functions suits the number.
template <auto single, auto precise>
Any in_own_precision(Any number) {
  return number.type() == Type::Real ? Any(single(number.cell().as<Single>()))
                                     : Any(precise(number.as_double()));
}

/// How the values of one type lie in one profile's memory.
struct Encoding {
  Type type;
  NumberFormat format;

  constexpr int size() const {
    return type == Type::Real && format == NumberFormat::FiveBytes ? 5 : size_of(type);
  }

  [[gnu::always_inline]] Cell load(std::uint8_t* bytes) const {
    if (format == NumberFormat::FourBytes || type == Type::String) return microsoft::load(type, bytes);
    if (type == Type::Real) return Cell::of(cbm::load(bytes));
    return Cell::of(Single::from_int(static_cast<std::int16_t>(bytes[0] << 8 | bytes[1])));
  }

  /// For numbers only.
  [[gnu::always_inline]] void store(Cell value, std::uint8_t* bytes) const {
    if (format == NumberFormat::FiveBytes && type == Type::Real) return cbm::store(value.as<Single>(), bytes);
    microsoft::store(type, value, bytes);
    if (format == NumberFormat::FiveBytes) std::swap(bytes[0], bytes[1]);
  }

  bool operator==(const Encoding&) const = default;
};

}  // namespace typein::microsoft

namespace typein::vm {

template <>
struct ValueTraits<mbf::Single> : PassAsIs<mbf::Single, Type::Real> {
  static constexpr Half half = Half::Real;
};
template <>
struct ValueTraits<mbf::Double> : PassAsIs<mbf::Double, Type::Double> {};
template <>
struct ValueTraits<microsoft::String> : PassAsIs<microsoft::String, Type::String> {};

template <>
struct ValueTraits<microsoft::Any> : PassAsIs<microsoft::Any, Type::Any> {};

template <>
struct ValueTraits<microsoft::Integer> {
  static constexpr Type type = Type::Integer;
  static constexpr Type parameter_type = Type::Real;
  static constexpr Half half = Half::Real;
  static auto try_read(Cell cell) {
    return microsoft::exactly<microsoft::Integer, std::int16_t>(cell.as<mbf::Single>());
  }
  static microsoft::Integer read(Vm& vm, void* input) {
    return {static_cast<microsoft::Evaluator&>(vm).to_integer(static_cast<Cell*>(input)->as<mbf::Single>())};
  }
  static Cell write(microsoft::Integer whole) { return Cell::of(mbf::Single::from_int(whole.value)); }
};

template <>
struct ValueTraits<microsoft::Byte> {
  static constexpr Type type = Type::Real;
  static constexpr Half half = Half::Real;
  static auto try_read(Cell cell) {
    return microsoft::exactly<microsoft::Byte, std::uint8_t>(cell.as<mbf::Single>());
  }
  static microsoft::Byte read(Vm& vm, void* input) {
    return {microsoft::to_byte(ValueTraits<microsoft::Integer>::read(vm, input).value)};
  }
};

template <>
struct ValueTraits<microsoft::Word> {
  static constexpr Type type = Type::Real;
  static microsoft::Word read(Vm& vm, void* input) {
    return {static_cast<microsoft::Evaluator&>(vm).arithmetic.to_address(
        static_cast<Cell*>(input)->as<mbf::Single>())};
  }
};

}  // namespace typein::vm
