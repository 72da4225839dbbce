// The commands that work on a listing without running it.
#pragma once

#include <string_view>

namespace typein {

bool is_listing_command(std::string_view name);
/// `arguments[0]` is list, check, extract, convert or identify. Gives the exit status. Throws FileError.
int run_listing_command(int count, char** arguments);

}  // namespace typein
