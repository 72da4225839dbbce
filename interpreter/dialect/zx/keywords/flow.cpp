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
struct Subroutine {
  static constexpr unsigned entry_size = with_statement ? 3 : 2;
  static constexpr unsigned margin = with_statement ? 20 : 6;

  static bool is_bottom_of_stack(std::uint32_t entry) { return (entry & 0xFF00) == 0x3E00; }
  /// Knowing this, the compiler leaves out all care for the ROM and for the top of memory.
  static bool is_well_inside_ram(Address base) { return base >= ram_start + 8 && base < 0xFFFA; }

  [[gnu::always_inline]] static void write_entry(Runtime& basic, Address base, std::uint32_t entry) {
    basic.areas.set_stack_base(base);
    basic.memory.set_word(base + 2, entry);
    if (with_statement) basic.memory[base + 4] = entry >> 16;
  }

  [[gnu::always_inline]] static std::uint32_t entry_at(const Runtime& basic, Address base) {
    return basic.memory.word(base + 2) | (with_statement ? basic.memory[base + 4] << 16 : 0);
  }

  /// For the current statement.
  static void push(Runtime& basic) {
    const Address base = basic.areas.stack_base() - entry_size;
    write_entry(basic, base, entry_after(basic.current->statement, with_statement));
    basic.areas.require_room(margin, base - 2);
  }

  static void push_from(Runtime& basic, Instruction* call) {
    basic.current = call;
    push(basic);
    basic.return_at(basic.areas.stack_base()) = {entry_after(call->statement, with_statement), call + 1};
  }

  [[gnu::noinline]] static Instruction* call_in_full(Instruction* instruction, vm::Vm& vm) {
    push_from(runtime_of(vm), instruction);
    return vm.jump(instruction, instruction->target);
  }

  /// Its input is the entry.
  static Instruction* call(Instruction* instruction, vm::Vm& vm, vm::Forwarded forwarded) {
    Runtime& basic = runtime_of(vm);
    const Address base = basic.areas.stack_base() - entry_size;
    if (!is_well_inside_ram(basic.areas.stack_base()) || !basic.areas.has_room(margin, base - 2)) [[unlikely]]
      return vm.divert<call_in_full>(instruction);
    const auto entry = static_cast<Cell*>(instruction->inputs[0])->as<std::uint32_t>();
    basic.return_at(base) = {entry, instruction + 1};
    write_entry(basic, base, entry);
    return vm.jump(instruction, instruction->target, forwarded);
  }

  [[gnu::noinline]] static Instruction* leave_in_full(Instruction* instruction, vm::Vm& vm) {
    Runtime& basic = runtime_of(vm);
    basic.current = instruction;
    const Address base = basic.areas.stack_base();
    const std::uint32_t entry = entry_at(basic, base);
    if (is_bottom_of_stack(entry)) throw BasicError{Fault::ReturnWithoutGosub};
    basic.areas.set_stack_base(base + entry_size);
    const Runtime::Return known = basic.return_at(base);
    if (known.entry == entry && !basic.stale()) return vm.jump(instruction, known.code);
    return vm.transfer(instruction, basic.find_statement(entry, entry >> 16));
  }

  static Instruction* leave(Instruction* instruction, vm::Vm& vm, vm::Forwarded forwarded) {
    Runtime& basic = runtime_of(vm);
    const Address base = basic.areas.stack_base();
    const Runtime::Return known = basic.return_at(base);
    if (!is_well_inside_ram(base) || known.entry != entry_at(basic, base) ||
        is_bottom_of_stack(known.entry) || basic.stale()) [[unlikely]]
      return vm.divert<leave_in_full>(instruction);
    basic.areas.set_stack_base(base + entry_size);
    return vm.jump(instruction, known.code, forwarded);
  }
};

Instruction* computed_jump(Instruction* instruction, vm::Vm& vm, vm::Forwarded /*forwarded*/) {
  vm.current = instruction;
  return vm.jump_to_line(instruction, vm::call<line_number>(instruction, vm));
}

template <bool with_statement>
Instruction* computed_call(Instruction* instruction, vm::Vm& vm, vm::Forwarded /*forwarded*/) {
  Subroutine<with_statement>::push_from(runtime_of(vm), instruction);
  return computed_jump(instruction, vm, {});
}

/// Charges for finding the line, and gives its number if that is a constant.
std::optional<std::uint16_t> charge_search(Compiler& compiler, const Operand& line) {
  const std::optional<std::uint16_t> number = constant_line(line);
  compiler.charge_jump(search_cost(compiler, number.value_or(compiler.statement().line)));
  return number;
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

[[gnu::noinline]] Instruction* next_with_any_numbers(Instruction* instruction, vm::Vm& vm) {
  Scalar& counter = *static_cast<Scalar*>(instruction->inputs[0]);
  instruction->target = counter.body;
  const Maybe<Mirrored> value = quick_add(counter.value.as<Number>(), counter.step);
  if (!value || counter.body == nullptr) [[unlikely]]
    return vm.divert<next_in_full>(instruction);
  const Maybe<bool> finished =
      counter.step.is_negative() ? quick_less(*value, counter.limit) : quick_less(counter.limit, *value);
  if (!finished) [[unlikely]]
    return vm.divert<next_in_full>(instruction);
  counter.value = Cell::of<Number>(*value);
  return *finished ? vm.next(instruction) : vm.jump(instruction, counter.body);
}

/// The usual case: it counts in small integers, and goes round again.
Instruction* next(Instruction* instruction, vm::Vm& vm, vm::Forwarded forwarded) {
  Scalar& counter = *static_cast<Scalar*>(instruction->inputs[0]);
  // Reading the body from the counter would make each pass wait for two loads, one after the other.
  Instruction* const body = instruction->target;
  const std::uint64_t value = counter.value.as<Number>().bits() + counter.step.bits();
  if (value - counter.lowest_inside >= counter.count_inside || body == nullptr || body != counter.body)
      [[unlikely]]
    return next_with_any_numbers(instruction, vm);
  counter.value = Cell::of(Number::from_bits(value));
  return vm.jump(instruction, body, forwarded);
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
    compiler.emit_jump({with_statement ? Subroutine<true>::call : Subroutine<false>::call},
                       vm::LineNumber{*number},
                       {compiler.constant(entry_after(compiler.statement(), with_statement))});
  } else {
    compiler.emit({with_statement ? computed_call<true> : computed_call<false>}, {line});
  }
}

void compile_go_sub_by_number(Compiler& compiler) {
  compiler.charge(search_cost(compiler, compiler.statement().line));
  compiler.emit(vm::operation<Subroutine<false>::push>);
  compile_go_to(compiler);
}

void compile_return(Compiler& compiler) {
  const bool with_statement = counts_statements(compiler.runtime());
  compiler.emit(
      {.handler = with_statement ? Subroutine<true>::leave : Subroutine<false>::leave, .transfers = true});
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
