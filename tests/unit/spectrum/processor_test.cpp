#include <doctest/doctest.h>
#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <random>
#include <vector>

#include "bench.hpp"
#include "machine/spectrum/rom.hpp"
#include "support/files.hpp"

using namespace typein;
using namespace typein::spectrum;
using namespace typein::test;

namespace {

constexpr int call = 0xCD;
constexpr int jump = 0xC3;
constexpr int ret = 0xC9;
constexpr int load_a = 0x3E;
constexpr int load_bc = 0x01;
constexpr int load_de = 0x11;
constexpr int load_hl = 0x21;
constexpr int halt = 0x76;
constexpr int rst_08 = 0xCF;
constexpr int rst_10 = 0xD7;
constexpr int rst_28 = 0xEF;

std::vector<Address> entry_points() {
  const Bench bench;
  std::vector<Address> entries(agreed_entries().begin(), agreed_entries().end());
  for (const auto& entry : bench.machine.processor.services()) entries.push_back(entry.first);
  return entries;
}

}  // namespace

TEST_CASE("USR starts with its address in BC, IY at the system variables, and the original's stack") {
  Bench bench;
  CHECK(bench.run({ret}) == Bench::origin);
  CHECK(bench.run({0xFD, 0xE5, 0xC1, ret}) == 23610);                 // push iy / pop bc
  CHECK(bench.run({load_hl, 0, 0, 0x39, 0x44, 0x4D, ret}) == 65344);  // add hl,sp / ld b,h / ld c,l
  CHECK(65536 - bench.machine.processor.usr(7962) == 65342 - 23758 - 80);
}

TEST_CASE("RST 8 gives a report, unless the program has put its own handler at ERR SP") {
  Bench bench;
  CHECK(thrown_by<BasicError>([&] { bench.run({rst_08, 10}); }).value().number == 11);
  // ld hl,(ERR_SP) / push hl / ld hl,handler / push hl / ld (ERR_SP),sp / rst 8 / handler: pop hl / ld
  // c,(iy+0)
  CHECK(bench.run({0x2A, 0x3D, 0x5C, 0xE5, load_hl, 0x4E, 0x9C, 0xE5, 0xED, 0x73, 0x3D, 0x5C, rst_08, 5,  //
                   0xE1, 0xFD, 0x4E, 0,    0x06,    0,    ret}) == 5);
}

TEST_CASE("An address that is not served names itself and its caller") {
  Bench bench;
  CHECK(halt_message(Halt::Cause::Unsupported,
                     [&] {
                       bench.run({0, call, 0x34, 0x12});
                     }) == "ROM address 4660 (1234h) is not served; it was reached by the CALL at 40001; " +
                               std::string(rom_advice));
  CHECK(halt_message(Halt::Cause::Exit, [&] { bench.machine.processor.usr(0); }).empty());
  CHECK(halt_message(Halt::Cause::Unsupported, [&] {
          bench.run({0xF3, halt});
        }) == "the HALT at 40001 waits for ever, as interrupts are disabled");
}

TEST_CASE("A dialect's own service may call machine code again") {
  Bench bench;
  bench.load(50000, {load_bc, 20, 0, ret});
  bench.machine.processor.serve({0x1234, "double", [](Machine& machine, z80::Registers& registers) {
                                   registers.set_bc(2 * machine.processor.usr(50000));
                                 }});
  CHECK(bench.run({call, 0x34, 0x12, 0x03, ret}) == 41);  // inc bc
}

TEST_CASE("Machine code prints text and calculated numbers") {
  Bench bench;
  bench.run({load_a, '>', rst_10, load_bc, 0x39, 0x30,   call, 0x1B, 0x1A, load_a, ' ', rst_10,  //
             load_a, 2,   call,   0x28,    0x2D, rst_28, 0x28, 0x38, jump, 0xE3,   0x2D});
  CHECK(bench.row(0) == "><345 1.4142136");
}

TEST_CASE("A channel that points into RAM calls that code") {
  Bench bench;
  bench.load(50000, {0x3C, jump, 0xF4, 0x09});  // inc a
  bench.machine.channels.set_output_routine(50000);
  bench.print("HAL");
  CHECK(bench.row(0) == "IBM");
  bench.load(50000, {rst_10, ret});
  CHECK(fails_with(Fault::OutOfMemory, [&] { bench.print("x"); }));
}

TEST_CASE("FRAMES counts while interrupts are enabled, and so not during BEEP") {
  Bench bench;
  bench.run({halt, halt, halt, ret});
  bench.machine.spend(2 * clock_rate.frame_length);
  CHECK(bench.memory[sysvar::frames] == 5);
  bench.machine.beep({.cycles = 1000, .period = 3500});
  CHECK(bench.memory[sysvar::frames] == 5);
  CHECK(bench.console.now > std::chrono::seconds(1));
}

TEST_CASE("An IM 2 routine runs at each frame, under machine code and under BASIC") {
  Bench bench;
  int entries = 0;
  bench.machine.processor.before_background_code = [&] { ++entries; };
  bench.load(0xFFF4, {jump, 0x50, 0xC3});
  bench.load(0xFFFF, {0x18});                                                 // jr
  bench.load(50000, {0xE5, load_hl, 0x60, 0xEA, 0x34, 0xE1, jump, 0x38, 0});  // inc (60000), saving HL
  bench.run({load_a, 0x3B, 0xED, 0x47, 0xED, 0x5E, halt, halt, ret});         // ld i,a / im 2
  bench.machine.spend(3 * clock_rate.frame_length);
  CHECK(bench.memory[60000] == 5);
  CHECK(bench.memory[sysvar::frames] == 5);
  CHECK(entries == 3);
}

TEST_CASE("Ctrl-C suspends machine code, which can then go on") {
  LiveBench bench;
  bench.console.break_at = std::chrono::milliseconds(100);
  // ld bc,2000h / loop: halt / inc c / djnz loop
  CHECK(fails_with(Fault::Break, [&] { bench.run({load_bc, 0, 32, halt, 0x0C, 0x10, 0xFC, ret}); }));
  CHECK(bench.machine.processor.suspended());
  CHECK(bench.machine.processor.resume_usr() == 32);
  CHECK_FALSE(bench.machine.processor.suspended());
}

TEST_CASE("The observer sees each instruction and each service") {
  Bench bench;
  std::vector<Address> seen;
  bench.machine.processor.cpu().observer = [&](const z80::Registers& registers) {
    seen.push_back(registers.pc);
  };
  bench.run({load_a, 'x', rst_10, ret});
  CHECK(seen == std::vector<Address>{40000, 40002, 0x10, 40003});
}

TEST_CASE("Machine code saves a block and loads it elsewhere") {
  Bench bench;
  bench.load(50000, {1, 2, 3});
  bench.run({0xDD, load_hl, 0x50, 0xC3, load_de, 3, 0, load_a, 255, jump, 0xC2, 0x04});
  bench.run({0xDD, load_hl, 0x60, 0xEA, load_de, 3, 0, load_a, 255, 0x37, jump, 0x02, 0x08});  // scf
  CHECK(bench.memory.text(60000, 3) == "\1\2\3");
  CHECK(halt_message(Halt::Cause::InputEnded, [] { Bench().machine.processor.usr(0x0556); }) ==
        "tape ran out");
}

TEST_CASE("Room that machine code makes disturbs what was compiled from the bytes that move") {
  Bench bench;
  bench.memory.watch(23756, 23757);
  bench.run({load_hl, 0xCB, 0x5C, jump, 0x52, 0x16});
  CHECK(bench.memory.disturbed());
}

TEST_CASE("The manual lists every entry point") {
  const std::string manual = read_file(project_path("docs/spectrum.md"));
  for (const Address entry : entry_points()) {
    const std::string address = fmt::format("{:04X}", entry);
    CHECK_MESSAGE(manual.find(address) != manual.npos, address);
  }
}

TEST_CASE("A recorded case has the address of each entry at which the free ROM is run") {
  std::string cases;
  for (const auto& file : std::filesystem::directory_iterator(project_path("tests/conformance/sinclair"))) {
    if (file.path().filename().string().starts_with("rom-")) cases += read_file(file.path());
  }
  std::ranges::replace(cases, '\n', ',');
  for (const Address entry : agreed_entries())
    CHECK_MESSAGE(cases.find(fmt::format(",{},{},", z80::low(entry), z80::high(entry))) != cases.npos, entry);
}

TEST_CASE("Ctrl-C suspends the free ROM's code, which can then go on") {
  LiveBench bench;
  bench.memory[sysvar::flags] |= flags::running;
  bench.memory.fill(50000, 10000, 'x');
  bench.memory[60000] = 'x' + 0x80;
  bench.memory[60001] = 'y';
  bench.console.break_at = std::chrono::milliseconds(20);
  // Looks for the word after a long one. ld b,d / ld c,e
  CHECK(fails_with(Fault::Break, [&] {
    bench.run({load_a, 0, load_de, 0x50, 0xC3, call, 0x41, 0x0C, 0x42, 0x4B, ret});
  }));
  CHECK(bench.machine.processor.resume_usr() == 60001);
}

TEST_CASE("The cursor keys and the space bar of a terminal work a Kempston joystick") {
  LiveBench bench;
  int time = 0;
  for (const auto& [key, lines] :
       {std::pair{"\x1B[C", 1}, {"\x1B[D", 2}, {"\x1B[B", 4}, {"\x1B[A", 8}, {" ", 16}, {"x", 0}}) {
    CHECK(bench.machine.in(31) == 0);
    bench.console.type(time, key);
    bench.machine.spend(2 * clock_rate.frame_length);
    CHECK(bench.machine.in(31) == lines);
    for (int frame = 0; frame < 10; ++frame) bench.machine.spend(clock_rate.frame_length);
    time += 200;
  }
}

TEST_CASE("Every entry point ends cleanly when the system variables and registers hold nonsense") {
  std::mt19937 random(1);
  const Bench model;
  int ended = 0;
  constexpr int rounds = 4;
  for (const Address entry : entry_points()) {
    for (int round = 0; round < rounds; ++round) {
      BasicBench<ImpatientConsole> bench("keys\n");
      bench.memory[sysvar::flags] |= flags::running;
      for (int count = 8 << round; count > 0; --count)
        bench.memory[sysvar::kstate + random() % 210] = random();
      const auto byte = [&] { return static_cast<int>(random() % 256); };
      thrown_by<Halt>([&] {
        thrown_by<BasicError>([&] {
          bench.run({load_a, byte(), load_bc, byte(), byte(), load_de, byte(), byte(), load_hl, byte(),
                     byte(), call, z80::low(entry), z80::high(entry), ret});
          bench.machine.output.report("report");
        });
      });
      ended += bench.memory.text(0, ram_start) == model.memory.text(0, ram_start);
    }
  }
  CHECK(ended == rounds * entry_points().size());
}
