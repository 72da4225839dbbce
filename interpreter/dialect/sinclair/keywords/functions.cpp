// The functions of numbers and of strings, RND and RANDOMIZE.
#include "number/zx/functions.hpp"

#include <charconv>

#include "dialect/sinclair/keywords/rules.hpp"
#include "number/zx/text.hpp"

namespace typein::sinclair {
namespace {

// What the original spends, in T-states.
constexpr int simple_cost = 1'500;
constexpr int floor_cost = 4'000;
constexpr int series_cost = 145'000;
constexpr int logarithm_cost = 230'000;
constexpr int root_cost = 394'000;
constexpr int random_cost = 47'000;
constexpr int digits_cost = 35'000;

Number pi() { return zx::pi; }

Number random(Runtime& basic) {
  const zx::Random next = zx::rnd(basic.memory.word(sysvar::seed));
  basic.memory.set_word(sysvar::seed, next.seed);
  return next.value;
}

void randomize(Runtime& basic, Word seed) {
  if (seed.value == 0) {
    basic.settle_time();
    seed.value =
        basic.environment.seed.value_or(basic.memory.word(sysvar::frames) + basic.environment.uptime);
  }
  basic.memory.set_word(sysvar::seed, seed.value);
}

Number length(String string) noexcept { return Number::whole(string.size()); }
Number first_code(String string) noexcept {
  return Number::whole(string.size() == 0 ? 0 : static_cast<std::uint8_t>(*string.data()));
}

String character(Runtime& basic, Byte code) {
  const String string = basic.allocate(1);
  *string.data() = static_cast<char>(code.value);
  return string;
}

String digits(Runtime& basic, Number number) {
  // The machine prints them to a channel of its own. Coming back loses the temporary colours.
  basic.machine.output.select_channel(basic.memory.word(sysvar::curchl));
  const zx::Printed printed = zx::print(number);
  basic.junk = printed.leaves_zero ? std::optional(Runtime::Junk{Cell{}, Type::Real}) : std::nullopt;
  return basic.make_string(printed.text);
}

template <class Result, Type type>
Result value_of(Runtime& basic, String text) {
  basic.junk.reset();
  return basic.evaluate(text.text(), type).as<Result>();
}

/// VAL "100", which saves memory, is the number that it stands for.
void note_val(outline::Builder& builder, const Node& node) {
  const std::string_view text = trim(node.text().substr(1));
  if (!text.starts_with('"')) return;
  double value = 0;
  const char* last = &text.back();
  const auto [stop, error] = std::from_chars(text.data() + 1, last, value);
  if (error == std::errc() && stop == last) builder.add_constant(node, value);
}

template <const vm::Operation& what, int cost>
void leaving_junk(Compiler& compiler) {
  compiler.need_strings();
  costing<what, cost>(compiler);
  compiler.allow_for_junk();
}

// ---- The screen ----

Number point(Runtime& basic, Magnitude x, Magnitude y) {
  return truth(basic.machine.graphics.point(x.value, y.value));
}

Number attribute(Runtime& basic, Magnitude row, Magnitude column) {
  return Number::whole(basic.machine.display.attribute(row.value, column.value));
}

String screen_character(Runtime& basic, Magnitude row, Magnitude column) {
  const std::optional<std::uint8_t> found = basic.machine.display.character(row.value, column.value);
  const String result = found ? character(basic, {*found}) : String();
  // The machine stacks the result twice.
  basic.junk = {Cell::of(result), Type::String};
  return result;
}

}  // namespace

void add_functions(Vocabulary& words) {
  add_function(words, Token::Sin, costs<zx::sin, series_cost>);
  add_function(words, Token::Cos, costs<zx::cos, series_cost>);
  add_function(words, Token::Tan, costs<zx::tan, 2 * series_cost>);
  add_function(words, Token::Asn, costs<zx::asn, root_cost + logarithm_cost>);
  add_function(words, Token::Acs, costs<zx::acs, root_cost + logarithm_cost>);
  add_function(words, Token::Atn, costs<zx::atn, logarithm_cost>);
  add_function(words, Token::Ln, costs<zx::ln, logarithm_cost>);
  add_function(words, Token::Exp, costs<zx::exp, series_cost>);
  add_function(words, Token::Sqr, costs<zx::sqr, root_cost>);
  add_function(words, Token::Int, costs<zx::floor, floor_cost, zx::quick_floor>);
  add_function(words, Token::Sgn, costs<zx::sign, simple_cost>);
  add_function(words, Token::Abs, costs<zx::abs, simple_cost, zx::quick_abs>);
  add_function(words, Token::Len, costs<length, simple_cost>);
  add_function(words, Token::Code, costs<first_code, simple_cost>);
  add_function(words, Token::Chr, costs<character, floor_cost>);
  add_function(words, Token::Str, vm::compiles<leaving_junk<operation<digits>, digits_cost>>);
  add_function(words, Token::Val,
               vm::compiles<leaving_junk<operation<value_of<Number, Type::Real>>, digits_cost / 2>>,
               vm::compiles<note_val>);
  add_function(words, Token::ValString,
               vm::compiles<leaving_junk<operation<value_of<String, Type::String>>, digits_cost / 2>>);

  const auto coordinates = '(' >> two_numbers >> ')';
  words.operands.add(Token::Pi, rule(does<pi>()));
  words.operands.add(Token::Rnd, rule(Then{costs<random, random_cost>}));
  words.operands.add(Token::Point, rule(coordinates >> does<point>()));
  words.operands.add(Token::Attr, rule(coordinates >> does<attribute>()));
  words.operands.add(
      Token::Screen,
      rule(coordinates >> compiles<leaving_junk<operation<screen_character>, 2 * floor_cost>>()));
  words.statements.add(Token::Randomize, rule(number_or_zero >> does<randomize>()));
}

}  // namespace typein::sinclair
