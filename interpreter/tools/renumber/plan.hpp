// Works out new line numbers for a program, from its outline, and all that must change with them.
#pragma once

#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

#include "dialect/dialect.hpp"
#include "tools/source_map.hpp"

namespace typein {

struct Numbering {
  static constexpr unsigned largest = 0xFFFF;  ///< Of either. A dialect's line numbers end sooner.

  unsigned start = 10;
  unsigned step = 10;
};

/// The program would not do the same afterwards.
struct CannotRenumber : std::runtime_error {
  explicit CannotRenumber(std::vector<Diagnostic> found)
      : std::runtime_error(found.at(0).message), obstacles(std::move(found)) {}
  CannotRenumber(std::string cause, const SourceLine& line)
      : CannotRenumber(std::vector<Diagnostic>{{std::move(cause), line}}) {}

  std::vector<Diagnostic> obstacles;
};

struct OldProgram {
  std::span<const SourceLine> lines;
  std::optional<unsigned> start_line = std::nullopt;
  bool has_variables = false;
  /// How much memory it takes with any code or variables that follow its lines, if that is known.
  std::size_t size = 0;
  /// The lines are as they lie in memory, where they cannot be sorted.
  bool is_stored = false;
};

struct RenumberedLine {
  const SourceLine* source;
  unsigned old_number;
  unsigned number;
  /// Of its text: its own number, and then those that change in its statements.
  std::vector<TextEdit> edits;

  std::string text() const { return edited(source->text, edits); }
};

struct Renumbering {
  std::vector<RenumberedLine> lines;  ///< In the order of their numbers.
  std::optional<unsigned> start_line;
  bool moves_lines = false;  ///< Whether any gets another number.
};

/// Throws CannotRenumber.
Renumbering plan_renumbering(const Dialect& dialect, const OldProgram& program, Numbering numbering);

}  // namespace typein
