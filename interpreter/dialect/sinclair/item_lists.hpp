#pragma once

#include <optional>
#include <string>

#include "dialect/sinclair/text.hpp"

namespace typein::sinclair {

/// For a READ, an INPUT or a PRINT that has got as far as `reached`: a statement of the items that are left,
/// which is empty if there are none. Nothing if the whole statement is better done again.
std::optional<std::string> remaining_items(Cursor begin, Cursor end, Cursor reached);

}  // namespace typein::sinclair
