// The conditions of breakpoints, as debugger::Inspector describes them.
#pragma once

#include <string_view>

namespace typein::sinclair {

struct Runtime;

void check_condition(Runtime& basic, std::string_view condition);
bool condition_holds(Runtime& basic, std::string_view condition);

}  // namespace typein::sinclair
