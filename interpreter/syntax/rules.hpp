// The pieces from which the dialects write their grammars in Spirit X3:
//
//   statements.add(Poke, rule(expression >> ',' >> expression >> Then{meaning}));
//
// The rules have no attributes. They add nodes to the Parser, which X3 carries inside its skipper.
#pragma once

#include <algorithm>
#include <boost/spirit/home/x3/auxiliary/eps.hpp>
#include <boost/spirit/home/x3/char.hpp>
#include <boost/spirit/home/x3/core.hpp>
#include <boost/spirit/home/x3/operator.hpp>

#include "syntax/parser.hpp"

namespace typein::syntax {

namespace x3 = boost::spirit::x3;

/// The base of our X3 parsers. Each has a `match` that needs nothing from X3.
template <class Derived>
struct Piece : x3::parser<Derived> {
  using attribute_type = x3::unused_type;
  static constexpr bool has_attribute = false;

  template <class Context, class RuleContext, class Attribute>
  bool parse(Cursor& at, Cursor /*end*/, const Context& context, RuleContext& /*rule*/,
             Attribute& /*attribute*/) const {
    Cursor after = at;
    if (!this->derived().match(*x3::get<x3::skipper_tag>(context).parser, after)) return false;
    at = after;
    return true;
  }
};

/// X3 calls this before each character that it tries, which is how the Parser learns how far it got.
struct Skipper : x3::parser<Skipper> {
  explicit Skipper(Parser& owner) : parser(&owner) {}

  template <class Context, class RuleContext, class Attribute>
  bool parse(Cursor& at, Cursor /*end*/, const Context& /*context*/, RuleContext& /*rule*/,
             Attribute& /*attribute*/) const {
    parser->peek(at);
    return false;
  }

  Parser* parser;
};

template <class Expression>
bool parse(const Expression& expression, Parser& parser, Cursor& at) {
  return x3::phrase_parse(at, parser.end(), expression, Skipper{parser}, x3::skip_flag::dont_post_skip);
}

template <class Expression>
Rule rule(const Expression& expression) {
  return [expression](Parser& parser, Cursor& at) { return syntax::parse(expression, parser, at); };
}

/// One token.
struct Word : Piece<Word> {
  constexpr explicit Word(std::uint8_t wanted) : token(wanted) {}
  bool match(Parser& parser, Cursor& at) const { return parser.peek(at) == token && ++at <= parser.end(); }
  std::uint8_t token;
};

/// Adds a node.
struct Then : Piece<Then> {
  constexpr explicit Then(Meaning what) : meaning(what) {}
  bool match(Parser& parser, Cursor& at) const { return parser.add(meaning, at); }
  Meaning meaning;
};

template <class Subject>
struct Annotated : Piece<Annotated<Subject>> {
  constexpr Annotated(Meaning what, Subject piece) : meaning(what), subject(piece) {}
  bool match(Parser& parser, Cursor& at) const {
    const Cursor begin = at;
    const bool was_intact = parser.intact(at);
    const bool parsed = syntax::parse(subject, parser, at);
    const bool has_error = !parser.intact(at) || (!parsed && parser.wanted_operand());
    if (was_intact && (parsed || has_error))
      parser.annotate(meaning, begin, has_error ? std::min(parser.furthest() + 1, parser.end()) : at);
    return parsed;
  }
  Meaning meaning;
  Subject subject;
};

/// `annotation[subject]` annotates the text that the subject matches, after any annotations within it.
/// If the subject has an error, that is the text up to and including the error.
/// By itself it marks a place. Like a node, it stays even if what follows it does not match.
struct Annotation : Piece<Annotation> {
  constexpr explicit Annotation(Meaning what) : meaning(what) {}
  bool match(Parser& parser, Cursor& at) const {
    if (parser.intact(at)) parser.annotate(meaning, at, at);
    return true;
  }
  template <class Subject>
  constexpr Annotated<Subject> operator[](Subject subject) const {
    return {meaning, subject};
  }
  Meaning meaning;
};

/// Moves to `end`, unless that is null.
inline bool take_lexeme(Parser& parser, Cursor& at, Cursor end, Meaning meaning) {
  if (end == nullptr || !parser.intact(at)) return false;
  const Cursor begin = std::exchange(at, end);
  return meaning == nullptr || parser.add(meaning, begin, end);
}

/// A name, a constant or the like, which becomes a node if it has a meaning.
struct Lexeme : Piece<Lexeme> {
  /// Gives the end of the one that starts at `at`, or null.
  using Scanner = Cursor (*)(Cursor at, Cursor end);

  constexpr explicit Lexeme(Scanner how, Meaning what = nullptr) : scan(how), meaning(what) {}
  bool match(Parser& parser, Cursor& at) const {
    parser.peek(at);
    return take_lexeme(parser, at, scan(at, parser.end()), meaning);
  }
  Scanner scan;
  Meaning meaning;
};

/// A rule written as a function, so that it can be recursive or live in another file.
struct Phrase : Piece<Phrase> {
  using Function = bool (*)(Parser&, Cursor&);
  constexpr explicit Phrase(Function how) : function(how) {}
  bool match(Parser& parser, Cursor& at) const { return function(parser, at); }
  Function function;
};

/// An expression whose operators all bind tighter than `above`.
struct Expression : Piece<Expression> {
  constexpr explicit Expression(int binding = 0) : above(binding) {}
  bool match(Parser& parser, Cursor& at) const { return parser.expression(at, above); }
  int above;
};

inline constexpr Expression expression;

}  // namespace typein::syntax
