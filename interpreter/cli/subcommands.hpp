// Each takes the arguments from its own name on, and gives the exit status. They throw FileError.
#pragma once

#include <string_view>

namespace typein {

/// Whether it is one of those that work on a listing without running it.
bool is_listing_command(std::string_view name);
int run_listing_command(int count, char** arguments);
int run_test_command(int count, char** arguments);

}  // namespace typein
