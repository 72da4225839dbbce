#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string_view>

#include "cpu/runner.hpp"
#include "machine/zx81/calculator.hpp"

namespace typein::zx81 {

class Machine;

/// A ROM entry point, served by the host.
struct Service {
  Address address;
  std::string_view name;  ///< What it does, in a few words.
  /// Called as if by a RET: the return address has been popped into `registers.pc`, where it may be changed.
  void (*handler)(Machine& machine, z80::Registers& registers);
  /// It has to reach the console or the interpreter, so it is served for the user's ROM too.
  bool is_essential = false;
};

std::span<const Service> services();

/// Machine code has left the line that called it. The run goes on, or gives the report that ERR NR asks for.
struct LineAbandoned {};
/// Machine code has asked for NEW.
struct StartAgain {};

/// The Z80, which runs a program's machine code. A call of the ROM goes to a service, and else into the
/// user's own ROM.
class Processor {
 public:
  explicit Processor(Machine& machine);

  /// USR: runs the code at `address` until it returns, and gives BC. A service may call this again.
  ///
  /// Throws whatever a service throws; Fault::Break for Ctrl-C; and Halt for a ROM address that cannot be
  /// called, or for code that makes a picture of its own.
  std::uint16_t usr(Address address);

  /// Null if a program's call of that address is not served.
  static const Service* service_for(Address address);
  bool can_call(Address address) const;
  bool is_running() const { return depth_ > 0; }
  /// Whether the instruction that is under way is the ROM's.
  bool is_in_rom() const { return is_in_rom_; }
  /// The Z80's SP, or what it would be if BASIC were to call machine code now.
  Address machine_stack() const;
  /// Sets the registers that the ROM's display routine has to itself in SLOW.
  void start_display() { registers_.ix = display_routine; }

  CpuRunner& cpu() { return *cpu_; }
  Calculator& calculator() { return calculator_; }

 private:
  static constexpr Address display_routine = 0x0281;

  std::uint16_t run(Address stack);
  void execute();
  void step_in_rom();
  void require_plain_picture() const;
  [[noreturn]] void refuse_address() const;

  Machine& machine_;
  Memory& memory_;
  TStates work_ = 0;  ///< In SLOW, most of the machine's time goes on the picture instead.
  std::unique_ptr<CpuRunner> cpu_;
  z80::Registers& registers_;
  Calculator calculator_;
  int depth_ = 0;
  bool is_in_rom_ = false;
};

}  // namespace typein::zx81
