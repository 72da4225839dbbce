// The ZX81's lines as UTF-8 text, and as the shared grammar reads them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "dialect/zx/typed_line.hpp"

namespace typein::zx81 {

using zx::Cursor;
using zx::Token;
using zx::TypedLine;

/// In a reading, the statements that the Spectrum lacks take the codes of some that the ZX81 lacks.
namespace own_token {
inline constexpr Token scroll = Token::Cat;
inline constexpr Token unplot = Token::Format;
inline constexpr Token slow = Token::Move;
inline constexpr Token fast = Token::Erase;
}  // namespace own_token

// One of these may follow a line's number, for a program that POKEs or an assembler have shaped.
inline constexpr std::string_view at_end_mark = "\\{+}";
inline constexpr std::string_view bytes_mark = "\\{*}";

/// See zx/text.hpp. What means nothing to the grammar becomes a question mark.
std::string reading_of(std::string_view codes);
/// By its code in a reading.
std::string_view keyword_read_as(std::uint8_t token);

/// Letters of either case are capitals.
TypedLine tokenise_line(std::string_view text);
/// A backslash and two digits for each.
std::string in_hexadecimal(std::string_view codes);
/// For an answer to INPUT.
std::string tokenise(std::string_view text);
/// See Profile::spell.
std::string spell_with(const TypedLine& line, const std::vector<bool>& escaped,
                       std::vector<std::size_t>& columns);

}  // namespace typein::zx81
