// What the commands that look at a program without running it have in common. Each takes the dialect, the
// encoding and the overlays from a Setup, passes its notes to the console, and throws FileError.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "formats/tape_image.hpp"
#include "import/loader.hpp"

namespace typein {

Setup as_dialect(Setup setup, const Dialect& dialect);
/// An empty one if the program is not a tape.
TapeImage tape_of(const InputFile& file);
/// None if the program is not text.
std::vector<SourceLine> assembler_rows_of(const InputFile& file, bool with_origins = false);

/// A program in its machine's own format.
struct SavedProgram {
  const Dialect* dialect;
  std::string bytes;
  std::optional<unsigned> start_line;
  std::vector<NumberedLine> refused;  ///< The bytes have stand-ins for these.

  /// For a file that the machine is to load.
  const std::string& sound_bytes(const std::string& name) const;
};

/// With its overlays. Its file must have been opened. A tape's first program keeps its own name.
SavedProgram save(const Setup& setup, Console& console, std::string name = {},
                  std::optional<unsigned> start_line = {}, Prose prose = Prose::Detect);
void require_loaded(const Outcome& outcome, const std::string& name);

}  // namespace typein
