// Jumps, subroutines, IF, the ends of a run, and the trapping of errors.
#include "dialect/microsoft/keywords/rules.hpp"

namespace typein::microsoft {
namespace {

using vm::Instruction;

vm::LineNumber destination(const Operand& line) {
  return {static_cast<std::uint16_t>(line.cell().as<LineReference>().number)};
}

// ---- GOTO, GOSUB and ON ----

void go_to(Compiler& compiler) { compiler.jump(destination(compiler.pop())); }

/// The first input of a call is the position to return to.
void note_return(Frame& frame, const Instruction* call, Instruction* resume) {
  frame.resume = static_cast<Cell*>(call->inputs[0])->as<Position>();
  frame.code = resume;
}

[[gnu::noinline]] Instruction* call_in_full(Instruction* call, Runtime& basic, Instruction* target,
                                            Instruction* resume) {
  basic.current = call;
  note_return(basic.stack.push(Frame::Kind::Gosub), call, resume);
  return basic.jump(call, target);
}

[[gnu::always_inline]] inline Instruction* enter(Instruction* call, vm::Vm& processor, Instruction* target,
                                                 Instruction* resume) {
  auto& basic = static_cast<Runtime&>(processor);
  Frame* frame = basic.stack.quick_push(Frame::Kind::Gosub);
  if (frame == nullptr) return call_in_full(call, basic, target, resume);
  note_return(*frame, call, resume);
  return basic.jump(call, target);
}

Instruction* call_subroutine(Instruction* instruction, vm::Vm& processor, vm::Forwarded /*forwarded*/) {
  return enter(instruction, processor, instruction->target, instruction + 1);
}

bool is_missing(const Compiler& compiler, vm::LineNumber line) {
  return compiler.basic.program.find(line.number) == nullptr;
}

void go_sub(Compiler& compiler) {
  const Operand following = compiler.pop();
  const vm::LineNumber line = destination(compiler.pop());
  // A call that fails leaves no frame.
  if (is_missing(compiler, line)) return compiler.jump(line);
  compiler.emit_jump({call_subroutine}, line, {following});
}

[[gnu::noinline]] Instruction* return_in_full(Instruction* instruction, vm::Vm& processor) {
  ControlStack& stack = static_cast<Runtime&>(processor).stack;
  processor.current = instruction;
  while (stack.top().kind != Frame::Kind::Gosub) {
    if (stack.top().kind == Frame::Kind::Bottom) throw BasicError{Fault::ReturnWithoutGosub};
    stack.pop();
  }
  const Frame& frame = stack.top();
  stack.pop();
  if (frame.code == nullptr) return processor.transfer(instruction, frame.resume);
  return processor.jump(instruction, frame.code);
}

Instruction* return_from_subroutine(Instruction* instruction, vm::Vm& processor,
                                    vm::Forwarded /*forwarded*/) {
  ControlStack& stack = static_cast<Runtime&>(processor).stack;
  Instruction* resume = stack.top().code;
  if (stack.top().kind != Frame::Kind::Gosub || resume == nullptr) [[unlikely]]
    return return_in_full(instruction, processor);
  stack.pop();
  return processor.jump(instruction, resume);
}
constexpr vm::Operation return_operation{.handler = return_from_subroutine, .transfers = true};

int choose(Position /*following*/, Byte choice, int count) {
  return choice.value <= count ? choice.value : 0;
}

/// A table of jumps follows the instruction.
template <bool subroutine>
Instruction* select(Instruction* instruction, vm::Vm& processor, vm::Forwarded /*forwarded*/) {
  processor.current = instruction;
  const int choice = vm::call<choose>(instruction, processor);
  Instruction* last = instruction + static_cast<Cell*>(instruction->inputs[2])->as<int>();
  if (choice == 0) return processor.next(last);
  if (subroutine) return enter(instruction, processor, instruction[choice].target, last + 1);
  return processor.jump(instruction, instruction[choice].target);
}

void refuse_choice(Byte choice, int missing) {
  if (choice.value == missing) throw BasicError{Fault::UndefinedLine};
}

template <bool subroutine>
void on(Compiler& compiler) {
  const Operand following = compiler.pop();
  std::vector<vm::Destination> table;
  for (const Operand& line : compiler.pop_list()) table.emplace_back(destination(line));
  compiler.pop();
  const Operand count = compiler.constant(static_cast<int>(table.size()));
  const Operand choice = compiler.pop();
  for (int entry = 1; subroutine && entry <= std::ssize(table); ++entry) {
    const auto line = std::get<vm::LineNumber>(table[entry - 1]);
    if (line.number != direct_mode && is_missing(compiler, line))
      compiler.emit(operation<refuse_choice>, {choice, compiler.constant(entry)});
  }
  compiler.emit({select<subroutine>}, {following, choice, count});
  compiler.emit_jump_table(table);
}

// ---- IF ----

/// The ELSE that belongs to an IF whose condition ends at `at`, or else the end of the line.
Position false_branch(Compiler& compiler, Cursor at) {
  for (int ifs = 1;;) {
    at = compiler.basic.lexicon.end_of_statement(at, ifs);
    if (*at == 0) return compiler.position_at(at);
    at = skip_blanks(at + 1);
    if (compiler.basic.lexicon.token(at) == token::Else && --ifs == 0)
      return {compiler.address_of(at), compiler.line(), compiler.statement().part};
  }
}

void branch(Compiler& compiler, const Node& node) {
  compiler.jump_unless(compiler.pop(), false_branch(compiler, node.end));
}

bool parse_statement(syntax::Parser& parser, Cursor& at) { return parser.statement(at); }
constexpr auto clause = line_number >> compiles<go_to>() | Phrase{parse_statement};

// ---- Stopping and going on ----

void clear_all(Runtime& basic) { basic.clear(); }
Transfer start_at(Runtime& basic, LineReference line) { return basic.program.line(line.number).start(); }

Transfer run(Runtime& basic) {
  clear_all(basic);
  return basic.program.start();
}

Transfer stop(Runtime& basic, Position following) {
  if (!basic.in_direct_mode()) basic.continuation = following;
  throw BasicError{Fault::Stop};
}

Transfer end_run(Runtime& basic, Position following) {
  if (basic.profile.extended) basic.files.close_all();
  if (!basic.in_direct_mode()) basic.continuation = following;
  return std::nullopt;
}

Transfer go_on(Runtime& basic) {
  if (!basic.continuation) throw BasicError{Fault::CannotContinue};
  if (basic.routine == Runtime::Routine::Interrupted) basic.routine = Runtime::Routine::ToResume;
  return basic.continuation;
}

Transfer leave_basic() { throw Halt{Halt::Cause::Exit}; }

// ---- Errors ----

void set_handler(Runtime& basic, LineReference line) {
  Trapping& trapping = basic.trapping;
  trapping.handler = line.number == 0 ? Transfer() : basic.program.line(line.number).start();
  if (line.number == 0 && trapping.in_handler)
    basic.blame(trapping.line, {Fault::Numbered, trapping.number}, basic.memory.at(trapping.mark));
}

void leave_handler(Runtime& basic) {
  if (!std::exchange(basic.trapping.in_handler, false)) throw BasicError{Fault::ResumeWithoutError};
  basic.trapping.number = 0;
}

Transfer resume_at(Runtime& basic, LineReference line) {
  if (line.number != 0) return basic.program.line(line.number).start();
  return basic.program.position_at(basic.trapping.statement.address, basic.trapping.statement.line);
}

Transfer resume_next(Runtime& basic) {
  const Position failed = basic.trapping.statement;
  const Cursor start = basic.memory.at(failed.address);
  const Cursor end = basic.lexicon.end_of_statement(start + (*start == 0 ? 5 : 1));
  return basic.program.position_at(end - basic.memory.at(0), failed.line);
}

Transfer raise_error(Byte number) {
  if (number.value == 0) throw BasicError{Fault::InvalidArgument};
  throw BasicError{Fault::Numbered, number.value};
}

Integer error_number(Runtime& basic) {
  const int number = basic.trapping.number;
  const int step = basic.wording.error_step;
  return {step != 0 && number != 0 ? (number - 1) * step : number};
}
Single error_line(Runtime& basic) { return Single::from_int(basic.trapping.line); }

}  // namespace

void add_flow(Vocabulary& words) {
  using namespace token;
  syntax::Keywords& statements = words.statements;
  const auto any_line = line_number | implied<LineReference{0}>();
  // Where numbers are digits, none at all reads as 0.
  const bool crunched = words.profile.lexicon.rules.crunched;
  const auto destination = line_number | eps(crunched) >> implied<LineReference{0}>();
  const auto lines = compiles<push_name>() >> (destination | implied<LineReference{direct_mode}>()) % ',';

  // Anything after the line number of a jump is never looked at.
  statements.add(Goto, rule(destination >> compiles<go_to>()));
  statements.add(Go, rule(word(To) >> destination >> compiles<go_to>()));
  statements.add(Gosub, rule(destination >> rest_of_statement >> following >> compiles<go_sub>()));
  statements.add(Return, rule(end >> syntax::Then{vm::applies<return_operation>}));
  statements.add(On, rule(word(Error) >> word(Goto) >> any_line >> does<set_handler>()));
  statements.add(
      On, rule(number >> (word(Goto) >> lines >> following >> compiles<on<false>>() |
                          word(Gosub) >> lines >> rest_of_statement >> following >> compiles<on<true>>())));

  words.clause = rule(clause);
  const auto then = eps(words.profile.then_may_follow_comma) >> -lit(',') | eps;
  statements.add(If, rule(expression >> then >>
                          (word(token::Then) | &word(Goto) | eps(words.profile.then_is_optional)) >>
                          compiles<branch>() >> clause));
  statements.add(Else, rule(rest_of_line));
  statements.add(Rem, rule(rest_of_line));

  statements.add(Stop, rule(end >> following >> does<stop>()));
  statements.add(End, rule(end >> following >> does<end_run>()));
  statements.add(Cont, rule(does<go_on>()));
  statements.add(System, rule(end >> does<leave_basic>()));
  statements.add(Run, rule(end >> does<run>() | line_number >> does<clear_all>() >> does<start_at>()));

  statements.add(Error, rule(number >> end >> does<raise_error>()));
  statements.add(Resume, rule(does<leave_handler>() >> (word(Next) >> end >> does<resume_next>() |
                                                        any_line >> end >> does<resume_at>())));
  words.operands.add(Err, rule(does<error_number>()));
  words.operands.add(Erl, rule(does<error_line>()));
}

}  // namespace typein::microsoft
