// What a dialect finds in a listing, for or against its being the one that the author meant.
#pragma once

#include <fmt/core.h>

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "dialect/source.hpp"

namespace typein {

struct Clue {
  enum class Kind : std::uint8_t {
    Sign,       ///< The line does what it means only in this dialect, so it also counts against the others.
    Hint,       ///< It is written as this dialect's users write. That settles a tie.
    Doubt,      ///< This dialect may misread it, or it may be a slip. Any that fits as well is preferred.
    Objection,  ///< This dialect would take the line, and silently do something other than what it means.
    Fork,  ///< It means one thing here and another elsewhere, so a mere tie must not choose this dialect.
  };

  Clue(Kind how, const SourceLine& line, std::string text)
      : kind(how), row(line.row), number(leading_number(line.text)), what(std::move(text)) {}

  bool is_for() const { return kind == Kind::Sign || kind == Kind::Hint; }

  Kind kind;
  int row;
  std::optional<unsigned> number;  ///< Of the BASIC line.
  /// What the line does, such as "uses RND(6) as a whole number". It follows the words "line 10".
  std::string what;
};

using Clues = std::vector<Clue>;

/// Addresses that tell which machine a listing's PEEKs and POKEs are meant for.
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
