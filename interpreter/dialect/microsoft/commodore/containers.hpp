// The files in which emulators keep a Commodore's programs, as the registry sees them.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "base/container.hpp"
#include "formats/prg_file.hpp"

namespace typein::microsoft {

/// Whether it is meant for a BASIC program, though it may be too damaged to load.
bool is_basic_program(const CommodoreFile& file);
/// Says what is wrong with a file of that container. Empty for nothing.
std::string fault_of(const CommodoreFile& file, const std::string& container);

// As for Dialect.
std::optional<Container> unpack_commodore(const std::string& name, std::string_view bytes);
std::string pack_commodore(std::string_view extension, std::span<const Member> programs);

}  // namespace typein::microsoft
