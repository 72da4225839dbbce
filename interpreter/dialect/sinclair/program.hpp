#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "dialect/sinclair/text.hpp"
#include "machine/spectrum/areas.hpp"
#include "vm/instruction.hpp"

namespace typein::sinclair {

namespace sysvar = spectrum::sysvar;

inline constexpr std::uint16_t direct_mode = 0xFFFE;  ///< The line number of a direct command.

/// The program from PROG to VARS. A line is its number, high byte first, its length, its codes and ENTER.
///
/// A vm::Position here is the address of a statement's first code, with its number in the line as `part`.
class Program {
 public:
  struct Line {
    std::uint16_t number;
    Address address;

    vm::Position start() const { return {static_cast<Address>(address + 4), number, 1}; }
  };

  Program(Memory& memory, spectrum::Areas& areas) : memory_(memory), areas_(areas) {}

  std::span<const Line> lines() const { return lines_; }
  /// The line with that number or else the next, and all after it.
  std::span<const Line> lines_from(unsigned number) const;
  const Line* find(std::uint16_t number) const;
  /// Where lines_from() begins, even if that is after the last line.
  Address address_of(unsigned number) const;
  /// The lines after the one that holds an address.
  std::span<const Line> lines_after(Address address) const;
  /// Where the line ends that has a statement at that address.
  unsigned end_of_line(Address statement) const;
  /// The line that starts at that address, unless the program ends there.
  std::optional<Line> line_at(unsigned address) const;
  /// Without the ENTER.
  std::string_view codes(const Line& line) const;

  /// Finds the first statement after the colon or ENTER at `from` that starts with `keyword`, and gives the
  /// address after that keyword.
  std::optional<Address> search(Address from, Token keyword) const;

  /// Replaces any line of that number; no codes delete it. Throws Fault::OutOfMemory.
  void store(std::uint16_t number, std::string_view codes);
  /// Finds the lines again, after anything else has changed them.
  void reindex() { index_from(0, memory_.word(sysvar::prog)); }
  /// Marks the bytes that bytecode depends on: all but remarks.
  void watch() const;

 private:
  void index_from(std::size_t first, unsigned address);

  Memory& memory_;
  spectrum::Areas& areas_;
  std::vector<Line> lines_;
  Address end_ = 0;
  bool in_order_ = true;
};

}  // namespace typein::sinclair
