// The Spectrum's character set, and how it is written in UTF-8 text.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "machine/zx/alphabet.hpp"

namespace typein::spectrum {

/// The codes below the space, as keys and as instructions to the screen, and the bounds of the graphics.
namespace code {
inline constexpr std::uint8_t comma = 6;
inline constexpr std::uint8_t caps_lock = 6;
inline constexpr std::uint8_t edit = 7;
inline constexpr std::uint8_t left = 8;
inline constexpr std::uint8_t right = 9;
inline constexpr std::uint8_t down = 10;
inline constexpr std::uint8_t up = 11;
inline constexpr std::uint8_t erase = 12;
inline constexpr std::uint8_t enter = 13;
inline constexpr std::uint8_t number = 14;  ///< In a line, five hidden bytes follow. As a key, EXTEND MODE.
inline constexpr std::uint8_t graphics = 15;
inline constexpr std::uint8_t ink = 16;  ///< From here to `over`, one operand follows.
inline constexpr std::uint8_t paper = 17;
inline constexpr std::uint8_t flash = 18;
inline constexpr std::uint8_t bright = 19;
inline constexpr std::uint8_t inverse = 20;
inline constexpr std::uint8_t over = 21;
inline constexpr std::uint8_t at = 22;  ///< Two operands follow this and `tab`.
inline constexpr std::uint8_t tab = 23;
inline constexpr std::uint8_t first_block = 128;
inline constexpr std::uint8_t first_udg = 144;
inline constexpr std::uint8_t first_token = 165;
}  // namespace code

/// How many of the bytes after a code belong to it.
constexpr int operand_count(std::uint8_t character) {
  if (character < code::ink || character > code::tab) return 0;
  return character < code::at ? 1 : 2;
}

/// The keywords' codes, written `Token::Print` and usable as bytes.
namespace tokens {
// clang-format off
enum Token : std::uint8_t {
  Rnd = code::first_token, Inkey, Pi, Fn, Point, Screen, Attr, At, Tab, ValString, Code, Val, Len, Sin, Cos,
  Tan, Asn, Acs, Atn, Ln, Exp, Int, Sqr, Sgn, Abs, Peek, In, Usr, Str, Chr, Not, Bin, Or, And, LessOrEqual,
  GreaterOrEqual, NotEqual, Line, Then, To, Step, DefFn, Cat, Format, Move, Erase, Open, Close, Merge, Verify,
  Beep, Circle, Ink, Paper, Flash, Bright, Inverse, Over, Out, Lprint, Llist, Stop, Read, Data, Restore, New,
  Border, Continue, Dim, Rem, For, GoTo, GoSub, Input, Load, List, Let, Pause, Next, Poke, Print, Plot, Run,
  Save, Randomize, If, Cls, Draw, Clear, Return, Copy,
};
// clang-format on
}  // namespace tokens
using tokens::Token;

extern const zx::Alphabet alphabet;

/// How a code from 165 to 255 is spelled, such as "GO TO". Empty for any other.
std::string_view keyword(std::uint8_t token);
/// Whether the machine prints a space before the keyword, unless one is there already.
bool has_space_before(std::uint8_t token);
bool has_space_after(std::uint8_t token);

/// What a code looks like, in UTF-8: a user-defined graphic is the capital that it starts as, a keyword has
/// no spaces round it, and a control code is empty.
std::string_view appearance(std::uint8_t character);

/// One character, escape or UTF-8 sequence, starting at `position`, which it moves past that.
/// The escapes are `\a` to `\u`, `\*`, `\{n}`, `\\`, and a backslash with two of `' . :` or space for a
/// block. A byte that starts no character of the Spectrum's stands for itself.
std::uint8_t take_character(std::string_view text, std::size_t& position);
/// The codes of a whole text. It is not searched for keywords.
std::string to_codes(std::string_view text);
/// Text that to_codes() turns back into `codes`.
std::string to_escaped_text(std::string_view codes);

/// As the machine prints it, in up to four places. The thousands are not limited to nine, so 12345 is `<345`.
std::string line_number_text(unsigned number);

}  // namespace typein::spectrum
