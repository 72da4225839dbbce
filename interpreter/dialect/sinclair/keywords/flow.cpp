// Jumps, subroutines, IF and FOR, and the starts and ends of a run.
#include "dialect/zx/keywords/flow.hpp"

#include "dialect/sinclair/keywords/rules.hpp"

namespace typein::sinclair {
namespace {

// ---- GO TO, GO SUB and RETURN ----

void note_line(Runtime& basic, Word line) { note_jump(basic, line_number(line)); }

template <void (*compile)(zx::Compiler&)>
void go(Compiler& compiler) {
  if (compiler.basic.pointers.are_kept) compiler.emit(operation<note_line>, {compiler.peek()});
  compile(compiler);
}

void note_return(Runtime& basic) { note_jump(basic, basic.memory.word(basic.areas.stack_base() + 2)); }

void go_back(Compiler& compiler) {
  if (compiler.basic.pointers.are_kept) compiler.emit(operation<note_return>);
  compile_return(compiler);
}

void branch(Compiler& compiler, const Node& node) {
  compiler.end_condition(node.end, compiler.peek());
  jump_unless_true(compiler, compiler.basic.next_line(compiler.statement()));
}

// ---- FOR and NEXT ----

void name_counter(Compiler& compiler, const Node& node) {
  push_counter(compiler, node);
  point_at_scalar(compiler, *static_cast<Scalar*>(compiler.peek().subject), node.begin);
}

void note_next_pass(Runtime& basic, Scalar& counter) {
  if (counter.address == 0 || !basic.variables.is_loop(counter)) return;
  if (!zx::loop_finished(zx::add(counter.value.as<Number>(), counter.step), counter.limit, counter.step))
    note_jump(basic, counter.loop_start);
}

void close_loop(Compiler& compiler) {
  if (compiler.basic.pointers.are_kept) compiler.emit(operation<note_next_pass>, {compiler.peek()});
  compile_next(compiler);
}

// ---- Starting and stopping ----

void clear(Runtime& basic, Word ramtop) {
  constexpr unsigned least_room = 50;
  Memory& memory = basic.memory;
  if (ramtop.value == 0) ramtop.value = memory.word(sysvar::ramtop);
  basic.release_strings();
  basic.variables.clear();
  basic.invalidate();
  basic.machine.output.cls();
  if (ramtop.value <= memory.word(sysvar::stkend) + least_room ||
      ramtop.value > memory.word(sysvar::p_ramt)) {
    throw BasicError{Fault::BadRamtop};
  }
  basic.areas.set_ramtop(ramtop.value);
}

Transfer run(Runtime& basic, Word line) {
  const std::uint16_t first = line_number(line);
  basic.memory.set_word(sysvar::datadd, basic.program.address_of(0) - 1);
  note_jump(basic, first);
  clear(basic, {0});
  return basic.find_statement(first, 0);
}

Transfer stop() { throw BasicError{Fault::Stop}; }

Transfer go_on(Runtime& basic) {
  basic.resuming_usr = basic.machine.processor.suspended();
  note_jump(basic, basic.memory.word(sysvar::oldppc));
  return basic.find_statement(basic.memory.word(sysvar::oldppc), basic.memory[sysvar::osppc]);
}

Transfer start_again(Runtime& basic) {
  basic.start_again();
  return std::nullopt;
}

void pause(Runtime& basic, Word frames) {
  basic.settle_time();
  basic.machine.pause(frames.value);
  basic.take_poked_jump();
}

}  // namespace

void add_flow(Vocabulary& words) {
  using enum check::Statement::Kind;
  using outline::is;
  constexpr auto counter = variable_name[Lexeme{scan::letter, vm::compiles<name_counter>}];
  words.add_definition(Token::Rem, rule(remark),
                       {"REM text", "A remark, to the end of the line.", "REM move the ship"});
  words.add_statement(
      Token::GoTo, rule(is<Leave> >> destination[number >> end] >> compiles<go<compile_go_to>>()),
      {"GO TO line", "Jumps to that line, or the next there is. It may be computed.", "GO TO 100+10*k"});
  words.add_statement(
      Token::GoSub, rule(outline::line<outline::Link::Call>[number >> end] >> compiles<go<compile_go_sub>>()),
      {"GO SUB line", "Calls a subroutine, which ends with RETURN. The line may be computed.",
       "GO SUB 1000"});
  words.add_statement(Token::Return, rule(is<Return> >> end >> compiles<go_back>()),
                      {"RETURN", "Goes back to just after the last GO SUB.", "IF n=0 THEN RETURN"});
  words.add_statement(Token::If, rule(is<If> >> number >> &word(Token::Then) >> compiles<branch>()),
                      {"IF condition THEN statements", "Skips the rest of the line if the condition is 0.",
                       "IF x>9 THEN GO TO 100"});
  words.explain(Token::Then,
                {"IF condition THEN statements", "Starts what is done when the condition is true.",
                 R"(IF x>9 THEN PRINT "big")"});
  words.add_statement(Token::For, rule(loop_header(counter)),
                      {"FOR letter=first TO last [STEP step]", "Repeats up to NEXT, perhaps not even once.",
                       "FOR i=1 TO 3: PRINT i: NEXT i"});
  words.explain(Token::To, {"FOR letter=first TO last  or  string([first] TO [last])",
                            "Sets the limit of a loop, or slices a string.", R"(PRINT "planet"(2 TO 5))"});
  words.explain(Token::Step, {"FOR letter=first TO last STEP step", "Sets what NEXT adds, in place of 1.",
                              "FOR i=10 TO 0 STEP -2: PRINT i: NEXT i"});
  words.add_statement(Token::Next, rule(is<Next> >> outline::names[counter] >> end >> compiles<close_loop>()),
                      {"NEXT letter", "Ends the body of a FOR loop.", "FOR i=1 TO 3: PRINT i: NEXT i"});
  words.add_statement(
      Token::Clear, rule(outline::restores >> number_or_zero >> does<clear>() >> disturbs),
      {"CLEAR [address]", "Forgets the variables, and keeps BASIC at or below the address.", "CLEAR 59999"});
  words.add_statement(
      Token::Run, rule(is<Leave> >> outline::restores >> destination[number_or_zero >> end] >> does<run>()),
      {"RUN [line]", "Clears the variables and the screen, and starts the program.", "RUN 100"});
  words.add_statement(Token::Stop, rule(is<End> >> end >> does<stop>()),
                      {"STOP", "Breaks off the run, so that CONTINUE can go on.", "IF x<0 THEN STOP"});
  words.add_statement(
      Token::Continue, rule(end >> does<go_on>()),
      {"CONTINUE", "Goes on after STOP or a break, or tries a failed statement again.", "CONTINUE"});
  words.add_statement(Token::New, rule(is<End> >> end >> does<start_again>()),
                      {"NEW", "Forgets the program and its variables, but nothing above RAMTOP.", "NEW"});
  words.add_statement(
      Token::Pause, rule(number >> does<pause>()),
      {"PAUSE frames", "Waits that many fiftieths of a second, or for a key; 0 is for ever.", "PAUSE 50"});
}

}  // namespace typein::sinclair
