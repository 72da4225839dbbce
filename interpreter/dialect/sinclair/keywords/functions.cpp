// The functions that may leave junk or that read the screen, and RANDOMIZE.
#include <algorithm>

#include "base/text.hpp"
#include "dialect/sinclair/keywords/rules.hpp"
#include "number/zx/text.hpp"

namespace typein::sinclair {
namespace {

// What the original spends, in T-states.
constexpr int screen_cost = 8'000;
constexpr int digits_cost = 35'000;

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

void add_own_functions(Vocabulary& words) {
  words.explain(Token::Bin, {"BIN digits", "A number written in binary.", "PRINT BIN 00111100"});
  std::ranges::find(words.help, spectrum::keyword(Token::Code), &Help::keyword)->meaning =
      "The first character's code. After a tape's name, it means bytes.";
  words.add_function(Token::Str, vm::compiles<leaving_junk<operation<digits>, digits_cost>>,
                     {"STR$ number", "The number as PRINT would show it.", "PRINT LEN STR$ 42"});
  words.add_function(Token::Val, vm::compiles<compile_val<Number, Type::Real>>,
                     {"VAL string", "Works out the string as a numeric expression.", R"(PRINT VAL "6*7")"},
                     vm::compiles<note_val>);
  words.add_function(
      Token::ValString, vm::compiles<compile_val<String, Type::String>>,
      {"VAL$ string", "Works out the string as a string expression.", R"(LET a$="ho": PRINT VAL$ "a$+a$")"});

  const auto coordinates = '(' >> two_numbers >> ')';
  words.add_operand(Token::Point, rule(coordinates >> does<point>()),
                    {"POINT (x,y)", "1 if that pixel is ink, or else 0.", "PRINT POINT (128,88)"});
  words.add_operand(
      Token::Attr, rule(coordinates >> does<attribute>()),
      {"ATTR (row,column)", "A cell's colours: ink + 8*paper + 64*bright + 128*flash.", "PRINT ATTR (0,0)"});
  words.add_operand(
      Token::Screen, rule(coordinates >> compiles<leaving_junk<operation<screen_character>, screen_cost>>()),
      {"SCREEN$ (row,column)", "The character in a cell. After a tape's name, it means the picture.",
       "PRINT SCREEN$ (0,0)"});
  words.add_statement(
      Token::Randomize, rule(number_or_zero >> does<randomize>()),
      {"RANDOMIZE [seed]", "Seeds RND; with 0 or nothing, from the clock.", "RANDOMIZE 1982"});
}

}  // namespace typein::sinclair
