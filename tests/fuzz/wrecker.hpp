// Adds random POKEs and machine code to lines for the REPL. Chance alone would seldom spell either.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "base/memory.hpp"

namespace typein::fuzz {

/// What is worth hitting in one machine.
struct Victim {
  struct Area {
    unsigned start;
    unsigned length;
  };

  Address program;          ///< The variables follow it.
  std::vector<Area> areas;  ///< Such as the system variables, the strings and the stack.
  std::vector<Address> routines;
  std::string_view call;  ///< Statements that call `code_start`, or nothing if there is no Z80.
  bool signed_addresses = false;
  char separator = ':';  ///< Between statements.
  Address code_start = 0xC000;
  std::uint8_t end_calculation = 0x38;  ///< Of a Sinclair calculator.
};

/// The ROM's entry points that typein serves for that dialect.
std::vector<Address> served_addresses(std::string_view dialect);

/// The body of an LLVMFuzzerCustomMutator. More often than not it leaves the job to libFuzzer.
std::size_t wreck(const Victim& victim, std::uint8_t* data, std::size_t size, std::size_t most,
                  unsigned seed);

}  // namespace typein::fuzz
