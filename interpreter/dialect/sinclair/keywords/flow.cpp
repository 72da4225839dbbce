// Jumps, subroutines, IF and FOR, and the starts and ends of a run.
#include "dialect/sinclair/keywords/rules.hpp"

namespace typein::sinclair {
namespace {

using vm::Instruction;

// What the original spends, in T-states.
constexpr int line_search_cost = 250;  ///< For each line above the one that a jump leads to.
constexpr int next_cost = 9'800;

Runtime& runtime_of(vm::Vm& vm) { return static_cast<Runtime&>(vm); }

int search_cost(const Compiler& compiler, std::uint16_t line) {
  const Program& program = compiler.basic.program;
  return line_search_cost * static_cast<int>(program.lines().size() - program.lines_from(line).size());
}

// ---- GO TO, GO SUB and RETURN ----

std::uint16_t line_number(Word line) {
  if (line.value >= 0xF000) throw BasicError{Fault::IntegerOutOfRange};
  return line.value;
}

std::optional<std::uint16_t> constant_line(const Operand& line) {
  if (line.kind != Operand::Kind::Constant) return std::nullopt;
  const int number = zx::quick_round(line.cell().as<Number>()).value_or(-1);
  return number >= 0 && number < 0x8000 ? std::optional<std::uint16_t>(number) : std::nullopt;
}

std::uint32_t entry_for(std::uint16_t line, std::uint8_t statement) { return line | statement << 16; }

/// The entry goes on the machine's stack, under the address of the error handler.
[[gnu::always_inline]] inline void push_return(Runtime& basic, Instruction* from) {
  constexpr unsigned margin = 20;
  basic.current = from;
  spectrum::Areas& areas = basic.machine.areas;
  const Address base = areas.stack_base() - 3;
  const Position position = from->statement;
  areas.set_stack_base(base);
  basic.memory.set_word(base + 2, position.line);
  basic.memory[base + 4] = position.part + 1;
  basic.returns.push_back({entry_for(position.line, position.part + 1), from + 1});
  areas.require_room(margin, base - 2);
}

Instruction* call_subroutine(Instruction* instruction, vm::Vm& vm, vm::Forwarded /*forwarded*/) {
  push_return(runtime_of(vm), instruction);
  return vm.jump(instruction, instruction->target);
}

template <bool subroutine>
Instruction* computed_jump(Instruction* instruction, vm::Vm& vm, vm::Forwarded /*forwarded*/) {
  if (subroutine) push_return(runtime_of(vm), instruction);
  vm.current = instruction;
  return vm.jump_to_line(instruction, vm::call<line_number>(instruction, vm));
}

void note_line(Runtime& basic, Word line) { note_jump(basic, line_number(line)); }

template <bool subroutine>
void go(Compiler& compiler) {
  const Operand line = compiler.pop();
  if (compiler.basic.pointers.are_kept) compiler.emit(operation<note_line>, {line});
  const std::optional<std::uint16_t> number = constant_line(line);
  const int own_cost = search_cost(compiler, compiler.statement().line);
  compiler.charge_jump(number ? search_cost(compiler, *number) : own_cost);
  if (subroutine) compiler.charge(own_cost);
  if (!number) {
    compiler.emit({.handler = computed_jump<subroutine>, .transfers = !subroutine}, {line});
  } else if (subroutine) {
    compiler.emit_jump({call_subroutine}, vm::LineNumber{*number});
  } else {
    compiler.jump(vm::LineNumber{*number});
  }
}

void note_destination(outline::Builder& builder, const Node& node) {
  // These are the usual ways to say "the start" and "the end".
  const std::optional<unsigned> line = builder.value_of(node).constant;
  const bool is_idiom = line && (*line <= 1 || *line >= highest_line_number);
  builder.add_reference(node, is_idiom ? outline::Link::Hint : outline::Link::Jump);
}

Instruction* return_from_subroutine(Instruction* instruction, vm::Vm& vm, vm::Forwarded /*forwarded*/) {
  constexpr std::uint8_t bottom_of_stack = 0x3E;
  Runtime& basic = runtime_of(vm);
  basic.current = instruction;
  const Address base = basic.machine.areas.stack_base();
  const std::uint16_t line = basic.memory.word(base + 2);
  const std::uint8_t statement = basic.memory[base + 4];
  if (line >> 8 == bottom_of_stack) throw BasicError{Fault::ReturnWithoutGosub};
  basic.machine.areas.set_stack_base(base + 3);
  if (!basic.returns.empty()) {
    const Runtime::Return known = basic.returns.back();
    basic.returns.pop_back();
    if (known.entry == entry_for(line, statement) && !basic.stale()) return vm.jump(instruction, known.code);
  }
  return vm.transfer(instruction, basic.find_statement(line, statement));
}
constexpr vm::Operation return_operation{.handler = return_from_subroutine, .transfers = true};

void note_return(Runtime& basic) {
  note_jump(basic, basic.memory.word(basic.machine.areas.stack_base() + 2));
}

void compile_return(Compiler& compiler) {
  if (compiler.basic.pointers.are_kept) compiler.emit(operation<note_return>);
  compiler.apply(return_operation);
}

bool is_true(Number number) noexcept { return !number.is_zero(); }

void branch(Compiler& compiler, const Node& node) {
  compiler.end_condition(node.end, compiler.peek());
  compiler.jump_unless(compiler.pop(), vm::comparison<truth, is_true>,
                       compiler.basic.next_line(compiler.statement()));
}

Cursor scan_remark(Cursor at, Cursor end) { return std::max(at, end - 1); }

// ---- FOR and NEXT. All that is known of a loop is in its variable. ----

/// The statement after the first NEXT of that letter.
Position after_loop(Runtime& basic, const Scalar& counter) {
  const Position position = basic.current->statement;
  const Cursor text = basic.text_begin(position);
  const Cursor end = basic.text_end(position);
  const auto names_counter = [&](Cursor at) {
    return to_lower(static_cast<char>(*skip_blanks(at, end))) == counter.name.front();
  };
  note_jump(basic, position.line);
  for (Position next = position;;) {
    next = basic.position_after(next, end_of_statement(text + next.address, end));
    if (next.address == Runtime::finished || next.address <= position.address)
      throw BasicError{Fault::ForWithoutNext};
    const Cursor first = skip_blanks(text + next.address, end);
    if (*first == Token::Next && names_counter(first + 1)) {
      note_jump(basic, next.line);
      return basic.position_after(next, end_of_statement(first, end));
    }
  }
}

bool open_loop(Runtime& basic, Scalar& counter, Number start, Number limit, Number step) {
  counter.value = Cell::of(start);
  if (counter.address == 0) basic.variables.create(counter);
  const Position position = basic.current->statement;
  basic.variables.start_loop(counter, limit, step, position.line, position.part + 1);
  counter.body = basic.current + 1;
  return !zx::loop_finished(start, limit, step);
}

Instruction* for_loop(Instruction* instruction, vm::Vm& vm, vm::Forwarded /*forwarded*/) {
  vm.current = instruction;
  if (vm::call<open_loop>(instruction, vm)) return vm.next(instruction);
  return vm.transfer(instruction, vm::call<after_loop>(instruction, vm));
}

void push_counter(Compiler& compiler, const Node& node) {
  Scalar& counter = compiler.basic.variables.scalar(std::string(1, to_lower(node.text().front())));
  point_at_scalar(compiler, counter, node.begin);
  compiler.push({.input = &counter, .subject = &counter});
}

void compile_for(Compiler& compiler) {
  const Operand step = compiler.pop();
  const Operand limit = compiler.pop();
  const Operand start = compiler.pop();
  compiler.charge(next_cost);
  compiler.emit({for_loop}, {compiler.pop(), start, limit, step});
}

[[gnu::noinline]] Instruction* next_in_full(Instruction* instruction, vm::Vm& vm) {
  Runtime& basic = runtime_of(vm);
  Scalar& counter = *static_cast<Scalar*>(instruction->inputs[0]);
  basic.current = instruction;
  if (counter.address == 0) throw BasicError{Fault::VariableNotFound};
  if (!basic.variables.is_loop(counter)) throw BasicError{Fault::NextWithoutFor};
  const Number value = zx::add(counter.value.as<Number>(), counter.step);
  counter.value = Cell::of(value);
  if (zx::loop_finished(value, counter.limit, counter.step)) return vm.next(instruction);
  if (counter.body != nullptr) return vm.jump(instruction, counter.body);

  Instruction* body =
      vm.transfer(instruction, basic.find_statement(counter.loop_start, counter.loop_start >> 16));
  counter.body = body;
  return body;
}

[[gnu::noinline]] Instruction* next_with_fractions(Instruction* instruction, vm::Vm& vm) {
  Scalar& counter = *static_cast<Scalar*>(instruction->inputs[0]);
  const Maybe<Number> value = zx::quick_add(counter.value.as<Number>(), counter.step);
  if (!value || counter.body == nullptr) [[unlikely]]
    return vm.divert<next_in_full>(instruction);
  const Maybe<bool> finished = counter.step.is_negative() ? zx::quick_less(*value, counter.limit)
                                                          : zx::quick_less(counter.limit, *value);
  if (!finished) [[unlikely]]
    return vm.divert<next_in_full>(instruction);
  counter.value = Cell::of(*value);
  return *finished ? vm.next(instruction) : vm.jump(instruction, counter.body);
}

Instruction* next(Instruction* instruction, vm::Vm& vm, vm::Forwarded /*forwarded*/) {
  Scalar& counter = *static_cast<Scalar*>(instruction->inputs[0]);
  const std::int64_t value = counter.value.as<Number>().bits() + counter.step.bits();
  if (!Number::fits_small(value) || !counter.step.is_small() || !counter.limit.is_small() ||
      counter.body == nullptr) [[unlikely]]
    return next_with_fractions(instruction, vm);
  counter.value = Cell::of(Number::from_bits(value));
  if (counter.step.is_negative() ? value < counter.limit.small() : value > counter.limit.small()) [[unlikely]]
    return vm.next(instruction);
  return vm.jump(instruction, counter.body);
}

void note_next_pass(Runtime& basic, Scalar& counter) {
  if (counter.address == 0 || !basic.variables.is_loop(counter)) return;
  if (!zx::loop_finished(zx::add(counter.value.as<Number>(), counter.step), counter.limit, counter.step))
    note_jump(basic, counter.loop_start);
}

void compile_next(Compiler& compiler) {
  if (compiler.basic.pointers.are_kept) compiler.emit(operation<note_next_pass>, {compiler.peek()});
  compiler.charge(next_cost);
  compiler.charge_jump(search_cost(compiler, compiler.statement().line));
  compiler.emit({next}, {compiler.pop()});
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
  basic.machine.areas.set_ramtop(ramtop.value);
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
  constexpr auto counter = variable_name[Lexeme{scan::letter, vm::compiles<push_counter>}];
  constexpr auto bound = outline::bound[number];
  constexpr auto destination = outline::notes<note_destination>;
  words.add_definition(Token::Rem, rule(is<Passive> >> Lexeme{scan_remark}),
                       {"REM text", "A remark, to the end of the line.", "REM move the ship"});
  words.add_statement(
      Token::GoTo, rule(is<Leave> >> destination[number >> end] >> compiles<go<false>>()),
      {"GO TO line", "Jumps to that line, or the next there is. It may be computed.", "GO TO 100+10*k"});
  words.add_statement(Token::GoSub,
                      rule(outline::line<outline::Link::Call>[number >> end] >> compiles<go<true>>()),
                      {"GO SUB line", "Calls a subroutine, which ends with RETURN. The line may be computed.",
                       "GO SUB 1000"});
  words.add_statement(Token::Return, rule(is<Return> >> end >> compiles<compile_return>()),
                      {"RETURN", "Goes back to just after the last GO SUB.", "IF n=0 THEN RETURN"});
  words.add_statement(Token::If, rule(is<If> >> number >> &word(Token::Then) >> compiles<branch>()),
                      {"IF condition THEN statements", "Skips the rest of the line if the condition is 0.",
                       "IF x>9 THEN GO TO 100"});
  words.explain(Token::Then,
                {"IF condition THEN statements", "Starts what is done when the condition is true.",
                 R"(IF x>9 THEN PRINT "big")"});
  words.add_statement(
      Token::For,
      rule(is<For> >> outline::sets[counter] >> '=' >> bound >> word(Token::To) >> bound >>
           (word(Token::Step) >> bound | implied_number<1>()) >> end >> compiles<compile_for>()),
      {"FOR letter=first TO last [STEP step]", "Repeats up to NEXT, perhaps not even once.",
       "FOR i=1 TO 3: PRINT i: NEXT i"});
  words.explain(Token::To, {"FOR letter=first TO last  or  string([first] TO [last])",
                            "Sets the limit of a loop, or slices a string.", R"(PRINT "planet"(2 TO 5))"});
  words.explain(Token::Step, {"FOR letter=first TO last STEP step", "Sets what NEXT adds, in place of 1.",
                              "FOR i=10 TO 0 STEP -2: PRINT i: NEXT i"});
  words.add_statement(Token::Next,
                      rule(is<Next> >> outline::names[counter] >> end >> compiles<compile_next>()),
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
