// What the commands that look at a program without running it have in common. Each takes the dialect, the
// encoding and the overlays from a Setup, passes its notes to the console, and throws FileError.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "formats/tape_image.hpp"
#include "host/quiet_console.hpp"
#include "import/loader.hpp"

namespace typein {

Setup as_dialect(Setup setup, const Dialect& dialect);

/// What `work(setup, console)` gives. No dialect need fit the listing, if each of the nearest gives the same.
template <class Job, class Same = std::ranges::equal_to>
auto whichever_dialect(const Setup& setup, Console& console, Job work, Same same = {}) {
  try {
    return work(setup, console);
  } catch (const NoDialectFits& dispute) {
    QuietConsole quiet;
    const Setup nearest = as_dialect(setup, *dispute.choices.front());
    for (const Dialect* other : std::span(dispute.choices).subspan(1)) {
      if (!same(work(nearest, quiet), work(as_dialect(setup, *other), quiet))) throw;
    }
    return work(nearest, console);
  }
}

/// A machine that is switched on only to hold a program, and shows nothing.
struct SpareMachine {
  explicit SpareMachine(const Dialect& dialect) : basic(dialect.switch_on({console, *storage})) {}

  QuietConsole console;
  std::unique_ptr<Storage> storage = open_storage(console);
  std::unique_ptr<Interpreter> basic;
};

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
