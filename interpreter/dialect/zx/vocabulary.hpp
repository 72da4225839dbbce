#pragma once

#include "dialect/help.hpp"
#include "machine/spectrum/characters.hpp"
#include "number/zx/model.hpp"
#include "syntax/parser.hpp"

namespace typein::zx {

/// The whole language. Each file in keywords/ adds one group of keywords, with an entry for each: its
/// syntax, its meaning, its effect on the outline and its help. How it is spelled is up to the machine.
struct Vocabulary {
  using Token = spectrum::Token;
  /// Help, without the keyword.
  struct Usage {
    std::string_view syntax, meaning, example;
  };

  using Speller = std::string_view (*)(std::uint8_t token);

  /// It starts with what both dialects have: constants, variables, operators and most functions.
  Vocabulary(const Model& model, Speller speller);
  Vocabulary(const Vocabulary&) = delete;
  Vocabulary& operator=(const Vocabulary&) = delete;

  /// Makes the grammars, once all has been added.
  void complete();

  void add_statement(Token token, syntax::Rule rule, const Usage& usage);
  void add_definition(Token token, syntax::Rule rule, const Usage& usage);
  void add_operand(Token token, syntax::Rule rule, const Usage& usage);
  /// A function of one argument, which needs no brackets.
  void add_function(Token token, syntax::Meaning meaning, const Usage& usage,
                    syntax::Meaning annotation = nullptr);
  void add_prefix(const syntax::Operator& entry, const Usage& usage);
  void add_infix(const syntax::Operator& entry, const Usage& usage);
  /// By itself, for a keyword that is only part of another's syntax, as THEN is.
  void explain(std::uint8_t token, const Usage& usage);

  const Speller keyword;
  syntax::Keywords statements;
  syntax::Keywords definitions;  ///< Statements that are checked on entry, and that a run steps over.
  syntax::Keywords operands;
  std::vector<syntax::Operator> prefix;
  std::vector<syntax::Operator> infix;
  std::vector<Help> help;

  syntax::Rule stored_number;
  syntax::Rule typed_number;
  syntax::Rule string;
  syntax::Rule variable;
  syntax::Rule slices;  ///< Any that follow an operand.

  // They differ in their numbers: the machine hides the value of each in a line as it is entered.
  syntax::Grammar stored;
  syntax::Grammar typed;
};

/// A function binds tighter than any operator.
inline constexpr std::uint8_t function_binding = 16;

void add_numbers(Vocabulary& words, const Model& model);
void add_variables(Vocabulary& words);
void add_operators(Vocabulary& words);
void add_functions(Vocabulary& words);

}  // namespace typein::zx
