#include "machine/spectrum/processor.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "base/error.hpp"
#include "cpu/wired_runner.hpp"
#include "machine/spectrum/costs.hpp"
#include "machine/spectrum/machine.hpp"
#include "machine/spectrum/rom.hpp"
#include "machine/spectrum/services.hpp"
#include "number/zx/arithmetic.hpp"

namespace typein::spectrum {
namespace {

/// What BASIC has on the machine stack while it evaluates a USR that stands alone.
constexpr int expression_depth = 16;

/// What the Z80 is wired to.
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
    if (!machine_.processor.may_be_polling()) return memory_[address];
    machine_.typist->poll(address == sysvar::last_k ? zx::Look::LastKey : zx::Look::Flags);
    return memory_[address];
  }

  Machine& machine_;
  Memory& memory_;
};

/// Puts back what a call must not change for its caller, which is all but the interrupts' state.
void restore(z80::Registers& registers, z80::Registers saved) {
  saved.i = registers.i;
  saved.r = registers.r;
  saved.interrupt_mode = registers.interrupt_mode;
  saved.iff1 = registers.iff1;
  saved.iff2 = registers.iff2;
  registers = saved;
}

[[noreturn]] void refuse(std::string message) { throw Halt{Halt::Cause::Unsupported, std::move(message)}; }

}  // namespace

bool always(const Machine& /*machine*/, const z80::Registers& /*registers*/, Caller /*caller*/) {
  return true;
}
bool for_programs(const Machine& /*machine*/, const z80::Registers& /*registers*/, Caller caller) {
  return caller == Caller::Program;
}
bool as_statement(const Machine& machine, const z80::Registers& registers, Caller caller) {
  return caller == Caller::Program || machine.memory.word(registers.sp) == after_statement;
}
bool with_free_rom(const Machine& machine, const z80::Registers& /*registers*/, Caller /*caller*/) {
  return !machine.has_own_rom();
}

Processor::Processor(Machine& machine)
    : machine_(machine),
      memory_(machine.memory),
      cpu_(std::make_unique<WiredRunner<Bus>>(Bus(machine), machine.clock.counter())),
      registers_(cpu_->registers()),
      calculator_(machine) {
  for (const auto table : {system_services, screen_services, number_services}) {
    for (Service& service : table()) serve(std::move(service));
  }
}

void Processor::reset() {
  registers_ = {};
  registers_.iy = sysvar::err_nr;
  registers_.i = 0x3F;
  registers_.interrupt_mode = 1;
  enable_interrupts();
  suspended_.reset();
}

void Processor::serve(Service service) {
  const Address address = service.address;
  services_.insert_or_assign(address, std::move(service));
  has_service_.set(address);
}

const Service* Processor::service_for(Address address, Caller caller) const {
  if (address >= ram_start || !has_service_[address]) return nullptr;
  const Service& service = services_.at(address);
  return service.claims(machine_, registers_, caller) ? &service : nullptr;
}

bool Processor::can_call(Address address) const {
  return machine_.has_own_rom() || serves(address) || std::ranges::count(agreed_entries(), address) > 0;
}

// The ROM reads FLAGS for other things. And a test of the RAM, with interrupts disabled, must find no key
// there.
bool Processor::may_be_polling() const {
  return !is_in_rom_ && (registers_.iff1 || registers_.interrupt_mode == 2 || scans_keys_);
}

// Entering machine code

Address Processor::machine_stack() const {
  return depth_ > 0 ? registers_.sp : machine_.areas.stack_base() - expression_depth;
}

void Processor::push(std::uint16_t value) {
  store(memory_, --registers_.sp, z80::high(value));
  store(memory_, --registers_.sp, z80::low(value));
}

std::uint16_t Processor::usr(Address address) {
  if (machine_.clock.frame_due()) machine_.spend(0);
  const Address caller = registers_.pc;
  const Address stack = registers_.sp = machine_stack();
  if (depth_ == 0) suspended_.reset();
  push(after_usr);
  push(stack_result);
  registers_.pc = address;
  registers_.set_bc(address);
  registers_.a = z80::low(address);
  registers_.f = z80::flag::zero | z80::flag::half_carry | z80::flag::parity;
  registers_.set_de(memory_.word(sysvar::stkend));
  registers_.set_hl(stack_result);
  registers_.alternate_hl = 0x2758;
  registers_.iy = sysvar::err_nr;
  registers_.halted = false;
  run(after_usr);
  const std::uint16_t result = usr_result();
  registers_.pc = caller;
  registers_.sp = stack;
  return result;
}

std::uint16_t Processor::resume_usr() {
  if (!suspended_) throw BasicError{Fault::StatementLost};
  const Suspension suspension = *std::exchange(suspended_, std::nullopt);
  registers_ = suspension.registers;
  run(after_usr, Unserved::Refuse, suspension.visit);
  return usr_result();
}

std::optional<std::uint16_t> Processor::resume_snapshot() {
  run(after_usr, Unserved::Return);
  const bool has_returned = registers_.pc == stack_result || registers_.pc == after_usr;
  return has_returned ? std::optional(usr_result()) : std::nullopt;
}

std::uint16_t Processor::usr_result() {
  // Code that skips the stacking of BC has stacked a result of its own.
  return registers_.pc == stack_result ? registers_.bc() : zx::to_word(calculator_.pop());
}

/// Runs what `start` sets going, unseen by the code or the BASIC that it interrupts. Gives AF.
template <class Start>
std::uint16_t Processor::run_in_background(Start start) {
  const bool from_basic = depth_ == 0;
  if (from_basic && before_background_code) before_background_code();
  const z80::Registers saved = registers_;
  const auto leave = [&] {
    restore(registers_, saved);
    if (from_basic && after_background_code) after_background_code();
  };
  registers_.sp =
      from_basic && suspended_ ? std::min(suspended_->registers.sp, machine_stack()) : machine_stack();
  registers_.pc = after_channel;
  registers_.after = z80::After::Other;
  registers_.halted = false;
  if (from_basic) registers_.iy = sysvar::err_nr;
  try {
    start();
    run(after_channel);
  } catch (...) {
    leave();
    throw;
  }
  const std::uint16_t result = registers_.af();
  leave();
  return result;
}

std::uint16_t Processor::call_channel(Address address, std::uint8_t character) {
  return run_in_background([&] {
    push(registers_.pc);
    registers_.pc = address;
    registers_.set_hl(address);
    registers_.a = character;
  });
}

void Processor::interrupt() {
  if (has_interrupt_routine()) {
    run_in_background([this] { cpu_->interrupt(); });
  } else if (registers_.iff1) {
    machine_.count_frames(1);
  }
}

// Running it

void Processor::run(Address exit, Unserved unserved, std::optional<RomVisit> visit) {
  const zx::Nesting nesting(depth_);
  // The ROM's own code passes through the exits too, deeper in the stack.
  const auto is_at_exit = [&, first_stack = registers_.sp] {
    if (registers_.pc == exit) return !visit || registers_.sp > first_stack;
    return registers_.pc == stack_result && exit == after_usr && memory_.word(registers_.sp) == exit;
  };
  for (;;) {
    const TStates frame = machine_.clock.next_frame();
    const bool has_returned =
        visit && registers_.pc == visit->return_address && registers_.sp == visit->stack;
    if (has_returned || registers_.pc >= ram_start) visit.reset();
    if (registers_.pc >= ram_start || registers_.halted) {
      execute();
    } else if (is_at_exit()) {
      return;
    } else if (!step_in_rom(visit)) {
      if (unserved == Unserved::Return) return;
      refuse_address();
    }
    if (machine_.clock.next_frame() != frame && machine_.console.keyboard().take_break()) {
      if (depth_ == 1 && exit == after_usr) suspended_ = {registers_, visit};
      throw BasicError{Fault::Break};
    }
  }
}

void Processor::execute() {
  is_in_rom_ = false;
  cpu_->run(machine_.clock.next_frame());
  if (registers_.halted && !registers_.iff1) {
    refuse(
        fmt::format("the HALT at {} waits for ever, as interrupts are disabled", Address(registers_.pc - 1)));
  }
  if (machine_.clock.frame_due()) take_frame();
}

void Processor::take_frame() {
  machine_.begin_frame();
  if (!registers_.iff1) return;
  if (registers_.interrupt_mode != 2) {
    registers_.halted = false;
    machine_.count_frames(1);
    return machine_.clock.charge(cost::interrupt);
  }
  // The request lasts for 32 T-states, which outlasts the delay after an EI.
  for (int offer = 0; offer < 8 && !cpu_->interrupt() && registers_.pc >= ram_start; ++offer) {
    cpu_->announce();
    cpu_->step();
  }
}

/// Does a service, or one of the ROM's instructions. Gives false if the program may not come in here.
bool Processor::step_in_rom(std::optional<RomVisit>& visit) {
  cpu_->announce();
  if (registers_.pc >= ram_start) return true;
  if (const Service* service = service_for(registers_.pc, visit ? Caller::Rom : Caller::Program)) {
    cpu_->leave_trap(memory_);
    service->handler(machine_, registers_);
    machine_.spend(cost::service);
    return true;
  }
  if (!visit) {
    // The free ROM checks the syntax of another BASIC.
    const bool checks_syntax = !(memory_[sysvar::flags] & flags::running);
    if (!can_call(registers_.pc) || (checks_syntax && !machine_.has_own_rom())) return false;
    visit = {memory_.word(registers_.sp), static_cast<Address>(registers_.sp + 2)};
  }
  is_in_rom_ = true;
  cpu_->step();
  // As under a service, an interrupt routine has no address in the ROM to come back to.
  if (!registers_.halted) machine_.spend(0);
  return true;
}

void Processor::refuse_address() const {
  constexpr int call_length = 3;
  const Address next = memory_.word(registers_.sp);
  std::string caller = fmt::format("a jump in code that would return to {}", next);
  if (next == stack_result) caller = "USR, or by a jump in its code";
  if (next == after_channel) caller = "an interrupt or a channel, or by a jump in its routine";
  if (next >= ram_start && memory_.word(next - 2) == registers_.pc) {
    caller = fmt::format("the CALL at {}", next - call_length);
  }
  refuse(fmt::format("ROM address {0} ({0:04X}h) is not served; it was reached by {1}; {2}", registers_.pc,
                     caller, rom_advice));
}

}  // namespace typein::spectrum
