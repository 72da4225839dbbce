// The public test vectors: SingleStepTests/z80 and the Fuse emulator's.

#include <doctest/doctest.h>
#include <zlib.h>

#include <istream>
#include <memory>
#include <sstream>
#include <string>
#include <utility>
#include <vector>

#include "machine.hpp"
#include "support/files.hpp"

namespace z80::test {
namespace {

using typein::read_file;
using typein::test::shared_path;

using Cells = std::vector<std::pair<Word, Byte>>;

std::string read_compressed(const std::string& path) {
  const std::unique_ptr<gzFile_s, decltype(&gzclose)> file{gzopen(path.c_str(), "rb"), gzclose};
  REQUIRE(file);
  std::string text;
  std::array<char, 0x10000> block{};
  for (int size = 0; (size = gzread(file.get(), block.data(), block.size())) > 0;)
    text.append(block.data(), size);
  return text;
}

int number(std::istream& input, std::ios_base& (*base)(std::ios_base&) = std::hex) {
  int value = -1;
  input >> base >> value;
  return value;
}

template <class... Fields>
void read_fields(std::istream& input, Fields&... fields) {
  ((fields = number(input)), ...);
}

void read_main_pairs(std::istream& input, Registers& registers) {
  registers.set_af(number(input));
  registers.set_bc(number(input));
  registers.set_de(number(input));
  registers.set_hl(number(input));
}

struct SingleStepState {
  explicit SingleStepState(std::istream& input) {
    Registers& r = registers;
    read_fields(input, r.pc, r.sp);
    read_main_pairs(input, r);
    read_fields(input, r.ix, r.iy, r.alternate_af, r.alternate_bc, r.alternate_de, r.alternate_hl);
    read_fields(input, r.memptr, r.i, r.r, r.q, r.interrupt_mode, r.iff1, r.iff2);
    if (number(input)) r.after = After::Ei;
    if (number(input)) r.after = After::LoadFromIr;
    cells.resize(number(input));
    for (auto& [address, value] : cells) read_fields(input, address, value);
  }

  Registers registers;
  Cells cells;
};

bool passes_single_step(Machine& machine, std::istream& input) {
  const SingleStepState before{input};
  const SingleStepState after{input};
  const std::uint64_t end = machine.cpu.t_states() + number(input);
  Cells expected_ports(number(input));
  char expected_direction = 0;
  for (auto& [port, value] : expected_ports) {
    read_fields(input, port, value);
    input >> expected_direction;
  }

  Cells ports;
  char direction = 0;
  machine.on_in = [&](Word port) {
    direction = 'r';
    return ports.emplace_back(port, expected_ports.at(0).second).second;
  };
  machine.on_out = [&](Word port, Byte value) {
    direction = 'w';
    ports.emplace_back(port, value);
  };
  machine.registers = before.registers;
  for (const auto& [address, value] : before.cells) machine.memory[address] = value;
  machine.step();

  machine.registers.halted = false;  // The cases do not record it.
  Cells cells = after.cells;
  for (auto& [address, value] : cells) value = machine.memory[address];
  return machine.registers == after.registers && cells == after.cells && machine.cpu.t_states() == end &&
         ports == expected_ports && direction == expected_direction;
}

/// Reads Fuse's two lines of registers and gives the T-states that end them.
std::uint64_t read_fuse_registers(std::istream& input, Registers& r) {
  read_main_pairs(input, r);
  read_fields(input, r.alternate_af, r.alternate_bc, r.alternate_de, r.alternate_hl, r.ix, r.iy, r.sp, r.pc);
  read_fields(input, r.i, r.r, r.iff1, r.iff2, r.interrupt_mode, r.halted);
  return number(input, std::dec);
}

void read_fuse_memory(std::istream& input, Board& board) {
  for (int address = 0; (address = number(input)) >= 0;) {
    for (int value = 0; (value = number(input)) >= 0;) board.write(address++, value);
  }
}

/// The next result in tests.expected, without its name and its indented bus events.
std::istringstream next_fuse_result(std::istream& results) {
  std::string line;
  std::string text;
  std::getline(results >> std::ws, line);
  while (std::getline(results, line) && !line.empty()) {
    if (!line.starts_with(' ')) text += line + '\n';
  }
  return std::istringstream{text};
}

bool passes_fuse(std::istream& input, std::istream&& result) {
  Machine machine;
  Registers& registers = machine.registers;
  constexpr std::array<Byte, 4> filler{0xDE, 0xAD, 0xBE, 0xEF};
  for (int address = 0; address < 0x10000; ++address) machine.memory[address] = filler[address % 4];
  const std::uint64_t until = read_fuse_registers(input, registers);
  read_fuse_memory(input, machine);
  registers.q = registers.f;

  Registers expected;
  Board expected_board = machine;
  const std::uint64_t end = read_fuse_registers(result, expected);
  read_fuse_memory(result, expected_board);
  const Instruction first = decode(Page::Bits, machine.memory[1]);
  const bool shows_memptr =
      machine.memory[0] == 0xCB && first.operation == Operation::Bit && first.target == Operand::AtHl;

  machine.run(until);

  // These cases have no hidden registers, and they leave PC on a HALT.
  expected.memptr = registers.memptr;
  expected.q = registers.q;
  expected.after = registers.after;
  expected.pc += expected.halted;
  if (shows_memptr) expected.f = (expected.f & ~flag::undocumented) | (registers.f & flag::undocumented);
  return registers == expected && machine.memory == expected_board.memory && machine.cpu.t_states() == end;
}

TEST_CASE("Every single-step case gives its registers, memory, ports and time") {
  const auto path = shared_path("z80/singlestep.txt.gz");
  if (!path) return;
  std::istringstream input{read_compressed(*path)};
  Machine machine;
  int cases = 0;
  for (std::string name; input >> name; ++cases) CHECK_MESSAGE(passes_single_step(machine, input), name);
  CHECK(cases == 40100);
}

TEST_CASE("Every Fuse case gives its registers, memory and time") {
  const auto folder = shared_path("z80/fuse");
  if (!folder) return;
  std::istringstream input{read_file(*folder + "/tests.in")};
  std::istringstream results{read_file(*folder + "/tests.expected")};
  int cases = 0;
  for (std::string name; input >> name; ++cases)
    CHECK_MESSAGE(passes_fuse(input, next_fuse_result(results)), name);
  CHECK(cases == 1335);
}

}  // namespace
}  // namespace z80::test
