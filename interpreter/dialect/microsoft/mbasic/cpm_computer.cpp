#include "dialect/microsoft/mbasic/cpm_computer.hpp"

#include <fmt/core.h>

#include "dialect/microsoft/keywords/machine_code.hpp"

namespace typein::microsoft {
namespace {

constexpr Address helper_vectors = 0x0103;

}  // namespace

CpmComputer::CpmComputer(Runtime& runtime) : Computer(runtime) {
  basic.memory.set_word(helper_vectors, basic.profile.accumulator->get_integer);
  basic.memory.set_word(helper_vectors + 2, basic.profile.accumulator->make_integer);
}

bool CpmComputer::serve(z80::Registers& registers) {
  // The zeros of the first page are NOPs, which lead to the interpreter's start.
  const Address pc = registers.pc;
  if (pc == Cpm::program_start || (pc < Cpm::program_start && !basic.cpu.has_code_at(pc))) start_again(pc);
  return serve_files(registers) || cpm_.serve(registers) || serve_helper(basic, registers);
}

std::string CpmComputer::service_at(Address address) const {
  const bool is_basic = address >= Cpm::program_start && address < basic.profile.interpreter_end;
  return is_basic && !basic.cpu.has_code_at(address) ? "a routine of BASIC's" : cpm_.service_at(address);
}

bool CpmComputer::serve_files(z80::Registers& registers) {
  if (registers.pc != Cpm::bdos) return false;
  const std::optional<std::uint8_t> result = disk_.call(registers.c, registers.de());
  if (result) Cpm::answer(registers, *result);
  return result.has_value();
}

/// The original's start-up code lies where it then keeps its buffers. What is left of it after a program has
/// been read gets as far as the figure of free bytes, and then falls back to CP/M.
void CpmComputer::start_again(Address from) {
  constexpr int reserved = 516;
  if (basic.has_read_program) {
    basic.teletype.show(
        fmt::format("BASIC-80 Rev. 5.21\r\n[CP/M Version]\r\nCopyright 1977-1981 (C) by "
                    "Microsoft\r\nCreated: 28-Jul-81\r\n{}",
                    basic.layout.last_string - basic.layout.program - reserved));
  }
  if (from != Cpm::program_start) basic.cpu.refuse_address();
  throw Halt{Halt::Cause::Exit};
}

}  // namespace typein::microsoft
