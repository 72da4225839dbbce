// The host's converter for text that is not UTF-8. Each front end defines it.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace typein {

struct Decoded {
  std::string text;  ///< In UTF-8, as far as the bytes fit their encoding.
  std::string encoding;
  bool is_whole;
};

/// Takes the encoding that is named, or else the one that a byte-order mark names, or else UTF-8. It stops
/// soon after `most_bytes` of text. Throws FileError for an unknown encoding.
Decoded to_utf8(std::string_view bytes, const std::string& encoding, std::size_t most_bytes);

}  // namespace typein
