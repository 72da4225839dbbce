#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "dialect/microsoft/layout.hpp"
#include "dialect/microsoft/tokens.hpp"
#include "vm/instruction.hpp"

namespace typein::microsoft {

inline constexpr std::uint16_t direct_mode = 0xFFFF;  ///< The line number of a direct command.

/// The tokenised program in memory. A line is a link to the next, its number, its tokens and a zero.
///
/// A vm::Position here is the address of the byte before a statement: a colon, the zero that ends the line
/// before, an ELSE or the comma of a NEXT. For going round a loop again, it is that of the WHILE.
/// Its `part` is the address of the colon or zero that RESUME would go back to.
class Program {
 public:
  struct Line {
    std::uint16_t number;
    Address address;

    vm::Position start() const {
      const Address before = address - 1;
      return {before, number, before};
    }
  };

  Program(Memory& memory, Layout& layout, const Lexicon& lexicon)
      : memory_(memory), layout_(layout), lexicon_(lexicon) {}

  std::span<const Line> lines() const { return lines_; }
  /// The lines numbered `first` to `last`.
  std::span<const Line> lines(unsigned first, unsigned last) const;
  const Line* find(std::uint16_t number) const;
  /// Throws Fault::UndefinedLine.
  const Line& line(std::uint16_t number) const;
  Cursor tokens(const Line& line) const { return memory_.at(line.address) + 4; }
  /// Those that LIST shows after the number and its blank.
  Cursor listed_tokens(const Line& line) const;
  /// As LIST shows it.
  std::string text(const Line& line) const;
  std::string_view bytes() const { return memory_.text(layout_.program, end_mark() + 2 - layout_.program); }

  vm::Position start() const { return position_at(layout_.program - 1, 0); }
  /// The position of the colon or zero at `address`, which is in `line`.
  vm::Position position_at(Address address, std::uint16_t line) const;

  // These move the end of the program, so the variables must be cleared afterwards.
  // They throw Fault::OutOfMemory and leave the program as it was.
  void store(std::uint16_t number, std::string_view tokens);
  void erase(std::span<const Line> lines);
  /// Replaces the program with that of a tokenised file, whatever address it was saved from, and keeps
  /// `surplus` bytes of what follows it. Gives false if the bytes stop before the program does.
  bool replace(std::string_view bytes, std::size_t surplus = 0);
  void clear() { replace({}); }

  /// Finds the lines again by their links, which may have been poked.
  void reindex() {
    index_from(0);
    well_linked_ = false;
  }
  /// Marks the bytes that bytecode depends on: all but remarks, data and the insides of strings.
  void watch() const;

 private:
  /// The zero link after the last line.
  Address end_mark() const { return layout_.scalars - surplus_ - 2; }
  Address address_after(std::size_t count) const;
  void splice(std::size_t first, std::size_t count, std::string_view bytes);
  void link_from(Address address);
  void index_from(std::size_t first);

  Memory& memory_;
  Layout& layout_;
  const Lexicon& lexicon_;
  std::vector<Line> lines_;
  std::size_t surplus_ = 0;
  bool well_linked_ = false;  ///< No link has been poked since they were all made.
  bool in_order_ = true;
};

}  // namespace typein::microsoft
