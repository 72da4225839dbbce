// Commodore's character codes as text. ASCII 32 to 95 are the same codes, `a` to `z` are the shifted letters
// 193 to 218, and `~` is pi. Any code can be written as an escape in braces, as VICE's petcat does.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace typein::petscii {

inline constexpr std::uint8_t pi = 255;

/// The code that one typed byte stands for. '\n' is RETURN.
std::uint8_t from_key(char key);

/// The codes of UTF-8 text, such as a string in a listing. Knows `{clr}`, `{rvs on}`, `{3 right}`,
/// `{right*3}`, `{-*40}`, `{$93}`, `{147}`, `{shift-a}` and `{cbm-a}` in either case, and `£`, `↑`, `←` and
/// `π`. Braces round anything else are characters like any other.
std::string from_text(std::string_view text);

/// ASCII text that from_text() turns back into the same codes.
std::string to_text(std::string_view codes);

/// The same codes, with each shifted letter as an escape such as `{sh a}`.
std::string with_shifts_escaped(std::string_view text);

/// Whether the text holds an escape with a name or a `$` code, which marks a listing as Commodore's.
bool has_escape(std::string_view text);

}  // namespace typein::petscii
