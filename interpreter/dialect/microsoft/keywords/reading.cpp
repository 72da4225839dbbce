// READ and DATA, and INKEY$.
#include "dialect/microsoft/keywords/reading.hpp"

namespace typein::microsoft {
namespace {

/// Moves the data pointer to the comma or DATA before the next item.
void find_data(Runtime& basic) {
  const Cursor base = basic.memory.at(0);
  if (base[basic.reading.address] == ',') return;
  for (Cursor at = base + basic.reading.address;; at = basic.lexicon.end_of_statement(at)) {
    if (*at == 0) {
      if (word_at(at + 1) == 0) throw BasicError{Fault::OutOfData};
      // Unlike the pointer, its line is not put back if the READ fails.
      basic.data.line = basic.reading.line = word_at(at + 3);
      at += 4;
    }
    at = skip_blanks(at + 1);
    if (basic.lexicon.tokens[*at] == token::Data) {
      basic.reading.address = at - base;
      return;
    }
  }
}

Reading data_number(Runtime& basic, Cursor at, Type type) {
  const Address address = at - basic.memory.at(0);
  DataNumber& known = basic.data_numbers[address];
  if (known.wanted == type && same_text(basic.memory.text(address, known.text.size()), known.text))
    return known.reading;
  const Reading number = basic.arithmetic.read(text_at(at), type, basic);
  const Cursor separator = skip_blanks(at + number.length);
  // The message about an overflow comes at each reading.
  if (!number.overflowed && (*separator == ',' || ends_statement(*separator)))
    known = {{at, separator + 1}, type, number};
  return number;
}

void begin_reading(Runtime& basic) noexcept { basic.reading = basic.data; }

// A READ that fails leaves the pointer where it was, whatever it has read by then.
void end_reading(Runtime& basic) noexcept { basic.data = basic.reading; }

Cell data_item(Runtime& basic, Type type) {
  find_data(basic);
  return take_item(basic, type, true);
}

void check_separator(Runtime& basic) {
  const Cursor separator = basic.memory.at(basic.reading.address);
  if (*separator != ',' && !ends_statement(*separator))
    basic.blame(basic.reading.line, {Fault::Syntax}, separator);
}

void restore(Runtime& basic) { basic.data = basic.program.start(); }
void restore_to(Runtime& basic, LineReference line) { basic.data = basic.program.line(line.number).start(); }

String key_if_any(Runtime& basic) {
  const std::optional<char> key = basic.computer->poll_key();
  return key ? basic.strings.make(std::string(1, *key)) : basic.strings.empty();
}

}  // namespace

Item string_item(const Runtime& basic, Cursor at, bool in_data) {
  at = skip_blanks(at);
  if (*at == '"') {
    const Cursor end = end_of_string(at + 1);
    return {at + 1, end, *end == '"' ? skip_blanks(end + 1) : end};
  }
  const ItemSigns& signs = basic.profile.item_signs;
  const std::uint8_t stop = in_data ? ':' : signs.answer_end;
  Cursor next = at;
  while (*next != 0 && *next != ',' && *next != stop) ++next;
  Cursor end = next;
  while (end > at && end[-1] == signs.padding) --end;
  return {at, end, next};
}

Cell take_item(Runtime& basic, Type type, bool in_data) {
  const Cursor base = basic.memory.at(0);
  const Cursor at = skip_blanks(base + basic.reading.address + 1);
  if (type == Type::String) {
    const Item item = string_item(basic, at, in_data);
    basic.reading.address = item.next - base;
    return Cell::of(basic.strings.temporary(item.end - item.begin, item.begin - base));
  }
  const Reading number =
      in_data ? data_number(basic, at, type) : basic.arithmetic.read(text_at(at), type, basic);
  basic.reading.address = skip_blanks(at + number.length) - base;
  return basic.convert(number.value, number.type, type);
}

void fill_input_buffer(Runtime& basic, std::string_view line) {
  basic.reading.address = basic.layout.workspace.input_line - 1;
  basic.memory.set_text(basic.reading.address, ',' + std::string(line.substr(0, longest_line)) + '\0');
}

void add_reading(Vocabulary& words) {
  words.add_statement({"DATA", "DATA item,...", "Holds items for READ.", "READ N,N$:DATA 3,PIGS"},
                      rule(is<Flow::Passive> >> notes<note::data>[rest_of_statement]));
  words.add_statement(
      {"READ", "READ variable,...", "Takes the next items of DATA.", "READ N,N$:DATA 3,PIGS"},
      rule(does<begin_reading>() >>
           (target >> outline::reads_item >> compiles<assign_next<data_item>>() >> does<check_separator>()) %
               ',' >>
           end >> does<end_reading>()));
  words.add_function(
      {"INKEY$", "INKEY$", R"(A key that has been pressed, or "", without waiting.)", "K$=INKEY$"},
      rule(does<key_if_any>()));
}

void add_restore(Vocabulary& words) {
  words.add_statement({"RESTORE", "RESTORE", "Has READ start again from the first DATA.", "RESTORE"},
                      rule(outline::restores >> does<restore>()));
}

void add_restore_to_line(Vocabulary& words) {
  // Anything but a line number reads as 0.
  const auto line = outline::line<Link::Data>[line_number] | implied_line<0>();
  words.add_statement(
      {"RESTORE", "RESTORE [line]", "Has READ start again, or from that line.", "RESTORE 900"},
      rule(outline::restores >> (end >> does<restore>() | line >> does<restore_to>())));
}

}  // namespace typein::microsoft
