// Machine code from any kind of file. Everything here throws FileError.
#pragma once

#include <string>

#include "formats/code_file.hpp"
#include "host/console.hpp"

namespace typein {

/// `argument` is FILE or FILE@ADDRESS. The extension tells the kind: .lst, .hex, .bin, .tap, .tzx or .asm,
/// which pasmo assembles. Any other file is searched as an article. Notes go to the console.
Code read_code(const std::string& argument, const std::string& encoding, Console& console);
Code read_article_code(const std::string& name, std::string_view text, Console& console);

/// In capitals, with its dot.
std::string extension_of(const std::string& name);

/// Whether a file is a row of bytes, or an assembler's listing and nothing else.
bool holds_only_code(const std::string& argument, const std::string& encoding);

}  // namespace typein
