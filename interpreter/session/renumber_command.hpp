// `.renumber`, which changes the program in memory.
#pragma once

#include <functional>
#include <string_view>

#include "import/loader.hpp"
#include "session/edit_keeper.hpp"
#include "tools/debugger/debugger.hpp"

namespace typein {

/// Gives what makes the change, once no run is in progress. If the change would break the program, it says
/// why and gives nothing. Throws CommandError for bad arguments.
std::function<void()> prepare_renumbering(Loader& loader, EditKeeper& keeper, debugger::Debugger& debugger,
                                          Console& console, std::string_view arguments);

}  // namespace typein
