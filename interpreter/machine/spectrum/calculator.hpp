#pragma once

#include "machine/zx/calculator.hpp"

namespace typein::spectrum {

class Machine;

using zx::StackedString;

/// Adds the operations that need the Spectrum itself.
class Calculator final : public zx::Calculator {
 public:
  explicit Calculator(Machine& machine);

 private:
  std::optional<Operation> operation_for(std::uint8_t code) const override;
  bool execute_own(Operation operation) override;
  void spend(unsigned t_states) override;
  Address machine_stack() const override;

  void push_whole(int value) { push(zx::Number::whole(value)); }
  void number_to_text();
  Address graphic_address(StackedString string) const;
  bool evaluate();
  void read_stream();

  Machine& machine_;
};

}  // namespace typein::spectrum
