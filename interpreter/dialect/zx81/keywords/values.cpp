// Values from text and from the keyboard: strings, STR$, VAL, INKEY$ and INPUT; and RAND.
#include <algorithm>

#include "dialect/zx/typed_text.hpp"
#include "dialect/zx81/keywords/rules.hpp"
#include "machine/zx81/editor.hpp"

namespace typein::zx81 {
namespace {

// What the original spends, in T-states.
constexpr int digits_cost = 350'000;  ///< For any number but 0.
constexpr int value_cost = 28'000;
constexpr int poll_cost = 1'500;

Cursor scan_string(Cursor at, Cursor limit) {
  if (*at != '"') return nullptr;
  at = std::find_if(at + 1, limit, [](std::uint8_t c) { return c == '"' || c == zx::code::enter; });
  return at != limit && *at == '"' ? at + 1 : nullptr;
}

void push_string(Compiler& compiler, const Node& node) {
  const std::string_view codes = compiler.codes_of({nullptr, node.begin + 1, node.end - 1});
  compiler.push(compiler.constant(String(codes.data(), codes.size())));
}

/// The machine prints them into the workspace. In an LPRINT they go to the printer instead.
String digits(Runtime& basic, Number value) {
  const std::string codes = digits_of(basic, value);
  if (basic.machine.output.is_printing()) {
    basic.machine.output.print_number(codes);
    return {};
  }
  basic.machine.typist->note_printing();
  basic.memory[sysvar::flags] &= ~flags::after_space;
  return basic.make_string(codes);
}

void compile_str(Compiler& compiler) { compiler.apply_call(operation<digits>); }

Number value_of(Runtime& basic, String text) {
  return basic.evaluate_text(text.text(), Type::Real).as<Number>();
}

void compile_val(Compiler& compiler) {
  const Operand text = compiler.peek();
  const auto is_figure = [](std::uint8_t character) {
    return character >= code_of('.') && character <= code_of('9');
  };
  compiler.charge(value_cost);
  // VAL "123" was the usual way to save three bytes.
  if (text.kind == Operand::Kind::Constant && text.type == Type::String &&
      std::ranges::all_of(text.cell().as<String>().text(), is_figure))
    return compiler.apply(operation<value_of>);
  compiler.apply_call(operation<value_of>);
}

String held_key(Runtime& basic) {
  basic.settle_time();
  basic.machine.mirror.flush();
  const std::optional<std::uint8_t> key = basic.machine.keyboard.inkey();
  return key ? zx::character(basic, {*key}) : String();
}

/// An answer is an expression.
Cell answer(Runtime& basic, Type type) {
  if (basic.statement().line == direct_mode) throw BasicError{Fault::IllegalDirect};
  const auto check = [&](std::string_view codes) {
    const std::optional<zx::Rejection> rejection =
        is_stop(basic, codes) ? std::nullopt : check_formula(basic, codes, type);
    return rejection ? std::optional(rejection->offset) : std::nullopt;
  };
  const std::string codes =
      ask(basic.machine, {type == Type::Real ? zx::Tokeniser(tokenise) : nullptr, check});
  if (is_stop(basic, codes)) throw BasicError{Fault::StopInInput};
  return basic.evaluate_text(codes, type);
}

void compile_input(Compiler& compiler) {
  const Type type = compiler.peek().type;
  compiler.push(compiler.constant(type));
  compiler.apply_call(operation<answer>.giving(type));
  const Operand value = compiler.pop();
  compiler.assign(compiler.pop(), value);
}

}  // namespace

std::string digits_of(Runtime& basic, Number value) {
  if (!value.is_zero()) basic.machine.spend(digits_cost);
  return alphabet.to_codes(basic.model.print(value).text);
}

void add_values(zx::Vocabulary& words) {
  words.string = rule(Lexeme{scan_string, vm::compiles<push_string>});
  words.explain('^', {"a**b", "a to the power b, where a may not be negative.", "PRINT 2**10"});
  words.add_function(Token::Str, vm::compiles<compile_str>,
                     {"STR$ number", "The number as PRINT would show it.", "PRINT LEN STR$ 42"});
  words.add_function(Token::Val, vm::compiles<compile_val>,
                     {"VAL string", "Works out the string as a numeric expression.", R"(PRINT VAL "6*7")"},
                     vm::compiles<zx::note_val>);
  words.add_operand(Token::Inkey, rule(Then{costs<held_key, poll_cost>}),
                    {"INKEY$", R"(The key that is down now, or "".)", R"(IF INKEY$="Q" THEN STOP)"});
  words.add_statement(Token::Input, rule(outline::asks >> zx::target >> end >> compiles<compile_input>()),
                      {"INPUT variable",
                       "Reads an expression in the bottom row. It shows no prompt of its own.", "INPUT AGE"});
  words.add_statement(Token::Randomize, rule(number_or_zero >> does<zx::randomize>()),
                      {"RAND [seed]", "Seeds RND; with 0 or nothing, from the clock.", "RAND 1981"});
}

}  // namespace typein::zx81
