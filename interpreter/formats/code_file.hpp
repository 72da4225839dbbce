// Machine code, and its forms as Intel HEX and as a plain binary.
// Bad input throws FileError as `name:line: cause`.
#pragma once

#include <cstddef>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/memory.hpp"

namespace typein {

struct Code {
  /// A run of bytes. It never passes the end of the 64K.
  struct Segment {
    Address address = 0;
    std::string bytes;

    friend bool operator==(const Segment&, const Segment&) = default;
  };

  /// One line of a listing.
  struct Row {
    std::size_t line = 0;  ///< In the file, from 1.
    Address address = 0;   ///< For an EQU, its value.
    std::string bytes;     ///< Empty for a directive such as EQU, and for reserved space.
    std::string label;
    std::string mnemonic;  ///< With its operands and without its comment, such as `LD   A,(COUNT)`.

    friend bool operator==(const Row&, const Row&) = default;
  };

  std::vector<Segment> segments;          ///< In the order of the file. Reserved space is a gap between two.
  std::map<Address, std::string> labels;  ///< The first label at each address. `rows` has them all.
  std::vector<Row> rows;                  ///< Only from a listing.
};

/// Joins one or more, from the lowest address to the highest, with what the `background` has in the gaps.
Code::Segment as_one_segment(std::span<const Code::Segment> segments, Memory background = {});

/// Whether it starts with what looks like a record.
bool is_intel_hex(std::string_view bytes);
Code read_intel_hex(std::string_view name, std::string_view text);
std::string write_intel_hex(std::span<const Code::Segment> segments);

Code read_binary_code(std::string_view name, std::string_view bytes, Address address);

}  // namespace typein
