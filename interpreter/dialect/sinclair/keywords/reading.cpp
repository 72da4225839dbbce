// Values from the keyboard and from DATA: INPUT, INKEY$, READ and RESTORE.
#include "dialect/sinclair/keywords/rules.hpp"
#include "dialect/sinclair/statements.hpp"

namespace typein::sinclair {
namespace {

constexpr int read_cost = 15'000;  ///< In T-states.

/// Compiles the assignment of what `take` gives to the target before it.
template <auto take>
void assign_next(Compiler& compiler) {
  const Operand target = compiler.pop();
  compiler.charge(read_cost);
  compiler.need_strings();
  compiler.assign(target,
                  compiler.emit(operation<take>.giving(target.type), {compiler.constant(target.type)}));
  // What it evaluates may call machine code.
  compiler.request_checkpoint();
}

// ---- READ. DATADD is at the comma, colon or ENTER after the last item. ----

Formula compile_item(Runtime& basic, Address pointer) {
  const std::optional<Address> item =
      basic.memory[pointer] == ',' ? pointer + 1 : search_program(basic.memory, pointer, Token::Data);
  if (!item) throw BasicError{Fault::OutOfData};
  return compile_stored_formula(basic, basic.memory.at(*item));
}

Cell data_item(Runtime& basic, Type type) {
  const Address pointer = basic.memory.word(sysvar::datadd);
  auto item = basic.data_items.find(pointer);
  if (item == basic.data_items.end())
    item = basic.data_items.emplace(pointer, compile_item(basic, pointer)).first;
  const Formula& formula = item->second;
  const Cell value = basic.evaluate(formula, type);
  basic.memory.set_word(sysvar::datadd, formula.end);
  return value;
}

void restore(Runtime& basic, Word line) {
  basic.memory.set_word(sysvar::datadd, basic.program.address_of(line.value) - 1);
}
void discard(Compiler& compiler) { compiler.pop(); }

// ---- INPUT. An answer is an expression, unless it is a LINE. ----

void begin_input(Runtime& basic) {
  basic.settle_time();
  basic.machine.editor.begin_input();
}

void end_input(Runtime& basic) {
  basic.machine.editor.end_input();
  end_output(basic);
}

Cell answer(Runtime& basic, Type type) {
  using Kind = spectrum::Question::Kind;
  spectrum::Question question = type == Type::String ? spectrum::Question{Kind::String, R"("")", 1}
                                                     : spectrum::Question{Kind::Number, {}, 0, tokenise};
  question.check = [&](std::string_view codes) -> std::optional<std::size_t> {
    const std::optional<Rejection> rejection =
        is_stop(basic, codes) ? std::nullopt : check_formula(basic, codes, type);
    return rejection ? std::optional(rejection->offset) : std::nullopt;
  };
  const std::string codes = basic.machine.editor.ask(question);
  if (is_stop(basic, codes)) throw BasicError{Fault::StopInInput};
  return basic.evaluate(codes, type);
}

Cell whole_line(Runtime& basic, Type /*type*/) {
  return Cell::of(basic.make_string(basic.machine.editor.ask({})));
}

// ---- INKEY$ ----

String key_string(Runtime& basic, std::optional<std::uint8_t> key) {
  return key ? basic.make_string(std::string(1, static_cast<char>(*key))) : String();
}

String held_key(Runtime& basic) {
  basic.settle_time();
  return key_string(basic, basic.machine.keyboard.inkey());
}

String stream_key(Runtime& basic, Byte stream) {
  if (stream.value > spectrum::stream::last) throw BasicError{Fault::IntegerOutOfRange};
  basic.settle_time();
  return key_string(basic, basic.machine.editor.inkey(stream.value));
}

}  // namespace

void add_reading(Vocabulary& words) {
  words.add_definition(
      Token::Data,
      rule(outline::is<outline::Kind::Passive> >>
           (outline::data_item[expression] >> compiles<discard>()) % ','),
      {"DATA expression,...", "Holds items for READ. After a tape's name, it means an array.",
       R"(READ n,n$: DATA 3,"pigs")"});
  words.add_statement(Token::Read,
                      rule((target >> outline::reads_item >> compiles<assign_next<data_item>>()) % ','),
                      {"READ variable,...", "Takes the next items of DATA.", R"(READ n,n$: DATA 3,"pigs")"});
  words.add_statement(Token::Restore,
                      rule(outline::restores >> passive_line[number_or_zero] >> does<restore>()),
                      {"RESTORE [line]", "Has READ start again, or from that line.", "RESTORE 900"});

  // What starts with a letter is asked for, so a variable that is to be shown goes in brackets.
  constexpr Phrase separator{parse_separator};
  const auto item = '(' >> Phrase{parse_print_items} >> ')' |
                    word(Token::Line) >> target >> compiles<require<Type::String>>() >>
                        compiles<assign_next<whole_line>>() |
                    target >> compiles<assign_next<answer>>() | Phrase{parse_print_item};
  const auto entry = !end >> (separator | item >> (separator | end));
  words.input_tail = rule((separator | end) >> *entry >> does<end_input>());
  words.add_statement(
      Token::Input, rule(outline::asks >> does<begin_input>() >> +entry >> does<end_input>()),
      {"INPUT [items;][LINE] variable", "Prints items in the lower screen, and reads expressions.",
       R"(INPUT "Your age? ";age)"});
  words.explain(Token::Line, {"INPUT LINE name$  or  SAVE name LINE line",
                              "Reads text without quotes, or makes a program start itself.",
                              R"(INPUT "Name? "; LINE n$)"});

  constexpr int poll_cost = 1'300;
  words.add_operand(Token::Inkey,
                    rule('#' >> syntax::Expression(function_binding) >> Then{costs<stream_key, poll_cost>} |
                         Then{costs<held_key, poll_cost>}),
                    {"INKEY$", R"(The key that is down now, or "".)", R"(IF INKEY$="q" THEN STOP)"});
}

}  // namespace typein::sinclair
