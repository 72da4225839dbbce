#pragma once

#include <algorithm>
#include <cstdint>

#include "z80/bus.hpp"

namespace z80::detail {

/// What lasts from one run to the next.
struct State {
  Registers registers;
  std::uint64_t t_states = 0;
  /// No further instruction starts at or after this time.
  std::uint64_t deadline = 0;
};

/// The machine cycles of one instruction, each of which takes its own T-states.
/// This only ever lives in host registers: it holds the values that every instruction changes.
template <Bus B>
struct Cycles {
  static constexpr std::int64_t t_state = 1 << 16;

  State& state;
  B& bus;
  /// PC is its low half. Wrapping it round at every step would hold up the next instruction.
  unsigned pc;
  /// The time from the deadline, in units of `t_state`. Below those it counts opcode fetches, so that its low
  /// seven bits are R's. One addition keeps both, and its sign says when to stop.
  std::int64_t count;
  Byte q;  ///< As in Registers.

  /// For a run of at most that long, which makes too few fetches to carry into the time.
  [[gnu::always_inline]] static Cycles resume(State& state, B& bus, std::uint16_t t_states = 0) {
    state.deadline = state.t_states + t_states;
    return {state, bus, state.registers.pc, state.registers.r - t_states * t_state, state.registers.q};
  }
  [[gnu::always_inline]] void suspend() const {
    state.registers.pc = pc;
    state.registers.r = r();
    state.registers.q = q;
    state.t_states = now();
  }
  [[gnu::always_inline]] bool is_due() const { return count >= 0; }
  [[gnu::always_inline]] void end_run() {
    state.deadline = now();
    count &= t_state - 1;
  }

  [[gnu::always_inline]] std::uint64_t now() const { return state.deadline + (count >> 16); }
  [[gnu::always_inline]] Byte r() const { return (state.registers.r & 0x80) | (count & 0x7F); }
  [[gnu::always_inline]] void set_r(Byte value) { count = (count & -t_state) | (state.registers.r = value); }

  [[gnu::always_inline]] void idle(int t_states) { count += t_states * t_state; }
  [[gnu::always_inline]] void refresh() { ++count; }

  [[gnu::always_inline]] Byte fetch() {
    idle(3);
    return bus.fetch(static_cast<Word>(pc++));
  }
  /// A fetch of an opcode is in two parts. Its handler does the second, along with its own additions.
  [[gnu::always_inline]] Byte next_opcode() { return bus.fetch(static_cast<Word>(pc)); }
  [[gnu::always_inline]] void pass_opcode(int opcodes = 1) {
    count += opcodes * (4 * t_state + 1);
    pc += opcodes;
  }
  [[gnu::always_inline]] int fetch_displacement() { return static_cast<std::int8_t>(fetch()); }
  [[gnu::always_inline]] Word fetch_word() {
    const Byte first = fetch();
    return join(fetch(), first);
  }

  [[gnu::always_inline]] Byte read(Word address) {
    idle(3);
    return bus.read(address);
  }
  [[gnu::always_inline]] Word read_word(Word address) {
    const Byte first = read(address);
    return join(read(address + 1), first);
  }
  [[gnu::always_inline]] void write(Word address, Byte value) {
    idle(3);
    bus.write(address, value);
  }

  [[gnu::always_inline]] void push(Word value) {
    const Word sp = state.registers.sp -= 2;
    write(sp + 1, high(value));
    write(sp, low(value));
  }
  [[gnu::always_inline]] Word pop() {
    const Word sp = state.registers.sp;
    state.registers.sp = sp + 2;
    return read_word(sp);
  }

  // A device sees the time one T-state into the cycle, when the request appears, and may advance it.
  [[gnu::always_inline]] Byte in(Word port) {
    idle(1);
    suspend();
    const Byte value = bus.in(port);
    finish_request();
    return value;
  }
  [[gnu::always_inline]] void out(Word port, Byte value) {
    idle(1);
    suspend();
    bus.out(port, value);
    finish_request();
  }
  [[gnu::always_inline]] void finish_request() {
    // However far a device has moved the time, only the deadline has to hold that.
    if (state.t_states != now()) [[unlikely]] {
      const std::uint64_t left = state.deadline - std::min(state.deadline, state.t_states);
      state.deadline = state.t_states + left;
      count = (count & (t_state - 1)) - static_cast<std::int64_t>(left) * t_state;
    }
    idle(3);
  }
};

}  // namespace z80::detail
