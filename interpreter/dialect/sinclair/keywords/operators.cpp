// Arithmetic, comparison and logic.

#include "base/short_text.hpp"
#include "dialect/sinclair/keywords/rules.hpp"
#include "number/zx/functions.hpp"

namespace typein::sinclair {
namespace {

// What the original spends, in T-states.
constexpr int add_cost = 1'100;
constexpr int multiply_cost = 6'800;
constexpr int divide_cost = 9'000;
constexpr int compare_cost = 2'500;
constexpr int power_cost = 390'000;

String join(Runtime& basic, String left, String right) {
  const String joined = basic.allocate(left.size() + right.size());
  copy_text(joined.data(), left.text());
  copy_text(joined.data() + left.size(), right.text());
  return joined;
}

void plus(Compiler& compiler) {
  if (compiler.peek(1).type == Type::String) return costing<operation<join>, multiply_cost / 2>(compiler);
  costing<operation<zx::add, zx::quick_add>, add_cost>(compiler);
}

void unchanged(Compiler& /*compiler*/) {}

// Neither of these looks at its right operand's value, only at whether it is zero.
Cell both(Cell left, Number right) noexcept { return right.is_zero() ? Cell{} : left; }
Number either(Number left, Number right) noexcept { return right.is_zero() ? left : truth(true); }
Number logical_not(Number x) noexcept { return truth(x.is_zero()); }

void logical_and(Compiler& compiler) {
  compiler.charge(add_cost);
  compiler.apply(operation<both>.giving(compiler.peek(1).type));
}

/// One of the six comparisons, as < or =, perhaps with its operands swapped and its answer turned round.
template <bool equality, bool swapped, bool negated>
struct Test {
  static bool numbers(Number a, Number b) {
    if (swapped) std::swap(a, b);
    return (equality ? zx::equal(a, b) : zx::less(a, b)) != negated;
  }

  static Maybe<bool> quick(Number a, Number b) {
    if (swapped) std::swap(a, b);
    const Maybe<bool> answer = equality ? zx::quick_equal(a, b) : zx::quick_less(a, b);
    return answer ? Maybe(*answer != negated) : std::nullopt;
  }

  static bool strings(String a, String b) noexcept {
    if (swapped) std::swap(a, b);
    return (equality ? same_text(a.text(), b.text()) : a.text() < b.text()) != negated;
  }

  static void compile(Compiler& compiler) {
    compiler.charge(compare_cost);
    const bool of_strings = compiler.peek(1).type == Type::String;
    compiler.apply(of_strings ? vm::comparison<truth, strings> : vm::comparison<truth, numbers, quick>);
  }
};

template <bool equality, bool swapped, bool negated>
constexpr syntax::Meaning compares = vm::compiles<Test<equality, swapped, negated>::compile>;

}  // namespace

void add_operators(Vocabulary& words) {
  constexpr bool equal = true;
  constexpr bool less = false;
  words.operands.add('(', rule(expression >> ')'));
  words.prefix.push_back({'+', function_binding, vm::compiles<unchanged>});
  words.prefix.push_back({'-', 9, costs<zx::negate, add_cost, zx::quick_negate>});
  words.infix = {
      {'^', 10, costs<zx::power, power_cost>},
      {'*', 8, costs<zx::multiply, multiply_cost, zx::quick_multiply>},
      {'/', 8, costs<zx::divide, divide_cost, zx::quick_divide>},
      {'+', 6, vm::compiles<plus>},
      {'-', 6, costs<zx::subtract, add_cost, zx::quick_subtract>},
      {'=', 5, compares<equal, false, false>},
      {'<', 5, compares<less, false, false>},
      {'>', 5, compares<less, true, false>},
  };
  words.add_infix({Token::NotEqual, 5, compares<equal, false, true>},
                  {"a<>b", "1 if they differ, or else 0.", "PRINT 1<>2"});
  words.add_infix(
      {Token::GreaterOrEqual, 5, compares<less, false, true>},
      {"a>=b", "1 if a is not below b, or else 0. Strings go by their codes.", R"(PRINT "b">="a")"});
  words.add_infix({Token::LessOrEqual, 5, compares<less, true, true>},
                  {"a<=b", "1 if a is not above b, or else 0. Strings go by their codes.", "PRINT 2<=2"});
  words.add_prefix({Token::Not, 4, costs<logical_not, add_cost>},
                   {"NOT number", "1 for 0, and 0 for anything else.", "IF NOT lives THEN STOP"});
  words.add_infix(
      {Token::And, 3, vm::compiles<logical_and>},
      {"a AND b", R"(a if b is not 0; otherwise 0, or "" for a string.)", R"(PRINT "egg";"s" AND 2>1)"});
  words.add_infix({Token::Or, 2, costs<either, add_cost>},
                  {"a OR b", "1 if b is not 0; otherwise a.", "IF x<0 OR x>31 THEN STOP"});
}

}  // namespace typein::sinclair
