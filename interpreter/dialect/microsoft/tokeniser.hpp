// Between what is typed and the tokenised text.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "dialect/microsoft/tokens.hpp"

namespace typein::microsoft {

/// The most that can be typed on a line, or that LIST shows of one.
inline constexpr std::size_t longest_line = 255;
inline constexpr std::uint16_t highest_line_number = 65529;  ///< In any profile.

struct TokenisedLine {
  std::optional<std::uint16_t> number;  ///< None for a direct command.
  std::string tokens;                   ///< Without the closing zero.
  std::vector<std::size_t> columns;     ///< Where in the text each byte of `tokens` came from.

  bool blank() const { return tokens.find_first_not_of(" \t\n") == std::string::npos; }
};

/// Reads digits, with any blanks between them, for as long as they make a line number.
std::uint16_t take_line_number(std::string_view text, std::size_t& at);
/// The number that a line starts with, if it does.
std::optional<std::uint16_t> line_number_of(std::string_view text);

/// A constant that is too large raises the alarm. Throws BasicError. Blanks do not end a line number, so
/// AUTO and EDIT, which supply the number, say with `number_end` where it stops.
inline TokenisedLine tokenise(std::string_view text, mbf::Alarm& alarm, const Lexicon& lexicon,
                              std::size_t number_end = std::string_view::npos) {
  return lexicon.rules.format.tokenise(text, alarm, lexicon, number_end);
}

/// What LIST shows after the line number and its blank.
inline std::string detokenise(Cursor tokens, const Lexicon& lexicon) {
  return lexicon.rules.format.detokenise(tokens, lexicon);
}

}  // namespace typein::microsoft
