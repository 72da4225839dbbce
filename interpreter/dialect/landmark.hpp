// Addresses that tell which machine a listing's PEEKs and POKEs are meant for.
#pragma once

#include <fmt/core.h>

#include <algorithm>
#include <optional>
#include <span>
#include <string_view>

#include "dialect/clue.hpp"

namespace typein {

struct Landmark {
  unsigned first;
  unsigned last;
  std::string_view what;
  /// A hint where other machines' programs have a use for the same addresses.
  Clue::Kind weight = Clue::Kind::Sign;
};

inline std::optional<Clue> landmark_at(std::span<const Landmark> landmarks, double address,
                                       const SourceLine& line) {
  const auto found = std::ranges::find_if(
      landmarks, [&](const Landmark& each) { return each.first <= address && address <= each.last; });
  if (found == landmarks.end()) return std::nullopt;
  return Clue(found->weight, line, fmt::format("uses {} at {}", found->what, static_cast<unsigned>(address)));
}

}  // namespace typein
