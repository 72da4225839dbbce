// The Commodore's keyboard: its matrix, the joysticks that share its ports, its buffer, and INPUT.
#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "dialect/microsoft/commodore/commodore_64.hpp"
#include "dialect/microsoft/commodore/kernal.hpp"

namespace typein::microsoft {
namespace {

/// The keys by the numbers that the scan gives them: eight times the line of port A, plus that of port B.
constexpr std::string_view key_numbers(
    "\x14\r\x1D\x88\x85\x86\x87\x11"
    "3WA4ZSE\0"
    "5RD6CFTX7YG8BHUV9IJ0MKON+PL-.:@,\\*;\x13\0=^/1_\0"
    "2 \0Q\3",
    64);
constexpr int no_key = 64;
/// SHIFT, the Commodore key and CTRL, in the order of their flags.
constexpr std::array shift_key_numbers{15, 61, 58};

constexpr std::string_view function_keys = "\x85\x89\x86\x8A\x87\x8B\x88\x8C";

/// The codes that take SHIFT but are not their key's plus 128, and those keys.
constexpr std::string_view shifted_signs = "!\"#$%&'()<>?[]\x89\x8A\x8B\x8C";
constexpr std::string_view keys_of_shifted_signs = "123456789,./:;\x85\x86\x87\x88";

/// The cursor keys and the space bar stand for a joystick and its button.
std::uint8_t joystick_lines(std::string_view keys) {
  constexpr std::array switches{cursor_up, cursor_down, cursor_left, cursor_right, ' '};
  std::uint8_t lines = 0;
  for (std::size_t bit = 0; bit < switches.size(); ++bit)
    lines |= keys.find(switches.at(bit)) != npos ? 1 << bit : 0;
  return lines;
}

bool takes_shift(char key) {
  // F1, F3, F5 and F7 have high codes of their own.
  return shifted_signs.find(key) != npos || ((key & 0x80) != 0 && key_numbers.find(key) == npos);
}

int number_of_key(char key) {
  const std::size_t sign = shifted_signs.find(key);
  const char plain = sign != npos       ? keys_of_shifted_signs[sign]
                     : takes_shift(key) ? static_cast<char>(key & 0x7F)
                                        : key;
  return std::min<std::size_t>(key_numbers.find(plain), no_key);
}

}  // namespace

// At a terminal, a letter is typed without SHIFT whatever its case.
std::string Commodore64::typed(std::string_view text) const {
  std::string codes = host_keyboard().live() ? upper_case(text) : std::string(text);
  for (char& c : codes) c = c == '\x7F' ? '\x14' : static_cast<char>(petscii::from_key(c));
  return codes;
}

std::optional<char> Commodore64::function_key(int number) const { return function_keys.at(number - 1); }

// ---- Keys that are down ----

std::string Commodore64::live_keys() { return host_keyboard().live() ? keys_down() : ""; }

// The scan goes up through the numbers, and keeps the last that it finds.
std::uint8_t Commodore64::scanned_key() {
  int found = no_key;
  for (const char key : keys_down()) {
    const int number = number_of_key(key);
    if (number != no_key && (found == no_key || number > found)) found = number;
  }
  return found;
}

std::uint8_t Commodore64::shift_flags(std::string_view keys) const {
  const bool shifted = is_shift_held() || std::ranges::any_of(keys, takes_shift);
  return (shifted ? 1 : 0) | (is_held(modifier_key::alt) ? 2 : 0) | (is_held(modifier_key::control) ? 4 : 0);
}

std::uint8_t Commodore64::read_keyboard_port(int port) {
  const C64Cycles time = now();
  const std::array<std::uint8_t, 2> driven{keyboard_cia_.read(Cia::PortA, time),
                                           keyboard_cia_.read(Cia::PortB, time)};
  // A script's keys are meant for GET and INPUT, unless the program scans the matrix for itself.
  const bool scans = port == Cia::PortB && driven[Cia::PortA] != resting_key_lines;
  const std::string keys = scans ? keys_down() : live_keys();
  std::uint8_t lines = driven.at(port) & ~(scans ? 0 : joystick_lines(keys));
  const auto join = [&](int number) {
    const std::array wires{number / 8, number % 8};
    if (number != no_key && (driven.at(1 - port) >> wires.at(1 - port) & 1) == 0)
      lines &= ~(1 << wires.at(port));
  };
  for (const char key : keys) join(number_of_key(key));
  const std::uint8_t shifts = shift_flags(keys);
  for (std::size_t bit = 0; bit < shift_key_numbers.size(); ++bit) {
    if ((shifts >> bit & 1) != 0) join(shift_key_numbers.at(bit));
  }
  return lines;
}

// ---- The buffer. A key that has been typed goes there only when the program looks. ----

std::uint8_t Commodore64::count_buffered_keys() {
  std::uint8_t& count = basic.memory[kernal::key_count];
  if (count == 0 && has_character()) {
    basic.memory[kernal::key_buffer] = HomeComputer::poll_key().value_or(0);
    count = 1;
  }
  return count;
}

std::optional<char> Commodore64::take_buffered_key() {
  std::uint8_t& count = basic.memory[kernal::key_count];
  if (count == 0) return std::nullopt;
  const auto key = static_cast<char>(basic.memory[kernal::key_buffer]);
  basic.memory.move(kernal::key_buffer, kernal::key_buffer + 1,
                    std::min<int>(count--, kernal::key_buffer_size));
  return key;
}

std::optional<char> Commodore64::poll_key() {
  const std::optional<char> key = take_buffered_key();
  return key ? key : HomeComputer::poll_key();
}

// ---- Lines ----

std::string Commodore64::ask(std::string_view marks) {
  video_.write(std::string(marks) + cursor_right);
  return read_line(false);
}

std::string Commodore64::read_keys(bool stay_on_line) {
  echo_.shown.clear();
  try {
    const std::string text = answers_.read_answer(stay_on_line);
    return host_keyboard().live() ? petscii::from_text(upper_case(text)) : typed(text);
  } catch (...) {
    // An answer that is broken off stays on the screen as it was echoed.
    for (const char code : echo_.shown) video_.picture.type(code);
    video_.column = video_.picture.column();
    throw;
  }
}

std::string Commodore64::read_line(bool stay_on_line) {
  C64Screen& picture = video_.picture;
  picture.begin_input();
  std::optional<char> key;
  while ((key = take_buffered_key()) && key != '\r') {
    echo_.put(*key);
    picture.type(*key);
  }
  if (key && !stay_on_line) echo_.new_line();
  const std::string keys = key ? "" : read_keys(stay_on_line);

  // The original would lose the start of an answer that outgrows its line.
  const bool outgrows_line = picture.column() + std::ssize(keys) >= C64Screen::longest_line;
  for (const char code : keys) picture.type(code);
  std::string line = picture.read_input();
  if (outgrows_line) line = trim_back(keys, " ");
  if (!stay_on_line) picture.put('\r');
  video_.column = picture.column();
  return line;
}

char Commodore64::read_character() {
  if (!reads_keyboard()) return get().value_or(0);
  if (rest_of_line_.empty()) rest_of_line_ = read_line(true) + '\r';
  const char first = rest_of_line_.front();
  rest_of_line_.erase(0, 1);
  return first;
}

}  // namespace typein::microsoft
