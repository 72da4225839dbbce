// PC64's wrapper for one Commodore file: .p00, .s00, .u00, .r00 and so on.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "formats/prg_file.hpp"

namespace typein {

inline constexpr std::size_t p00_header_size = 26;

/// The type that such an extension gives, if the name has one.
std::optional<CommodoreFile::Type> p00_type(std::string_view name);

/// Nothing for any other kind of file. Throws FileError.
std::optional<CommodoreFile> read_p00(const std::string& name, std::string_view bytes);
std::string write_p00(const CommodoreFile& file);

}  // namespace typein
