// Numbers in the text.
#include <algorithm>
#include <cmath>

#include "dialect/zx/keywords/rules.hpp"
#include "number/zx81/model.hpp"

namespace typein::zx {
namespace {

bool starts_number(std::uint8_t c) { return is_digit(c) || c == '.' || c == Token::Bin; }

/// Where there is no integer form, a whole number is free to take it, and is quicker so.
void push_literal(Compiler& compiler, Number value) {
  const int whole = quick_round(value).value_or(0);
  const bool is_free = !compiler.runtime().model.has_integer_form && value == Number::from_double(whole);
  compiler.push(compiler.constant(is_free ? Number::whole(whole) : value));
}

// The hidden bytes are what runs, whatever the digits say.
Cursor scan_stored_number(Cursor at, Cursor end) {
  if (!starts_number(*at)) return nullptr;
  at = std::find(at, end, code::number);
  return end - at > hidden_size ? at + hidden_size : nullptr;
}

void push_stored_number(Compiler& compiler, const Node& node) {
  push_literal(compiler, Number::load(node.end - Number::size));
}

std::optional<Literal> read_literal(const Model& model, Cursor at, Cursor end) {
  if (*at != Token::Bin) return model.read_decimal(Node{nullptr, at, end}.text());
  Literal literal = read_binary(Node{nullptr, at + 1, end}.text());
  ++literal.length;
  return literal;
}

template <const Model& model>
Cursor scan_typed_number(Cursor at, Cursor end) {
  if (!starts_number(*at)) return nullptr;
  try {
    const std::optional<Literal> literal = read_literal(model, at, end);
    return literal ? at + literal->length : nullptr;
  } catch (const BasicError&) {
    // Its meaning refuses it, so the rest of the statement does not matter.
    return end_of_statement(at, end - 1);
  }
}

/// Where the machine has got to when it finds that a number is too big.
Cursor end_of_digits(Cursor at, Cursor end) {
  const auto is_exponent = [](std::uint8_t c) { return c == 'e' || c == 'E'; };
  for (++at; at < end; ++at) {
    const bool is_sign = (*at == '+' || *at == '-') && is_exponent(at[-1]);
    if (!is_digit(*at) && *at != '.' && !is_exponent(*at) && !is_sign) break;
  }
  return at;
}

void push_typed_number(Compiler& compiler, const Node& node) {
  try {
    const Number value = read_literal(compiler.runtime().model, node.begin, node.end).value().value;
    compiler.hide(node.end, value);
    push_literal(compiler, value);
  } catch (const BasicError& error) {
    throw vm::CompileError{error.fault, end_of_digits(node.begin, node.end)};
  }
}

template <const Model& model>
void note_number(outline::Builder& builder, const Node& node) {
  try {
    // In a line with an error, what was tried as a number may be none.
    if (const auto literal = read_literal(model, node.begin, node.end))
      builder.add_constant(node, literal->value.to_double());
  } catch (const BasicError&) {
    builder.add_constant(node, HUGE_VAL);
  }
}

template <const Model& model>
syntax::Rule typed_number() {
  return rule(
      outline::notes<note_number<model>>[Lexeme{scan_typed_number<model>, vm::compiles<push_typed_number>}]);
}

}  // namespace

void add_numbers(Vocabulary& words, const Model& model) {
  words.stored_number = rule(Lexeme{scan_stored_number, vm::compiles<push_stored_number>});
  words.typed_number = model.has_integer_form ? typed_number<spectrum_model>() : typed_number<zx81::model>();
}

}  // namespace typein::zx
