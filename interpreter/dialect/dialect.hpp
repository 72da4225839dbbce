// The registry: a row for each dialect.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "base/container.hpp"
#include "dialect/clue.hpp"
#include "dialect/help.hpp"
#include "dialect/interpreter.hpp"

namespace typein {

namespace check {
class Analyser;
}

/// A dialect that adds words to another, and is chosen only for those of the other's programs that use them.
struct LargerEdition {
  std::string_view name;
  /// `is_ours` if the listing is known to be meant for one of the two.
  bool (*suits_listing)(std::span<const SourceLine> lines, bool is_ours);
  bool (*suits_file)(std::string_view bytes);
};

struct Dialect {
  std::string_view name;
  std::string_view title;
  std::unique_ptr<Interpreter> (*switch_on)(const Environment&);
  /// What a file's format is called, if it is one of the machine's own. Empty for text, and for another's.
  std::string_view (*format)(std::string_view name, std::string_view bytes);
  /// What speaks for and against this dialect in a listing, besides the lines that it refuses.
  Clues (*clues)(std::string_view text, std::span<const SourceLine> lines);
  std::unique_ptr<check::Analyser> (*analyser)();
  std::vector<Help> (*help)();
  /// Of the kind of file in which the machine's programs are usually kept.
  std::string_view saved_extension = ".bas";
  /// The files in one of the machine's own containers, such as a disk image. Nothing for any other file.
  /// Throws FileError.
  std::optional<Container> (*unpack)(const std::string& name, std::string_view bytes) = nullptr;
  /// Those of its containers that it can write, such as ".D64 .T64".
  std::string_view packed_extensions = {};
  /// Makes one of those, of programs that are in its own format and named without an extension. Throws
  /// FileError.
  std::string (*pack)(std::string_view extension, std::span<const Member> programs) = nullptr;
  /// Rewrites what the dialect's own converters and editors put in a text file.
  void (*tidy)(Draft& draft, Interpreter& basic) = nullptr;
  /// Whether a string passes any character through to the terminal, so that a curly quote in one is meant.
  bool strings_hold_utf8 = true;
  /// Whether its saved programs hold variables too, and the line to start at.
  bool saves_variables = false;
  /// Whether they hold machine code too, which lies inside the program.
  bool saves_code = false;
  /// The column at which LIST folds a line on a terminal, or 0 if the machine has a screen of its own.
  std::uint8_t list_width = 0;
  /// Whether LIST shows a break inside a line as it shows the line's end.
  bool lists_breaks_as_ends = false;
  /// The names of those that its machine may have, if it has no screen of its own.
  std::span<const std::string_view> terminals = {};
  /// It would take many listings that are meant for another, so it is weighed only if a clue is for it.
  bool needs_sign = false;
  const LargerEdition* larger = nullptr;
  bool is_larger_edition = false;

  bool owns(std::string_view file, std::string_view bytes) const { return !format(file, bytes).empty(); }
};

/// In the order of preference, for a listing that suits several.
std::span<const Dialect> dialects();
const Dialect* find_dialect(std::string_view name);
/// Those of all the dialects.
std::vector<std::string> terminal_names();

}  // namespace typein
