#pragma once

#include "tools/program_file.hpp"

namespace typein {

struct Conversion {
  std::vector<std::string> inputs;  ///< Programs, and whatever read_code() takes.
  std::string output;               ///< Its extension tells its kind.
  bool tokenised = false;           ///< The output is in the machine's own format, whatever its name.
  bool force = false;               ///< The output may replace a listing, or another's page.
  std::optional<unsigned> start_line;
  std::string player = {};                   ///< For a page: the text of player.html.
  std::vector<std::string> data_files = {};  ///< For a page: they lie beside the program, whatever they hold.
};

/// The bytes of the output file. Throws if they must not replace the file that is there.
std::string convert(const Conversion& conversion, Setup setup, Console& console);

}  // namespace typein
