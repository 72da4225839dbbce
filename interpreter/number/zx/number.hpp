// Sinclair's five-byte number, held in one host word.
//
//   floating form   exponent + 128, then 32 bits of mantissa with the sign in place of the leading 1
//   small integer   0, a sign byte of 0 or 255, the low and high bytes in two's complement, 0 (Spectrum only)
//
// Any other five bytes that start with 0 are *irregular*. A POKE can make them, and so can -65535-1.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <type_traits>

namespace typein::zx {

/// A small integer is held sign-extended, a floating number as the bits of the double of the same value,
/// and an irregular one as a NaN that carries its bytes. All-zero bits are zero.
class Number {
 public:
  static constexpr std::size_t size = 5;  ///< In the machine's memory.
  static constexpr int largest_small = 65535;
  static constexpr int spare_bits = 21;       ///< Of a double's mantissa, below the 32 in use.
  static constexpr int exponent_shift = 894;  ///< A double's exponent field less the exponent byte.

  using Bytes = std::array<std::uint8_t, size>;

  constexpr Number() = default;

  /// A small integer if the value is within ±65535, otherwise a floating number.
  static constexpr Number whole(int value) {
    return fits_small(value) ? from_bits(value) : from_double(value);
  }

  /// The floating form. The exponent byte is from 1 to 255; the top bit of `mantissa` is the sign.
  static constexpr Number floating(int exponent, std::uint32_t mantissa) {
    return from_bits(std::uint64_t{mantissa >> 31} << 63 | std::uint64_t(exponent + exponent_shift) << 52 |
                     std::uint64_t{mantissa & 0x7FFF'FFFF} << spare_bits);
  }

  /// The floating form of a value that it can hold exactly. A zero must be positive.
  static constexpr Number from_double(double value) { return from_bits(std::bit_cast<std::uint64_t>(value)); }

  /// The inverse of bits().
  static constexpr Number from_bits(std::uint64_t bits) {
    Number number;
    number.bits_ = bits;
    return number;
  }

  /// Reads any five bytes. store() gives the same five back.
  static constexpr Number load(const std::uint8_t* bytes) {
    // They are read as store() writes them, or the host would stall.
    const std::uint32_t head = bytes[0] | bytes[1] << 8 | bytes[2] << 16 | std::uint32_t{bytes[3]} << 24;
    if (((head & 0xFFFF) | bytes[4]) == 0) [[likely]]
      return from_bits(head >> 16);
    const std::uint32_t tail = __builtin_bswap32(head) << 8 | bytes[4];
    if ((head & 0xFF) != 0) return floating(head & 0xFF, tail);
    const int low_word = static_cast<int>(head >> 16);
    if ((tail & 0xFF00'00FF) == 0xFF00'0000 && low_word != 0) return from_bits(low_word - 0x10000);
    return from_bits(std::uint64_t{tail >> 31} << 63 | irregular_mark | tail);
  }

  constexpr void store(std::uint8_t* bytes) const {
    std::uint32_t head = bits_ << 16 | (bits_ >> 8 & 0xFF00);
    std::uint32_t tail = 0;
    if (!is_small()) {
      tail = is_irregular() ? bits_ : (bits_ >> 32 & 0x8000'0000) | (bits_ >> spare_bits & 0x7FFF'FFFF);
      head = __builtin_bswap32(tail) << 8 | (is_irregular() ? 0 : exponent());
    }
    if (std::is_constant_evaluated()) {
      for (int at = 0; at < 4; ++at) bytes[at] = head >> 8 * at;
    } else {
      std::memcpy(bytes, &head, sizeof head);
    }
    bytes[4] = tail;
  }

  static constexpr Number from_bytes(const Bytes& bytes) { return load(bytes.data()); }
  constexpr Bytes bytes() const {
    Bytes result{};
    store(result.data());
    return result;
  }

  constexpr std::uint64_t bits() const { return bits_; }

  /// Whether this is a small integer, from -65535 to 65535.
  constexpr bool is_small() const { return static_cast<std::int64_t>(bits_) == small(); }
  constexpr bool is_irregular() const { return (bits_ << 1) >> 33 == irregular_mark >> 32; }
  constexpr bool is_floating() const { return !is_small() && !is_irregular(); }

  /// The value, when is_small().
  constexpr int small() const { return static_cast<std::int32_t>(bits_); }
  /// The exponent byte, when is_floating().
  constexpr int exponent() const { return static_cast<int>(bits_ >> 52 & 0x7FF) - exponent_shift; }
  /// The mantissa with its leading 1, when is_floating().
  constexpr std::uint32_t mantissa() const { return bits_ >> spare_bits | 0x8000'0000; }

  /// The same sign and mantissa with an exponent byte from 1 to 255, when is_floating().
  constexpr Number with_exponent(int byte) const {
    return from_bits(bits_ + (static_cast<std::uint64_t>(byte - exponent()) << 52));
  }

  constexpr Number without_integer_form() const { return is_small() ? from_double(small()) : *this; }

  /// As IF, NOT, AND and OR test it. They ignore the fifth byte.
  constexpr bool is_zero() const { return bits_ == 0 || bits_ >> 8 == irregular_mark >> 8; }
  constexpr bool is_negative() const { return static_cast<std::int64_t>(bits_) < 0; }
  constexpr bool is_positive() const { return !is_negative() && !is_zero(); }

  /// The exact value. An irregular number has none, and gives 0.
  constexpr double to_double() const {
    if (is_small()) return small();
    return is_irregular() ? 0 : std::bit_cast<double>(bits_);
  }

  /// Whether the five bytes are the same. BASIC's `=` is equal().
  friend constexpr bool operator==(Number, Number) = default;

  static constexpr bool fits_small(std::int64_t value) {
    return static_cast<std::uint64_t>(value) + largest_small <= 2 * largest_small;
  }

 private:
  static constexpr std::uint64_t irregular_mark = 0x7FF8'0000'0000'0000;

  std::uint64_t bits_ = 0;
};

}  // namespace typein::zx
