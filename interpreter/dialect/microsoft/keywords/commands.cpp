// The commands that show and change the program, and CLEAR. Most end the run, even inside a program.
#include <map>

#include "dialect/microsoft/keywords/rules.hpp"

namespace typein::microsoft {
namespace {

Transfer list(Runtime& basic, LineReference first, LineReference last, bool to_printer) {
  basic.refuse_if_protected();
  Output& output = to_printer ? static_cast<Output&>(basic.printer) : *basic.output;
  basic.environment.console.mark_listing(true);
  for (const Program::Line& line : basic.program.lines(first.resolve(basic), last.resolve(basic))) {
    const std::string text = basic.program.text(line);
    output.write_listed(basic.files.system.has_code_page ? basic.lexicon.rules.encode(text) : text);
    output.new_line();
    basic.current_line = line.number;
  }
  basic.environment.console.mark_listing(false);
  return std::nullopt;
}

Transfer erase_program(Runtime& basic) {
  basic.program.clear();
  basic.set_protected(false);
  basic.tracing = basic.edited = false;
  basic.clear();
  basic.environment.storage.program_loaded({}, basic.actor());
  return std::nullopt;
}

Transfer delete_lines(Runtime& basic, LineReference first, LineReference last) {
  basic.program.erase(lines_to_delete(basic, first, last));
  basic.note_edit();
  basic.clear();
  return std::nullopt;
}

Transfer edit(Runtime& basic, LineReference line) {
  basic.prompt.edit_line = basic.program.line(basic.current_line = line.resolve(basic)).number;
  basic.refuse_if_protected();
  basic.prompt.says_ok = false;
  return std::nullopt;
}

/// For `AUTO 100,` which keeps the step of the time before.
constexpr LineReference same_step{-2};

Transfer number_lines(Runtime& basic, LineReference first, LineReference step) {
  const unsigned size = step.number == same_step.number ? basic.auto_step : step.number;
  if (size == 0) throw BasicError{Fault::InvalidArgument};
  basic.auto_step = size;
  basic.prompt.numbering = {first.resolve(basic), basic.auto_step};
  basic.prompt.says_ok = false;
  return std::nullopt;
}

// ---- RENUM ----

using NewNumbers = std::map<std::uint16_t, std::uint16_t>;

void renumber_references(Runtime& basic, const Program::Line& line, const NewNumbers& numbers) {
  std::array<Token, 2> before{};
  for (Cursor at = skip_blanks(basic.program.tokens(line)); *at != 0;
       at = skip_blanks(at + basic.lexicon.length(at))) {
    const bool turns_trapping_off =
        before == std::array<Token, 2>{token::Error, token::Goto} && word_at(at + 1) == 0;
    before = {before[1], basic.lexicon.token(at)};
    if (*at != token::LineNumber || turns_trapping_off) continue;
    if (const auto found = numbers.find(word_at(at + 1)); found != numbers.end()) {
      basic.memory.set_word(at + 1 - basic.memory.at(0), found->second);
    } else {
      basic.screen.finish_line();
      basic.screen.write("Undefined line " + std::to_string(word_at(at + 1)) + " in " +
                         std::to_string(line.number));
    }
  }
}

Transfer renumber(Runtime& basic, LineReference start, LineReference from, LineReference step) {
  NewNumbers numbers;
  unsigned next = start.resolve(basic);
  if (step.number == 0) throw BasicError{Fault::InvalidArgument};
  for (const Program::Line& line : basic.program.lines()) {
    const bool stays = line.number < from.resolve(basic);
    if (stays ? line.number >= next : next > highest_line_number) throw BasicError{Fault::InvalidArgument};
    numbers.emplace(line.number, stays ? line.number : std::exchange(next, next + step.number));
  }
  for (const Program::Line& line : basic.program.lines()) renumber_references(basic, line, numbers);
  for (const Program::Line& line : basic.program.lines())
    basic.memory.set_word(line.address + 2, numbers.at(line.number));
  basic.program.reindex();
  basic.note_edit();
  basic.invalidate();
  return std::nullopt;
}

// ---- CLEAR ----

void ignore_string_space(Integer size) {
  if (size.value < 0) throw BasicError{Fault::InvalidArgument};
}

Single stack_top(Runtime& basic) {
  return Single::from_int(basic.layout.stack_top + basic.profile.stack.above);
}
Single stack_size(Runtime& basic) {
  return Single::from_int(basic.layout.stack_top - basic.layout.last_string);
}

void clear(Runtime& basic, Word top, Word stack) {
  const int smallest_stack = basic.profile.stack.margin + 5;
  constexpr int least_room = 21;
  if (top.value == 0 || stack.value == 0) throw BasicError{Fault::InvalidArgument};
  const int stack_top = top.value - basic.profile.stack.above;
  if (stack.value < smallest_stack || stack_top - stack.value < basic.layout.scalars + least_room ||
      top.value + basic.profile.stack.above > static_cast<int>(Memory::size)) {
    throw BasicError{Fault::OutOfMemory};
  }
  basic.layout.stack_top = stack_top;
  basic.layout.last_string = stack_top - stack.value;
  basic.clear();
}

/// Matches, and takes nothing, if the statement may end after a comma or does not end here.
Cursor scan_after_comma(const Profile& profile, Cursor at) {
  return profile.habits.clear_ends_in_comma || !ends_statement(*at) ? at : nullptr;
}

void set_tracing(Runtime& basic, bool tracing) {
  if (std::exchange(basic.tracing, tracing) != tracing) basic.invalidate();
}

}  // namespace

std::span<const Program::Line> lines_to_delete(const Runtime& basic, LineReference first,
                                               LineReference last) {
  const auto lines = basic.program.lines(first.resolve(basic), last.resolve(basic));
  const bool to_end = last.number > highest_line_number && basic.profile.habits.deletes_to_end;
  if (lines.empty() || (lines.back().number != last.resolve(basic) && !to_end))
    throw BasicError{Fault::InvalidArgument};
  return lines;
}

bool parse_line_range(syntax::Parser& parser, Cursor& at) {
  const auto to_last = implied_line<highest_line_number + 1>();
  return syntax::parse(
      (end >> implied_line<0>() >> to_last |
       (line_or_dot | implied_line<0>()) >> (word("-") >> (line_or_dot | to_last) | compiles<push_copy>())) >>
          end,
      parser, at);
}

void add_commands(Vocabulary& words) {
  words.add_statement({"LIST", "LIST [first][-[last]]", "Shows the program.", "LIST 100-200"},
                      rule(line_range >> implied<false>() >> does<list>()));
  words.add_statement({"LLIST", "LLIST [first][-[last]]", "Lists the program on the printer.", "LLIST 100-"},
                      rule(line_range >> implied<true>() >> does<list>()));
  words.add_statement({"NEW", "NEW", "Forgets the program and its variables.", "NEW"},
                      rule(is<Flow::End> >> end >> does<erase_program>()));
  words.add_statement(
      {"DELETE", "DELETE [first][-last]", "Removes lines from the program.", "DELETE 100-200"},
      rule(line_range >> does<delete_lines>()));
  words.add_statement({"EDIT", "EDIT line", "Offers a line for changing.", "EDIT 100"},
                      rule((line_or_dot | implied_line<0>()) >> end >> does<edit>()));
  words.add_statement(
      {"AUTO", "AUTO [first][,step]", "Offers line numbers as you type, until Ctrl-C.", "AUTO 100,10"},
      rule((line_number | dot | end >> implied_line<10>() | implied_line<0>()) >>
           (',' >> (line_number | implied<same_step>()) | implied_line<10>()) >> end >>
           does<number_lines>()));
  words.add_statement(
      {"RENUM", "RENUM [new][,[old][,step]]", "Renumbers the lines and the jumps to them.", "RENUM 100,,5"},
      rule((line_number | dot | implied_line<10>()) >>
           (',' >> (line_or_dot | implied_line<0>()) | implied_line<0>()) >>
           (',' >> line_number | implied_line<10>()) >> end >> does<renumber>()));
  words.add_statement({"TRON", "TRON", "Shows each line's number as it runs.", "TRON"},
                      rule(implied<true>() >> does<set_tracing>() >> disturbs));
  words.add_statement({"TROFF", "TROFF", "Stops showing line numbers as they run.", "TROFF"},
                      rule(implied<false>() >> does<set_tracing>() >> disturbs));
}

void add_clear(Vocabulary& words) {
  const auto comma = -(',' >> Term{scan_after_comma});
  words.add_statement(
      {"CLEAR", "CLEAR [,[top of memory][,stack size]]", "Forgets all variables and closes the files.",
       "CLEAR ,&HBFFF"},
      rule(outline::restores >> -(!end >> !lit(',') >> number >> does<ignore_string_space>()) >> comma >>
           (!end >> !lit(',') >> number | does<stack_top>()) >> comma >>
           (!end >> number | does<stack_size>()) >> end >> does<clear>() >> disturbs));
}

}  // namespace typein::microsoft
