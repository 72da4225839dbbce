// What tells one of Sinclair's BASICs from the other, as far as the code that they share goes.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/error.hpp"
#include "dialect/clue.hpp"
#include "dialect/zx/typed_line.hpp"
#include "machine/zx/alphabet.hpp"
#include "machine/zx/memory_map.hpp"

namespace typein::zx {

struct Vocabulary;

/// What the original spends, in T-states.
struct Costs {
  int statement;
  int node;         ///< Of the tree. Operators and functions add their own.
  int line_search;  ///< For each line above the one that a jump leads to.
  int next;
  int subscript, string_assignment;
  int add, multiply, divide, compare, power, join;
  int simple;  ///< Such as ABS.
  int floor, series, tangent, logarithm, root, arcsine, random;
};

struct Profile {
  std::string_view machine;
  const Model& model;
  const MemoryMap& map;
  const Alphabet& alphabet;
  const Vocabulary& (*vocabulary)();
  Costs costs;
  unsigned largest_extent;  ///< That DIM does not take for a wrong subscript.

  // Stored text

  std::uint8_t number_mark;  ///< The code before a number's five hidden bytes.
  /// See text.hpp. The hidden numbers stay as they are.
  std::string (*reading_of)(std::string_view codes);
  /// The code of a small letter, a digit or a space, as a variable's record has it; and the reverse.
  std::uint8_t (*code_in_record)(char character);
  char (*character_in_record)(std::uint8_t code);

  // Text that people read

  /// By its code in a reading. Empty for any other code.
  std::string_view (*keyword)(std::uint8_t token);
  TypedLine (*tokenise_line)(std::string_view text);
  /// The line after its number, with the codes that `escaped` marks written as numbers. `columns` gets the
  /// place of each code, and of the end.
  std::string (*spell)(const TypedLine& line, const std::vector<bool>& escaped,
                       std::vector<std::size_t>& columns);
  /// The codes of a string, as a listing writes them.
  std::string (*to_text)(std::string_view codes);
  /// What is stored for a line that does not parse, so that it stops a run.
  std::string (*as_nonsense)(std::string_view codes);
  /// For such a line: the objection, if it has a statement of another machine.
  std::optional<Clue> (*foreign_statement)(const SourceLine& line);
  /// Its code and its meaning, such as "2 Variable not found".
  std::string (*report_text)(BasicError error);

  LooseText loose_text(std::string_view codes) const { return LooseText(reading_of(codes), codes); }
};

}  // namespace typein::zx
