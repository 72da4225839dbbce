#pragma once

#include "tools/program_file.hpp"

namespace typein {

enum class Layout : std::uint8_t { File, Terminal };

/// The program as text that loads back to the same bytes.
std::string list_program(const Setup& request, Console& console, Layout layout);

struct Extract {
  std::vector<SourceLine> program;  ///< The last version of each line, in order.
  std::vector<SourceLine> assembler;
};

/// The listings in an article, of which there is at least one.
Extract extract_listings(const Setup& request, Console& console);

}  // namespace typein
