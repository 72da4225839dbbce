// The functions of numbers and of strings, RND and RANDOMIZE.
#include "number/zx/functions.hpp"

#include <algorithm>

#include "base/decimal.hpp"
#include "base/text.hpp"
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
  if (const auto value = decimal_in(text.substr(1, text.size() - 2))) builder.add_constant(node, *value);
}

template <const vm::Operation& what, int cost>
void leaving_junk(Compiler& compiler) {
  compiler.need_strings();
  costing<what, cost>(compiler);
  compiler.allow_for_junk();
}

template <class Result, Type type>
void compile_val(Compiler& compiler, const Node& node) {
  const Operand text = compiler.peek();
  const bool is_plain = text.kind == Operand::Kind::Constant && text.type == Type::String &&
                        std::ranges::all_of(text.cell().as<String>().text(), is_digit);
  leaving_junk<operation<value_of<Result, type>>, digits_cost / 2>(compiler);
  if (!is_plain) compiler.note_formula(node.end);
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
  words.add_function(Token::Sin, costs<zx::sin, series_cost>,
                     {"SIN radians", "The sine.", "PRINT SIN (PI/6)"});
  words.add_function(Token::Cos, costs<zx::cos, series_cost>, {"COS radians", "The cosine.", "PRINT COS PI"});
  words.add_function(Token::Tan, costs<zx::tan, 2 * series_cost>,
                     {"TAN radians", "The tangent.", "PRINT TAN (PI/4)"});
  words.add_function(Token::Asn, costs<zx::asn, root_cost + logarithm_cost>,
                     {"ASN number", "The arcsine, in radians.", "PRINT ASN 0.5"});
  words.add_function(Token::Acs, costs<zx::acs, root_cost + logarithm_cost>,
                     {"ACS number", "The arccosine, in radians.", "PRINT ACS 0.5"});
  words.add_function(Token::Atn, costs<zx::atn, logarithm_cost>,
                     {"ATN number", "The arctangent, in radians.", "PRINT 4*ATN 1"});
  words.add_function(Token::Ln, costs<zx::ln, logarithm_cost>,
                     {"LN number", "The natural logarithm.", "PRINT LN 100/LN 10"});
  words.add_function(Token::Exp, costs<zx::exp, series_cost>,
                     {"EXP number", "e to that power.", "PRINT EXP 1"});
  words.add_function(Token::Sqr, costs<zx::sqr, root_cost>,
                     {"SQR number", "The square root.", "PRINT SQR 2"});
  words.add_function(Token::Int, costs<zx::floor, floor_cost, zx::quick_floor>,
                     {"INT number", "Rounds down.", "PRINT INT -2.5"});
  words.add_function(Token::Sgn, costs<zx::sign, simple_cost>,
                     {"SGN number", "-1, 0 or 1, by the number's sign.", "PRINT SGN -7"});
  words.add_function(Token::Abs, costs<zx::abs, simple_cost, zx::quick_abs>,
                     {"ABS number", "The number without its sign.", "PRINT ABS -4"});
  words.add_function(Token::Len, costs<length, simple_cost>,
                     {"LEN string", "The number of characters.", R"(PRINT LEN "four")"});
  words.add_function(Token::Code, costs<first_code, simple_cost>,
                     {"CODE string", "The first character's code. After a tape's name, it means bytes.",
                      R"(PRINT CODE "A")"});
  words.add_function(Token::Chr, costs<character, floor_cost>,
                     {"CHR$ code", "The character with that code.", "PRINT CHR$ 65"});
  words.add_function(Token::Str, vm::compiles<leaving_junk<operation<digits>, digits_cost>>,
                     {"STR$ number", "The number as PRINT would show it.", "PRINT LEN STR$ 42"});
  words.add_function(Token::Val, vm::compiles<compile_val<Number, Type::Real>>,
                     {"VAL string", "Works out the string as a numeric expression.", R"(PRINT VAL "6*7")"},
                     vm::compiles<note_val>);
  words.add_function(
      Token::ValString, vm::compiles<compile_val<String, Type::String>>,
      {"VAL$ string", "Works out the string as a string expression.", R"(LET a$="ho": PRINT VAL$ "a$+a$")"});

  const auto coordinates = '(' >> two_numbers >> ')';
  words.add_operand(Token::Pi, rule(does<pi>()), {"PI", "3.1415927.", "PRINT 2*PI"});
  words.add_operand(Token::Rnd, rule(Then{costs<random, random_cost>}),
                    {"RND", "A random number from 0 up to, but not including, 1.", "PRINT INT (RND*6)+1"});
  words.add_operand(Token::Point, rule(coordinates >> does<point>()),
                    {"POINT (x,y)", "1 if that pixel is ink, or else 0.", "PRINT POINT (128,88)"});
  words.add_operand(
      Token::Attr, rule(coordinates >> does<attribute>()),
      {"ATTR (row,column)", "A cell's colours: ink + 8*paper + 64*bright + 128*flash.", "PRINT ATTR (0,0)"});
  words.add_operand(
      Token::Screen,
      rule(coordinates >> compiles<leaving_junk<operation<screen_character>, 2 * floor_cost>>()),
      {"SCREEN$ (row,column)", "The character in a cell. After a tape's name, it means the picture.",
       "PRINT SCREEN$ (0,0)"});
  words.add_statement(
      Token::Randomize, rule(number_or_zero >> does<randomize>()),
      {"RANDOMIZE [seed]", "Seeds RND; with 0 or nothing, from the clock.", "RANDOMIZE 1982"});
}

}  // namespace typein::sinclair
