// Runs ZEXALL or ZEXDOC, which are CP/M programs, on the Z80 library with bare RAM. See scripts/zexall.

#include <array>
#include <cstdlib>
#include <fstream>
#include <iostream>
#include <string>

#include "z80/cpu.hpp"

namespace {

using z80::Byte, z80::Word;

constexpr Word bdos = 5;
constexpr Word program_start = 0x100;
/// Twice what ZEXALL takes.
constexpr std::uint64_t time_limit = 100'000'000'000;

struct Board {
  // The BDOS is a RET, and the word after it is where the program puts its stack.
  std::array<Byte, 0x10000> memory{0, 0, 0, 0, 0, 0xC9, 0x00, 0xF0};

  Byte fetch(Word address) const { return memory[address]; }
  Byte read(Word address) const { return memory[address]; }
  void write(Word address, Byte value) { memory[address] = value; }
  static Byte in(Word /*port*/) { return 0xFF; }
  static void out(Word /*port*/, Byte /*value*/) {}
  static bool traps(Word address) { return address <= bdos; }
};

/// BDOS function 2 prints a character, and 9 a string that ends with a dollar sign.
std::string printed_by_bdos(const Board& board, const z80::Registers& registers) {
  if (registers.c == 2) return {static_cast<char>(registers.e)};
  std::string text;
  for (std::size_t at = registers.de(); at < board.memory.size() && board.memory[at] != '$'; ++at)
    text += static_cast<char>(board.memory[at]);
  return text;
}

}  // namespace

int main(int argc, char** argv) {
  Board board;
  std::ifstream file(argc == 2 ? argv[1] : "", std::ios::binary);
  file.read(reinterpret_cast<char*>(&board.memory[program_start]), 0x10000 - program_start);
  if (file.gcount() == 0) {
    std::cerr << "usage: scripts/zexall FILE, where FILE is a readable zexall.com or zexdoc.com\n";
    return 2;
  }

  z80::Cpu cpu{board};
  z80::Registers& registers = cpu.registers();
  registers.pc = program_start;
  std::string output;
  for (cpu.run(time_limit); registers.pc == bdos; cpu.run(time_limit)) {
    const std::string text = printed_by_bdos(board, registers);
    std::cout << text << std::flush;
    output += text;
    cpu.step();
  }
  const bool passed = output.ends_with("Tests complete") && output.find("ERROR") == std::string::npos;
  std::cout << (passed ? "\npassed\n" : "\nfailed\n");
  return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
