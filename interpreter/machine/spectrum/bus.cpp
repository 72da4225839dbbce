// What the Z80 is wired to.
#include "cpu/wired_runner.hpp"
#include "machine/spectrum/machine.hpp"

namespace typein::spectrum {
namespace {

class Bus {
 public:
  explicit Bus(Machine& machine) : machine_(machine), memory_(machine.memory) {}

  z80::Byte fetch(z80::Word address) const { return memory_[address]; }
  z80::Byte read(z80::Word address) {
    if (address == sysvar::last_k || address == sysvar::flags) [[unlikely]] {
      return read_key_variable(address);
    }
    return memory_[address];
  }
  void write(z80::Word address, z80::Byte value) { machine_.poke(address, value); }
  z80::Byte in(z80::Word port) { return machine_.in(port); }
  void out(z80::Word port, z80::Byte value) { machine_.out(port, value); }
  static bool traps(z80::Word address) { return address < ram_start; }

 private:
  [[gnu::noinline]] z80::Byte read_key_variable(z80::Word address) {
    machine_.keyboard->poll(address == sysvar::last_k ? Keyboard::Look::LastKey : Keyboard::Look::Flags);
    return memory_[address];
  }

  Machine& machine_;
  Memory& memory_;
};

}  // namespace

std::unique_ptr<CpuRunner> Processor::wire_cpu(Machine& machine) {
  return std::make_unique<WiredRunner<Bus>>(Bus(machine), machine.clock.counter());
}

}  // namespace typein::spectrum
