// SAVE, LOAD, VERIFY and MERGE.
#include <algorithm>

#include "dialect/sinclair/cassette.hpp"
#include "dialect/sinclair/keywords/rules.hpp"
#include "dialect/sinclair/named_files.hpp"

namespace typein::sinclair {
namespace {

using FileType = TapeRequest::Type;

// Each part of the statement fills in the runtime's request.

void name_file(Runtime& basic, String name, bool saving) {
  basic.tape_request = {FileType::Program, std::string(name.text()), spectrum::TapeHeader::no_start_line};
  const bool may_be_long = name.text().find('/') != std::string_view::npos || names_text(basic.tape_request);
  const bool too_long = name.size() > spectrum::TapeHeader::name_length && !may_be_long;
  if (saving && (name.size() == 0 || too_long)) throw BasicError{Fault::BadFileName};
}

void of_code(Runtime& basic, Word start, Word length) {
  basic.tape_request = {FileType::Code, basic.tape_request.name, start.value, length.value};
}

void of_array(Runtime& basic, char letter, FileType type) {
  basic.tape_request = {type, basic.tape_request.name, 0, 0, letter};
}

void starting_at(Runtime& basic, Word line) { basic.tape_request.start = line.value; }

template <auto action>
void act(Runtime& basic) {
  action(basic, basic.tape_request);
  end_output(basic);
}

Transfer load_file(Runtime& basic) {
  basic.publish_state();
  if (const std::optional<std::uint16_t> line = load(basic, basic.tape_request))
    return basic.find_statement(*line, 0);
  // The machine reads on from where the old program's text was.
  if (basic.tape_request.type == FileType::Program && basic.current->statement.line != direct_mode)
    throw BasicError{Fault::Syntax};
  end_output(basic);
  // Code that covers the system variables goes on after the SAVE that recorded it.
  return basic.resumption();
}

/// How many codes of its line come after the running statement.
std::ptrdiff_t rest_of_line(const Runtime& basic) {
  const Position position = basic.current->statement;
  const Cursor start = basic.text_begin(position) + position.address;
  const Cursor end = basic.text_end(position);
  const Cursor first = end_of_statement(start, end);
  Cursor last = first;
  while (last < end && *last != code::enter) last = end_of_statement(last + 1, end);
  return last - first;
}

Transfer merge_file(Runtime& basic) {
  basic.publish_state();
  const Position position = basic.current->statement;
  const std::ptrdiff_t rest = rest_of_line(basic);
  const std::vector<std::uint16_t> merged = merge(basic, basic.tape_request);
  end_output(basic);
  const auto is_merged = [&](const Program::Line& line) {
    return std::ranges::find(merged, line.number) != merged.end();
  };
  const Program::Line* line = basic.program.find(position.line);
  if (line == nullptr || (rest > 0 && !is_merged(*line))) return basic.resumption();

  // If its line was replaced, the machine reads on from as far before the new one as it had left of the old.
  if (is_merged(*line) && basic.memory[line->address - 1 - rest] != code::enter)
    throw BasicError{Fault::Syntax};
  // It has already found the next line, and what comes from the tape goes in before that.
  const auto later = basic.program.lines_after(line->address);
  const auto next = std::ranges::find_if_not(later, is_merged);
  return next != later.end() ? next->start() : Position{Runtime::finished, position.line, position.part};
}

}  // namespace

void add_tapes(Vocabulary& words) {
  constexpr int screen_length = spectrum::printer_buffer - spectrum::display_file;
  const auto screen = word(Token::Screen) >> implied_number<spectrum::display_file>() >>
                      implied_number<screen_length>() >> does<of_code>();
  const auto array_name = variable_name[letter >> ('$' >> implied<FileType::CharacterArray>() |
                                                   implied<FileType::NumberArray>())];
  const auto array = [](auto its_name) {
    return word(Token::Data) >> its_name >> '(' >> ')' >> does<of_array>();
  };
  const auto any_code =
      word(Token::Code) >> number_or_zero >> (',' >> number | implied_number<0>()) >> does<of_code>();
  const auto loaded =
      screen | array(outline::sets[array_name]) | any_code | outline::is<outline::Kind::Leave>;
  const auto name = string >> implied<false>() >> does<name_file>();

  words.add_statement(
      Token::Save,
      rule(outline::utility >> string >> implied<true>() >> does<name_file>() >>
           -(screen | array(array_name) | word(Token::Code) >> two_numbers >> does<of_code>() |
             word(Token::Line) >> outline::line<outline::Link::Hint>[number] >> does<starting_at>()) >>
           end >> does<act<save>>()),
      {"SAVE name [LINE line or CODE start,length or SCREEN$ or DATA letter()]",
       "Saves on tape; at the prompt, a name that ends in .bas saves text.", R"(SAVE "game" LINE 10)"});
  words.add_statement(Token::Load, rule(outline::utility >> name >> loaded >> end >> does<load_file>()),
                      {"LOAD name [CODE [start[,length]] or SCREEN$ or DATA letter()]",
                       R"(Loads from tape, or from a .bas or .asm file; "" takes the next of its kind.)",
                       R"(LOAD "" CODE 60000)"});
  words.add_statement(Token::Verify,
                      rule(outline::utility >> name >> -(screen | array(array_name) | any_code) >> end >>
                           does<act<verify>>()),
                      {"VERIFY name [CODE [start[,length]] or DATA letter()]",
                       "Compares what is on tape with what is in memory.", R"(VERIFY "game")"});
  words.add_statement(
      Token::Merge, rule(outline::merges >> name >> end >> does<merge_file>()),
      {"MERGE name", "Adds the lines and variables of a program on tape.", R"(MERGE "subs")"});
}

}  // namespace typein::sinclair
