// Walking over UTF-8 that may be malformed, or cut short where a key or a write ends.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace typein {

inline constexpr std::string_view replacement_character = "\uFFFD";

struct Character {
  char32_t code;
  std::size_t length;  ///< In bytes.
};

/// Nothing if the text is empty, or starts with a malformed character.
std::optional<Character> first_character(std::string_view text);
/// How many bytes the character has that starts with this one. It is 1 for a byte that can start none.
std::size_t character_length(char first);
bool continues_character(char byte);
std::size_t characters_in(std::string_view text);
/// Does nothing to an empty text.
void drop_last_character(std::string& text);
std::string to_utf8(char32_t code);

}  // namespace typein
