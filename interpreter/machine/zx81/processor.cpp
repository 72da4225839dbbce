#include "machine/zx81/processor.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "cpu/wired_runner.hpp"
#include "machine/zx/nesting.hpp"
#include "machine/zx81/machine.hpp"
#include "number/zx81/model.hpp"

namespace typein::zx81 {
namespace {

// USR's code returns to the routine that stacks BC, and that returns to the calculator.
constexpr Address stack_result = 0x1520;
constexpr Address after_usr = 0x19A7;

/// What BASIC has on the machine stack while it evaluates a USR that stands alone.
constexpr int expression_depth = 12;
/// Where T ADDR points during a LET. The ROM's PLOT inks after that, and after every statement that programs
/// put a USR in.
constexpr Address syntax_of_let = 0x0C4B;
constexpr int service_cost = 100;

/// What the Z80 is wired to.
class Bus {
 public:
  explicit Bus(Machine& machine) : machine_(machine), memory_(machine.memory) {}

  z80::Byte fetch(z80::Word address) {
    has_read_first_ = false;
    return memory_[address];
  }
  z80::Byte read(z80::Word address) {
    if (address % ram_end <= sysvar::last_k + 1) [[unlikely]]
      return read_low(address);
    return memory_[address % ram_end];
  }
  void write(z80::Word address, z80::Byte value) { machine_.poke(address, value); }
  z80::Byte in(z80::Word port) { return machine_.in(port); }
  static void out(z80::Word /*port*/, z80::Byte /*value*/) {}
  static bool traps(z80::Word address) { return address < zx::ram_start || address >= ram_end; }

 private:
  /// One instruction that reads both bytes of LAST K makes one poll.
  [[gnu::noinline]] z80::Byte read_low(z80::Word address) {
    const bool is_second =
        std::exchange(has_read_first_, address == sysvar::last_k) && address == sysvar::last_k + 1;
    return is_second || machine_.processor.is_in_rom() ? memory_[address % ram_end] : machine_.peek(address);
  }

  Machine& machine_;
  Memory& memory_;
  bool has_read_first_ = false;
};

[[noreturn]] void refuse_picture(std::string_view how) {
  throw Halt{Halt::Cause::Unsupported, fmt::format("the machine code {}, as it would for a high-resolution "
                                                   "picture or another font, which typein does not make",
                                                   how)};
}

}  // namespace

Processor::Processor(Machine& machine)
    : machine_(machine),
      memory_(machine.memory),
      cpu_(std::make_unique<WiredRunner<Bus>>(Bus(machine), work_)),
      registers_(cpu_->registers()),
      calculator_(machine) {}

const Service* Processor::service_for(Address address) {
  const auto found = std::ranges::lower_bound(services(), address, {}, &Service::address);
  return found != services().end() && found->address == address ? &*found : nullptr;
}

bool Processor::can_call(Address address) const {
  return machine_.has_own_rom() || service_for(address) != nullptr;
}

Address Processor::machine_stack() const {
  return depth_ > 0 ? registers_.sp : machine_.areas.stack_base() - expression_depth;
}

std::uint16_t Processor::usr(Address address) {
  const z80::Registers caller = registers_;
  const Address stack = machine_stack();
  if (depth_ == 0) {
    registers_.i = z80::high(font_address);
    registers_.interrupt_mode = 1;
    start_display();
    memory_.set_word(sysvar::t_addr, syntax_of_let);
  }
  registers_.sp = stack;
  for (const Address value : {after_usr, stack_result}) {
    machine_.write(--registers_.sp, z80::high(value));
    machine_.write(--registers_.sp, z80::low(value));
  }
  registers_.pc = address;
  registers_.set_bc(address);
  registers_.a = z80::low(address);
  registers_.f = z80::flag::zero | z80::flag::half_carry;
  registers_.set_de(machine_.areas.stkend.get());
  registers_.set_hl(stack_result);
  registers_.iy = sysvar::err_nr;
  registers_.halted = is_in_rom_ = false;
  const std::uint16_t result = run(stack);
  require_plain_picture();
  registers_.pc = caller.pc;
  registers_.sp = stack;
  return result;
}

std::uint16_t Processor::run(Address stack) {
  const zx::Nesting nesting(depth_);
  for (;;) {
    const TStates frame = machine_.clock.next_frame();
    // The user's ROM passes through the exits too, deeper in the stack.
    const bool may_leave = !is_in_rom_ || registers_.sp + 2 >= stack;
    if (registers_.pc >= ram_end)
      refuse_picture(fmt::format("runs at address {}, above 32767", registers_.pc));
    if (registers_.pc >= zx::ram_start) {
      execute();
    } else if (may_leave && registers_.pc == stack_result && memory_.word(registers_.sp) == after_usr) {
      return registers_.bc();
    } else if (may_leave && registers_.pc == after_usr && registers_.sp >= stack) {
      return model.to_word(calculator_.pop());
    } else {
      step_in_rom();
    }
    if (std::exchange(registers_.halted, false) && !machine_.is_slow())
      throw Halt{Halt::Cause::Unsupported,
                 fmt::format("the HALT at {} waits for ever in FAST", Address(registers_.pc - 1))};
    if (machine_.clock.next_frame() == frame) continue;
    require_plain_picture();
    if (machine_.console.keyboard().take_break()) throw BasicError{Fault::Break};
  }
}

void Processor::execute() {
  is_in_rom_ = false;
  const TStates start = work_;
  cpu_->run(start + machine_.work_until_frame());
  machine_.spend(work_ - start);
}

void Processor::step_in_rom() {
  cpu_->announce();
  if (registers_.pc >= zx::ram_start) return;
  const Service* service = service_for(registers_.pc);
  // The ROM's own code may rely on more than is served.
  if (service != nullptr && (service->is_essential || !is_in_rom_)) {
    cpu_->leave_trap(memory_);
    service->handler(machine_, registers_);
    return machine_.spend(service_cost);
  }
  if (!machine_.has_own_rom()) refuse_address();
  is_in_rom_ = true;
  const TStates start = work_;
  cpu_->step();
  machine_.spend(work_ - start);
}

void Processor::require_plain_picture() const {
  if (!machine_.is_slow()) return;
  // The hardware ignores the lowest bit of I.
  if ((registers_.i & ~1) != z80::high(font_address)) refuse_picture("changes the I register");
  if (registers_.ix >= zx::ram_start) refuse_picture("points IX into RAM in SLOW");
}

void Processor::refuse_address() const {
  constexpr int call_length = 3;
  const Address next = memory_.word(registers_.sp);
  std::string caller = fmt::format("a jump in code that would return to {}", next);
  if (next == stack_result) caller = "USR, or by a jump in its code";
  if (next >= zx::ram_start && memory_.word(next - 2) == registers_.pc)
    caller = fmt::format("the CALL at {}", next - call_length);
  throw Halt{Halt::Cause::Unsupported,
             fmt::format("ROM address {0} ({0:04X}h) is not served; it was reached by {1}; --rom FILE runs "
                         "it from your own image of the ROM",
                         registers_.pc, caller)};
}

}  // namespace typein::zx81
