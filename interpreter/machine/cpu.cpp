#include "machine/cpu.hpp"

#include <fmt/core.h>

#include <utility>

#include "base/error.hpp"
#include "cpu/wired_runner.hpp"

namespace typein {
namespace {

/// What a subroutine called from BASIC returns to. It lies in the interpreter, as it would have.
constexpr Address return_to_basic = 0x0107;

struct Bus {
  std::uint8_t fetch(Address address) const { return memory[address]; }
  std::uint8_t read(Address address) const { return memory[address]; }
  void write(Address address, std::uint8_t value) const {
    if (address >= rom_end) memory.poke(address, value);
  }
  static std::uint8_t in(std::uint16_t /*port*/) { return 0xFF; }
  static void out(std::uint16_t /*port*/, std::uint8_t /*value*/) {}
  bool traps(Address address) const { return static_cast<Address>(address - system_start) < system_size; }

  Memory& memory;
  Address system_start;
  Address system_size;
  Address rom_end;
};

}  // namespace

MachineCpu::MachineCpu(Memory& memory, Keyboard& keyboard, MachineClock& clock, System system)
    : memory_(memory), keyboard_(keyboard), clock_(clock), system_(std::move(system)) {
  const Address size = system_.end - system_.start;
  const Address rom_end = system_.is_rom ? system_.end : 0;
  cpu_ = std::make_unique<WiredRunner<Bus>>(Bus{memory, system_.start, size, rom_end}, clock.now);
}

z80::Registers MachineCpu::call(z80::Registers registers) {
  registers.sp -= 2;
  memory_.set_word(registers.sp, return_to_basic);
  cpu_->registers() = registers;
  return resume();
}

z80::Registers MachineCpu::resume() {
  const z80::Registers& state = registers();
  for (;;) {
    for (const TStates deadline = clock_.now + MachineClock::t_states_per_second / 50;
         clock_.now < deadline;) {
      if (!cpu_->at_trap()) {
        cpu_->run(deadline);
      } else if (state.pc == return_to_basic) {
        return state;
      } else {
        serve();
      }
    }
    clock_.spend(0);
    if (keyboard_.take_break()) throw BasicError{Fault::Break};
  }
}

void MachineCpu::serve() {
  cpu_->announce();
  if (!system_.serve(cpu_->registers())) {
    if (!has_code_at(cpu_->registers().pc)) refuse_address();
    return cpu_->step();
  }
  cpu_->leave_trap(memory_);
  clock_.now += 100;
}

bool MachineCpu::has_code_at(Address address) const {
  return memory_.word(address) != 0 || memory_.word(address + 2) != 0;
}

void MachineCpu::refuse_address() const { refuse(fmt::format("address {:04X}H", cpu_->registers().pc)); }

void MachineCpu::refuse(std::string_view what) const {
  const Address returns_to = memory_.word(cpu_->registers().sp);
  const std::string caller =
      returns_to == return_to_basic ? "BASIC" : fmt::format("{:04X}H", static_cast<Address>(returns_to - 3));
  throw Halt{Halt::Cause::Unsupported, fmt::format("{}, called from {}, is not served", what, caller)};
}

}  // namespace typein
