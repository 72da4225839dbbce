#include "machine/zx81/keyboard.hpp"

#include <algorithm>
#include <array>
#include <bit>

#include "machine/zx81/characters.hpp"

namespace typein::zx81 {
namespace {

constexpr unsigned half_rows = 8;
constexpr unsigned lines = 5;
constexpr unsigned keys_but_shift = half_rows * lines - 1;
constexpr std::uint64_t shift_key = 1;

/// The half-rows in the order of their address lines, each from the edge of the keyboard inwards.
constexpr std::array<std::uint8_t, Keyboard::table_size> legends = [] {
  constexpr std::string_view plain = "ZXCVASDFGQWERT1234509876POIUY\nLKJH .MNB";
  // clang-format off
  constexpr std::array<std::uint8_t, keys_but_shift> shifted{
                        code_of(':'),     code_of(';'),   code_of('?'), code_of('/'),
      227 /* STOP */,   225 /* LPRINT */, 228 /* SLOW */, 229 /* FAST */, 226 /* LLIST */,
      code::quote_image, 217 /* OR */,    224 /* STEP */, 219 /* <= */, 221 /* <> */,
      code::edit,       218 /* AND */,    code::then,     223 /* TO */, code::left,
      code::rubout,     code::graphics,   code::right,    code::up,     code::down,
      code::quote,      code_of(')'),     code_of('('),   code_of('$'), 220 /* >= */,
      code::function,   code_of('='),     code_of('+'),   code_of('-'), code::power,
      code_of('#'),     code_of(','),     code_of('>'),   code_of('<'), code_of('*')};
  // clang-format on
  std::array<std::uint8_t, Keyboard::table_size> table{};
  std::ranges::transform(plain, table.begin(), [](char c) { return c == '\n' ? code::newline : code_of(c); });
  std::ranges::copy(shifted, table.begin() + keys_but_shift);
  return table;
}();

std::uint64_t keys_for(std::uint8_t character) {
  const std::size_t entry = std::ranges::find(legends, character) - legends.begin();
  if (entry == legends.size()) return 0;
  return std::uint64_t{2} << entry % keys_but_shift | (entry >= keys_but_shift ? shift_key : 0);
}

std::uint8_t lines_in(std::uint64_t keys, unsigned half_row) { return keys >> lines * half_row & 0x1F; }

}  // namespace

void Keyboard::write_table(Memory& memory) { std::ranges::copy(legends, memory.at(table)); }

std::optional<unsigned> Keyboard::decode(std::uint16_t scan) {
  const unsigned half_row = ~scan & 0xFF;
  const unsigned line = (~scan & 0xFFFF) >> 9;
  if (!std::has_single_bit(half_row) || !std::has_single_bit(line)) return std::nullopt;
  const unsigned key = lines * std::countr_zero(half_row) + std::countr_zero(line);
  if (key == 0 || key > keys_but_shift) return std::nullopt;
  return key + ((scan & 0x100) == 0 ? keys_but_shift : 0);
}

std::uint64_t Keyboard::keys_down() const {
  const zx::Typist::Held& held = typist_.held();
  std::uint64_t keys = keys_for(held.latest) | (held.shift ? shift_key : 0);
  for (const std::uint8_t other : held.others) keys |= keys_for(other);
  return keys;
}

std::uint16_t Keyboard::state() const {
  const std::uint64_t keys = keys_down();
  unsigned low = (keys & shift_key) << 8;
  for (unsigned half_row = 0; half_row < half_rows; ++half_row) {
    if (const unsigned pulled = lines_in(keys & ~shift_key, half_row)) low |= 1 << half_row | pulled << 9;
  }
  return ~low;
}

std::uint16_t Keyboard::scan() {
  typist_.poll(zx::Look::HeldKeys);
  return state();
}

std::optional<std::uint8_t> Keyboard::inkey() {
  const std::optional<unsigned> entry = decode(scan());
  return entry ? std::optional(legends.at(*entry - 1)) : std::nullopt;
}

std::uint8_t Keyboard::read_lines(std::uint8_t selected) {
  typist_.poll(zx::Look::HeldKeys);
  const std::uint64_t keys = keys_down();
  std::uint8_t low = 0;
  for (unsigned half_row = 0; half_row < half_rows; ++half_row)
    low |= selected >> half_row & 1 ? lines_in(keys, half_row) : 0;
  return low;
}

}  // namespace typein::zx81
