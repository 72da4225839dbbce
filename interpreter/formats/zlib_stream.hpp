#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace typein {

struct Inflated {
  std::string bytes;
  std::string_view rest;  ///< What follows the stream.
};

/// What the DEFLATE stream holds that `bytes` start with. Nothing if it is damaged, or holds more than
/// `limit`.
std::optional<Inflated> read_deflated(std::string_view bytes, std::size_t limit);
/// The same for one with zlib's header and checksum.
std::optional<std::string> read_zlib_stream(std::string_view bytes, std::size_t limit);

}  // namespace typein
