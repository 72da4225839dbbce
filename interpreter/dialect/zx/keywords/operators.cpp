// Arithmetic, comparison and logic.

#include "base/short_text.hpp"
#include "dialect/zx/keywords/comparisons.hpp"
#include "number/zx/functions.hpp"

namespace typein::zx {
namespace {

String join(Runtime& basic, String left, String right) {
  const String joined = basic.allocate(left.size() + right.size());
  copy_text(joined.data(), left.text());
  copy_text(joined.data() + left.size(), right.text());
  return joined;
}

void plus(Compiler& compiler) {
  if (compiler.peek(1).type == Type::String) return costing<operation<join>, &Costs::join>(compiler);
  costing<operation<by_model<&Model::add, Number, Number>, quick_add, small_add>, &Costs::add>(compiler);
}

void unchanged(Compiler& /*compiler*/) {}

// Neither of these looks at its right operand's value, only at whether it is zero.
Cell both(Cell left, Number right) noexcept { return right.is_zero() ? Cell{} : left; }
Number either(Number left, Number right) noexcept { return right.is_zero() ? left : truth(true); }
Number logical_not(Number x) noexcept { return truth(x.is_zero()); }

void logical_and(Compiler& compiler) {
  compiler.charge(&Costs::add);
  compiler.apply(operation<both>.giving(compiler.peek(1).type));
}

template <class Of>
void compare(Compiler& compiler) {
  compiler.charge(&Costs::compare);
  compiler.apply(compiler.peek(1).type == Type::String ? vm::comparison<truth, Of::strings>
                                                       : narrow_comparison<Of>);
}

template <bool equality, bool swapped, bool negated>
constexpr syntax::Meaning compares = vm::compiles<compare<Test<equality, swapped, negated>>>;

}  // namespace

void add_operators(Vocabulary& words) {
  constexpr bool is_equal = true;
  constexpr bool is_less = false;
  words.operands.add('(', rule(expression >> ')'));
  words.prefix.push_back({'+', function_binding, vm::compiles<unchanged>});
  words.prefix.push_back({'-', 9, costs<negate, &Costs::add, quick_negate>});
  words.infix = {
      {'^', 10, costs<by_model<&Model::power, Number, Number>, &Costs::power>},
      {'*', 8, costs<multiply, &Costs::multiply, quick_multiply, small_multiply>},
      {'/', 8, costs<divide, &Costs::divide, quick_divide>},
      {'+', 6, vm::compiles<plus>},
      {'-', 6,
       costs<by_model<&Model::subtract, Number, Number>, &Costs::add, quick_subtract, small_subtract>},
      {'=', 5, compares<is_equal, false, false>},
      {'<', 5, compares<is_less, false, false>},
      {'>', 5, compares<is_less, true, false>},
  };
  words.add_infix({Token::NotEqual, 5, compares<is_equal, false, true>},
                  {"a<>b", "1 if they differ, or else 0.", "PRINT 1<>2"});
  words.add_infix(
      {Token::GreaterOrEqual, 5, compares<is_less, false, true>},
      {"a>=b", "1 if a is not below b, or else 0. Strings go by their codes.", R"(PRINT "b">="a")"});
  words.add_infix({Token::LessOrEqual, 5, compares<is_less, true, true>},
                  {"a<=b", "1 if a is not above b, or else 0. Strings go by their codes.", "PRINT 2<=2"});
  words.add_prefix({Token::Not, 4, costs<logical_not, &Costs::add>},
                   {"NOT number", "1 for 0, and 0 for anything else.", "IF NOT lives THEN STOP"});
  words.add_infix(
      {Token::And, 3, vm::compiles<logical_and>},
      {"a AND b", R"(a if b is not 0; otherwise 0, or "" for a string.)", R"(PRINT "egg";"s" AND 2>1)"});
  words.add_infix({Token::Or, 2, costs<either, &Costs::add>},
                  {"a OR b", "1 if b is not 0; otherwise a.", "IF x<0 OR x>31 THEN STOP"});
}

}  // namespace typein::zx
