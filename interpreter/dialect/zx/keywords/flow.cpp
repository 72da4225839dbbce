#include "dialect/zx/keywords/flow.hpp"

namespace typein::zx {
namespace {

using vm::Instruction;

Runtime& runtime_of(vm::Vm& vm) { return static_cast<Runtime&>(vm); }

int search_cost(const Compiler& compiler, std::uint16_t line) {
  const Runtime& basic = compiler.runtime();
  const Program& program = basic.program;
  return basic.profile.costs.line_search *
         static_cast<int>(program.lines().size() - program.lines_from(line).size());
}

/// Whether a GO SUB and a FOR record the next statement's number, above their own line's. Otherwise they
/// record the line's number plus one.
bool counts_statements(const Runtime& basic) { return basic.areas.map.return_size > sizeof(std::uint16_t); }

std::uint32_t entry_after(Position position, bool with_statement) {
  return with_statement ? position.line | (position.part + 1) % 256 << 16 : (position.line + 1) % 0x10000;
}

// ---- GO TO, GO SUB and RETURN ----

std::optional<std::uint16_t> constant_line(const Operand& line) {
  if (line.kind != Operand::Kind::Constant) return std::nullopt;
  const int number = quick_round(line.cell().as<Number>()).value_or(-1);
  return number >= 0 && number < 0x8000 ? std::optional<std::uint16_t>(number) : std::nullopt;
}

/// The entry goes on the machine's stack, under the address of the error handler.
template <bool with_statement>
[[gnu::always_inline]] inline void push_return(Runtime& basic, Instruction* from, bool returns_here = true) {
  basic.current = from;
  const Address base = basic.areas.stack_base() - (with_statement ? 3 : 2);
  const std::uint32_t entry = entry_after(from->statement, with_statement);
  basic.areas.set_stack_base(base);
  basic.memory.set_word(base + 2, entry);
  if (with_statement) basic.memory[base + 4] = entry >> 16;
  if (returns_here) basic.returns.push_back({entry, from + 1});
  constexpr unsigned margin = with_statement ? 20 : 6;
  basic.areas.require_room(margin, base - 2);
}

template <bool with_statement>
Instruction* call_subroutine(Instruction* instruction, vm::Vm& vm, vm::Forwarded /*forwarded*/) {
  push_return<with_statement>(runtime_of(vm), instruction);
  return vm.jump(instruction, instruction->target);
}

void push_line_number(Runtime& basic) { push_return<false>(basic, basic.current, false); }

Instruction* computed_jump(Instruction* instruction, vm::Vm& vm, vm::Forwarded /*forwarded*/) {
  vm.current = instruction;
  return vm.jump_to_line(instruction, vm::call<line_number>(instruction, vm));
}

template <bool with_statement>
Instruction* computed_call(Instruction* instruction, vm::Vm& vm, vm::Forwarded /*forwarded*/) {
  push_return<with_statement>(runtime_of(vm), instruction);
  return computed_jump(instruction, vm, {});
}

/// Charges for finding the line, and gives its number if that is a constant.
std::optional<std::uint16_t> charge_search(Compiler& compiler, const Operand& line) {
  const std::optional<std::uint16_t> number = constant_line(line);
  compiler.charge_jump(search_cost(compiler, number.value_or(compiler.statement().line)));
  return number;
}

template <bool with_statement>
Instruction* return_from_subroutine(Instruction* instruction, vm::Vm& vm, vm::Forwarded /*forwarded*/) {
  constexpr std::uint8_t bottom_of_stack = 0x3E;
  Runtime& basic = runtime_of(vm);
  basic.current = instruction;
  const Address base = basic.areas.stack_base();
  const std::uint16_t line = basic.memory.word(base + 2);
  const std::uint8_t statement = with_statement ? basic.memory[base + 4] : 0;
  if (line >> 8 == bottom_of_stack) throw BasicError{Fault::ReturnWithoutGosub};
  basic.areas.set_stack_base(base + (with_statement ? 3 : 2));
  if (!basic.returns.empty()) {
    const Runtime::Return known = basic.returns.back();
    basic.returns.pop_back();
    if (known.entry == (line | std::uint32_t{statement} << 16) && !basic.stale())
      return vm.jump(instruction, known.code);
  }
  return vm.transfer(instruction, basic.find_statement(line, statement));
}

bool is_true(Number number) noexcept { return !number.is_zero(); }

// ---- FOR and NEXT. All that is known of a loop is in its variable. ----

bool open_loop(Runtime& basic, Scalar& counter, Number start, Number limit, Number step) {
  counter.value = Cell::of(start);
  if (counter.address == 0) basic.variables.create(counter);
  basic.variables.start_loop(counter, limit, step,
                             entry_after(basic.current->statement, counts_statements(basic)));
  counter.body = basic.current + 1;
  return !loop_finished(start, limit, step);
}

Instruction* for_loop(Instruction* instruction, vm::Vm& vm, vm::Forwarded /*forwarded*/) {
  vm.current = instruction;
  if (vm::call<open_loop>(instruction, vm)) return vm.next(instruction);
  return vm.transfer(instruction, runtime_of(vm).after_loop(*static_cast<Scalar*>(instruction->inputs[0])));
}

[[gnu::noinline]] Instruction* next_in_full(Instruction* instruction, vm::Vm& vm) {
  Runtime& basic = runtime_of(vm);
  Scalar& counter = *static_cast<Scalar*>(instruction->inputs[0]);
  basic.current = instruction;
  if (counter.address == 0) throw BasicError{Fault::VariableNotFound};
  if (!basic.variables.is_loop(counter)) throw BasicError{Fault::NextWithoutFor};
  const Number value = basic.model.add(counter.value.as<Number>(), counter.step);
  counter.value = Cell::of(value);
  if (loop_finished(value, counter.limit, counter.step)) return vm.next(instruction);
  if (counter.body != nullptr) return vm.jump(instruction, counter.body);

  Instruction* body =
      vm.transfer(instruction, basic.find_statement(counter.loop_start, counter.loop_start >> 16));
  counter.body = body;
  return body;
}

[[gnu::noinline]] Instruction* next_with_fractions(Instruction* instruction, vm::Vm& vm) {
  Scalar& counter = *static_cast<Scalar*>(instruction->inputs[0]);
  const Maybe<Number> value = quick_add(counter.value.as<Number>(), counter.step);
  if (!value || counter.body == nullptr) [[unlikely]]
    return vm.divert<next_in_full>(instruction);
  const Maybe<bool> finished =
      counter.step.is_negative() ? quick_less(*value, counter.limit) : quick_less(counter.limit, *value);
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

}  // namespace

std::uint16_t line_number(Word line) {
  if (line.value >= 0xF000) throw BasicError{Fault::IntegerOutOfRange};
  return line.value;
}

void compile_go_to(Compiler& compiler) {
  const Operand line = compiler.pop();
  if (const std::optional<std::uint16_t> number = charge_search(compiler, line))
    return compiler.jump(vm::LineNumber{*number});
  compiler.emit({.handler = computed_jump, .transfers = true}, {line});
}

void compile_go_sub(Compiler& compiler) {
  const bool with_statement = counts_statements(compiler.runtime());
  const Operand line = compiler.pop();
  const std::optional<std::uint16_t> number = charge_search(compiler, line);
  compiler.charge(search_cost(compiler, compiler.statement().line));
  if (number) {
    compiler.emit_jump({with_statement ? call_subroutine<true> : call_subroutine<false>},
                       vm::LineNumber{*number});
  } else {
    compiler.emit({with_statement ? computed_call<true> : computed_call<false>}, {line});
  }
}

void compile_go_sub_by_number(Compiler& compiler) {
  compiler.charge(search_cost(compiler, compiler.statement().line));
  compiler.emit(vm::operation<push_line_number>);
  compile_go_to(compiler);
}

void compile_return(Compiler& compiler) {
  const bool with_statement = counts_statements(compiler.runtime());
  compiler.emit({.handler = with_statement ? return_from_subroutine<true> : return_from_subroutine<false>,
                 .transfers = true});
}

void jump_unless_true(Compiler& compiler, Position to) {
  compiler.jump_unless(compiler.pop(), vm::comparison<truth, is_true>, to);
}

void push_counter(Compiler& compiler, const Node& letter) {
  Scalar& counter = compiler.runtime().variables.scalar(std::string(1, to_lower(letter.text().front())));
  compiler.push({.input = &counter, .subject = &counter});
}

void compile_for(Compiler& compiler) {
  const Operand step = compiler.pop();
  const Operand limit = compiler.pop();
  const Operand start = compiler.pop();
  compiler.charge(&Costs::next);
  compiler.emit({for_loop}, {compiler.pop(), start, limit, step});
}

void compile_next(Compiler& compiler) {
  compiler.charge(&Costs::next);
  compiler.charge_jump(search_cost(compiler, compiler.statement().line));
  compiler.emit({next}, {compiler.pop()});
}

void note_destination(outline::Builder& builder, const Node& node) {
  // These are the usual ways to say "the start" and "the end".
  const std::optional<unsigned> line = builder.value_of(node).constant;
  const bool is_idiom = line && (*line <= 1 || *line >= highest_line_number);
  builder.add_reference(node, is_idiom ? outline::Link::Hint : outline::Link::Jump);
}

}  // namespace typein::zx
