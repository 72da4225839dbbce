// The memory that SAVE records and LOAD replaces, and the code that is kept inside the program.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "dialect/zx81/runtime.hpp"

namespace typein::zx81 {

/// As a .p file has it. It starts itself at the line that has that address, if one has.
std::string record_image(Runtime& basic, Address next_line);
/// Replaces the program, the screen, the variables and most system variables with those of a .p file.
/// Throws FileError.
void load_image(Runtime& basic, const std::string& name, std::string_view file);

/// Code that would fall on the program, the screen or the variables goes into a remark: the one at that
/// address, or else the first line. That is made and lengthened as need be. Throws FileError.
void make_room_for_code(Runtime& basic, Address address, std::size_t size);

}  // namespace typein::zx81
