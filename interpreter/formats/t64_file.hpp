// The C64S emulator's archive of PRG files, which stands for a tape.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "formats/prg_file.hpp"

namespace typein {

/// Nothing for any other kind of file. Throws FileError.
std::optional<std::vector<CommodoreFile>> read_t64(const std::string& name, std::string_view bytes);
/// Each file must have its address.
std::string write_t64(std::span<const CommodoreFile> files);

}  // namespace typein
