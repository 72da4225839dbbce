// A ZX81's program on tape: its memory from 16393 to E LINE. A .p or a .81 is just that. A .p81 holds any
// number, each after its name, and a .tzx has one such pair in each block.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "base/container.hpp"

namespace typein {

/// By its pointers, or else by its name.
bool is_p_file(std::string_view name, std::string_view bytes);
/// The part that the machine would load. Throws FileError if the file is damaged or cut.
std::string_view image_in_p_file(const std::string& name, std::string_view bytes);

/// Whether what follows that part is no more than tools add, to fill a sector or by a slip.
bool is_p_file_padding(std::string_view rest);

/// The programs of a .p81 or a .tzx, as .p files, each with a name of its own. Nothing for any other file.
/// Throws FileError.
std::optional<Container> read_zx81_tape(const std::string& name, std::string_view bytes);
/// `extension` is ".P81" or ".TZX".
std::string write_zx81_tape(std::string_view extension, std::span<const Member> programs);

/// The host's name for a program, without an extension.
std::string file_stem_for(std::string_view codes);

}  // namespace typein
