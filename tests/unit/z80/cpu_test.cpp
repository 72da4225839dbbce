#include <doctest/doctest.h>

#include <algorithm>
#include <random>
#include <vector>

#include "machine.hpp"

namespace z80::test {
namespace {

constexpr Byte nop = 0x00;
constexpr Byte halt = 0x76;
constexpr Byte ei = 0xFB;

TEST_CASE("PC wraps round both ends of memory") {
  Machine machine{0x3C, 0x18, 0xFC};  // inc a and jr $FFFF, where there is a nop
  CHECK(machine.run(60) == Stop::Deadline);
  CHECK(machine.registers.a == 3);
  CHECK(machine.registers.pc == 0);
}

TEST_CASE("A loop adds up 1 to 10 in the documented time") {
  Machine machine{0x06, 10,    // ld b,10
                  0x80,        // add a,b
                  0x10, 0xFD,  // djnz to the add
                  0xC3, 0x00, 0x80};
  machine.first_trap = 0x8000;
  CHECK(machine.run(1000) == Stop::Trap);
  CHECK(machine.registers.a == 55);
  CHECK(machine.cpu.t_states() == 7 + 10 * 4 + 9 * 13 + 8 + 10);
}

TEST_CASE("run finishes the instruction that passes its deadline, and starts none on it") {
  Machine machine;
  CHECK(machine.run(100'001) == Stop::Deadline);
  CHECK(machine.cpu.t_states() == 100'004);
  machine.run(100'004);
  CHECK(machine.registers.pc == 25'001);
}

TEST_CASE("run stops before a trapped instruction and step executes it") {
  Machine machine{nop, 0x3C};  // inc a
  machine.first_trap = 1;
  CHECK(machine.run(100) == Stop::Trap);
  CHECK(machine.run(100) == Stop::Trap);
  CHECK(machine.registers.pc == 1);
  CHECK(machine.registers.a == 0);
  machine.step();
  CHECK(machine.registers.a == 1);
}

TEST_CASE("A trap does not split an instruction from its prefix") {
  Machine machine{0xDD, 0x23};  // inc ix
  machine.first_trap = 1;
  machine.run(100);
  CHECK(machine.registers.pc == 2);
  CHECK(machine.registers.ix == 1);
}

TEST_CASE("Only data goes through read") {
  Machine machine{0xDD, 0xCB, 0x05, 0x46};  // bit 0,(ix+5)
  machine.step();
  CHECK(machine.data_reads == 1);
}

TEST_CASE("A port sees the time of its access and can add wait states") {
  Machine machine{nop, 0xD3, 0xFE, 0xDB, 0xFE};  // out ($FE),a and in a,($FE)
  std::vector<std::uint64_t> times;
  machine.on_out = [&](Word, Byte) {
    times.push_back(machine.cpu.t_states());
    machine.cpu.advance(100);
  };
  machine.on_in = [&](Word) -> Byte {
    times.push_back(machine.cpu.t_states());
    return 42;
  };
  machine.run(120);
  CHECK(times == std::vector<std::uint64_t>{12, 123});
  CHECK(machine.cpu.t_states() == 126);
  CHECK(machine.registers.a == 42);
}

TEST_CASE("R counts opcode fetches in seven bits and keeps the eighth") {
  Machine machine{0xED, 0x4F, 0xCB, 0x00, 0xED, 0x5F};  // ld r,a; rlc b; ld a,r
  machine.registers.a = 0xFE;
  machine.run(26);
  CHECK(machine.registers.a == 0x82);
}

TEST_CASE("A halted processor passes any stretch of time at once, refreshing as it goes") {
  Machine machine{halt};
  machine.first_trap = 1;
  constexpr std::uint64_t ages = std::uint64_t{1} << 60;
  CHECK(machine.run(ages + 9) == Stop::Deadline);
  CHECK(machine.cpu.t_states() == ages + 12);
  machine.step();
  CHECK(machine.cpu.t_states() == ages + 16);
  CHECK(machine.registers.r == 4);
  CHECK(machine.registers.pc == 1);
  CHECK(machine.registers.halted);
}

TEST_CASE("An interrupt ends HALT and enters the handler of its mode") {
  struct Mode {
    Byte number, data;
    Word handler;
    std::uint64_t t_states;
  };
  for (const Mode mode : {Mode{0, 0xD7, 0x10, 13}, Mode{1, 0xD7, 0x38, 13}, Mode{2, 0xFF, 0x1234, 19}}) {
    Machine machine{ei, halt};
    machine.registers.interrupt_mode = mode.number;
    machine.registers.i = 0x80;
    machine.memory[0x80FF] = 0x34;
    machine.memory[0x8100] = 0x12;
    machine.run(100);
    REQUIRE(machine.interrupt(mode.data));
    CHECK(machine.registers.pc == mode.handler);
    CHECK(machine.registers.memptr == mode.handler);
    CHECK(machine.top_of_stack() == 2);
    CHECK(machine.cpu.t_states() == 100 + mode.t_states);
    CHECK(machine.registers.r == 26);
    CHECK_FALSE((machine.registers.halted || machine.registers.iff1 || machine.registers.iff2));
  }
}

TEST_CASE("An interrupt is refused until the instruction after EI has run") {
  Machine machine{ei, ei, nop};
  for (int steps = 0; steps < 3; ++steps) {
    CHECK_FALSE(machine.interrupt());
    machine.step();
  }
  CHECK(machine.interrupt());
  CHECK(machine.top_of_stack() == 3);
}

TEST_CASE("An interrupt straight after LD A,I clears the parity flag") {
  Machine machine{ei, 0xED, 0x57};
  machine.run(13);
  CHECK((machine.registers.f & flag::parity) != 0);
  machine.interrupt();
  CHECK((machine.registers.f & flag::parity) == 0);
}

TEST_CASE("LDIR can be interrupted between bytes and resumes") {
  Machine machine{ei, 0xED, 0xB0};
  machine.registers.set_de(0x8000);
  machine.registers.set_bc(3);
  machine.run(5);
  REQUIRE(machine.interrupt());
  CHECK(machine.registers.bc() == 2);
  CHECK(machine.top_of_stack() == 1);
}

TEST_CASE("An NMI masks interrupts until RETN") {
  Machine machine{ei, halt};
  machine.memory[0x66] = 0xED;
  machine.memory[0x67] = 0x45;
  machine.run(8);
  machine.nmi();
  CHECK(machine.registers.pc == 0x66);
  CHECK(machine.cpu.t_states() == 8 + 11);
  CHECK_FALSE(machine.interrupt());
  machine.step();
  CHECK(machine.registers.pc == 2);
  CHECK(machine.interrupt());
}

TEST_CASE("The last of several prefixes counts, and no interrupt comes among them") {
  Machine machine{0xDD, 0xDD, 0xFD, 0x23};  // inc iy
  machine.registers.iff1 = true;
  SUBCASE("stepping") { machine.step(); }
  SUBCASE("stopped on the way") {
    machine.run(1);
    CHECK_FALSE(machine.interrupt());
    machine.run(9);
  }
  CHECK(machine.registers.ix == 0);
  CHECK(machine.registers.iy == 1);
  CHECK(machine.registers.r == 4);
  CHECK(machine.cpu.t_states() == 18);
}

TEST_CASE("An NMI waits for the instruction that prefixes have begun") {
  Machine machine{0xDD, 0xFD, 0x23};
  machine.run(1);
  machine.nmi();
  CHECK(machine.top_of_stack() == 3);
}

TEST_CASE("A memory full of prefixes does not hang the host") {
  Machine machine;
  machine.memory.fill(0xDD);
  machine.run(1'000'000);
  CHECK(machine.cpu.t_states() == 1'000'000);
  machine.step();
  CHECK(machine.cpu.t_states() == 1'000'000 + 4 * 0x10000);
}

TEST_CASE("Running and stepping through random code end in the same state") {
  std::mt19937 random{1};
  for (int trial = 0; trial < 20; ++trial) {
    Machine running;
    for (Byte& byte : running.memory) byte = random();
    std::replace(running.memory.begin(), running.memory.end(), halt, nop);
    Machine stepping;
    stepping.memory = running.memory;
    while (stepping.cpu.t_states() < 50'000) stepping.step();
    running.run(stepping.cpu.t_states());
    CHECK(running.registers == stepping.registers);
    CHECK((running.memory == stepping.memory));
  }
}

}  // namespace
}  // namespace z80::test
