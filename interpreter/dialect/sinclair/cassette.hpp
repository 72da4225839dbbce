#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "dialect/sinclair/runtime.hpp"

namespace typein::sinclair {

/// SAVE records on the run's tape and in NAME.tap, or a command writes a listing as NAME.bas.
void save(Runtime& basic, const TapeRequest& request);
/// Gives the line at which a program starts itself.
std::optional<std::uint16_t> load(Runtime& basic, const TapeRequest& request);
void verify(Runtime& basic, const TapeRequest& request);
/// Gives the numbers of the lines that came from the tape.
std::vector<std::uint16_t> merge(Runtime& basic, const TapeRequest& request);

/// What SAVE would record of the program and its variables.
std::vector<spectrum::TapeBlock> record_program(Runtime& basic, std::string_view name,
                                                std::optional<unsigned> start_line);
/// Replaces the program with the one in a .tap that holds nothing else, without using the screen or the tape.
void restore_program(Runtime& basic, std::string_view bytes);

/// Adds a .tap, a .tzx or a +3DOS file to the end of the run's tape, and gives false if it is damaged. Throws
/// FileError.
bool insert_tape(Runtime& basic, const std::string& name, std::string_view bytes);
/// If the tape has been played to its end, adds the next of those that came in one archive with the program.
void extend_tape(Runtime& basic);

}  // namespace typein::sinclair
