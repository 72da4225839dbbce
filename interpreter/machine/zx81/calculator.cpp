#include "machine/zx81/calculator.hpp"

#include <algorithm>
#include <array>

#include "machine/zx81/characters.hpp"
#include "machine/zx81/machine.hpp"
#include "number/zx81/model.hpp"

namespace typein::zx81 {

Calculator::Calculator(Machine& machine)
    : zx::Calculator(machine.memory, machine.areas, model), machine_(machine) {}

std::optional<Calculator::Operation> Calculator::operation_for(std::uint8_t byte) const {
  using enum Operation;
  // The others are in the Spectrum's order.
  constexpr std::array absent{ValString, UsrString, ReadStream, In};
  int number = byte;
  for (const Operation gap : absent) number += number >= static_cast<int>(gap) ? 1 : 0;
  return number <= static_cast<int>(ScaleByTen) ? std::optional(static_cast<Operation>(number))
                                                : std::nullopt;
}

bool Calculator::execute_own(Operation operation) {
  using enum Operation;
  using zx::Number;
  if (operation == ScaleByTen) {
    const double exponent = pop().to_double();
    push(zx81::scale_by_ten(pop(), exponent));
  } else if (operation == Str) {
    push_text(alphabet.to_codes(model.print(pop()).text));
  } else if (operation == Peek) {
    push_result(Number::whole(machine_.peek(model.to_word(pop()))));
  } else if (operation == Usr) {
    push_result(Number::whole(machine_.processor.usr(model.to_word(pop()))));
  } else if (operation == Val && evaluate) {
    push_result(evaluate(pop_string()));
  } else {
    return false;
  }
  return true;
}

void Calculator::spend(unsigned t_states) {
  const TStates frame = machine_.clock.next_frame();
  machine_.spend(t_states);
  if (machine_.clock.next_frame() != frame) machine_.stop_at_break();
}

Address Calculator::machine_stack() const { return machine_.processor.machine_stack(); }

}  // namespace typein::zx81
