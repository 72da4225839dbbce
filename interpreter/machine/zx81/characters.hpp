// The ZX81's character set, and how it is written in UTF-8 text.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "machine/zx/alphabet.hpp"

namespace typein::zx81 {

/// The characters from 11 to 63, with # for the pound sign.
inline constexpr std::string_view signs = "\"#$:?()><=+-*/;,.0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ";

namespace code {
inline constexpr std::uint8_t space = 0;
inline constexpr std::uint8_t quote = 11;  ///< The blocks come before it.
inline constexpr std::uint8_t zero = 28;
inline constexpr std::uint8_t up = 112;
inline constexpr std::uint8_t down = 113;
inline constexpr std::uint8_t left = 114;
inline constexpr std::uint8_t right = 115;
inline constexpr std::uint8_t graphics = 116;
inline constexpr std::uint8_t edit = 117;
inline constexpr std::uint8_t newline = 118;
inline constexpr std::uint8_t rubout = 119;
inline constexpr std::uint8_t function = 121;
inline constexpr std::uint8_t number = 126;  ///< In a line, five hidden bytes follow.
inline constexpr std::uint8_t cursor = 127;
inline constexpr std::uint8_t inverse = 0x80;  ///< Added to any below 64.
inline constexpr std::uint8_t quote_image = 192;
inline constexpr std::uint8_t power = 216;  ///< From here on, a word has a space before it.
inline constexpr std::uint8_t then = 222;
inline constexpr std::uint8_t first_command = 225;
inline constexpr std::uint8_t rem = 234;
inline constexpr std::uint8_t next = 243;
inline constexpr std::uint8_t rand = 249;
}  // namespace code

/// For a space, or one of the `signs`.
constexpr std::uint8_t code_of(char sign) {
  return sign == ' ' ? code::space : code::quote + signs.find(sign);
}
/// Whether the display file can hold it as a character.
constexpr bool is_displayable(std::uint8_t character) { return (character & 0x40) == 0; }
constexpr bool is_block(std::uint8_t character) { return (character & ~code::inverse) < code::quote; }

/// Its `appearance` has no inverse letters.
extern const zx::Alphabet alphabet;

/// How a code is spelled, such as "GOTO". Empty if it is no keyword.
std::string_view keyword(std::uint8_t token);
/// Whether the machine prints a space before the keyword, unless one is there already.
bool has_space_before(std::uint8_t token);
bool has_space_after(std::uint8_t token);

/// One character or escape, which starts at `position`; docs/zx81.md has the notation. It moves past that,
/// and gives nothing if the ZX81 has no such character.
std::optional<std::uint8_t> read_character(std::string_view text, std::size_t& position);
/// As a screenshot has it, with % before an inverse character.
std::string screen_text(std::uint8_t character);
/// Text that reads back as those codes.
std::string to_escaped_text(std::string_view codes);

}  // namespace typein::zx81
