#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <utility>

#include "z80/decoder.hpp"
#include "z80/detail/execute.hpp"

namespace z80::detail {

/// Threaded code: each distinct instruction is a function that ends by calling the next one's. An optimiser
/// makes those calls jumps, and the fields of Cycles stay in host registers as the arguments.
template <Bus B>
class Dispatcher {
 public:
  /// How far off the deadline may be. Without an optimiser the calls nest, and this bounds their depth.
  static constexpr std::uint64_t longest_slice = 2048;

  /// Executes from the opcode at PC, until the deadline, a trap or HALT.
  template <Page page = Page::Main>
  [[gnu::always_inline]] static void dispatch(Cycles<B>& cycles) {
    dispatch<page>(cycles, cycles.next_opcode());
  }
  /// The same, with this in place of that opcode.
  template <Page page = Page::Main>
  [[gnu::always_inline]] static void dispatch(Cycles<B>& cycles, Byte opcode) {
    handlers<page>[opcode](cycles.state, cycles.pc, cycles.count, cycles.q, cycles.bus);
  }

 private:
  // The bus, which leave() does not need, comes last. That spares each handler a move.
  using Handler = void (*)(State&, unsigned, std::int64_t, unsigned, B&);

  template <Instruction instruction>
  static void handle(State& state, unsigned pc, std::int64_t count, unsigned q, B& bus) {
    Cycles<B> cycles{state, bus, pc, count, static_cast<Byte>(q)};
    cycles.pass_opcode();
    if constexpr (instruction.page == Page::IndexedBits) {
      // The displacement comes first, and the opcode is fetched as if it were an operand.
      locate<instruction.target>(cycles);
      cycles.idle(2);
      const Byte opcode = cycles.fetch();
      cycles.pass_opcode(-1);
      return dispatch<instruction.page>(cycles, opcode);
    } else if constexpr (instruction.operation == Operation::Prefix) {
      return dispatch<instruction.page>(cycles);
    } else if constexpr (instruction.operation == Operation::SupersededPrefix) {
      // Starting afresh at the second prefix lets the deadline end a run of them.
      cycles.pass_opcode(-1);
    } else {
      execute<instruction>(cycles);
    }
    if (cycles.is_due() || bus.traps(static_cast<Word>(cycles.pc))) [[unlikely]]
      return leave<after(instruction)>(state, cycles.pc, cycles.count, cycles.q, bus);
    dispatch(cycles);
  }

  template <After after>
  [[gnu::noinline]] static void leave(State& state, unsigned pc, std::int64_t count, unsigned q, B& bus) {
    Cycles<B>{state, bus, pc, count, static_cast<Byte>(q)}.suspend();
    state.registers.after = after;
  }

  template <Page page, std::size_t... opcodes>
  static constexpr std::array<Handler, 256> tabulate(std::index_sequence<opcodes...>) {
    return {&handle<decode(page, opcodes)>...};
  }

  template <Page page>
  static constexpr std::array<Handler, 256> handlers = tabulate<page>(std::make_index_sequence<256>{});
};

}  // namespace z80::detail
