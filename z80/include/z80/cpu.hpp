#pragma once

#include <algorithm>
#include <cstdint>

#include "z80/bus.hpp"
#include "z80/detail/dispatch.hpp"
#include "z80/registers.hpp"

namespace z80 {

/// Why Cpu::run() returned.
enum class Stop { Deadline, Trap };

/// A Zilog NMOS Z80 that executes whole instructions and counts their T-states.
///
/// While it runs, PC, R, Q and the time are up to date only inside the bus's in() and out(), and `after` is
/// not at all. Those may read the registers and the time, and call advance(). Each instantiation takes
/// seconds to compile, so keep it to one source file.
template <Bus B>
class Cpu {
 public:
  /// The bus must outlive the processor. It is not used until something is executed.
  explicit Cpu(B& bus) : bus_(bus) {}

  Registers& registers() { return state_.registers; }
  const Registers& registers() const { return state_.registers; }

  std::uint64_t t_states() const { return state_.t_states; }
  /// Lets time pass without executing anything.
  void advance(std::uint64_t t_states) { state_.t_states += t_states; }

  /// Executes one instruction with its prefixes, ignoring traps. A halted processor idles for four T-states.
  void step() {
    if (registers().halted) return stay_halted(t_states() + 1);
    // A memory full of prefixes never reaches an instruction, so once round is enough.
    int prefixes = 0;
    do execute(0);
    while (registers().after == After::Prefix && ++prefixes < 0x10000);
  }

  /// Executes until t_states() reaches `until`, which the last instruction may overshoot, or until PC is at
  /// an address that the bus traps. That may be at once: step() gets past a trap.
  Stop run(std::uint64_t until) {
    while (t_states() < until) {
      if (registers().halted) {
        stay_halted(until);
      } else if (bus_.traps(registers().pc)) {
        return Stop::Trap;
      } else {
        execute(std::min(until - t_states(), Dispatcher::longest_slice));
      }
    }
    return Stop::Deadline;
  }

  /// Offers a maskable interrupt and says whether it was accepted. It is refused straight after EI, so a
  /// machine whose request lasts should step() and offer it again. In mode 0 `data` is executed as an opcode,
  /// with any operands taken from memory at PC; in mode 2 it is the low byte of the vector's address.
  bool interrupt(Byte data = 0xFF) {
    Registers& registers = state_.registers;
    if (!registers.iff1 || registers.after == After::Ei || registers.after == After::Prefix) return false;
    if (registers.after == After::LoadFromIr) registers.f &= ~flag::parity;
    registers.iff2 = false;
    Cycles cycles = acknowledge(6);
    if (registers.interrupt_mode == 0) {
      cycles.pass_opcode(-1);
      Dispatcher::dispatch(cycles, data);
    } else {
      save_return_address(cycles);
      enter_handler(cycles, registers.interrupt_mode == 1 ? 0x38 : cycles.read_word(join(registers.i, data)));
    }
    return true;
  }

  /// Takes a non-maskable interrupt, after finishing an instruction that run() left among its prefixes.
  void nmi() {
    if (registers().after == After::Prefix) step();
    Cycles cycles = acknowledge(4);
    save_return_address(cycles);
    enter_handler(cycles, 0x66);
  }

 private:
  using Cycles = detail::Cycles<B>;
  using Dispatcher = detail::Dispatcher<B>;

  /// Executes at least one instruction.
  void execute(std::uint16_t t_states) {
    Cycles cycles = Cycles::resume(state_, bus_, t_states);
    Dispatcher::dispatch(cycles);
  }

  /// A halted processor repeats a four-T-state fetch, and goes on refreshing memory.
  void stay_halted(std::uint64_t until) {
    const std::uint64_t fetches = (until - t_states() - 1) / 4 + 1;
    registers().r = (registers().r & 0x80) | ((registers().r + fetches) & 0x7F);
    advance(4 * fetches);
  }

  /// The first cycle of any interrupt, which stands in for an opcode fetch.
  Cycles acknowledge(int t_states) {
    registers().iff1 = registers().halted = false;
    registers().after = After::Other;
    registers().q = 0;
    Cycles cycles = Cycles::resume(state_, bus_);
    cycles.refresh();
    cycles.idle(t_states);
    return cycles;
  }

  static void save_return_address(Cycles& cycles) {
    cycles.idle(1);
    cycles.push(cycles.pc);
  }

  void enter_handler(Cycles& cycles, Word address) {
    cycles.pc = registers().memptr = address;
    cycles.suspend();
  }

  detail::State state_;
  B& bus_;
};

}  // namespace z80
