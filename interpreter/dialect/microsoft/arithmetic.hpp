// A profile's numbers, as a table of the operations on them. Whatever their format in memory, a register
// holds a Real as a host double, inside an mbf::Single.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "number/mbf/field.hpp"
#include "number/mbf/number.hpp"
#include "vm/operation.hpp"

namespace typein::microsoft {

enum class NumberFormat : std::uint8_t {
  FourBytes,  ///< The Z80 versions'.
  FiveBytes,  ///< The 6502 versions', whose integers have their high byte first.
};

/// A number that was read from text.
struct Reading {
  vm::Cell value;
  vm::Type type;
  std::size_t length;  ///< The characters used.
  bool overflowed = false;
};

/// Each of >, = and < has a bit, and a relation is any set of them.
enum Relation : unsigned { Greater = 1, Equal = 2, Less = 4 };

template <unsigned relation, class T>
bool holds(T a, T b) {
  switch (relation) {
    case Greater: return a > b;
    case Equal: return a == b;
    case Greater | Equal: return a >= b;
    case Less: return a < b;
    case Less | Greater: return a != b;
    case Less | Equal: return a <= b;
    default: return relation != 0;
  }
}

/// By relation, less one.
using Comparisons = std::array<const vm::Comparison*, 7>;

template <template <unsigned> class Of>
inline constexpr Comparisons comparisons{Of<1>::test, Of<2>::test, Of<3>::test, Of<4>::test,
                                         Of<5>::test, Of<6>::test, Of<7>::test};

struct Arithmetic {
  /// For each type of operand.
  struct Binary {
    vm::Operation single;
    vm::Operation precise = {};
    vm::Operation any = {};
  };
  using Unary = Binary;

  bool has_types;  ///< Doubles, and integers that are more than a way to store a number.
  Binary add, subtract, multiply, divide;
  Unary abs, floor, fix;
  vm::Operation power, sqr, log, exp, sin, cos, tan, atn;
  Comparisons comparisons;
  /// Where a result has more bits than a variable.
  std::optional<vm::Operation> round_for_storing = std::nullopt;
  /// Operations that have a form which does that too.
  struct Fusion {
    vm::Operation plain;
    vm::Operation for_storing;
  };
  std::span<const Fusion> fusions = {};
  std::optional<vm::Operation> round_limit = std::nullopt;  ///< Of a FOR.
  /// Where subtracting integers is not the same as subtracting singles.
  std::optional<vm::Operation> subtract_integers = std::nullopt;
  /// Where a double is not made a single on its way to an integer.
  std::optional<vm::Operation> double_to_integer = std::nullopt;
  const vm::Pairs* pairs = nullptr;
  bool halves_to_even = false;  ///< Sums are gw's, which NEXT must know to do them inline.

  /// What NEXT does to its variable.
  mbf::Single (*step)(mbf::Single value, mbf::Single step, mbf::Alarm& alarm);
  std::int16_t (*to_integer)(mbf::Single number);
  std::uint16_t (*to_address)(mbf::Single number);
  /// `wanted` is the type of the variable that the number is for.
  Reading (*read)(std::string_view text, vm::Type wanted, mbf::Alarm& alarm);
  std::string (*single_text)(mbf::Single number);
  std::string (*double_text)(mbf::Double number) = nullptr;
  std::string (*single_field)(mbf::Single number, const mbf::Field& field) = nullptr;
  std::string (*double_field)(mbf::Double number, const mbf::Field& field) = nullptr;

  /// As STR$ gives it.
  std::string text(mbf::Single number) const { return single_text(number); }
  std::string text(mbf::Double number) const { return double_text(number); }
  /// As PRINT USING does.
  std::string text(mbf::Single number, const mbf::Field& field) const { return single_field(number, field); }
  std::string text(mbf::Double number, const mbf::Field& field) const { return double_field(number, field); }
};

/// For the profiles whose singles are BASIC-80's.
extern const vm::Pairs basic_80_pairs;

}  // namespace typein::microsoft
