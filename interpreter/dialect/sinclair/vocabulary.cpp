#include "dialect/sinclair/vocabulary.hpp"

#include "dialect/sinclair/interpreter.hpp"
#include "dialect/sinclair/text.hpp"

namespace typein::sinclair {
namespace {

using syntax::Parser;

bool statement(Parser& parser, Cursor& at) {
  const Vocabulary& words = vocabulary();
  return ends_statement(parser.peek(at)) || words.statements.parse(parser, at) ||
         words.definitions.parse(parser, at);
}

template <syntax::Rule Vocabulary::*number>
bool operand(Parser& parser, Cursor& at) {
  const Vocabulary& words = vocabulary();
  return ((words.*number)(parser, at) || words.operands.parse(parser, at) || words.string(parser, at) ||
          words.variable(parser, at)) &&
         words.slices(parser, at);
}

Vocabulary gather() {
  Vocabulary words;
  for (const auto add : {add_constants, add_variables, add_operators, add_functions, add_user_functions,
                         add_flow, add_printing, add_reading, add_machine_code, add_tapes}) {
    add(words);
  }
  words.stored = {skip_blanks, statement, operand<&Vocabulary::stored_number>, words.prefix, words.infix};
  words.typed = {skip_blanks, statement, operand<&Vocabulary::typed_number>, words.prefix, words.infix};
  return words;
}

}  // namespace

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
  help.push_back({spectrum::keyword(token), usage.syntax, usage.meaning, usage.example});
}

const Vocabulary& vocabulary() {
  static const Vocabulary words = gather();
  return words;
}

std::vector<Help> help() { return vocabulary().help; }

}  // namespace typein::sinclair
