// Arithmetic, comparison and logic, chosen by the types of the operands.
#include <concepts>
#include <functional>

#include "base/short_text.hpp"
#include "dialect/microsoft/keywords/rules.hpp"

namespace typein::microsoft {
namespace {

bool is_whole(Type type) { return type == Type::Integer || type == Type::Whole; }

/// The type in which two operands meet.
Type common_type(Compiler& compiler) {
  const Type left = compiler.peek(1).type;
  const Type right = compiler.peek(0).type;
  if (left == Type::String || right == Type::String) return Type::String;
  if (left == Type::Double || right == Type::Double) return Type::Double;
  if (left == Type::Any || right == Type::Any) return Type::Any;
  return is_whole(left) && is_whole(right) ? Type::Whole : Type::Real;
}

// ---- Arithmetic ----

// Integers are held as singles. Their sums and products are the same, even where they overflow into singles.
template <Arithmetic::Binary Arithmetic::*which, bool keeps_whole = true>
void arithmetic(Compiler& compiler) {
  const Arithmetic::Binary& operations = compiler.basic.arithmetic.*which;
  const Type type = common_type(compiler);
  if (type == Type::Double) return compiler.apply(operations.precise);
  if (type == Type::Any) return compiler.apply(operations.any);
  compiler.apply(operations.single);
  if (keeps_whole && type == Type::Whole) compiler.peek().type = Type::Whole;
}

String join(Runtime& basic, String left, String right) { return basic.strings.join(left, right); }
Maybe<String> quick_join(Runtime& basic, String left, String right) {
  return basic.strings.quick_join(left, right);
}

void plus(Compiler& compiler) {
  if (common_type(compiler) == Type::String) return compiler.apply(operation<join, quick_join>);
  arithmetic<&Arithmetic::add>(compiler);
}

void difference(Compiler& compiler) {
  const std::optional<vm::Operation>& of_integers = compiler.basic.arithmetic.subtract_integers;
  if (of_integers && common_type(compiler) == Type::Whole) return compiler.apply(*of_integers);
  arithmetic<&Arithmetic::subtract>(compiler);
}

template <class Number>
Number negative(Number x) noexcept {
  return mbf::negate(x);
}

void minus(Compiler& compiler) {
  if (compiler.peek().type == Type::String && compiler.basic.profile.habits.passes_strings) return;
  const Operand operand = compiler.pop();
  if (operand.type == Type::Double)
    return compiler.push(compiler.emit(operation<negative<Double>>, {operand}));
  if (operand.type == Type::Any) {
    return compiler.push(
        compiler.emit(operation<in_own_precision<negative<Single>, negative<Double>>>, {operand}));
  }
  const Operand real = compiler.convert(operand, Type::Real);
  Operand result = real.kind == Operand::Kind::Constant
                       ? compiler.constant(negative(real.cell().as<Single>()))
                       : compiler.emit(operation<negative<Single>>, {real});
  if (is_whole(operand.type)) result.type = Type::Whole;
  compiler.push(result);
}

void unchanged(Compiler& /*compiler*/) {}

void power(Compiler& compiler) {
  compiler.charge(2 * series_cost);
  compiler.apply(compiler.basic.arithmetic.power);
}

// ---- Whole numbers ----

template <class Divide>
Maybe<Single> quick_division(Integer a, Integer b) {
  if (b.value == 0) return std::nullopt;
  return Single::from_int(Divide{}(a.value, b.value));
}

template <class Divide>
Single division(Runtime& basic, Integer a, Integer b) {
  if (b.value != 0) return *quick_division<Divide>(a, b);
  if (!basic.profile.habits.survives_zero_divisor) throw BasicError{Fault::DivisionByZero};
  // MOD looks for equal operands first.
  if (a.value == 0 && std::same_as<Divide, std::modulus<>>) return {};
  return mbf::divide(Single::from_int(a.value), {}, basic);
}

/// -32768 \ -1 is the single 32768.
constexpr vm::Operation quotient =
    operation<division<std::divides<>>, quick_division<std::divides<>>>.giving(Type::Whole);

void remainder(Compiler& compiler) {
  const Type type = compiler.basic.profile.habits.survives_zero_divisor ? Type::Whole : Type::Integer;
  compiler.apply(operation<division<std::modulus<>>, quick_division<std::modulus<>>>.giving(type));
}

template <auto function>
void logical(Compiler& compiler) {
  compiler.peek(1) = compiler.as_stored(compiler.peek(1), Type::Real);
  compiler.apply(operation<function>);
}

Integer logical_not(Integer a) noexcept { return {~a.value}; }
Integer logical_and(Integer a, Integer b) noexcept { return {a.value & b.value}; }
Integer logical_or(Integer a, Integer b) noexcept { return {a.value | b.value}; }
Integer logical_xor(Integer a, Integer b) noexcept { return {a.value ^ b.value}; }
Integer equivalent(Integer a, Integer b) noexcept { return {~(a.value ^ b.value)}; }
Integer implies(Integer a, Integer b) noexcept { return {~a.value | b.value}; }

// ---- Comparison ----

template <unsigned relation>
[[gnu::always_inline]] inline bool strings_compare(Runtime& basic, String a, String b) noexcept {
  const std::string_view right = basic.strings.take(b);
  if constexpr (relation == Equal || relation == (Less | Greater)) {
    return same_text(basic.strings.take(a), right) == (relation == Equal);
  }
  return holds<relation>(basic.strings.take(a), right);
}

template <unsigned relation>
bool doubles_compare(Double a, Double b) {
  return holds<relation>(mbf::compare(a, b), 0);
}

template <unsigned relation>
struct OfStrings {
  static constexpr const vm::Comparison* test = &vm::comparison<truth, strings_compare<relation>>;
};

template <unsigned relation>
struct OfDoubles {
  static constexpr const vm::Comparison* test = &vm::comparison<truth, doubles_compare<relation>>;
};

void compare(Compiler& compiler, const Node& node) {
  unsigned relation = 0;
  for (Cursor at = node.begin; at < node.end; at = skip_blanks(at + 1)) {
    const unsigned bit = 1U << (compiler.basic.lexicon.token(at) - token::Greater);
    if ((relation & bit) != 0) compiler.refuse(Fault::Syntax);
    relation |= bit;
  }
  const Type type = common_type(compiler);
  const bool precise = type == Type::Double || type == Type::Any;
  const Comparisons& tests = type == Type::String ? comparisons<OfStrings>
                             : precise            ? comparisons<OfDoubles>
                                                  : compiler.basic.arithmetic.comparisons;
  compiler.apply(*tests.at(relation - 1));
}

}  // namespace

void add_operators(Vocabulary& words) {
  constexpr bool combines = true;
  constexpr Help adding{"+", "a+b", "Adds numbers, or joins strings.", R"(PRINT 2+3;"TO"+"DAY")"};
  constexpr Help subtracting{"-", "a-b  or  -a", "Subtracts, or negates.", "PRINT 5-8"};
  constexpr Help raising{"^", "a^b", "Raises to a power.", "PRINT 2^10"};
  words.operands.add('(', rule(expression >> ')'));
  words.add_prefix(adding, 128, vm::compiles<unchanged>);
  words.add_prefix(subtracting, 125, vm::compiles<minus>);
  words.add_prefix({"NOT", "NOT number", "Inverts all 16 bits, so that -1 and 0 change places.",
                    R"(IF NOT (A=B) THEN PRINT "DIFFERENT")"},
                   90, vm::applies<operation<logical_not>>);
  words.add_infix(raising, 127, vm::compiles<power>);
  words.add_infix({"[", "a[b", "Raises to a power; the machine showed it as an arrow.", "PRINT 2[10"}, 127,
                  vm::compiles<power>);
  words.explain(raising);  // It can be typed for the arrow.
  words.add_infix({"*", "a*b", "Multiplies.", "PRINT 6*7"}, 124,
                  vm::compiles<arithmetic<&Arithmetic::multiply>>);
  words.add_infix({"/", "a/b", "Divides.", "PRINT 1/8"}, 124,
                  vm::compiles<arithmetic<&Arithmetic::divide, false>>);
  words.add_infix({R"(\)", R"(a\b)", "Divides integers, dropping the remainder.", R"(PRINT 17\5)"}, 123,
                  vm::applies<quotient>);
  words.add_infix({"MOD", "a MOD b", "The remainder of a division of integers.", "PRINT 17 MOD 5"}, 122,
                  vm::compiles<remainder>);
  words.add_infix(adding, 121, vm::compiles<plus>);
  words.add_infix(subtracting, 121, vm::compiles<difference>);
  words.add_infix({">", "a>b  a>=b", "Compares numbers or strings, giving -1 or 0.", R"(PRINT "B">"A")"}, 100,
                  vm::compiles<compare>, combines);
  words.add_infix({"=", "a=b", "Compares numbers or strings, giving -1 or 0; or assigns.", "A=2:PRINT A=2"},
                  100, vm::compiles<compare>, combines);
  words.add_infix({"<", "a<b  a<=b  a<>b", "Compares numbers or strings, giving -1 or 0.", "PRINT 1<2"}, 100,
                  vm::compiles<compare>, combines);
  words.add_infix({"AND", "a AND b", "True if both are; works on the 16 bits of each.",
                   R"(IF X>0 AND X<9 THEN PRINT "INSIDE")"},
                  80, vm::compiles<logical<logical_and>>);
  words.add_infix({"OR", "a OR b", "True if either is; works on the 16 bits of each.",
                   R"(IF X<0 OR X>9 THEN PRINT "OUTSIDE")"},
                  70, vm::compiles<logical<logical_or>>);
  words.add_infix({"XOR", "a XOR b", "Sets each bit that differs between the two.", "PRINT 12 XOR 10"}, 60,
                  vm::applies<operation<logical_xor>>);
  words.add_infix({"EQV", "a EQV b", "Sets each bit that is the same in both.", "PRINT 12 EQV 10"}, 50,
                  vm::applies<operation<equivalent>>);
  words.add_infix({"IMP", "a IMP b", "Clears each bit that is set in a and clear in b.", "PRINT 12 IMP 10"},
                  40, vm::applies<operation<implies>>);
}

}  // namespace typein::microsoft
