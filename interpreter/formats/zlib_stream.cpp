#include "formats/zlib_stream.hpp"

#include <zlib.h>

#include <algorithm>

namespace typein {

std::optional<std::string> read_zlib_stream(std::string_view bytes, std::size_t limit) {
  // The stream does not say how much it holds.
  for (std::size_t room = 8 * bytes.size() + 1;; room *= 4) {
    std::string result(std::min(room, limit), '\0');
    uLongf size = result.size();
    const int status = uncompress(reinterpret_cast<Bytef*>(result.data()), &size,
                                  reinterpret_cast<const Bytef*>(bytes.data()), bytes.size());
    if (status == Z_OK && size <= result.size()) return result.erase(size);
    if (status != Z_BUF_ERROR || room >= limit) return std::nullopt;
  }
}

}  // namespace typein
