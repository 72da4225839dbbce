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

void print_value(Compiler& compiler, const Node& node) {
  if (compiler.peek().type == Type::String) {
    compiler.apply(operation<print_string>);
  } else {
    costing<operation<print_number>, spectrum::cost::number_to_text>(compiler);
  }
  compiler.end_item(node.end);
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

void push_control(Compiler& compiler, const Node& keyword) {
  compiler.push(compiler.constant<std::uint8_t>(*keyword.begin - Token::Ink + code::ink));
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
  list_number(basic, line.number, current);
  list_codes(basic, basic.program.codes(line));
  put(basic, code::enter);
}

// ---- The screen ----

void set_colour(Runtime& basic, std::uint8_t control, Byte value) {
  output(basic).set_permanent_colour(control, value.value);
}
void border(Runtime& basic, Byte colour) { basic.machine.set_border(colour.value); }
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
  basic.machine.typist->end_statement();
  basic.settle_time();
}

void list_number(Runtime& basic, std::uint16_t number, std::uint16_t current) {
  output(basic).print(fmt::format("{:>4}", spectrum::line_number_text(number)));
  if (number == current) put(basic, '>');
  spectrum::set_bits(basic.memory[sysvar::flags], spectrum::flags::after_space, number == current);
}

std::size_t list_codes(Runtime& basic, std::string_view codes) {
  std::size_t at = 0;
  for (; at < codes.size() && codes[at] != code::enter; at += codes[at] == code::number ? hidden_size : 1) {
    if (codes[at] != code::number) put(basic, codes[at]);
  }
  return at;
}

void list(Runtime& basic, Word first) {
  const std::uint16_t current = first.value & 0x3FFF;
  basic.memory.set_word(sysvar::e_ppc, current);
  mark_listing(basic, true);
  for (const Program::Line& line : basic.program.lines_from(current)) list_line(basic, line, current);
  mark_listing(basic, false);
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
  words.print_tail = rule((Phrase{parse_separator} >> (end | Phrase{parse_print_items}) | end >> new_line) >>
                          does<end_output>());
  const auto items = Then{costs<select, print_cost>} >> Phrase{parse_print_items} >> does<end_output>();
  words.add_statement(
      Token::Print, rule(outline::shows >> implied<stream::screen>() >> items),
      {"PRINT [items]", "Shows items: ; joins them, a comma moves half a line and ' starts a new one.",
       R"(PRINT "Score ";10,"Lives ";3)"});
  words.explain(Token::At,
                {"AT row,column", "In PRINT or INPUT, moves to a row (0 to 21) and column (0 to 31).",
                 R"(PRINT AT 10,13;"middle")"});
  words.explain(Token::Tab,
                {"TAB column", "In PRINT, fills with spaces up to a column, on the next line if need be.",
                 R"(PRINT TAB 20;"here")"});
  words.add_statement(Token::Lprint, rule(outline::shows >> implied<stream::printer>() >> items),
                      {"LPRINT [items]", "PRINT, for the printer.", R"(LPRINT "Total ";42)"});

  const auto listing = does<select>() >>
                       (stream_choice >> ((lit(';') | ',') >> passive_line[number] | implied_number<0>()) |
                        passive_line[number_or_zero]) >>
                       does<list>() >> does<end_output>();
  words.add_statement(Token::List, rule(implied<stream::screen>() >> listing),
                      {"LIST [line]", "Shows the program, from that line on.", "LIST 100"});
  words.add_statement(Token::Llist, rule(implied<stream::printer>() >> listing),
                      {"LLIST [line]", "Lists the program on the printer.", "LLIST"});

  const auto permanent = rule(compiles<push_control>() >> number >> does<set_colour>() >> does<end_output>());
  words.add_statement(Token::Ink, permanent,
                      {"INK colour", "Sets the ink, from 0 to 7; 8 keeps what is there and 9 contrasts.",
                       R"(PRINT INK 2;"red")"});
  words.add_statement(Token::Paper, permanent,
                      {"PAPER colour", "Sets the paper, from 0 to 7; 8 keeps what is there and 9 contrasts.",
                       R"(PRINT PAPER 6;"on yellow")"});
  words.add_statement(
      Token::Flash, permanent,
      {"FLASH 0, 1 or 8", "Prints steady or flashing; 8 keeps what is there.", R"(PRINT FLASH 1;"alert")"});
  words.add_statement(Token::Bright, permanent,
                      {"BRIGHT 0, 1 or 8", "Prints in normal or bright colours; 8 keeps what is there.",
                       R"(PRINT BRIGHT 1;"shiny")"});
  words.add_statement(
      Token::Inverse, permanent,
      {"INVERSE 0 or 1", "Prints with ink and paper changed over, or not.", R"(PRINT INVERSE 1;"title")"});
  words.add_statement(Token::Over, permanent,
                      {"OVER 0 or 1", "With 1, what is printed or drawn inverts what is there.",
                       R"(PRINT "o";CHR$ 8; OVER 1;"/")"});
  words.add_statement(Token::Border, rule(number >> does<border>()),
                      {"BORDER colour", "Colours the border and the lower screen, from 0 to 7.", "BORDER 1"});
  words.add_statement(Token::Cls, rule(does<cls>()),
                      {"CLS", "Clears the screen to the current paper.", "PAPER 6: CLS"});
  words.add_statement(Token::Copy, rule(does<copy>()), {"COPY", "Sends the screen to the printer.", "COPY"});

  const auto place = does<begin_drawing>() >> *(colour >> (lit(';') | ',')) >> two_numbers;
  words.add_statement(Token::Plot, rule(place >> does<plot>() >> does<end_drawing>()),
                      {"PLOT [colours;]x,y", "Inks a pixel, of 256 across and 176 up.", "PLOT 128,88"});
  words.add_statement(Token::Circle, rule(place >> ',' >> number >> does<circle>() >> does<end_drawing>()),
                      {"CIRCLE [colours;]x,y,radius", "Draws a circle.", "CIRCLE 128,88,40"});
  words.add_statement(Token::Draw,
                      rule(place >> (',' >> number >> does<arc>() | does<line>()) >> does<end_drawing>()),
                      {"DRAW [colours;]across,up[,angle]", "Draws a line or an arc from the last point.",
                       "PLOT 50,50: DRAW 60,0,PI"});
  words.add_statement(Token::Beep, rule(two_numbers >> does<beep>()),
                      {"BEEP seconds,pitch", "Sounds a note, in semitones above middle C.", "BEEP 0.5,12"});

  words.add_statement(
      Token::Open, rule(number >> ',' >> string >> does<open>()),
      {"OPEN #stream,channel", R"(Attaches a stream to the keyboard "k", screen "s" or printer "p".)",
       R"(OPEN #4,"s": PRINT #4;"hello")"});
  words.add_statement(Token::Close, rule(number >> does<close>()),
                      {"CLOSE #stream", "Detaches a stream from its channel.", R"(OPEN #4,"s": CLOSE #4)"});
  words.add_statement(Token::Cat, rule(does<no_microdrive>()),
                      {"CAT", "Lists a Microdrive. Without one it is an error.", "CAT"});
  words.add_statement(
      Token::Format, rule(string >> does<no_microdrive>()),
      {"FORMAT string", "Prepares a Microdrive cartridge. Without one it is an error.", R"(FORMAT "games")"});
  words.add_statement(
      Token::Erase, rule(string >> does<no_microdrive>()),
      {"ERASE string", "Deletes a Microdrive file. Without one it is an error.", R"(ERASE "old")"});
  words.add_statement(
      Token::Move, rule(string >> ',' >> string >> does<no_microdrive>()),
      {"MOVE string,string", "Copies a Microdrive file. Without one it is an error.", R"(MOVE "a","b")"});
}

}  // namespace typein::sinclair
