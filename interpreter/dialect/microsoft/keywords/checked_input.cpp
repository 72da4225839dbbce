// The INPUT that checks the whole line before it assigns, and LINE INPUT and INPUT$.
#include <algorithm>
#include <span>

#include "base/text.hpp"
#include "dialect/microsoft/keywords/file_rules.hpp"
#include "dialect/microsoft/keywords/reading.hpp"

namespace typein::microsoft {
namespace {

// ---- INPUT ----

/// The compiler fills this in as it meets the parts of the statement.
struct Question {
  bool stays_on_line = false;
  std::string prompt;
  bool question_mark = true;
  std::vector<Type> answers;
  /// A syntax error in the list of variables is met while the line is checked against it, and ends that.
  enum class Slip : std::uint8_t { None, AfterVariable, AfterComma } slip = Slip::None;
};

Question& question(Compiler& compiler, std::size_t depth = 0) {
  return *static_cast<Question*>(compiler.peek(depth).input);
}
void begin_question(Compiler& compiler) { compiler.push(Compiler::reference(compiler.keep(Question{}))); }
void stay_on_line(Compiler& compiler) { question(compiler).stays_on_line = true; }
void drop_question_mark(Compiler& compiler) { question(compiler).question_mark = false; }

void set_prompt(Compiler& compiler, const Node& node) {
  question(compiler).prompt = trim_back(node.text().substr(1), "\"");
  // The prompt is a copy, so a poke into it must bring a recompilation.
  compiler.basic.memory.watch(compiler.address_of(node.begin), compiler.address_of(node.end));
}

/// Leaves the line in the input buffer, with a comma before it.
std::size_t read_answer(Runtime& basic, const Question& question) {
  basic.screen.write(question.prompt);
  if (question.question_mark) basic.screen.write("? ");
  basic.screen.answer_stays_on_line = question.stays_on_line;
  const std::string line = basic.editor.read_answer(question.stays_on_line);
  basic.screen.answer_stays_on_line = false;
  fill_input_buffer(basic, line);
  return std::min(line.size(), String::longest);
}

bool answers_fit(Runtime& basic, const Question& question) {
  Cursor at = basic.memory.at(basic.layout.workspace.input_line - 1);
  const std::size_t unchecked =
      question.slip == Question::Slip::AfterVariable && !question.answers.empty() ? 1 : 0;
  for (const Type type : std::span(question.answers).first(question.answers.size() - unchecked)) {
    if (*at != ',') return false;
    if (type == Type::String) {
      at = string_item(basic, at + 1, false).next;
      continue;
    }
    const Reading number = basic.arithmetic.read(text_at(at + 1), type, basic);
    if (number.overflowed) return false;
    at = skip_blanks(at + 1 + number.length);
  }
  return *at == 0 || question.slip != Question::Slip::None;
}

// Nothing is assigned until the whole line has been found to fit. Otherwise the statement starts again.
vm::Detour ask(Runtime& basic, const Question& question) {
  read_answer(basic, question);
  if (answers_fit(basic, question)) return {};
  basic.screen.write_line(basic.wording.redo);
  return {basic.whole_statement()};
}

void emit_question(Compiler& compiler) {
  // Subscripts are passed over until the values are assigned.
  const std::string_view text = trim_back(compiler.before_error);
  const std::string_view list = text.substr(text.rfind('"') + 1);
  if (!text.empty() && std::ranges::count(list, '(') == std::ranges::count(list, ')'))
    question(compiler).slip =
        text.ends_with(',') ? Question::Slip::AfterComma : Question::Slip::AfterVariable;
  compiler.emit(operation<ask>, {compiler.peek()});
}

void expect_answer(Compiler& compiler) {
  question(compiler, 1).answers.push_back(compiler.peek().type);
  if (question(compiler, 1).slip == Question::Slip::None) return assign_next<answer>(compiler);
  compiler.pop();
}

void read_whole_line(Runtime& basic, const Question& question, String variable) {
  const std::size_t length = read_answer(basic, question);
  basic.strings.assign(variable, basic.strings.temporary(length, basic.layout.workspace.input_line));
}

// ---- Keys and characters ----

template <class Source>
String characters(Runtime& basic, Byte count, Source next) {
  if (count.value == 0) throw BasicError{Fault::InvalidArgument};
  std::string text;
  while (text.size() < count.value) text += next();
  return basic.strings.make(text);
}

String keys(Runtime& basic, Byte count) {
  return characters(basic, count, [&] {
    const char key = basic.editor.read_key();
    if (key == '\3') throw BasicError{Fault::BreakRepeat};
    return key;
  });
}

}  // namespace

void add_checked_input(Vocabulary& words) {
  const auto prompt =
      compiles<begin_question>() >> -(';' >> compiles<stay_on_line>()) >>
      -(Lexeme{scan::string, vm::compiles<set_prompt>} >> (';' | ',' >> compiles<drop_question_mark>()));
  words.add_statement({"INPUT", R"(INPUT[;]["prompt";]variable,...  or  INPUT #file,variable,...)",
                       "Reads items from the keyboard or a file.", R"(INPUT "NAME AND AGE";N$,A)"},
                      rule(items_from_file | outline::asks >> prompt >> compiles<emit_question>() >>
                                                 (target >> compiles<expect_answer>()) % ','));
  words.add_statement({"LINE", R"(LINE INPUT[;]["prompt";]name$  or  LINE INPUT #file,name$)",
                       "Reads a whole line, commas and all.", R"(LINE INPUT "ADDRESS: ";A$)"},
                      rule(word("INPUT") >> (line_from_file | prompt >> compiles<drop_question_mark>() >>
                                                                  string_target >> does<read_whole_line>())));

  words.explain({"INPUT$", "INPUT$(count[,[#]file])",
                 "Waits for that many keys, unechoed, or reads them from a file.", "K$=INPUT$(1)"});
  words.operands.add(words.lexicon.find("INPUT")->code,
                     rule(lit('$') >> '(' >> number >>
                          (',' >> file_number >> ')' >> does<file_characters>() | ')' >> does<keys>())));
}

}  // namespace typein::microsoft
