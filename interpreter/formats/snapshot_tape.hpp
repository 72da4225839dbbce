#pragma once

#include <string_view>

#include "formats/tape_file.hpp"
#include "machine/spectrum/saved_state.hpp"

namespace typein {

/// Throws FileError unless the snapshot has BASIC's program and variables.
void require_basic(std::string_view name, const spectrum::SavedState& state);

/// A tape that ends with the snapshot's program and variables. If there are graphics or code, they come
/// first, after a loader. The warnings tell what is lost. Throws FileError.
TapeFile tape_of_snapshot(std::string_view name, spectrum::SavedState state);

}  // namespace typein
