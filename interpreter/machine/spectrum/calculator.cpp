#include "machine/spectrum/calculator.hpp"

#include "machine/spectrum/machine.hpp"

namespace typein::spectrum {

Calculator::Calculator(Machine& machine)
    : zx::Calculator(machine.memory, machine.areas, zx::spectrum_model), machine_(machine) {}

std::optional<Calculator::Operation> Calculator::operation_for(std::uint8_t code) const {
  const auto operation = static_cast<Operation>(code);
  return operation <= Operation::Restack ? std::optional(operation) : std::nullopt;
}

bool Calculator::execute_own(Operation operation) {
  using enum Operation;
  switch (operation) {
    // It takes its exponent from A, which by then holds twice its own code. So it always overflows.
    case ScaleByTen: push(zx::scale_by_ten(pop(), 2 * static_cast<int>(operation))); break;
    case Str: number_to_text(); break;
    case UsrString: push_whole(graphic_address(pop_string())); break;
    case Val:
    case ValString: return evaluate();
    case Peek: push_whole(machine_.peek(zx::to_word(pop()))); break;
    case In: push_whole(machine_.in(zx::to_word(pop()))); break;
    case Usr: push_whole(machine_.processor.usr(zx::to_word(pop()))); break;
    case ReadStream: read_stream(); break;
    default: return false;
  }
  return true;
}

void Calculator::spend(unsigned t_states) {
  machine_.clock.charge(t_states);
  if (!machine_.clock.frame_due()) return;
  machine_.spend(0);
  machine_.stop_at_break();
}

Address Calculator::machine_stack() const { return machine_.processor.machine_stack(); }

void Calculator::number_to_text() {
  const zx::Printed printed = zx::print(pop());
  if (printed.leaves_zero) push({});
  push_text(printed.text);
}

Address Calculator::graphic_address(StackedString string) const {
  constexpr int graphic_count = 21;
  for (const int first : {int{'A'}, int{'a'}, 0x90}) {
    const int index = first_code(string) - first;
    if (string.length == 1 && index >= 0 && index < graphic_count)
      return memory_.word(sysvar::udg) + 8 * index;
  }
  throw BasicError{Fault::InvalidArgument};
}

// As with the comparisons, it is BREG that tells VAL from VAL$.
bool Calculator::evaluate() {
  const Processor& processor = machine_.processor;
  if (!processor.evaluate_number) return false;
  const StackedString expression = pop_string();
  if (b() >= static_cast<std::uint8_t>(Operation::Val)) {
    push(processor.evaluate_number(expression));
  } else {
    push_string(processor.evaluate_string(expression));
  }
  return true;
}

void Calculator::read_stream() {
  const std::optional<std::uint8_t> character = machine_.editor.inkey(zx::to_byte(pop()));
  push_text(character ? std::string(1, static_cast<char>(*character)) : "");
}

}  // namespace typein::spectrum
