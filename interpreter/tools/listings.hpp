// What can be done with a program without running it. Each takes the dialect, the encoding and the overlays
// from a Setup, passes its notes to the console, and throws FileError.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "import/loader.hpp"

namespace typein {

/// Whether a file is a row of bytes, or an assembler's listing and nothing else.
bool holds_only_code(const std::string& argument, const std::string& encoding);

enum class Layout : std::uint8_t { File, Terminal };

/// The program as text that loads back to the same bytes. `program` counts those on a tape, from 1.
std::string list_program(const Setup& request, Console& console, Layout layout, unsigned program = 1);

struct Extract {
  std::vector<SourceLine> program;  ///< The last version of each line, in order.
  std::vector<SourceLine> assembler;
};

/// The listings in an article, of which there is at least one.
Extract extract_listings(const Setup& request, Console& console);

/// What looks wrong in a program, in an assembler listing, or in an article that has either or both.
std::vector<Diagnostic> check_file(const Setup& request, Console& console);

struct Conversion {
  std::vector<std::string> inputs;  ///< Programs, and whatever read_code() takes.
  std::string output;               ///< Its extension tells its kind.
  bool tokenised = false;           ///< The output is in the machine's own format, whatever its name.
  bool force = false;               ///< The output may replace a listing.
  std::optional<unsigned> start_line;
};

/// The bytes of the output file. Throws if they must not replace the file that is there.
std::string convert(const Conversion& conversion, Setup setup, Console& console);

}  // namespace typein
