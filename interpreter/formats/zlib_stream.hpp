#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace typein {

/// What a zlib stream holds. Nothing if it is damaged, or holds more than `limit` bytes.
std::optional<std::string> read_zlib_stream(std::string_view bytes, std::size_t limit);

}  // namespace typein
