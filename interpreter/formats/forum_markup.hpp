// What a forum or a mail program puts round a listing.
#pragma once

#include "dialect/source.hpp"

namespace typein {

/// Drops [code] tags and Markdown's fences, and the `>` before each row of a listing that is only quoted.
void drop_forum_markup(Draft& draft);

}  // namespace typein
