// The keys of a PC's American keyboard, and which of them a terminal's bytes stand for.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace typein::pc {

/// The bits of the BIOS's shift flags.
enum ShiftFlag : std::uint8_t { RightShift = 1, LeftShift = 2, Ctrl = 4, Alt = 8, CapsLock = 0x40 };

namespace scan_code {
inline constexpr std::uint8_t space = 57;
inline constexpr std::uint8_t f1 = 59;
inline constexpr std::uint8_t home = 71;
inline constexpr std::uint8_t up = 72;
inline constexpr std::uint8_t page_up = 73;
inline constexpr std::uint8_t left = 75;
inline constexpr std::uint8_t right = 77;
inline constexpr std::uint8_t end = 79;
inline constexpr std::uint8_t down = 80;
inline constexpr std::uint8_t page_down = 81;
inline constexpr std::uint8_t insert = 82;
inline constexpr std::uint8_t del = 83;
}  // namespace scan_code

inline constexpr int function_key_count = 10;

/// A key as the BIOS's buffer holds it.
struct KeyCode {
  char character = 0;
  std::uint8_t scan = 0;  ///< With no character, the extended code.

  bool is_extended() const { return character == 0 && scan != 0; }
};

struct Keystroke {
  KeyCode code;
  std::uint8_t key = 0;     ///< The scan code of the key itself.
  std::uint8_t shifts = 0;  ///< Those that are held with it.
};

/// For a code of code page 437.
Keystroke keystroke_of(char character);
/// For what follows ESC [ or ESC O, such as "A" or "15;2~".
std::optional<Keystroke> keystroke_of_sequence(std::string_view sequence);
/// Nothing for a key to which the BIOS gives no code with Alt.
std::optional<Keystroke> keystroke_with_alt(char character);
/// For one of a console's HeldKeys. Nothing for a key that the PC lacks.
std::optional<Keystroke> keystroke_of_held(std::string_view key);

}  // namespace typein::pc
