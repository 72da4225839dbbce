// Grammar pieces that tie syntax to bytecode, for every dialect's keywords.
#pragma once

#include "dialect/outline_rules.hpp"
#include "syntax/rules.hpp"
#include "vm/compiler.hpp"

namespace typein::rules {

using syntax::expression;
using syntax::Lexeme;
using syntax::Phrase;
using syntax::rule;
using syntax::Then;
using syntax::x3::eps;
using syntax::x3::lit;

/// One token.
constexpr syntax::Word word(std::uint8_t token) { return syntax::Word(token); }

/// The run calls `function` here, on the values before it. See vm::operation for `quick`.
template <auto function, auto quick = nullptr>
constexpr Then does() {
  return Then{vm::applies<vm::operation<function, quick>>};
}

/// The compiler calls `function` here.
template <auto function>
constexpr Then compiles() {
  return Then{vm::compiles<function>};
}

template <auto value>
void push_constant(vm::Compiler& compiler) {
  compiler.push(compiler.constant(value));
}

/// A value that the text does not spell out.
template <auto value>
constexpr Then implied() {
  return compiles<push_constant<value>>();
}

inline void request_checkpoint(vm::Compiler& compiler) { compiler.request_checkpoint(); }

/// Ends a statement that may change the program, or something else that its bytecode assumed.
inline constexpr Then disturbs = compiles<request_checkpoint>();

}  // namespace typein::rules
