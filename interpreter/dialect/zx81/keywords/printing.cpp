// All that shows: PRINT and its items, LIST, PLOT, and the ZX Printer.
#include "dialect/zx81/keywords/rules.hpp"

namespace typein::zx81 {
namespace {

using zx::Magnitude;

Output& output(Runtime& basic) { return basic.machine.output; }

void begin_output(Runtime& basic, bool to_printer) {
  basic.settle_time();
  output(basic).select_printer(to_printer);
}

void end_output(Runtime& basic) {
  output(basic).select_printer(false);
  basic.machine.typist->end_statement();
}

// ---- PRINT ----

void print_string(Runtime& basic, String string) { output(basic).print(string.text()); }
void print_number(Runtime& basic, Number value) { output(basic).print_number(digits_of(basic, value)); }
void new_line(Runtime& basic) { output(basic).put(code::newline); }
void comma(Runtime& basic) { output(basic).comma(); }
void at(Runtime& basic, Magnitude row, Magnitude column) { output(basic).at(row.value, column.value); }
void tab(Runtime& basic, Byte column) { output(basic).tab(column.value); }

void print_value(Compiler& compiler) {
  compiler.apply(compiler.peek().type == Type::String ? operation<print_string> : operation<print_number>);
}

// ---- LIST ----

void mark_listing(Runtime& basic, bool listing) {
  basic.machine.mirror.flush();
  basic.environment.console.mark_listing(listing);
}

/// It goes by the NEWLINEs, so two of them in a remark hide the rest of the program.
void list_from(Runtime& basic, std::uint16_t current) {
  for (unsigned next = basic.program.address_of(current); next < basic.program.limit();) {
    const std::optional<zx::Program::Line> line = basic.program.line_at(next);
    if (!line) break;
    output(basic).put_line_number(line->number, true);
    output(basic).put(line->number == current ? code_of('>') | code::inverse : code::space);
    const Address start = line->start().address;
    next = start + output(basic).list(basic.memory.text(start, ram_end - std::min(start, ram_end)));
  }
}

void list(Runtime& basic, Word first) {
  const std::uint16_t current = first.value & 0x3FFF;
  basic.memory.set_word(sysvar::e_ppc, current);
  const bool was_used = basic.machine.display.used_as_screen();
  const auto finish = [&] {
    basic.machine.display.set_used_as_screen(was_used);
    mark_listing(basic, false);
  };
  mark_listing(basic, true);
  try {
    list_from(basic, current);
  } catch (const BasicError&) {
    finish();
    throw;
  }
  finish();
}

// ---- The screen ----

void plot(Runtime& basic, Magnitude x, Magnitude y, bool inks) { output(basic).plot(x.value, y.value, inks); }

template <void (Output::*action)()>
void act_on_screen(Runtime& basic) {
  basic.settle_time();
  (output(basic).*action)();
}

}  // namespace

void add_printing(zx::Vocabulary& words) {
  const auto on_screen = implied<false>() >> does<begin_output>();
  const auto on_printer = implied<true>() >> does<begin_output>();
  // Only an item at the very end, or nothing at all, is followed by a new line.
  const auto finish = end >> does<new_line>();
  const auto separator = lit(';') | ',' >> does<comma>();
  const auto item = word(Token::At) >> two_numbers >> does<at>() | word(Token::Tab) >> number >> does<tab>() |
                    expression >> compiles<print_value>();
  const auto items = (finish | +(!end >> (separator | item >> (separator | finish)))) >> does<end_output>();
  words.add_statement(
      Token::Print, rule(outline::shows >> on_screen >> items),
      {"PRINT [items]", "Shows items: ; joins them, and a comma moves half a row. A full screen is report 5.",
       R"(PRINT "SCORE ";10,"LIVES ";3)"});
  words.explain(Token::At, {"AT row,column", "In PRINT, moves to a row (0 to 21) and column (0 to 31).",
                            R"(PRINT AT 10,13;"MIDDLE")"});
  words.explain(Token::Tab,
                {"TAB column", "In PRINT, moves to a column, on the next row if need be. It erases nothing.",
                 R"(PRINT TAB 20;"HERE")"});
  words.add_statement(Token::Lprint, rule(outline::shows >> on_printer >> items),
                      {"LPRINT [items]", "PRINT, for the printer.", R"(LPRINT "TOTAL ";42)"});

  const auto listing = zx::passive_line[number_or_zero] >> does<list>() >> does<end_output>();
  words.add_statement(Token::List, rule(on_screen >> listing),
                      {"LIST [line]", "Shows a screenful of the program, from that line on.", "LIST 100"});
  words.add_statement(Token::Llist, rule(on_printer >> listing),
                      {"LLIST [line]", "Lists the program on the printer.", "LLIST"});

  words.add_statement(
      Token::Plot, rule(two_numbers >> implied<true>() >> does<plot>() >> does<end_output>()),
      {"PLOT x,y", "Inks a point, of 64 across and 44 up, and moves the print position to after it.",
       "PLOT 32,22"});
  words.add_statement(own_token::unplot,
                      rule(two_numbers >> implied<false>() >> does<plot>() >> does<end_output>()),
                      {"UNPLOT x,y", "Blanks a point, as PLOT inks one.", "UNPLOT 32,22"});
  words.add_statement(Token::Cls, rule(does<act_on_screen<&Output::cls>>()),
                      {"CLS", "Clears the screen.", "CLS"});
  words.add_statement(
      own_token::scroll, rule(does<act_on_screen<&Output::scroll>>()),
      {"SCROLL", "Moves the screen up a row, and the print position to the empty row 21.", "SCROLL"});
  words.add_statement(Token::Copy, rule(does<act_on_screen<&Output::copy>>()),
                      {"COPY", "Sends the screen to the printer.", "COPY"});
}

}  // namespace typein::zx81
