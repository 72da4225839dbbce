#pragma once

#include <memory>
#include <string_view>

#include "machine/clock.hpp"

namespace typein {

/// A Z80 with nothing on its ports, which runs the subroutines that BASIC calls.
class MachineCpu {
 public:
  /// BASIC and its operating system. None of their code is there to run.
  struct System {
    Address start;  ///< It may go on past the top of memory, and end at the bottom.
    Address end;
    bool is_rom;
    /// Does what its routine at the PC would, up to the RET. Gives false if that one is not served.
    std::function<bool(z80::Registers&)> serve;
  };

  MachineCpu(Memory& memory, Keyboard& keyboard, MachineClock& clock, System system);

  /// Runs the subroutine at the PC, and gives the registers that it returns with. On Ctrl-C it throws
  /// Fault::Break, after which resume() can go on.
  z80::Registers call(z80::Registers registers);
  z80::Registers resume();
  /// Stops the run, because `what` the code has just called is not served.
  [[noreturn]] void refuse(std::string_view what) const;
  /// The same for the address in the PC.
  [[noreturn]] void refuse_address() const;
  /// A program may have put code of its own in a corner of the system. Otherwise there are only zeros.
  bool has_code_at(Address address) const;

  z80::Registers& registers() { return cpu_->registers(); }
  CpuRunner& runner() { return *cpu_; }

 private:
  void serve();

  Memory& memory_;
  Keyboard& keyboard_;
  MachineClock& clock_;
  System system_;
  std::unique_ptr<CpuRunner> cpu_;
};

}  // namespace typein
