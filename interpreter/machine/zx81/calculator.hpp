#pragma once

#include <functional>

#include "machine/zx/calculator.hpp"

namespace typein::zx81 {

class Machine;

/// Has the ZX81's bytes for the operations, and adds those that need the machine itself.
class Calculator final : public zx::Calculator {
 public:
  explicit Calculator(Machine& machine);

  /// VAL. While it is empty, that operation is not served.
  std::function<zx::Number(zx::StackedString expression)> evaluate;

 private:
  std::optional<Operation> operation_for(std::uint8_t byte) const override;
  bool execute_own(Operation operation) override;
  void spend(unsigned t_states) override;
  Address machine_stack() const override;

  Machine& machine_;
};

}  // namespace typein::zx81
