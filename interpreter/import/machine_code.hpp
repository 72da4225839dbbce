// Machine code from any kind of file. Everything here throws FileError.
#pragma once

#include <string>

#include "formats/code_file.hpp"
#include "host/console.hpp"
#include "import/input_file.hpp"

namespace typein {

/// `argument` is FILE or FILE@ADDRESS. A .lst, a .bin and a .asm, which pasmo assembles, are told by their
/// extensions; Intel HEX, tapes and an assembler's own listing by their content too. Any other file is
/// searched as an article. Notes go to the console.
Code read_code(const std::string& argument, const std::string& encoding, Console& console,
               unsigned program_number = 1);
Code read_code(const InputFile& file, Console& console);
Code read_article_code(const std::string& name, std::string_view text, Console& console);

/// The code in as few blocks as a tape can hold it: space that a listing reserves is filled with zeros, but
/// any other gap parts two blocks.
std::vector<Code::Segment> blocks_of(const Code& code);

/// Whether a file is a row of bytes, or an assembler's listing and nothing else.
bool holds_only_code(const InputFile& file);
/// Whether an argument is such as `a.bin@32768`, and so not the name of a file.
bool names_address(const std::string& argument);

}  // namespace typein
