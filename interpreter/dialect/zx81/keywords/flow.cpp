// Jumps, subroutines, IF and FOR; the starts and ends of a run; and its speed.
#include "dialect/zx/keywords/flow.hpp"

#include "dialect/zx81/keywords/rules.hpp"

namespace typein::zx81 {
namespace {

void go_sub(Compiler& compiler) {
  const Position position = compiler.statement();
  // RETURN goes by the line's number plus one, which need not lead to the line that comes next. If it leads
  // nowhere, the report names the RETURN.
  if (compiler.basic.next_line(position).line <= position.line) return compile_go_sub_by_number(compiler);
  compile_go_sub(compiler);
}

void branch(Compiler& compiler) {
  compiler.end_condition();
  jump_unless_true(compiler, compiler.basic.next_line(compiler.statement()));
}

void clear(Runtime& basic) {
  basic.release_strings();
  basic.variables.clear();
  basic.invalidate();
}

Transfer run(Runtime& basic, Word line) {
  const std::uint16_t first = line_number(line);
  clear(basic);
  return basic.find_statement(first, 0);
}

Transfer stop() { throw BasicError{Fault::Stop}; }

Transfer go_on(Runtime& basic) { return basic.find_statement(basic.memory.word(sysvar::oldppc), 0); }

Transfer start_again(Runtime& basic) {
  basic.start_again();
  return std::nullopt;
}

void pause(Runtime& basic, Word frames) {
  basic.settle_time();
  basic.machine.pause(frames.value);
}

void set_slow(Runtime& basic, bool slow) {
  basic.settle_time();
  basic.machine.set_slow(slow);
  basic.hasten_safepoint();
}

}  // namespace

void add_flow(zx::Vocabulary& words) {
  using enum check::Statement::Kind;
  using outline::is;
  using zx::destination;
  constexpr auto counter = zx::variable_name[Lexeme{zx::scan::letter, vm::compiles<zx::push_counter>}];
  words.add_definition(
      Token::Rem, rule(zx::remark),
      {"REM text", "A remark. In the first line, its bytes start at 16514.", "REM MOVE THE SHIP"});
  words.add_statement(
      Token::GoTo, rule(is<Leave> >> destination[number >> end] >> compiles<zx::compile_go_to>()),
      {"GOTO line", "Jumps to that line, or the next there is. It may be computed.", "GOTO 100+10*K"});
  words.add_statement(
      Token::GoSub, rule(outline::line<outline::Link::Call>[number >> end] >> compiles<go_sub>()),
      {"GOSUB line", "Calls a subroutine, which ends with RETURN. The line may be computed.", "GOSUB 1000"});
  words.add_statement(Token::Return, rule(is<Return> >> end >> compiles<zx::compile_return>()),
                      {"RETURN", "Goes back to the line after the last GOSUB.", "IF N=0 THEN RETURN"});
  words.add_statement(Token::If, rule(is<If> >> number >> &word(Token::Then) >> compiles<branch>()),
                      {"IF condition THEN statement", "Does the statement unless the condition is 0.",
                       "IF X>9 THEN GOTO 100"});
  words.explain(Token::Then,
                {"IF condition THEN statement", "Starts what is done when the condition is true.",
                 R"(IF X>9 THEN PRINT "BIG")"});
  words.add_statement(
      Token::For, rule(zx::loop_header(counter)),
      {"FOR letter=first TO last [STEP step]", "Repeats up to NEXT, perhaps not even once.", "FOR I=1 TO 3"});
  words.explain(Token::To, {"FOR letter=first TO last  or  string([first] TO [last])",
                            "Sets the limit of a loop, or slices a string.", R"(PRINT "PLANET"(2 TO 5))"});
  words.explain(Token::Step, {"FOR letter=first TO last STEP step", "Sets what NEXT adds, in place of 1.",
                              "FOR I=10 TO 0 STEP -2"});
  words.add_statement(Token::Next,
                      rule(is<Next> >> outline::names[counter] >> end >> compiles<zx::compile_next>()),
                      {"NEXT letter", "Ends the body of a FOR loop.", "NEXT I"});
  words.add_statement(Token::Clear, rule(end >> does<clear>() >> disturbs),
                      {"CLEAR", "Forgets the variables.", "CLEAR"});
  words.add_statement(Token::Run, rule(is<Leave> >> destination[number_or_zero >> end] >> does<run>()),
                      {"RUN [line]", "Forgets the variables, and starts the program.", "RUN 100"});
  words.add_statement(Token::Stop, rule(is<End> >> end >> does<stop>()),
                      {"STOP", "Breaks off the run, so that CONT can go on.", "IF X<0 THEN STOP"});
  words.add_statement(
      Token::Continue, rule(end >> does<go_on>()),
      {"CONT", "Goes on after STOP or a break, or tries a failed line again, as after a full screen.",
       "CONT"});
  words.add_statement(Token::New, rule(is<End> >> end >> does<start_again>()),
                      {"NEW", "Forgets the program and its variables, but nothing from RAMTOP up.", "NEW"});
  words.add_statement(
      Token::Pause, rule(number >> end >> does<pause>()),
      {"PAUSE frames", "Waits that many fiftieths of a second, or for a key; from 32768 up is for ever.",
       "PAUSE 50"});
  words.add_statement(own_token::fast, rule(end >> implied<false>() >> does<set_slow>()),
                      {"FAST", "Runs four times as fast. The original shows no picture meanwhile.", "FAST"});
  words.add_statement(own_token::slow, rule(end >> implied<true>() >> does<set_slow>()),
                      {"SLOW", "Goes back to the usual speed, at which FRAMES counts.", "SLOW"});
}

}  // namespace typein::zx81
