// Which of Microsoft's BASICs saved a file.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace typein::microsoft {

// What the file's format is called, or nothing if that dialect did not save it. MBASIC and Level II may both
// answer for a file that has too little in it to tell.

std::string_view mbasic_format(std::string_view name, std::string_view bytes);
std::string_view level_2_format(std::string_view name, std::string_view bytes);
std::string_view commodore_format(std::string_view name, std::string_view bytes);

/// What a file is, if it was saved by one of the family that has no profile.
std::optional<std::string> foreign_format(std::string_view bytes);

}  // namespace typein::microsoft
