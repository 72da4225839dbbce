// The phrases of the statements for text and graphics, most of whose arguments may be left out.
#pragma once

#include <cmath>
#include <limits>

#include "dialect/microsoft/gwbasic/pc.hpp"
#include "dialect/microsoft/keywords/rules.hpp"

namespace typein::microsoft {

/// A number that may have been left out, in which case its register holds a NaN.
struct Omissible {
  explicit operator bool() const { return !std::isnan(number.value); }

  Single number;
};

}  // namespace typein::microsoft

template <>
struct typein::vm::ValueTraits<typein::microsoft::Omissible> : PassAsIs<microsoft::Omissible, Type::Real> {};

namespace typein::microsoft::screen_rules {

inline PcScreen& video(Runtime& basic) { return pc_of(basic).video; }

inline void require(bool holds) {
  if (!holds) throw BasicError{Fault::InvalidArgument};
}

/// The argument as a whole number, which must be within the limits if it was given.
inline int within(const Runtime& basic, Omissible argument, int lowest, int highest, int otherwise) {
  if (!argument) return otherwise;
  const int whole = basic.to_integer(argument.number);
  require(whole >= lowest && whole <= highest);
  return whole;
}

inline void push_omitted(Compiler& compiler) {
  compiler.push(compiler.constant(Omissible{{std::numeric_limits<double>::quiet_NaN()}}));
}

/// Turns a name into its Array, which need not exist yet.
inline void push_array(Compiler& compiler) {
  compiler.push(Compiler::reference(compiler.basic.variables.array(compiler.name(compiler.pop().text))));
}

/// Throws unless the array exists and holds numbers.
inline std::span<std::uint8_t> bytes_of(Runtime& basic, const Array& array) {
  require(array.rank != 0);
  if (array.name.type == Type::String) throw BasicError{Fault::TypeMismatch};
  // The record's length comes before its rank, and counts from there.
  const std::ptrdiff_t header_size = array.elements - basic.memory.at(array.rank);
  const std::ptrdiff_t room = basic.memory.at(Memory::size - 1) - array.elements;
  return {array.elements, static_cast<std::size_t>(std::max<std::ptrdiff_t>(
                              0, std::min(basic.memory.word(array.rank - 2) - header_size, room)))};
}

inline Cursor scan_before_string(const Profile& profile, Cursor at) {
  if (*at == '"') return at;
  if (const Spelling* keyword = *at != 0 ? profile.lexicon.keyword(at) : nullptr)
    return keyword->text.ends_with('$') ? at : nullptr;
  const Cursor name_end = profile.lexicon.end_of_name(at);
  return name_end != nullptr && name_end[-1] == '$' ? at : nullptr;
}

/// Matches nothing, before an expression that starts as a string does.
inline constexpr Term before_string{scan_before_string};
inline constexpr Then omitted = compiles<push_omitted>();
/// A number that can be left out before a comma, but not after the last one.
inline constexpr auto first_option = &lit(',') >> omitted | number;
inline constexpr auto next_option = ',' >> first_option | omitted;

}  // namespace typein::microsoft::screen_rules
