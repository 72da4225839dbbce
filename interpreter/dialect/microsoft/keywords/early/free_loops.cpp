// FOR and NEXT in the older profiles: the body always runs once, and any NEXT of its variable will do.
#include "dialect/microsoft/keywords/rules.hpp"

namespace typein::microsoft {
namespace {

using vm::Instruction;

StackFrame* find_loop(Runtime& basic, const Scalar* counter) {
  return basic.stack.find_loop(
      [&](const StackFrame& frame) { return counter == nullptr || frame.counter == counter; });
}

void open_loop(Runtime& basic, Scalar& counter, Single limit, Single step, Position body) {
  basic.stack.drop(find_loop(basic, &counter));
  const WholeCount count(counter.type, counter.value.as<Single>(), limit, step);
  Instruction* const code = vm::Vm::past_checkpoint(basic.current + 1);
  basic.stack.push(StackFrame::Kind::For) = {
      StackFrame::Kind::For, 0, body, code, &counter, step, limit, count};
}

void start_counter(Compiler& compiler) {
  const Operand start = compiler.pop();
  const Operand counter = compiler.peek();
  if (counter.type == Type::Integer && !compiler.basic.arithmetic.has_types) compiler.refuse(Fault::Syntax);
  compiler.assign(counter, start);
  if (counter.type != Type::Integer && counter.type != Type::Real) compiler.refuse(Fault::TypeMismatch);
}

void for_loop(Compiler& compiler) {
  const Operand body = compiler.pop();
  const Type type = compiler.peek(2).type;
  const Operand step = compiler.as_stored(compiler.pop(), type);
  const std::optional<vm::Operation>& round = compiler.basic.arithmetic.round_limit;
  const Operand limit =
      round ? compiler.emit(*round, {compiler.pop()}) : compiler.convert(compiler.pop(), type);
  Scalar& counter = *static_cast<Scalar*>(compiler.pop().subject);
  compiler.emit(operation<open_loop>, {Compiler::reference(counter), limit, step, body});
  compiler.request_checkpoint();
}

const Scalar* named_counter(const Instruction* instruction) {
  return static_cast<Scalar*>(instruction->inputs[0]);
}

[[gnu::noinline]] Instruction* next_in_full(Instruction* instruction, vm::Vm& vm) {
  auto& basic = static_cast<Runtime&>(vm);
  return step_loop(instruction, basic, find_loop(basic, named_counter(instruction)));
}

/// The usual case: it is the innermost loop's, which counts in whole numbers.
Instruction* next(Instruction* instruction, vm::Vm& vm, vm::Forwarded forwarded) {
  ControlStack& stack = static_cast<Runtime&>(vm).stack;
  StackFrame& loop = stack.top();
  const Scalar* named = named_counter(instruction);
  if (loop.kind != StackFrame::Kind::For || (named != loop.counter && named != nullptr) ||
      loop.code == nullptr || !loop.count.follows(loop.counter->value)) [[unlikely]]
    return vm.divert<next_in_full>(instruction);
  if (loop.count.step(loop.counter->value)) [[likely]]
    return vm.jump(instruction, loop.code, forwarded);
  stack.pop();
  return vm.next(instruction, forwarded);
}

void bare_next(Compiler& compiler) { compiler.emit({next}, {Operand{}}); }
void named_next(Compiler& compiler) { compiler.emit({next}, {Operand{compiler.pop().subject}}); }

}  // namespace

void add_free_loops(Vocabulary& words) {
  words.add_statement({"FOR", "FOR variable=first TO last [STEP step]", "Repeats up to NEXT, at least once.",
                       "FOR I=1 TO 3:PRINT I:NEXT"},
                      rule(is<Flow::For> >> scalar_target >> equals >> outline::bound[expression] >>
                           compiles<start_counter>() >> word("TO") >> outline::bound[number] >>
                           (word("STEP") >> outline::bound[number] | implied_number<1>()) >> end >>
                           following >> compiles<for_loop>()));
  words.next_list =
      rule(end >> compiles<bare_next>() |
           (notes<note::counter> >> outline::names[scalar_target] >> compiles<named_next>()) % ',');
}

}  // namespace typein::microsoft
