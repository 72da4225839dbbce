#include "machine/pc/keystroke.hpp"

#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "host/keyboard.hpp"

namespace typein::pc {
namespace {

using namespace std::string_view_literals;

// By scan code.
constexpr std::string_view plain_keys =
    "\0\033"
    "1234567890-=\b\tqwertyuiop[]\r\0asdfghjkl;'`\0\\zxcvbnm,./\0\0\0 "sv;
constexpr std::string_view shifted_keys = "\0\0!@#$%^&*()_+\0\0QWERTYUIOP{}\0\0ASDFGHJKL:\"~\0|ZXCVBNM<>?"sv;

struct EditingKey {
  std::string_view sequence;  ///< Without its modifiers.
  std::uint8_t key;
  std::uint8_t with_ctrl = 0;
};

// As xterm, the Linux console, screen and rxvt send them.
constexpr auto editing_keys = std::to_array<EditingKey>({
    {"A", scan_code::up},
    {"B", scan_code::down},
    {"C", scan_code::right, 116},
    {"D", scan_code::left, 115},
    {"H", scan_code::home, 119},
    {"1~", scan_code::home, 119},
    {"7~", scan_code::home, 119},
    {"F", scan_code::end, 117},
    {"4~", scan_code::end, 117},
    {"8~", scan_code::end, 117},
    {"2~", scan_code::insert},
    {"3~", scan_code::del},
    {"5~", scan_code::page_up, 132},
    {"6~", scan_code::page_down, 118},
    {"Z", 15},  // Shift and Tab
});

constexpr std::array<std::array<std::string_view, 3>, function_key_count> function_sequences{{
    {"11~", "P", "[A"},
    {"12~", "Q", "[B"},
    {"13~", "R", "[C"},
    {"14~", "S", "[D"},
    {"15~", "[E"},
    {"17~"},
    {"18~"},
    {"19~"},
    {"20~"},
    {"21~"},
}};

/// A terminal's modifier is one more than the sum of 1 for Shift, 2 for Alt and 4 for Ctrl.
std::uint8_t shifts_of_modifier(std::string_view digits) {
  const unsigned bits = number_in<unsigned>(digits).value_or(1) - 1;
  return ((bits & 1) != 0 ? LeftShift : 0) | ((bits & 2) != 0 ? Alt : 0) | ((bits & 4) != 0 ? Ctrl : 0);
}

Keystroke function_keystroke(int index, std::uint8_t shifts) {
  const int first = (shifts & Alt) != 0 ? 104 : (shifts & Ctrl) != 0 ? 94 : shifts != 0 ? 84 : scan_code::f1;
  return {{0, static_cast<std::uint8_t>(first + index)},
          static_cast<std::uint8_t>(scan_code::f1 + index),
          shifts};
}

}  // namespace

Keystroke keystroke_of(char character) {
  const auto on_key = [&](std::size_t place, std::uint8_t shifts) {
    const auto key = static_cast<std::uint8_t>(place);
    return Keystroke{{character, key}, key, shifts};
  };
  if (const std::size_t key = plain_keys.find(character); key != npos) return on_key(key, 0);
  if (const std::size_t key = shifted_keys.find(character); key != npos) return on_key(key, LeftShift);
  const bool is_control = static_cast<std::uint8_t>(character) < ' ';
  return is_control ? on_key(keystroke_of(static_cast<char>(character + '@')).key, Ctrl) : on_key(0, 0);
}

std::optional<Keystroke> keystroke_of_sequence(std::string_view sequence) {
  std::string name(sequence);
  std::uint8_t shifts = 0;
  if (const std::size_t semicolon = sequence.find(';'); semicolon != npos) {
    shifts = shifts_of_modifier(sequence.substr(semicolon + 1, sequence.size() - semicolon - 2));
    name = std::string(sequence.substr(0, sequence.back() == '~' ? semicolon : 0)) + sequence.back();
  }
  for (int index = 0; index < function_key_count && !name.empty(); ++index) {
    if (std::ranges::count(function_sequences.at(index), name) != 0) return function_keystroke(index, shifts);
  }
  const auto* found = std::ranges::find(editing_keys, name, &EditingKey::sequence);
  if (found == editing_keys.end()) return std::nullopt;
  const bool has_own_code = (shifts & Ctrl) != 0 && found->with_ctrl != 0;
  return Keystroke{{0, has_own_code ? found->with_ctrl : found->key}, found->key, shifts};
}

std::optional<Keystroke> keystroke_with_alt(char character) {
  constexpr int top_row_offset = 118;
  const bool in_top_row = is_digit(character) || character == '-' || character == '=';
  if (!in_top_row && !is_letter(character)) return std::nullopt;
  const std::uint8_t key = keystroke_of(character).key;
  return Keystroke{{0, static_cast<std::uint8_t>(in_top_row ? key + top_row_offset : key)}, key, Alt};
}

std::optional<Keystroke> keystroke_of_held(std::string_view key) {
  if (key == modifier_key::control) return Keystroke{{}, 29, Ctrl};
  if (key == modifier_key::shift) return Keystroke{{}, 42, LeftShift};
  if (key == modifier_key::right_shift) return Keystroke{{}, 54, RightShift};
  if (key == modifier_key::alt) return Keystroke{{}, 56, Alt};
  if (key.size() == 1) return keystroke_of(key == "\n" ? '\r' : key == "\x7F" ? '\b' : key.front());
  if (key.size() == 2 && key.front() == '\x1B') return keystroke_with_alt(key.back());
  return key.starts_with('\x1B') ? keystroke_of_sequence(key.substr(2)) : std::nullopt;
}

}  // namespace typein::pc
