#include "dialect/zx/vocabulary.hpp"

#include "dialect/zx/text.hpp"

namespace typein::zx {

Vocabulary::Vocabulary(const Model& model, Speller speller) : keyword(speller) {
  add_numbers(*this, model);
  add_variables(*this);
  add_operators(*this);
  add_functions(*this);
}

void Vocabulary::complete() {
  const auto statement = [this](syntax::Parser& parser, Cursor& at) {
    return ends_statement(parser.peek(at)) || statements.parse(parser, at) || definitions.parse(parser, at);
  };
  const auto operand_with = [this](const syntax::Rule& number) {
    return [this, &number](syntax::Parser& parser, Cursor& at) {
      return (number(parser, at) || operands.parse(parser, at) || string(parser, at) ||
              variable(parser, at)) &&
             slices(parser, at);
    };
  };
  stored = {skip_blanks, statement, operand_with(stored_number), prefix, infix};
  typed = {skip_blanks, statement, operand_with(typed_number), prefix, infix};
}

void Vocabulary::add_statement(Token token, syntax::Rule rule, const Usage& usage) {
  statements.add(token, std::move(rule));
  explain(token, usage);
}

void Vocabulary::add_definition(Token token, syntax::Rule rule, const Usage& usage) {
  definitions.add(token, std::move(rule));
  explain(token, usage);
}

void Vocabulary::add_operand(Token token, syntax::Rule rule, const Usage& usage) {
  operands.add(token, std::move(rule));
  explain(token, usage);
}

void Vocabulary::add_function(Token token, syntax::Meaning meaning, const Usage& usage,
                              syntax::Meaning annotation) {
  add_prefix({.token = token, .binds = function_binding, .meaning = meaning, .annotation = annotation},
             usage);
}

void Vocabulary::add_prefix(const syntax::Operator& entry, const Usage& usage) {
  prefix.push_back(entry);
  explain(entry.token, usage);
}

void Vocabulary::add_infix(const syntax::Operator& entry, const Usage& usage) {
  infix.push_back(entry);
  explain(entry.token, usage);
}

void Vocabulary::explain(std::uint8_t token, const Usage& usage) {
  help.push_back({keyword(token), usage.syntax, usage.meaning, usage.example});
}

}  // namespace typein::zx
