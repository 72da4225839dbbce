// PRINT, LPRINT, PRINT USING and WRITE, and the settings of the screen and the printer.
#include "base/text.hpp"
#include "dialect/microsoft/keywords/rules.hpp"

namespace typein::microsoft {
namespace {

// What the original spends, in T-states.
constexpr int number_cost = 12'000;
constexpr int string_cost = 3'000;

// ---- Where output goes ----

void select_printer(Runtime& basic) { basic.output = &basic.printer; }

void select_file(Runtime& basic, Byte number) {
  File& file = basic.files.opened(number.value, basic.files.system.unopened_for_items);
  if (file.mode() == File::Mode::Input) throw BasicError{Fault::BadFileMode};
  file.select();
  basic.output = &file;
}

// ---- Items ----

/// A way to show values: `Style::text` for a string and `Style::number` for the rest.
template <class Style>
struct Show {
  static void any(Runtime& basic, Any value) {
    if (value.type() == Type::String) return Style::text(basic, value.cell().as<String>());
    if (value.type() == Type::Real) return Style::number(basic, value.cell().as<Single>());
    Style::number(basic, value.as_double());
  }

  static void compile(Compiler& compiler) {
    const Type type = compiler.peek().type;
    compiler.charge(type == Type::String ? string_cost : number_cost);
    switch (type) {
      case Type::String: return compiler.apply(operation<Style::text>);
      case Type::Any: return compiler.apply(operation<any>);
      case Type::Double: return compiler.apply(operation<Style::template number<Double>>);
      default: return compiler.apply(operation<Style::template number<Single>>);
    }
  }
};

struct Plain {
  static void text(Runtime& basic, String value) { basic.output->print_string(basic.strings.take(value)); }
  template <class Number>
  static void number(Runtime& basic, Number value) {
    basic.output->print_number(basic.arithmetic.text(value));
  }
};

struct Formatted {
  static void text(Runtime& basic, String value) {
    // The original goes through LEFT$, whose copy keeps an intermediate result from being given back.
    if (const std::optional<std::size_t> width = basic.format.string_width())
      value = basic.strings.part(value, 0, std::min<std::size_t>(*width, value.length()));
    basic.format.print(*basic.output, basic.strings.take(value));
  }
  template <class Number>
  static void number(Runtime& basic, Number value) {
    basic.output->write(basic.arithmetic.text(value, basic.format.numeric_field()));
  }
};

/// WRITE's, which INPUT can read back.
struct Delimited {
  static void text(Runtime& basic, String value) {
    basic.output->write('"' + std::string(basic.strings.take(value)) + '"');
  }
  template <class Number>
  static void number(Runtime& basic, Number value) {
    basic.output->write(trim_front(basic.arithmetic.text(value)));
  }
};

template <class Style>
constexpr auto item() {
  return expression >> compiles<Show<Style>::compile>();
}

// ---- Layout ----

void new_line(Runtime& basic) { basic.output->new_line(); }
void next_zone(Runtime& basic) { basic.output->next_zone(); }
void comma(Runtime& basic) { basic.output->put(','); }

int columns_of(const Runtime& basic, Single number) {
  if (!basic.screen.tabs_beyond_integers) return basic.to_integer(number);
  return static_cast<std::int16_t>(basic.arithmetic.to_address(number));
}
void spaces(Runtime& basic, Single count) { basic.output->skip(columns_of(basic, count)); }
void tab(Runtime& basic, Single position) { basic.output->tab(columns_of(basic, position)); }

/// In a random file, a WRITE fills the record.
void end_record(Runtime& basic) {
  const auto* file = dynamic_cast<File*>(basic.output);
  if (file != nullptr && file->mode() == File::Mode::Random) {
    basic.output->spaces(static_cast<int>(file->record().length - file->record().used) - 2);
  }
  new_line(basic);
}

void start_format(Runtime& basic, String format) {
  basic.format.start(basic.strings.take(format), basic.profile.using_signs);
}
void find_field(Runtime& basic) { basic.format.find_field(*basic.output); }
void finish_format(Runtime& basic) { basic.format.finish(*basic.output); }

// ---- Settings ----

void set_width(Runtime& basic, Byte width) { basic.screen.width = width.value; }
void set_printer_width(Runtime& basic, Byte width) { basic.printer.width = width.value; }
Integer screen_column(Runtime& basic, Cell /*unused*/) {
  return {(basic.screen.column + basic.profile.first_column) % 256};
}
Integer printer_column(Runtime& basic, Cell /*unused*/) { return {(basic.printer.column + 1) % 256}; }

void use_up(Runtime& basic, String unused) { basic.strings.take(unused); }
void ignore(Compiler& compiler) {
  if (compiler.peek().type == Type::String) compiler.emit(operation<use_up>, {compiler.peek()});
}

// ---- Syntax ----

constexpr auto separator = lit(';') | ',';

/// The items of a PRINT USING.
bool parse_fields(syntax::Parser& parser, Cursor& at) {
  const auto field = does<find_field>() >> item<Formatted>();
  for (;;) {
    if (!syntax::parse(field, parser, at)) return false;
    if (!syntax::parse(separator, parser, at))
      return syntax::parse(end >> does<finish_format>() >> does<new_line>(), parser, at);
    if (syntax::parse(end >> does<finish_format>(), parser, at)) return true;
  }
}

// Only a value at the very end is followed by a new line.
constexpr auto spacing = lit(';') | ',' >> does<next_zone>() |
                         word("TAB(") >> expression >> does<tab>() >> ')' |
                         word("SPC(") >> expression >> does<spaces>() >> ')';
constexpr auto formatted = word("USING") >> string >> ';' >> does<start_format>() >> Phrase{parse_fields};
constexpr auto print_items = outline::shows >> Phrase{parse_print_items};
constexpr auto maybe_new_line = -(end >> does<new_line>());

}  // namespace

bool parse_print_items(syntax::Parser& parser, Cursor& at) {
  return syntax::parse(
      maybe_new_line >> *(!end >> (spacing | formatted | item<Plain>() >> maybe_new_line)) >> end, parser,
      at);
}

void add_printing(Vocabulary& words) {
  words.add_statement(
      {"PRINT", "PRINT [items]", "Shows items: ; joins them and , moves to the next zone.", "PRINT S"},
      rule(print_items));
  words.explain({"?", "? [items]", "Short for PRINT.", "? 6*7"});
  words.add_word(
      {"TAB(", "TAB(column)", "In PRINT, moves on to a column, counting from 0.", R"(PRINT TAB(20);"HERE")"});
  words.add_word({"SPC(", "SPC(count)", "In PRINT, moves on that many columns.", R"(PRINT "A";SPC(5);"B")"});
  words.add_word({"USING", "PRINT USING format;items",
                  R"(Lays items out: # is a digit, and ! & and \  \ take strings.)",
                  R"(PRINT USING "$$##.##";3.5)"});
  words.add_statement(
      {"LPRINT", "LPRINT [USING format;][items]", "PRINT, for the printer.", R"(LPRINT "TOTAL";T)"},
      rule(does<select_printer>() >> print_items >> does<select_screen>()));
  words.add_statement(
      {"WIDTH", "WIDTH [LPRINT] columns", "Sets where lines wrap; 255 is never.", "WIDTH 40"},
      rule(word("LPRINT") >> number >> does<set_printer_width>() | number >> does<set_width>()));
  words.add_function({"POS", "POS(anything)", "The cursor's column.", "IF POS(0)>30 THEN PRINT"},
                     rule(dummy_argument >> compiles<ignore>() >> does<screen_column>()));
  words.add_function({"LPOS", "LPOS(anything)", "The printer's column.", "IF LPOS(0)>60 THEN LPRINT"},
                     rule(dummy_argument >> compiles<ignore>() >> does<printer_column>()));
}

void add_file_printing(Vocabulary& words) {
  const auto to_file = '#' >> number >> does<select_file>() >> ',';
  const auto written = (end | item<Delimited>() % (separator >> does<comma>())) >> end >> does<end_record>();
  words.add_statement(
      {"PRINT", "PRINT [#file,][USING format;][items]",
       "Shows items: ; joins them and , moves to the next zone of 14.", R"(PRINT "SCORE";S,"LIVES";L)"},
      rule(to_file >> print_items >> does<select_screen>()));
  words.add_statement({"WRITE", "WRITE [#file,]items",
                       "Prints with commas and quotes, so that INPUT can read it back.", R"(WRITE "ADA",36)"},
                      rule(outline::shows >> -to_file >> written >> does<select_screen>()));
}

}  // namespace typein::microsoft
