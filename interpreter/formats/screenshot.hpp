#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "host/frame.hpp"

namespace typein {

/// The frame as a file of the kind that `extension` names: its text for .txt or none, or its pixels and
/// border for .png. Gives nothing for another kind, or for pixels that it does not have. Throws FileError.
std::optional<std::string> write_screenshot(const Frame& frame, std::string_view extension);

}  // namespace typein
