#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "dialect/zx/profile.hpp"
#include "machine/zx/areas.hpp"
#include "vm/instruction.hpp"

namespace typein::zx {

inline constexpr std::uint16_t direct_mode = 0xFFFE;  ///< The line number of a direct command.

/// A line is its number, high byte first, its length, its codes and ENTER.
///
/// A vm::Position here is the address of a statement's first code, whose `part` is 1 for the first in a line.
class Program {
 public:
  struct Line {
    std::uint16_t number;
    Address address;

    vm::Position start() const { return {static_cast<Address>(address + 4), number, 1}; }
  };

  Program(Memory& memory, Areas& areas, const Profile& profile)
      : memory_(memory), areas_(areas), profile_(profile) {}

  /// No line number starts with such a byte, and all that may follow the program does.
  static constexpr bool ends_at(std::uint8_t first) { return first >= 0x40; }

  Address start() const { return areas_.map.prog != 0 ? memory_.word(areas_.map.prog) : areas_.map.program; }
  /// Where the machine's pointer says that the program ends, which a POKE may have made wrong.
  Address limit() const { return memory_.word(areas_.map.program_end); }
  /// What that was when the lines were last found.
  Address indexed_limit() const { return indexed_limit_; }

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

  /// Replaces any line of that number; no codes delete it. Throws Fault::OutOfMemory.
  void store(std::uint16_t number, std::string_view codes);
  /// Puts a line after all the others, whatever its number. Throws Fault::OutOfMemory.
  void append(std::uint16_t number, std::string_view codes) { append_bytes(as_line(number, codes)); }
  void append_bytes(std::string_view bytes) { insert_bytes(limit(), bytes); }
  /// The same before all the others.
  void prepend(std::uint16_t number, std::string_view codes) {
    insert_bytes(start(), as_line(number, codes));
  }
  /// Finds the lines again, after anything else has changed them.
  void reindex() { index_from(0, start()); }

 private:
  bool is_enter(unsigned address) const { return memory_[address] == profile_.alphabet.enter; }
  std::string as_line(std::uint16_t number, std::string_view codes) const;
  void insert_bytes(Address address, std::string_view bytes);
  /// Leaves the lines to be found again.
  void open_and_write(Address address, std::string_view bytes);
  void index_from(std::size_t first, unsigned address);

  Memory& memory_;
  Areas& areas_;
  const Profile& profile_;
  std::vector<Line> lines_;
  Address end_ = 0;
  Address indexed_limit_ = 0;
  bool in_order_ = true;
};

}  // namespace typein::zx
