// Snapshots of a Spectrum: .z80, .sna and .szx.
#pragma once

#include <optional>
#include <string_view>

#include "machine/spectrum/saved_state.hpp"

namespace typein {

/// "z80", "sna" or "szx", and empty for any other file. A damaged one is known only by its name.
std::string_view snapshot_format(std::string_view name, std::string_view bytes);

/// Such as "a 128K snapshot", for one of any machine but a 16K or a 48K.
std::optional<std::string_view> foreign_snapshot(std::string_view bytes);

/// Throws FileError.
spectrum::SavedState read_snapshot(std::string_view name, std::string_view bytes);

}  // namespace typein
