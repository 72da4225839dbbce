#include <doctest/doctest.h>

#include <string>

#include "support/toy/toy.hpp"

namespace typein::toy {
namespace {

struct Parse {
  bool succeeded;
  std::string nodes;  ///< The first character of each.
  std::ptrdiff_t furthest;
  bool wanted_operand;
  bool too_deep;
};

Parse parse(const std::string& text, const syntax::Grammar& rules = grammar()) {
  const auto* const begin = reinterpret_cast<syntax::Cursor>(text.data());
  syntax::Parser parser(rules, begin, begin + text.size());
  syntax::Cursor at = begin;
  const bool succeeded = parser.statement(at) && parser.peek(at) == 0;
  std::string nodes;
  for (const syntax::Node& node : parser.nodes()) nodes += node.text().front();
  return {succeeded, nodes, parser.furthest() - begin, parser.wanted_operand(), parser.too_deep()};
}

TEST_CASE("Operands come before what uses them") {
  CHECK(parse("L a = b + 1").nodes == "ab1+L");
  CHECK(parse("I a < 2 ? 3").nodes == "a2<I3?");
}

TEST_CASE("Tighter operators act first, and equal ones from the left") {
  CHECK(parse("?1+2*3").nodes == "123*+?");
  CHECK(parse("?1-2+3").nodes == "12-3+?");
  CHECK(parse("?(1+2)*3").nodes == "12+3*?");
  CHECK(parse("?-1*2").nodes == "1-2*?");
}

TEST_CASE("The nodes end where the error is") {
  const Parse unclosed = parse("?1*2+(3 4)");
  CHECK_FALSE(unclosed.succeeded);
  CHECK(unclosed.nodes == "12*3");
  CHECK(unclosed.furthest == 8);
  CHECK(parse("X 1").furthest == 0);
}

TEST_CASE("A missing operand is told from other errors") {
  CHECK(parse("?1+").wanted_operand);
  CHECK_FALSE(parse("?(1").wanted_operand);
}

TEST_CASE("Operators that combine make one node") {
  CHECK_FALSE(parse("?1< <2").succeeded);
  syntax::Grammar combining = grammar();
  combining.infix.front().combines = true;
  CHECK(parse("?1< <2", combining).nodes == "12<?");
}

TEST_CASE("Operands and statements may each be nested up to the limit") {
  const auto brackets = [](int depth) {
    return '?' + std::string(depth, '(') + '1' + std::string(depth, ')');
  };
  const auto conditions = [](int depth) {
    std::string text;
    while (depth-- > 0) text += "I1";
    return text + "?1";
  };
  constexpr int limit = syntax::Parser::nesting_limit;
  CHECK(parse(brackets(limit)).succeeded);
  CHECK(parse(brackets(limit + 1)).too_deep);
  CHECK(parse(conditions(limit)).succeeded);
  CHECK(parse(conditions(limit + 1)).too_deep);
}

}  // namespace
}  // namespace typein::toy
