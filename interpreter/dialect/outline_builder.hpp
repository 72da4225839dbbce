// Makes an Outline with the grammar that the compiler uses, from the annotations in its rules.
#pragma once

#include <algorithm>
#include <set>
#include <span>

#include "dialect/outline.hpp"
#include "syntax/parser.hpp"

namespace typein::check {

/// A dialect derives from this to say how its text is skipped, and to hold what its own annotations need.
class OutlineBuilder : public syntax::Translator {
 public:
  using Cursor = syntax::Cursor;
  using Node = syntax::Node;

  OutlineBuilder(Outline& result, const syntax::Grammar& grammar) : outline(result), grammar_(grammar) {}
  virtual ~OutlineBuilder() = default;

  /// Adds the statements of `outline.lines[line]`. Its tokens run from `begin` to the terminator at `end`,
  /// and `columns` has the place of each byte in its text. Throws TooManyWords.
  void add_line(std::size_t line, Cursor begin, Cursor end, std::span<const std::size_t> columns);

  // For annotations. Each is about the statement that is being read.

  Statement& statement() { return outline.statements.back(); }
  void begin_statement(Cursor at);
  /// A name, which is read unless a later annotation says otherwise. Names come in the order of the text.
  void add_name(const Node& name, std::string identity, std::string spelling);
  void add_constant(const Node& constant, double value);
  /// Says what is done with the name that the phrase starts with.
  void use_name(const Node& phrase, Mention::Use use);
  /// The last name is no variable, there or in the rest of the statement.
  void add_parameter();
  /// Ignores a line number that is left out.
  void add_reference(const Node& line, Reference::Kind kind);
  /// Of the expression that has just been read.
  Value value_of(const Node& expression) const;
  std::uint8_t token_after(const Node& phrase) const { return *std::min(skip_blanks(phrase.end), end_); }
  /// Parses from `at`, and acts on the annotations. Gives the parser as it stopped, and whether all was well.
  std::pair<syntax::Parser, bool> read(Cursor at, const syntax::Rule& rule);
  /// The place of a phrase in the text, without the spaces after it.
  Value place_of(const Node& phrase) const;

  Outline& outline;

 protected:
  /// Null between statements.
  Cursor statement_begin() const { return statement_begin_; }

 private:
  virtual bool parse_statement(syntax::Parser& parser, Cursor& at) const { return parser.statement(at); }
  /// The next separator of statements, or the terminator.
  virtual Cursor end_of_statement(Cursor at, Cursor end) const = 0;
  /// Moves past a token that starts no expression, and past any plain text that it brings, as REM does.
  virtual Cursor skip_token(Cursor at, Cursor end) const = 0;

  void guess();
  void end_statement(Cursor at);
  void count_words(std::size_t count);
  Cursor skip_blanks(Cursor at) const { return grammar_.skip_blanks(at, end_); }
  std::size_t column_of(Cursor at) const;

  const syntax::Grammar& grammar_;
  std::size_t words_ = 0;

  std::size_t line_ = 0;
  Cursor begin_ = nullptr;
  Cursor end_ = nullptr;
  std::span<const std::size_t> columns_;
  bool guessing_ = false;

  Cursor statement_begin_ = nullptr;
  std::size_t first_part_ = 0;  ///< Its index in the outline, where a NEXT has one for each counter.
  std::set<std::string> parameters_;
  Value operand_;  ///< The statement's latest name or constant.
};

}  // namespace typein::check
