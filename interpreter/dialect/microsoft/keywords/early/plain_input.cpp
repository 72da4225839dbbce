// INPUT in the older profiles, which assigns each item as it comes to it and asks for more if it must.
// Each of them runs on a HomeComputer.
#include "dialect/microsoft/home_computer.hpp"
#include "dialect/microsoft/keywords/reading.hpp"

namespace typein::microsoft {
namespace {

/// Gives whether there is anything on the line.
bool read_line(Runtime& basic, std::string_view marks) {
  std::optional<std::string> line = basic.computer->redirected_line();
  basic.input_is_redirected = line.has_value();
  if (!line) line = static_cast<HomeComputer&>(*basic.computer).ask(marks);
  fill_input_buffer(basic, *line);
  return !line->empty();
}

void show_prompt(Runtime& basic, String prompt) { basic.screen.write(basic.strings.take(prompt)); }

// An empty line leaves every variable as it was.
vm::Detour ask(Runtime& basic, Position following) {
  if (basic.in_direct_mode()) throw BasicError{Fault::IllegalDirect};
  if (read_line(basic, "?") || basic.input_is_redirected) return {};
  return {following};
}

void push_end_of_statement(Compiler& compiler, const Node& node) {
  compiler.push(compiler.constant(compiler.position_at(compiler.basic.lexicon.end_of_statement(node.end))));
}

vm::Detour ask_for_more(Runtime& basic, Position /*following*/) {
  if (basic.memory[basic.reading.address] != ',') read_line(basic, "??");
  return {};
}

vm::Detour ask_or_skip(Runtime& basic, Position following) {
  if (basic.memory[basic.reading.address] == ',' || read_line(basic, "??")) return {};
  return {following};
}

vm::Detour check_separator(Runtime& basic) {
  const std::uint8_t separator = basic.memory[basic.reading.address];
  if (separator == ',' || ends_statement(separator)) return {};
  if (basic.input_is_redirected) throw BasicError{Fault::BadFileData};
  basic.screen.write_line(basic.wording.redo);
  return {basic.whole_statement()};
}

void finish(Runtime& basic) {
  if (basic.memory[basic.reading.address] != 0 && !basic.input_is_redirected)
    basic.screen.write_line("?EXTRA IGNORED");
}

template <auto ask_if_short>
bool parse_items(syntax::Parser& parser, Cursor& at) {
  const auto item = target >> compiles<push_end_of_statement>() >> does<ask_if_short>() >>
                    compiles<assign_next<answer>>() >> does<check_separator>();
  return syntax::parse(
      compiles<push_end_of_statement>() >> does<ask>() >> item % ',' >> end >> does<finish>(), parser, at);
}

void add_input(Vocabulary& words, Phrase answers) {
  const auto prompt = Lexeme{scan::string, vm::compiles<push_string_constant>} >> ';' >> does<show_prompt>();
  words.add_statement({"INPUT", R"(INPUT ["prompt";]variable,...)", "Reads items from the keyboard.",
                       R"(INPUT "NAME AND AGE";N$,A)"},
                      rule(outline::asks >> -prompt >> answers));
}

}  // namespace

bool parse_answers(syntax::Parser& parser, Cursor& at) { return parse_items<ask_for_more>(parser, at); }
void add_plain_input(Vocabulary& words) { add_input(words, Phrase{parse_answers}); }
void add_skippable_input(Vocabulary& words) { add_input(words, Phrase{parse_items<ask_or_skip>}); }

}  // namespace typein::microsoft
