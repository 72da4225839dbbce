// Finding an array's element or a string's slice in memory, with the machine's checks in its order.
#pragma once

#include <algorithm>
#include <vector>

#include "dialect/zx/runtime.hpp"

namespace typein::zx {

/// The registers that hold what is between a pair of brackets.
struct Subscripts {
  std::vector<const Cell*> indices;
  bool has_range = false;  ///< After the indices comes a TO, or nothing at all.
  const Cell* first = nullptr;
  const Cell* last = nullptr;
};

std::uint8_t* element(Runtime& basic, const Array& array, const Subscripts& subscripts);

/// For one index or one range.
String slice(Runtime& basic, String string, const Subscripts& subscripts);
/// Of a string, or of an array of characters.
String characters(Runtime& basic, const Text& text, const Subscripts& subscripts);

/// All of a string that is not an array. Nothing if it is one, or does not exist.
inline Maybe<String> plain_string(const Runtime& basic, const Text& text) {
  const std::uint8_t* record = basic.memory.at(text.address);
  if ((*record & record::kind) != record::string) return std::nullopt;
  return String(record + 3, std::min<unsigned>(record[1] | record[2] << 8, 0xFFF0));
}

}  // namespace typein::zx
