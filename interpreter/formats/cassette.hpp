// A TRS-80's cassette as a .cas file: the bits of the tape, eight to a byte. Each recording is a leader, a
// sync byte and then its own bytes, at 500 baud or at the Model III's 1500.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "formats/code_file.hpp"

namespace typein {

struct Cassette {
  /// What CSAVE records.
  struct Program {
    char name = 0;
    std::string lines;  ///< As they lay in memory, with the zeros that end them.

    friend bool operator==(const Program&, const Program&) = default;
  };

  std::vector<Program> programs;
  std::vector<Code::Segment> code;  ///< What loading all its SYSTEM files in turn gives.
  bool has_data = false;            ///< Recordings of any other kind, such as those of PRINT #-1.
};

/// Nothing for any other file. Throws FileError for a cassette that is cut short or damaged.
std::optional<Cassette> read_cassette(const std::string& name, std::string_view bytes);
/// At 500 baud, which every model reads.
std::string write_cassette(std::span<const Cassette::Program> programs);

}  // namespace typein
