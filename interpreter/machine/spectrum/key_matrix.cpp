#include "machine/spectrum/key_matrix.hpp"

#include <algorithm>
#include <array>
#include <set>

#include "machine/spectrum/characters.hpp"

namespace typein::spectrum {
namespace {

struct Key {
  std::uint8_t legend;
  std::uint8_t with_symbol_shift;
};

constexpr int keys_in_half_row = 5;
constexpr int key_count = 8 * keys_in_half_row;

// The half-rows in the order of their address lines, each from the edge of the keyboard inwards.
// clang-format off
constexpr std::array<Key, key_count> matrix{{
    {0, 0},             {'Z', ':'},             {'X', '`'},                   {'C', '?'},         {'V', '/'},
    {'A', Token::Stop}, {'S', Token::Not},      {'D', Token::Step},           {'F', Token::To},   {'G', Token::Then},
    {'Q', Token::LessOrEqual}, {'W', Token::NotEqual}, {'E', Token::GreaterOrEqual}, {'R', '<'},  {'T', '>'},
    {'1', '!'},         {'2', '@'},             {'3', '#'},                   {'4', '$'},         {'5', '%'},
    {'0', '_'},         {'9', ')'},             {'8', '('},                   {'7', '\''},        {'6', '&'},
    {'P', '"'},         {'O', ';'},             {'I', Token::At},             {'U', Token::Or},   {'Y', Token::And},
    {'\r', '\r'},       {'L', '='},             {'K', '+'},                   {'J', '-'},         {'H', '^'},
    {' ', ' '},         {0, 0},                 {'M', '.'},                   {'N', ','},         {'B', '*'},
}};
// clang-format on

/// What 0 to 9 give with CAPS SHIFT. 4 and 5 are true and inverse video.
constexpr std::array<std::uint8_t, 10> shifted_digits{code::erase, code::edit,    code::caps_lock, 4,
                                                      5,           code::left,    code::down,      code::up,
                                                      code::right, code::graphics};

// Key numbers count down from 39, across the half-rows first.
constexpr int half_row_of(std::uint8_t number) { return (key_count - 1 - number) % 8; }
constexpr int line_of(std::uint8_t number) { return (key_count - 1 - number) / 8; }
constexpr Key key_numbered(std::uint8_t number) {
  return matrix[half_row_of(number) * keys_in_half_row + line_of(number)];
}

constexpr std::uint8_t decode(Key key, std::uint8_t shift, bool caps_lock) {
  if (shift == Chord::symbol_shift) return key.with_symbol_shift;
  const bool shifted = shift != Chord::none;
  if (key.legend >= 'A') return shifted || caps_lock ? key.legend : key.legend | 0x20;
  return shifted && key.legend >= '0' ? shifted_digits[key.legend - '0'] : key.legend;
}

constexpr std::array<Chord, 256> chords = [] {
  std::array<Chord, 256> table;
  table.fill(
      {Chord::none, Chord::none});  // g++ 12 leaves some as zeros when they are only default-initialised.
  // The last to be tried wins, so that a space needs no shift.
  for (const std::uint8_t shift : {Chord::symbol_shift, Chord::caps_shift, Chord::none}) {
    for (std::uint8_t number = 0; number < key_count; ++number) {
      const std::uint8_t character = decode(key_numbered(number), shift, false);
      if (character != 0 && character < code::first_token) table[character] = {number, shift};
    }
  }
  table[1] = {Chord::caps_shift,
              Chord::none};  // No key gives this code, so a script can use it for the shift.
  return table;
}();

}  // namespace

Chord Chord::of(std::uint8_t character) { return chords[character]; }

std::optional<Chord> Chord::of(std::span<const Chord> together) {
  std::set<std::uint8_t> keys;
  for (const Chord chord : together) keys.insert({chord.key, chord.shift});
  keys.erase(none);
  if (keys.size() <= 1) return keys.empty() ? Chord{} : Chord{*keys.begin()};
  for (const std::uint8_t shift : {caps_shift, symbol_shift}) {
    if (keys.size() == 2 && keys.erase(shift) != 0) return Chord{*keys.begin(), shift};
  }
  return std::nullopt;
}

std::optional<std::uint8_t> Chord::legend() const {
  if (key == symbol_shift && shift != none) return code::number;
  if (key >= key_count || key_numbered(key).legend == 0) return std::nullopt;
  return key_numbered(key).legend;
}

std::uint8_t Chord::lines(std::uint8_t half_rows) const {
  std::uint8_t low = 0;
  for (const std::uint8_t number : {key, shift}) {
    if (number < key_count && half_rows >> half_row_of(number) & 1) low |= 1 << line_of(number);
  }
  return low;
}

std::uint8_t decode_key(std::uint8_t legend, std::uint8_t shift, bool caps_lock) {
  const auto* key = std::ranges::find(matrix, legend, &Key::legend);
  return key == matrix.end() ? legend : decode(*key, shift, caps_lock);
}

}  // namespace typein::spectrum
