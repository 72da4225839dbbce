// All that shows or sounds: PRINT and its items, LIST, colours, graphics, streams and BEEP.
#include <fmt/core.h>

#include "dialect/sinclair/keywords/rules.hpp"
#include "machine/spectrum/costs.hpp"
#include "number/zx/curves.hpp"
#include "number/zx/text.hpp"

namespace typein::sinclair {
namespace {

namespace stream = spectrum::stream;

spectrum::Output& output(Runtime& basic) { return basic.machine.output; }

// ---- PRINT ----

// In T-states. PRINT has no fixed parameters to check, which makes it quicker than other statements.
constexpr int print_cost = -2'600;
constexpr int position_cost = 2'600;

void select(Runtime& basic, int number) { output(basic).select(number); }

void select_numbered(Runtime& basic, Byte number) {
  if (number.value > stream::last) throw BasicError{Fault::InvalidStream};
  select(basic, number.value);
}

void put(Runtime& basic, std::uint8_t code) { output(basic).put(code); }
void print_string(Runtime& basic, String string) { output(basic).print(string.text()); }
void print_number(Runtime& basic, Number number) { output(basic).print(zx::print(number).text); }

void print_value(Compiler& compiler) {
  if (compiler.peek().type == Type::String) return compiler.apply(operation<print_string>);
  costing<operation<print_number>, spectrum::cost::number_to_text>(compiler);
}

void put_control(Runtime& basic, std::uint8_t control, std::uint8_t first, std::uint8_t second) {
  for (const std::uint8_t code : {control, first, second}) put(basic, code);
}

void at(Runtime& basic, Magnitude row, Magnitude column) {
  put_control(basic, code::at, row.value, column.value);
}
void tab(Runtime& basic, Word column) {
  put_control(basic, code::tab, column.value & 0xFF, column.value >> 8);
}

void colour_item(Runtime& basic, std::uint8_t control, Byte value) {
  put(basic, control);
  put(basic, value.value);
}

Cursor scan_colour(Cursor at, Cursor /*end*/) {
  return *at >= Token::Ink && *at <= Token::Over ? at + 1 : nullptr;
}

constexpr std::uint8_t control_for(int token) { return token - Token::Ink + code::ink; }
void push_control(Compiler& compiler, const Node& node) {
  compiler.push(compiler.constant(control_for(*node.begin)));
}

constexpr auto colour = Lexeme{scan_colour, vm::compiles<push_control>} >> number >> does<colour_item>();
constexpr auto stream_choice = '#' >> number >> does<select_numbered>();
constexpr auto new_line = implied<code::enter>() >> does<put>();
constexpr auto end_of_items = end | &lit(')');

// ---- LIST ----

void mark_listing(Runtime& basic, bool listing) {
  basic.machine.mirror.flush();
  basic.environment.console.mark_listing(listing);
}

void list_line(Runtime& basic, const Program::Line& line, std::uint16_t current) {
  // A number of five digits has only one character for its thousands.
  const char thousands = line.number < 1000 ? ' ' : static_cast<char>('0' + line.number / 1000);
  output(basic).print(line.number < 1000 ? fmt::format("{:4}", line.number)
                                         : fmt::format("{}{:03}", thousands, line.number % 1000));
  if (line.number == current) put(basic, '>');
  spectrum::set_bits(basic.memory[sysvar::flags], spectrum::flags::after_space, line.number == current);
  const std::string_view codes = basic.program.codes(line);
  for (std::size_t at = 0; at < codes.size() && codes[at] != code::enter;) {
    if (codes[at] != code::number) put(basic, codes[at]);
    at += codes[at] == code::number ? hidden_size : 1;
  }
  put(basic, code::enter);
}

void list(Runtime& basic, Word first) {
  const std::uint16_t current = first.value & 0x3FFF;
  basic.memory.set_word(sysvar::e_ppc, current);
  mark_listing(basic, true);
  for (const Program::Line& line : basic.program.lines_from(current)) {
    list_line(basic, line, current);
  }
  mark_listing(basic, false);
}

// ---- The screen ----

void set_colour(Runtime& basic, std::uint8_t control, Byte value) {
  output(basic).set_permanent_colour(control, value.value);
}
void border(Runtime& basic, Byte colour) { output(basic).set_border(colour.value); }
void cls(Runtime& basic) { output(basic).cls(); }
void copy(Runtime& basic) { output(basic).copy(); }

void begin_drawing(Runtime& basic) { output(basic).use_plot_colours(); }
void end_drawing(Runtime& basic) {
  output(basic).use_permanent_colours();
  end_output(basic);
}

void plot(Runtime& basic, Number x, Number y) { zx::plot(basic.machine.graphics, x, y); }
void line(Runtime& basic, Number dx, Number dy) { zx::draw(basic.machine.graphics, dx, dy); }
void arc(Runtime& basic, Number dx, Number dy, Number angle) { basic.machine.graphics.arc(dx, dy, angle); }
void circle(Runtime& basic, Number x, Number y, Number radius) {
  basic.machine.graphics.circle(x, y, radius);
}

void beep(Runtime& basic, Number seconds, Number pitch) {
  basic.settle_time();
  basic.machine.beep(zx::beep(seconds, pitch));
}

// ---- Streams ----

void open(Runtime& basic, Byte number, String channel) {
  basic.machine.channels.open(number.value, channel.text());
}
void close(Runtime& basic, Byte number) { basic.machine.channels.close(number.value); }

/// CAT, FORMAT, MOVE and ERASE need an Interface 1.
void no_microdrive() { throw BasicError{Fault::InvalidStream}; }

}  // namespace

void end_output(Runtime& basic) {
  basic.machine.keyboard->end_statement();
  basic.settle_time();
}

void list_automatically(Runtime& basic) {
  const Memory& memory = basic.memory;
  basic.absorb_writes();
  output(basic).clear_display();
  for (const Program::Line& line : basic.program.lines_from(memory.word(sysvar::s_top))) {
    if (memory[sysvar::s_posn + 1] <= memory[sysvar::df_sz] + 1) break;
    list_line(basic, line, memory.word(sysvar::e_ppc));
  }
}

bool parse_separator(syntax::Parser& parser, Cursor& at) {
  return syntax::parse(lit(';') | ',' >> implied<code::comma>() >> does<put>() | '\'' >> new_line, parser,
                       at);
}

bool parse_print_item(syntax::Parser& parser, Cursor& cursor) {
  return syntax::parse(word(Token::At) >> two_numbers >> Then{costs<at, position_cost>} |
                           word(Token::Tab) >> number >> does<tab>() | colour | stream_choice |
                           expression >> compiles<print_value>(),
                       parser, cursor);
}

// Only an item at the very end, or nothing at all, is followed by a new line. In INPUT's brackets none is.
bool parse_print_items(syntax::Parser& parser, Cursor& at) {
  const auto finish = &lit(')') | end >> new_line;
  constexpr Phrase separator{parse_separator};
  return syntax::parse(
      finish | +(!end_of_items >> (separator | Phrase{parse_print_item} >> (separator | finish))), parser,
      at);
}

void add_printing(Vocabulary& words) {
  syntax::Keywords& statements = words.statements;
  const auto items = Then{costs<select, print_cost>} >> Phrase{parse_print_items} >> does<end_output>();
  statements.add(Token::Print, rule(implied<stream::screen>() >> items));
  statements.add(Token::Lprint, rule(implied<stream::printer>() >> items));

  const auto listing = does<select>() >>
                       (stream_choice >> ((lit(';') | ',') >> passive_line[number] | implied_number<0>()) |
                        passive_line[number_or_zero]) >>
                       does<list>() >> does<end_output>();
  statements.add(Token::List, rule(implied<stream::screen>() >> listing));
  statements.add(Token::Llist, rule(implied<stream::printer>() >> listing));

  const auto permanent = number >> does<set_colour>() >> does<end_output>();
  statements.add(Token::Ink, rule(implied<code::ink>() >> permanent));
  statements.add(Token::Paper, rule(implied<code::paper>() >> permanent));
  statements.add(Token::Flash, rule(implied<code::flash>() >> permanent));
  statements.add(Token::Bright, rule(implied<code::bright>() >> permanent));
  statements.add(Token::Inverse, rule(implied<code::inverse>() >> permanent));
  statements.add(Token::Over, rule(implied<code::over>() >> permanent));
  statements.add(Token::Border, rule(number >> does<border>()));
  statements.add(Token::Cls, rule(does<cls>()));
  statements.add(Token::Copy, rule(does<copy>()));

  const auto place = does<begin_drawing>() >> *(colour >> (lit(';') | ',')) >> two_numbers;
  statements.add(Token::Plot, rule(place >> does<plot>() >> does<end_drawing>()));
  statements.add(Token::Circle, rule(place >> ',' >> number >> does<circle>() >> does<end_drawing>()));
  statements.add(Token::Draw,
                 rule(place >> (',' >> number >> does<arc>() | does<line>()) >> does<end_drawing>()));
  statements.add(Token::Beep, rule(two_numbers >> does<beep>()));

  statements.add(Token::Open, rule(number >> ',' >> string >> does<open>()));
  statements.add(Token::Close, rule(number >> does<close>()));
  statements.add(Token::Cat, rule(does<no_microdrive>()));
  statements.add(Token::Format, rule(string >> does<no_microdrive>()));
  statements.add(Token::Erase, rule(string >> does<no_microdrive>()));
  statements.add(Token::Move, rule(string >> ',' >> string >> does<no_microdrive>()));
}

}  // namespace typein::sinclair
