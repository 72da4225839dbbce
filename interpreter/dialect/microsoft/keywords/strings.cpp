// The string functions, and the statements that change a string in place: MID$, LSET and RSET.
#include <fmt/core.h>

#include <algorithm>

#include "dialect/microsoft/keywords/rules.hpp"

namespace typein::microsoft {
namespace {

std::size_t offset_of(Byte position) {
  if (position.value == 0) throw BasicError{Fault::InvalidArgument};
  return position.value - 1;
}

/// LEFT$, RIGHT$ and MID$, by StringSpace::part or by its quick form.
template <class Result, Result (StringSpace::*part)(String, std::size_t, std::size_t)>
struct Parts {
  static Result of(Runtime& basic, String string, std::size_t offset, std::size_t count) {
    offset = std::min<std::size_t>(offset, string.length());
    return (basic.strings.*part)(string, offset, std::min(count, string.length() - offset));
  }
  static Result left(Runtime& basic, String string, Byte count) { return of(basic, string, 0, count.value); }
  static Result right(Runtime& basic, String string, Byte count) {
    return of(basic, string, string.length() - std::min(count.value, string.length()), count.value);
  }
};
using Full = Parts<String, &StringSpace::part>;
using Quick = Parts<Maybe<String>, &StringSpace::quick_part>;

String middle(Runtime& basic, String string, Byte position, Byte count) {
  return Full::of(basic, string, offset_of(position), count.value);
}

Maybe<String> quick_middle(Runtime& basic, String string, Byte position, Byte count) {
  return position.value != 0 ? Quick::of(basic, string, position.value - 1, count.value) : std::nullopt;
}

Integer length(Runtime& basic, String string) noexcept {
  return {static_cast<int>(basic.strings.take(string).size())};
}

Integer code(Runtime& basic, String string) {
  const std::string_view text = basic.strings.take(string);
  if (text.empty()) throw BasicError{Fault::InvalidArgument};
  return {static_cast<std::uint8_t>(text.front())};
}

Maybe<Integer> quick_code(Runtime& basic, String string) {
  if (string.length() == 0) return std::nullopt;
  return Integer{static_cast<std::uint8_t>(basic.strings.take(string).front())};
}

String repeat(Runtime& basic, Byte count, Byte character) {
  const Address address = basic.strings.allocate(count.value);
  basic.memory.fill(address, count.value, character.value);
  return basic.strings.temporary(count.value, address);
}

// The original finds the room first, and so loses it if the code is wrong.
String character(Runtime& basic, Single code) {
  const Address address = basic.strings.allocate(1);
  basic.memory[address] = to_byte(basic.to_integer(code));
  return basic.strings.temporary(1, address);
}

void first_character(Compiler& compiler) {
  if (compiler.peek().type == Type::String) compiler.apply(operation<code>);
}

Integer find(Runtime& basic, Byte position, String string, String wanted) {
  const std::size_t offset = offset_of(position);
  const std::string_view needle = basic.strings.take(wanted);
  const std::string_view text = basic.strings.take(string);
  return {offset < text.size() ? static_cast<int>(text.find(needle, offset) + 1) : 0};
}

void require_position(Byte position) { offset_of(position); }

/// Only the types tell whether INSTR's first argument is the position.
void instr(Compiler& compiler) {
  std::vector<Operand> arguments = compiler.pop_list();
  compiler.pop();
  const bool has_position = arguments.front().type != Type::String;
  if (has_position && arguments.size() != 3) {
    compiler.emit(operation<require_position>, {arguments.front()});
    if (arguments.size() > 1) compiler.convert(arguments[1], Type::String);
  }
  if (!has_position) arguments.insert(arguments.begin(), compiler.constant_of(Type::Integer, 1));
  if (arguments.size() != 3) compiler.refuse(Fault::Syntax);
  compiler.push(compiler.emit(operation<find>, {arguments[0], arguments[1], arguments[2]}));
}

template <class Number>
String decimal(Runtime& basic, Number number) {
  return basic.strings.make(basic.arithmetic.text(number));
}

String decimal_of_any(Runtime& basic, Any number) {
  return number.type() == Type::Real ? decimal(basic, number.cell().as<Single>())
                                     : decimal(basic, number.as_double());
}

void str(Compiler& compiler) {
  const Type type = compiler.peek().type;
  if (type == Type::Any) return compiler.apply(operation<decimal_of_any>);
  compiler.apply(type == Type::Double ? operation<decimal<Double>> : operation<decimal<Single>>);
}

String hexadecimal(Runtime& basic, Word number) {
  return basic.strings.make(fmt::format("{:X}", number.value));
}
String octal(Runtime& basic, Word number) { return basic.strings.make(fmt::format("{:o}", number.value)); }

Cell value(Runtime& basic, String string, Type type) {
  const std::string_view text = basic.strings.take(string);
  try {
    const Reading number = basic.arithmetic.read(text, text.empty() ? Type::Real : Type::Double, basic);
    return basic.convert(number.value, number.type, type);
  } catch (const BasicError&) {
    // The original ends the text with a zero for the time being, and an overflow leaves that there.
    if (string.address() > basic.layout.free) basic.memory[string.address() + text.size()] = 0;
    throw;
  }
}

void val(Compiler& compiler) {
  const Type type = compiler.basic.arithmetic.has_types ? Type::Any : Type::Real;
  compiler.push(compiler.emit(operation<value>.giving(type), {compiler.pop(), compiler.constant(type)}));
}

Single free_bytes(Runtime& basic) { return Single::from_int(basic.computer->free_bytes()); }

Single free_for_strings(Runtime& basic, String unused) {
  basic.strings.take(unused);
  basic.strings.collect_garbage();
  const Layout& layout = basic.layout;
  return layout.string_floor != 0 ? Single::from_int(layout.last_free + 1 - layout.string_floor)
                                  : free_bytes(basic);
}

void fre(Compiler& compiler) {
  if (compiler.peek().type == Type::String) return compiler.apply(operation<free_for_strings>);
  compiler.pop();
  compiler.apply(operation<free_bytes>);
}

// ---- Numbers as the bytes that hold them ----

template <Type type>
String pack(Runtime& basic, Cell number) {
  const Address address = basic.strings.allocate(size_of(type));
  store(type, number, basic.memory.at(address));
  return basic.strings.temporary(size_of(type), address);
}

template <Type type>
Cell unpack(Runtime& basic, String string) {
  if (basic.strings.take(string).size() < size_of(type)) throw BasicError{Fault::InvalidArgument};
  return load(type, basic.memory.at(string.address()));
}

template <Type type>
void make_bytes(Compiler& compiler) {
  compiler.push(compiler.emit(operation<pack<type>>, {compiler.convert(compiler.pop(), type)}));
}

template <Type type>
void from_bytes(Compiler& compiler) {
  compiler.apply(operation<unpack<type>>.giving(type));
}

// ---- In place ----

/// Byte by byte from the left, which shows when the two overlap.
void overwrite(Memory& memory, unsigned to, unsigned from, std::size_t length) {
  for (std::size_t i = 0; i < length; ++i) memory[to + i] = memory[from + i];
}

String detached(Runtime& basic, String variable) {
  basic.strings.detach(variable);
  return variable;
}

void replace_middle(Runtime& basic, String variable, Byte position, Byte count, String value) {
  const std::size_t offset = offset_of(position);
  basic.strings.take(value);
  if (count.value == 0) return;
  if (offset >= variable.length()) throw BasicError{Fault::InvalidArgument};
  const std::size_t length =
      std::min<std::size_t>(variable.length() - offset, std::min(count.value, value.length()));
  overwrite(basic.memory, variable.address() + offset, value.address(), length);
}

template <bool to_right>
void justify(Runtime& basic, String variable, String value) {
  const Layout& layout = basic.layout;
  const bool is_in_program =
      variable.length() > 0 && variable.address() > layout.program && variable.address() <= layout.scalars;
  if (is_in_program && layout.last_free < layout.lowest_string() + variable.length())
    basic.strings.collect_garbage();
  basic.strings.take(value);
  // The old text is not copied, and the new place may overlap the value that has just been given up.
  if (is_in_program) variable.describe(variable.length(), basic.strings.allocate(variable.length()));
  const std::size_t length = std::min(variable.length(), value.length());
  const std::size_t padding = variable.length() - length;
  if (to_right) basic.memory.fill(variable.address(), padding, ' ');
  overwrite(basic.memory, variable.address() + (to_right ? padding : 0), value.address(), length);
  if (!to_right) basic.memory.fill(variable.address() + length, padding, ' ');
}

// The original looks for the comma before it checks the type.
constexpr auto string_and_comma = expression >> ',' >> compiles<convert_to<Type::String>>();
constexpr auto position_and_count = number >> (',' >> number | implied_number<String::longest>()) >> ')';

}  // namespace

void add_strings(Vocabulary& words) {
  const auto add = [&](const Help& entry, Then meaning) {
    words.add_function(entry, rule(argument >> meaning));
  };
  add({"LEN", "LEN(string)", "The number of characters.", R"(PRINT LEN("FOUR"))"}, does<length>());
  add({"ASC", "ASC(string)", "The code of the first character.", R"(PRINT ASC("A"))"},
      does<code, quick_code>());
  add({"CHR$", "CHR$(code)", "The character with that code.", "PRINT CHR$(65)"}, does<character>());
  add({"STR$", "STR$(number)", "The number as PRINT would show it.", "PRINT LEN(STR$(42))"}, compiles<str>());
  add({"HEX$", "HEX$(number)", "The number in hexadecimal.", "PRINT HEX$(255)"}, does<hexadecimal>());
  add({"OCT$", "OCT$(number)", "The number in octal.", "PRINT OCT$(64)"}, does<octal>());
  add({"VAL", "VAL(string)", "The number that a string starts with, or 0.", R"(PRINT VAL("12 EGGS"))"},
      compiles<val>());
  words.add_function({"FRE", "FRE(number)  or  FRE(string)",
                      "The free bytes; with a string, after tidying the strings.", R"(PRINT FRE(""))"},
                     rule(dummy_argument >> compiles<fre>()));

  words.add_function({"LEFT$", "LEFT$(string,count)", "The first characters.", R"(PRINT LEFT$("NORTH",1))"},
                     rule('(' >> string_and_comma >> number >> ')' >> does<Full::left, Quick::left>()));
  words.add_function({"RIGHT$", "RIGHT$(string,count)", "The last characters.", R"(PRINT RIGHT$("1984",2))"},
                     rule('(' >> string_and_comma >> number >> ')' >> does<Full::right, Quick::right>()));
  words.add_function(
      {"MID$", "MID$(string,start[,count])", "Part of a string.", R"(PRINT MID$("PLANET",2,4))"},
      rule('(' >> string_and_comma >> position_and_count >> does<middle, quick_middle>()));
  words.add_function({"SPACE$", "SPACE$(count)", "A string of blanks.", R"(PRINT "A"+SPACE$(5)+"B")"},
                     rule(argument >> implied_number<' '>() >> does<repeat>()));
  words.add_function(
      {"STRING$", "STRING$(count,character or code)", "One character, repeated.", R"(PRINT STRING$(20,"-"))"},
      rule('(' >> byte_number >> ',' >> expression >> ')' >> compiles<first_character>() >> does<repeat>()));
  words.add_function({"MEM", "MEM", "The free bytes.", "PRINT MEM"}, rule(does<free_bytes>()));
}

void add_disk_strings(Vocabulary& words) {
  words.add_function({"MKI$", "MKI$(number)", "Packs an integer into 2 bytes.", "P$=MKI$(300)"},
                     rule(argument >> compiles<make_bytes<Type::Integer>>()));
  words.add_function({"MKS$", "MKS$(number)", "Packs a single into 4 bytes.", "P$=MKS$(1.5)"},
                     rule(argument >> compiles<make_bytes<Type::Real>>()));
  words.add_function({"MKD$", "MKD$(number)", "Packs a double into 8 bytes.", "P$=MKD$(1#/3)"},
                     rule(argument >> compiles<make_bytes<Type::Double>>()));
  words.add_function(
      {"CVI", "CVI(string)", "The integer that MKI$ packed into 2 bytes.", "PRINT CVI(MKI$(300))"},
      rule(argument >> compiles<from_bytes<Type::Integer>>()));
  words.add_function(
      {"CVS", "CVS(string)", "The single that MKS$ packed into 4 bytes.", "PRINT CVS(MKS$(1.5))"},
      rule(argument >> compiles<from_bytes<Type::Real>>()));
  words.add_function(
      {"CVD", "CVD(string)", "The double that MKD$ packed into 8 bytes.", "PRINT CVD(MKD$(1#/3))"},
      rule(argument >> compiles<from_bytes<Type::Double>>()));
  words.add_function({"INSTR", "INSTR([start,]string,wanted)", "Where one string is found in another, or 0.",
                      R"(PRINT INSTR("BANANA","NA"))"},
                     rule(compiles<push_name>() >> '(' >> expression % ',' >> ')' >> compiles<instr>()));
  words.add_statement({"MID$", "MID$(string,start[,count])[=string]",
                       "Part of a string, which may also be assigned to.", R"(PRINT MID$("PLANET",2,4))"},
                      rule('(' >> reads[target] >> does<detached>() >> ',' >> position_and_count >> equals >>
                           expression >> does<replace_middle>()));
  words.add_statement({"LSET", "LSET name$=string", "Fills a string from the left, keeping its length.",
                       R"(N$=SPACE$(8):LSET N$="ADA")"},
                      rule(string_target >> equals >> expression >> does<justify<false>>()));
  words.add_statement({"RSET", "RSET name$=string", "Fills a string from the right, keeping its length.",
                       R"(N$=SPACE$(8):RSET N$="42")"},
                      rule(string_target >> equals >> expression >> does<justify<true>>()));
}

}  // namespace typein::microsoft
