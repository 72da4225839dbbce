#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <initializer_list>

#include "z80/cpu.hpp"

namespace z80::test {

/// 64K of RAM, with ports and traps for a test to set.
struct Board {
  std::array<Byte, 0x10000> memory{};
  int data_reads = 0;
  int first_trap = 0x10000;
  std::function<Byte(Word port)> on_in = [](Word port) { return high(port); };
  std::function<void(Word port, Byte value)> on_out = [](Word, Byte) {};

  // A bus may take an address in a wider type, which would show one that has not wrapped round.
  Byte fetch(std::size_t address) const { return memory.at(address); }
  Byte read(Word address) {
    ++data_reads;
    return memory[address];
  }
  void write(Word address, Byte value) { memory[address] = value; }
  Byte in(Word port) const { return on_in(port); }
  void out(Word port, Byte value) const { on_out(port, value); }
  bool traps(int address) const { return address >= first_trap; }
};

/// A processor on a Board. What executes is out of line, so that the executor is compiled once.
struct Machine : Board {
  /// The code goes at address 0.
  explicit Machine(std::initializer_list<Byte> code = {});

  void step();
  Stop run(std::uint64_t until);
  bool interrupt(Byte data = 0xFF);
  void nmi();

  Word top_of_stack() const { return join(memory[Word(registers.sp + 1)], memory[registers.sp]); }

  Cpu<Board> cpu{*this};
  Registers& registers = cpu.registers();
};

}  // namespace z80::test
