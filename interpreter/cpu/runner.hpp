#pragma once

#include <cstdint>
#include <functional>

#include "base/memory.hpp"
#include "z80/registers.hpp"

namespace typein {

using TStates = std::uint64_t;

/// Runs a machine's Z80 on that machine's clock, as far as a deadline or a trap. A trap is an address at
/// which the host stands in for the original's code. WiredRunner joins one to a bus.
class CpuRunner {
 public:
  virtual ~CpuRunner() = default;

  virtual z80::Registers& registers() = 0;
  /// Whether the next instruction would be fetched from a trap.
  virtual bool at_trap() const = 0;

  /// Executes towards the deadline, which may be overshot. It stops at a trap, and may stop sooner.
  void run(TStates deadline) {
    if (!observer || registers().halted) return run_unobserved(deadline);
    announce();
    if (!at_trap()) step();
  }
  /// Tells the observer, if there is one, of what is at the PC. run() does so itself.
  void announce() {
    if (observer) observer(registers());
  }
  /// Executes one instruction, even at a trap.
  virtual void step() = 0;
  /// Offers a maskable interrupt, and says whether it was accepted.
  virtual bool interrupt() = 0;
  /// Does the RET of a routine that the host serves.
  void leave_trap(const Memory& memory) {
    z80::Registers& state = registers();
    state.pc = memory.word(state.sp);
    state.sp += 2;
  }

  /// For a debugger: called before each instruction and each service. While it is empty it costs nothing.
  std::function<void(z80::Registers& registers)> observer;

 private:
  virtual void run_unobserved(TStates deadline) = 0;
};

}  // namespace typein
