#pragma once

#include <span>
#include <string>
#include <vector>

#include "base/container.hpp"
#include "import/loader.hpp"

namespace typein {

/// All that a program needs, in forms that take no assembler, archive reader or table of encodings.
struct Game {
  std::string title;
  std::string dialect;
  std::vector<Member> files;
  // The names of some of those, as in a Setup.
  std::string program;
  unsigned program_number = 1;
  std::vector<std::string> overlays;
  std::vector<std::string> code;
};

/// Gathers the setup's program, overlays and code; `further` inputs, each taken for what it seems to be;
/// `data_files` as they are; and the files beside the program that it names. A note tells of each choice.
/// Throws FileError, also if the program does not load.
Game gather_game(Setup setup, std::span<const std::string> further, std::span<const std::string> data_files,
                 Console& console);

}  // namespace typein
