// The phrases that many keywords share, in either dialect.
#pragma once

#include "base/text.hpp"
#include "dialect/rules.hpp"
#include "dialect/zx/compiler.hpp"
#include "dialect/zx/vocabulary.hpp"

namespace typein::zx {

using namespace rules;

bool parse_target(syntax::Parser& parser, Cursor& at);
void note_name(outline::Builder& builder, const Node& node);
void note_function_name(outline::Builder& builder, const Node& node);
/// For a function's node.
check::Value operand_of(const outline::Builder& builder, const Node& function);
void note_peek(outline::Builder& builder, const Node& node);
void note_val(outline::Builder& builder, const Node& node);

/// RANDOMIZE.
void randomize(Runtime& basic, Word seed);
/// CHR$.
String character(Runtime& basic, Byte code);
/// The value is cut, or padded with spaces, to fit.
void overwrite(Runtime& basic, String place, String value);

/// One of the model's functions.
template <auto function, class... Numbers>
Number by_model(Evaluator& evaluator, Numbers... operands) {
  return (evaluator.model.*function)(operands...);
}

template <Type type>
void require(Compiler& compiler) {
  compiler.convert(compiler.peek(), type);
}

template <int whole>
void push_number(Compiler& compiler) {
  compiler.push(compiler.constant(Number::whole(whole)));
}

/// An operation that takes the original `cost`, which is a number of T-states or one of its Costs.
template <const vm::Operation& what, auto cost>
void costing(Compiler& compiler) {
  compiler.charge(cost);
  if (what.result == Type::String) compiler.need_strings();
  compiler.apply(what);
}

inline void push_letter(Compiler& compiler, const Node& node) {
  compiler.push(compiler.constant(to_lower(node.text().front())));
}

namespace scan {
inline Cursor letter(Cursor at, Cursor /*end*/) { return is_letter(*at) ? at + 1 : nullptr; }
inline Cursor nothing_more(Cursor at, Cursor /*end*/) { return ends_statement(*at) ? at : nullptr; }
inline Cursor rest_of_line(Cursor at, Cursor end) { return std::max(at, end - 1); }
}  // namespace scan

/// A variable, an element or a slice, to be assigned to.
inline constexpr Phrase target{parse_target};
/// Gives a char, in lower case.
inline constexpr Lexeme letter{scan::letter, vm::compiles<push_letter>};
/// Round the name of a variable or an array, tells the outline of it.
inline constexpr auto variable_name = outline::notes<note_name>;
/// Round the number of a line that is not run, and need not exist.
inline constexpr auto passive_line = outline::line<outline::Link::Passive>;
inline constexpr Lexeme end{scan::nothing_more};
/// A number that the text does not spell out.
template <int whole>
constexpr Then implied_number() {
  return compiles<push_number<whole>>();
}

inline constexpr auto number = expression >> compiles<require<Type::Real>>();
inline constexpr auto string = expression >> compiles<require<Type::String>>();
inline constexpr auto two_numbers = number >> ',' >> number;
inline constexpr auto number_or_zero = end >> implied_number<0>() | number;

template <auto function, auto cost, auto quick = nullptr, auto narrow = nullptr>
inline constexpr syntax::Meaning costs = vm::compiles<costing<operation<function, quick, narrow>, cost>>;

}  // namespace typein::zx
