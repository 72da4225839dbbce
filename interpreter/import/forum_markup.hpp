// What a forum or a mail program puts round a listing.
#pragma once

#include "dialect/interpreter.hpp"
#include "dialect/source.hpp"

namespace typein {

/// Drops [code] tags and Markdown's fences with the prose round them, and the `>` before each row of a
/// listing that is only quoted. Gives whether rows are left that lay outside, so that this is an article.
bool drop_forum_markup(Draft& draft, Interpreter& basic);

}  // namespace typein
