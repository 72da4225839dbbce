#pragma once

#include "cpu/runner.hpp"
#include "z80/cpu.hpp"

namespace typein {

/// Each bus gets a Z80 of its own, with its accesses inlined, so name this in one source file for each.
template <z80::Bus Bus>
class WiredRunner final : public CpuRunner {
 public:
  /// `clock` is the machine's count of T-states. It is up to date between calls, and for IN and OUT.
  WiredRunner(const Bus& bus, TStates& clock) : bus_{bus, *this}, clock_(clock) {}

  z80::Registers& registers() override { return chip_.registers(); }
  bool at_trap() const override { return !chip_.registers().halted && bus_.traps(chip_.registers().pc); }

  void step() override {
    follow_clock();
    chip_.step();
    update_clock();
  }

  bool interrupt() override {
    follow_clock();
    const bool accepted = chip_.interrupt();
    update_clock();
    return accepted;
  }

 private:
  struct TimedBus : Bus {
    z80::Byte in(z80::Word port) {
      runner.update_clock();
      return Bus::in(port);
    }
    void out(z80::Word port, z80::Byte value) {
      runner.update_clock();
      Bus::out(port, value);
    }

    WiredRunner& runner;
  };

  void run_unobserved(TStates deadline) override {
    follow_clock();
    chip_.run(deadline);
    update_clock();
  }

  // The chip counts T-states for itself.
  void follow_clock() { chip_.advance(clock_ - chip_.t_states()); }
  void update_clock() { clock_ = chip_.t_states(); }

  TimedBus bus_;
  z80::Cpu<TimedBus> chip_{bus_};
  TStates& clock_;
};

}  // namespace typein
