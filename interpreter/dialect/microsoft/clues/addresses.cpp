#include <algorithm>

#include "dialect/microsoft/clues/clues.hpp"

namespace typein::microsoft::clues {
namespace {

/// The largest constant among the terms of the expression that starts there. The rest are offsets from it.
float base_address(const Words& words, const Statement& statement, std::ptrdiff_t at) {
  float base = 0;
  for (; at < statement.size() && statement[at].code != ',' && statement[at].code != ')'; ++at) {
    const int before = statement[at - 1].code;
    const int after = statement[at + 1].code;
    if (statement[at].code == '(') {
      at = statement.closing(at);
    } else if (before != token::Minus && before != token::Times && after != token::Times) {
      base = std::max(base, words.constant(statement, at).value_or(0));
    }
  }
  return base;
}

}  // namespace

void weigh_addresses(const Words& words, std::span<const Landmark> landmarks, Clues& clues) {
  const auto weigh = [&](const Statement& statement, std::ptrdiff_t at) {
    const std::ptrdiff_t first = statement[at + 1].code == '(' ? at + 2 : at + 1;
    if (std::optional<Clue> clue =
            landmark_at(landmarks, base_address(words, statement, first), *statement.line))
      clues.push_back(std::move(*clue));
  };
  for (const int code : {token::Poke, token::Wait, token::Peek}) words.for_each(code, weigh);
}

}  // namespace typein::microsoft::clues
