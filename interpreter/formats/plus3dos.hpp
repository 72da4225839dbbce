// A file from a +3's disk, whose first 128 bytes say what a tape's header would.
#pragma once

#include <string>
#include <string_view>

#include "machine/spectrum/tape.hpp"

namespace typein {

struct Plus3File {
  spectrum::TapeHeader header;  ///< It has no name.
  std::string data;

  friend bool operator==(const Plus3File&, const Plus3File&) = default;
};

bool is_plus3dos(std::string_view bytes);
/// `name` is for messages. Throws FileError.
Plus3File read_plus3dos(std::string_view name, std::string_view bytes);

}  // namespace typein
