#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace typein::zx {

/// A machine's character set, as far as the text that is typed to it and told of it goes.
struct Alphabet {
  // The codes of keys
  std::uint8_t no_key;
  std::uint8_t enter, erase, edit;
  std::uint8_t up, down, left, right;
  std::uint8_t recall;  ///< What Up gives to a program that edits a line.

  std::uint8_t error_mark;  ///< Shows the place in a line that is refused.

  /// The code that the UTF-8 text has at `position`, which it moves past that. It may be `no_key`.
  std::uint8_t (*take_character)(std::string_view text, std::size_t& position);
  /// Whether more bytes could make another character of the start of that text.
  bool (*is_unfinished)(std::string_view text);
  /// Whether a person's key may give that code as a character.
  bool (*is_typable)(std::uint8_t code);
  bool (*is_blank)(std::uint8_t code);
  /// In UTF-8.
  std::string_view (*appearance)(std::uint8_t code);
  /// The same for a row of codes, with the spaces round its keywords.
  std::string (*as_shown)(std::string_view codes);

  /// The text is not searched for keywords.
  std::string to_codes(std::string_view text) const {
    std::string codes;
    for (std::size_t position = 0; position < text.size();)
      codes += static_cast<char>(take_character(text, position));
    return codes;
  }
};

}  // namespace typein::zx
