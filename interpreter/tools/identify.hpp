// What a file would be taken for, and why.
#pragma once

#include <string>

#include "import/loader.hpp"

namespace typein {

struct Identity {
  const Dialect* dialect;  ///< Null if none can run it.
  std::string format;
  std::string reason;
};

/// Throws FileError if the file cannot be read, or is in an encoding that must be named.
Identity identify_file(const Setup& request, Console& console);

}  // namespace typein
