// How the parameters and results of ordinary functions travel in the VM's registers.
#pragma once

#include <concepts>
#include <cstdint>

#include "base/maybe.hpp"
#include "vm/vm.hpp"

namespace typein::vm {

enum class Type : std::uint8_t {
  None,     ///< No result; or a parameter that the VM supplies.
  Raw,      ///< Passed on as it is.
  Integer,  ///< A Real that is known to be a 16-bit whole number.
  Whole,    ///< A Real that the original would hold as an integer if it fits in one.
  Real,
  Double,
  String,
  Any,  ///< Only the run will tell.
};

/// Which member of Forwarded holds a value.
enum class Half : std::uint8_t { Cell, Real, Both };

constexpr bool holds(Half given, Half wanted) { return given == Half::Both || given == wanted; }

/// Dialects specialise this for their own types. Beside what PassAsIs has, a type may have:
///
///   parameter_type   what `read` takes, if that is more than the type gives
///   try_read(Cell)   a Maybe, if `read` may fail
///   half             where it is best handed on, if not as a Cell. Both needs `from_halves` and `real_half`
///   halves_given     where a result is handed on, if that is more
template <class T>
struct ValueTraits;

template <class T, Type of>
struct PassAsIs {
  static constexpr Type type = of;
  static T read(Vm& /*vm*/, void* input) { return static_cast<Cell*>(input)->as<T>(); }
  static Cell write(T value) { return Cell::of(value); }
};

template <class T>
struct ValueTraits : PassAsIs<T, Type::Raw> {};

/// A bare Cell may hold anything.
template <>
struct ValueTraits<Cell> : PassAsIs<Cell, Type::Raw> {
  static constexpr Half halves_given = Half::Both;
};

/// A reference is to an object that the compiler chose, or to the dialect's VM.
template <class T>
struct ValueTraits<T&> {
  static constexpr bool ambient = std::derived_from<T, Vm>;
  static constexpr Type type = ambient ? Type::None : Type::Raw;
  static T& read(Vm& vm, void* input) {
    if constexpr (ambient) {
      return static_cast<T&>(vm);
    } else {
      return *static_cast<T*>(input);
    }
  }
};

}  // namespace typein::vm
