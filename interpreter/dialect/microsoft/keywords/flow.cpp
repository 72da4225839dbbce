// Jumps, subroutines, NEXT, IF, the ends of a run, and the trapping of errors.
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
void note_return(StackFrame& frame, const Instruction* call, Instruction* resume) {
  frame.resume = static_cast<Cell*>(call->inputs[0])->as<Position>();
  frame.code = resume;
}

[[gnu::noinline]] Instruction* call_in_full(Instruction* call, Runtime& basic, Instruction* target,
                                            Instruction* resume) {
  basic.current = call;
  note_return(basic.stack.push(StackFrame::Kind::Gosub), call, resume);
  return basic.jump(call, target);
}

[[gnu::always_inline]] inline Instruction* enter(Instruction* call, vm::Vm& vm, Instruction* target,
                                                 Instruction* resume) {
  auto& basic = static_cast<Runtime&>(vm);
  StackFrame* frame = basic.stack.quick_push(StackFrame::Kind::Gosub);
  if (frame == nullptr) return call_in_full(call, basic, target, resume);
  note_return(*frame, call, resume);
  return basic.jump(call, target);
}

Instruction* call_subroutine(Instruction* instruction, vm::Vm& vm, vm::Forwarded /*forwarded*/) {
  return enter(instruction, vm, instruction->target, instruction + 1);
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

[[gnu::noinline]] Instruction* return_in_full(Instruction* instruction, vm::Vm& vm) {
  vm.current = instruction;
  const StackFrame& frame = pop_subroutine(static_cast<Runtime&>(vm));
  if (frame.code == nullptr) return vm.transfer(instruction, frame.resume);
  return vm.jump(instruction, frame.code);
}

Instruction* return_from_subroutine(Instruction* instruction, vm::Vm& vm, vm::Forwarded forwarded) {
  ControlStack& stack = static_cast<Runtime&>(vm).stack;
  Instruction* resume = stack.top().code;
  if (stack.top().kind != StackFrame::Kind::Gosub || resume == nullptr) [[unlikely]]
    return vm.divert<return_in_full>(instruction);
  stack.pop();
  return vm.jump(instruction, resume, forwarded);
}
constexpr vm::Operation return_operation{.handler = return_from_subroutine, .transfers = true};

int choose(Position /*following*/, Byte choice, int count) {
  return choice.value <= count ? choice.value : 0;
}

/// A table of jumps follows the instruction.
template <bool subroutine>
Instruction* select(Instruction* instruction, vm::Vm& vm, vm::Forwarded /*forwarded*/) {
  vm.current = instruction;
  const int choice = vm::call<choose>(instruction, vm);
  Instruction* last = instruction + static_cast<Cell*>(instruction->inputs[2])->as<int>();
  if (choice == 0) return vm.next(last);
  if (subroutine) return enter(instruction, vm, instruction[choice].target, last + 1);
  return vm.jump(instruction, instruction[choice].target);
}

void refuse_choice(Byte choice, int entry, Fault fault) {
  if (choice.value == entry) throw BasicError{fault};
}

void require_choice(Byte choice, int count) {
  if (choice.value == 0 || choice.value > count) throw BasicError{Fault::Syntax};
}

/// RETURN passes over any stray text after the list, so only a run that makes no call meets it.
template <bool subroutine, bool has_stray_text = false>
void on(Compiler& compiler) {
  const Operand following = compiler.pop();
  std::vector<vm::Destination> table;
  for (const Operand& line : compiler.pop_list()) table.emplace_back(destination(line));
  compiler.pop();
  const Operand count = compiler.constant(static_cast<int>(table.size()));
  const Operand choice = compiler.pop();
  if (has_stray_text) compiler.emit(operation<require_choice>, {choice, count});
  // A call that fails leaves no frame.
  for (int entry = 1; subroutine && entry <= std::ssize(table); ++entry) {
    const auto line = std::get<vm::LineNumber>(table[entry - 1]);
    const bool is_empty = line.number == direct_mode;
    if (!is_empty && !is_missing(compiler, line)) continue;
    const Fault fault = is_empty ? Fault::Syntax : Fault::UndefinedLine;
    compiler.emit(operation<refuse_choice>, {choice, compiler.constant(entry), compiler.constant(fault)});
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
constexpr auto jump = outline::line<Link::Jump>;
constexpr auto leaves = is<Flow::Leave>;
constexpr auto clause = outline::new_statement >>
                        (jump[line_number] >> leaves >> compiles<go_to>() | Phrase{parse_statement});

// ---- Stopping and going on ----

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
  basic.files.close_all();
  if (!basic.in_direct_mode()) basic.continuation = following;
  return std::nullopt;
}

Transfer go_on(Runtime& basic) {
  if (!basic.continuation) throw BasicError{Fault::CannotContinue};
  if (basic.routine == Runtime::Routine::Interrupted) basic.routine = Runtime::Routine::ToResume;
  return basic.profile.habits.continues_twice ? basic.continuation
                                              : std::exchange(basic.continuation, std::nullopt);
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
  if (!std::exchange(basic.trapping.in_handler, false)) {
    if (!basic.profile.habits.traps_stray_resume) basic.trapping.handler.reset();
    throw BasicError{Fault::ResumeWithoutError};
  }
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

// ---- Syntax ----

Cursor scan_destination(const Profile& profile, Cursor at) {
  return profile.lexicon.rules.format.end_of_destination(at, profile.lexicon);
}
/// A GOTO that no line follows, which BASIC-80 takes for THEN.
Cursor scan_bare_goto(const Profile& profile, Cursor at) {
  const Lexicon& lexicon = profile.lexicon;
  if (lexicon.token(at) != token::Goto) return nullptr;
  return lexicon.line_number(skip_blanks(at + 1)).second == nullptr ? at + 1 : nullptr;
}
bool parse_next_list(syntax::Parser& parser, Cursor& at) {
  return syntax::parse(is<Flow::Next>, parser, at) && Vocabulary::of(parser).next_list(parser, at);
}

/// After ON ERROR GOTO and RESUME, 0 is no line.
void drop_line_zero(Outliner& outliner) {
  std::erase_if(outliner.statement().references,
                [](const check::Reference& to) { return to.line.constant == 0; });
}

void note_error_line(Outliner& outliner, const Node& node) {
  // ERL is one byte in every profile, and the mark is at the next word.
  Cursor keyword = node.begin - 1;
  while (is_blank(*keyword)) --keyword;
  outliner.note_error_line({nullptr, keyword, keyword + 1});
}

constexpr auto then = word("THEN") | &word("GOTO");
constexpr Help if_else{"IF", "IF condition THEN statements or line [ELSE statements or line]",
                       "Chooses by whether the condition is other than 0.",
                       R"(IF X>9 THEN PRINT "BIG" ELSE 100)"};

}  // namespace

const StackFrame& pop_subroutine(Runtime& basic) {
  ControlStack& stack = basic.stack;
  while (stack.top().kind != StackFrame::Kind::Gosub) {
    if (stack.top().kind == StackFrame::Kind::Bottom) throw BasicError{Fault::ReturnWithoutGosub};
    stack.pop();
  }
  const StackFrame& frame = stack.top();
  stack.pop();
  return frame;
}

Instruction* step_loop(Instruction* next, Runtime& basic, StackFrame* loop) {
  basic.current = next;
  if (loop == nullptr) throw BasicError{Fault::NextWithoutFor};
  basic.stack.unwind_to(*loop);
  // An overflow leaves the frame half overwritten, and no NEXT or RETURN can see past it.
  loop->kind = StackFrame::Kind::Bottom;
  const Address closer = std::exchange(loop->closer, 0);
  const Single value = basic.arithmetic.step(loop->counter->value.as<Single>(), loop->step, basic);
  if (loop->counter->type == Type::Integer) basic.to_integer(value);
  loop->kind = StackFrame::Kind::For;
  loop->closer = closer;
  loop->counter->value = Cell::of(value);
  if (ends_loop(basic, *loop, value)) {
    basic.stack.pop();
    return basic.next(next);
  }
  if (loop->code != nullptr) return basic.jump(next, loop->code);
  return loop->code = basic.transfer(next, loop->resume);
}

void add_flow(Vocabulary& words) {
  constexpr auto call = outline::line<Link::Call>;
  const auto destination = notes<note::line>[Term{scan_destination, vm::compiles<push_line_number>}];
  const auto lines = [&](syntax::Annotation link) {
    return compiles<push_name>() >> (link[destination] | implied<LineReference{direct_mode}>()) % ',';
  };

  // Anything after the line number of a jump is never looked at.
  words.add_statement({"GOTO", "GOTO line", "Jumps to a line.", "GOTO 100"},
                      rule(leaves >> jump[destination] >> compiles<go_to>()));
  words.add_statement({"GO", "GO TO line", "The same as GOTO.", "GO TO 100"},
                      rule(leaves >> word("TO") >> jump[destination] >> compiles<go_to>()));
  words.add_statement({"GOSUB", "GOSUB line", "Calls a subroutine, which ends with RETURN.", "GOSUB 1000"},
                      rule(call[destination] >> unparsed<> >> following >> compiles<go_sub>()));
  words.add_statement({"RETURN", "RETURN", "Goes back to just after the last GOSUB.", "IF N=0 THEN RETURN"},
                      rule(is<Flow::Return> >> end >> syntax::Then{vm::applies<return_operation>}));
  words.add_statement(
      {"ON", "ON number GOTO or GOSUB line,...", "Picks a line by counting from 1.", "ON K GOTO 100,200,300"},
      rule(byte_number >>
           (word("GOTO") >> lines(jump) >> following >> compiles<on<false>>() |
            word("GOSUB") >> lines(call) >> (end >> following >> compiles<on<true>>() |
                                             unparsed<> >> following >> compiles<on<true, true>>()))));

  words.clause = rule(clause);
  words.add_word({"THEN", "IF condition THEN statements or line",
                  "Starts what is done when the condition is true.", "IF X>9 THEN 100"});
  words.add_statement(
      {"ELSE", "IF condition THEN statements ELSE statements",
       "Starts what is done when the condition is false.", R"(IF X THEN PRINT "YES" ELSE PRINT "NO")"},
      rule(rest_of_line));
  words.add_word(
      {"TO", "FOR variable=first TO last", "Sets the limit of a loop.", "FOR I=1 TO 3:PRINT I:NEXT"});
  words.add_word({"STEP", "FOR variable=first TO last STEP step", "Sets what NEXT adds, in place of 1.",
                  "FOR I=10 TO 0 STEP -2:PRINT I:NEXT"});
  words.add_statement(
      {"NEXT", "NEXT [variable,...]", "Ends the body of a FOR loop.", "FOR I=1 TO 3:PRINT I:NEXT I"},
      parse_next_list);
  words.add_statement({"REM", "REM text", "A remark, to the end of the line.", "REM MOVE THE SHIP"},
                      rule(is<Flow::Passive> >> rest_of_line));
  words.add_word({"'", "' text", "A remark, which needs no colon before it.", "X=0 ' START AT THE LEFT"});

  words.add_statement({"STOP", "STOP", "Breaks off the run, so that CONT can go on.", "IF X<0 THEN STOP"},
                      rule(is<Flow::End> >> end >> following >> does<stop>()));
  words.add_statement({"END", "END", "Ends the run without a message.", "IF L=0 THEN END"},
                      rule(is<Flow::End> >> end >> following >> does<end_run>()));
  words.add_statement({"CONT", "CONT", "Goes on after STOP, END or a break.", "CONT"}, rule(does<go_on>()));
  words.add_statement({"SYSTEM", "SYSTEM", "Leaves BASIC.", "SYSTEM"},
                      rule(is<Flow::End> >> end >> does<leave_basic>()));
  words.add_statement(
      {"RUN", "RUN [line]", "Clears the variables and starts the program.", "RUN 100"},
      rule(leaves >> outline::restores >>
           (end >> does<run>() | jump[line_number] >> does<clear_all>() >> does<start_at>())));
}

void add_if_then(Vocabulary& words) {
  words.add_statement({"IF", "IF condition THEN statements or line",
                       "Skips the rest of the line if the condition is 0.", R"(IF X>9 THEN PRINT "BIG")"},
                      rule(is<Flow::If> >> expression >> then >> compiles<branch>() >> clause));
}

void add_if_else(Vocabulary& words) {
  words.add_statement(if_else, rule(is<Flow::If> >> expression >> -lit(',') >>
                                    (Term{scan_bare_goto} | then) >> compiles<branch>() >> clause));
}

void add_terse_if(Vocabulary& words) {
  words.add_statement(if_else,
                      rule(is<Flow::If> >> expression >> -lit(',') >> -then >> compiles<branch>() >> clause));
}

void add_error_trapping(Vocabulary& words) {
  const auto any_line = [](syntax::Annotation link) {
    return link[line_number] >> notes<drop_line_zero> | implied<LineReference{0}>();
  };
  words.add_statement(
      {"ON", "ON number GOTO or GOSUB line,...  or  ON ERROR GOTO line",
       "Picks a line by counting from 1, or names the error handler.", "ON K GOTO 100,200,300"},
      rule(word("ERROR") >> word("GOTO") >> any_line(outline::line<Link::Handler>) >> does<set_handler>()));
  words.add_statement({"ERROR", "ERROR number  or  ON ERROR GOTO line",
                       "Raises an error, or names the line that handles them.", "IF N<0 THEN ERROR 5"},
                      rule(number >> end >> does<raise_error>()));
  words.add_statement({"RESUME", "RESUME [NEXT or line]",
                       "Ends an error handler: tries again, skips on or jumps.", "RESUME NEXT"},
                      rule(leaves >> does<leave_handler>() >> (word("NEXT") >> end >> does<resume_next>() |
                                                               any_line(jump) >> end >> does<resume_at>())));
  words.add_function(
      {"ERR", "ERR", "The number of the last error.", R"(IF ERR=53 THEN PRINT "NO SUCH FILE")"},
      rule(does<error_number>()));
  words.add_function({"ERL", "ERL", "The line of the last error.", R"(PRINT "FAILED IN";ERL)"},
                     rule(notes<note_error_line> >> does<error_line>()));
}

}  // namespace typein::microsoft
