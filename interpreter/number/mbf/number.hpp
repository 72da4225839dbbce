// Microsoft's binary format. From the top: an exponent byte in excess 128, the sign, and a fraction in
// [0.5, 1) without its leading one. An exponent byte of 0 means zero. Memory holds the low byte first.
#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
#include <utility>

#include "base/error.hpp"

namespace typein::mbf {

static_assert(std::endian::native == std::endian::little,
              "numbers are copied to and from memory as they are");

/// Hears of Fault::Overflow and Fault::DivisionByZero, once for each message that the original prints.
/// If `raise` returns, the operation goes on with the largest value. It may throw instead.
struct Alarm {
  virtual void raise(Fault fault) = 0;

 protected:
  ~Alarm() = default;
};

/// For steps that cannot overflow, or where the largest value is answer enough.
struct NoAlarm final : Alarm {
  void raise(Fault /*fault*/) override {}
};

/// Passes on the first fault and no other. The original prints only one message for a whole function call,
/// power or number read.
class FirstAlarm final : public Alarm {
 public:
  explicit FirstAlarm(Alarm& listener) : listener_(listener) {}

  void raise(Fault fault) override {
    if (!std::exchange(raised_, true)) listener_.raise(fault);
  }

  bool raised() const { return raised_; }

 private:
  Alarm& listener_;
  bool raised_ = false;
};

/// A number with 24 significant bits, held in a host double. It also holds every BASIC integer.
struct Single {
  double value;  ///< Always exactly a number of the format, and never the host's negative zero.

  /// Exact up to 2^24 in magnitude, which the caller ensures.
  static constexpr Single from_int(int whole) { return {static_cast<double>(whole)}; }

  /// From the four bytes, the exponent highest. Any pattern is a number.
  static constexpr Single from_bits(std::uint32_t bits) {
    const std::uint64_t exponent = bits >> 24;
    // The shift down spreads the sign over the host's exponent field.
    const std::uint64_t spread = static_cast<std::int64_t>(std::uint64_t{bits} << 40) >> 11;
    const std::uint64_t host = (spread & ~(std::uint64_t{0x7FF} << 52)) | (exponent + host_bias) << 52;
    return {std::bit_cast<double>(exponent == 0 ? 0 : host)};
  }

  constexpr std::uint32_t bits() const {
    const auto host = std::bit_cast<std::uint64_t>(value);
    const auto top = static_cast<std::uint32_t>(host >> 29);
    // Adding the exponent to itself moves it up, to make room for the sign.
    const std::uint64_t packed = top + (top & 0xFF80'0000) - (host_bias << 24) + (host >> 63 << 23);
    return host == 0 ? 0 : static_cast<std::uint32_t>(packed);
  }

  static Single load(const std::uint8_t* four_bytes) {
    std::uint32_t bits;
    std::memcpy(&bits, four_bytes, sizeof bits);
    return from_bits(bits);
  }

  void store(std::uint8_t* four_bytes) const {
    const std::uint32_t packed = bits();
    std::memcpy(four_bytes, &packed, sizeof packed);
  }

  friend constexpr bool operator==(Single, Single) = default;

  /// What a host double's exponent field holds beyond the exponent byte.
  static constexpr std::uint64_t host_bias = 894;
};

/// A number with 56 significant bits.
struct Double {
  std::uint64_t bytes;  ///< The exponent highest. Zero is always all zeros.

  static constexpr Double from_int(int whole);

  /// Any pattern is a number.
  static constexpr Double from_bits(std::uint64_t bits) { return {bits >> 56 == 0 ? 0 : bits}; }

  constexpr std::uint64_t bits() const { return bytes; }

  static Double load(const std::uint8_t* eight_bytes) {
    std::uint64_t bits;
    std::memcpy(&bits, eight_bytes, sizeof bits);
    return from_bits(bits);
  }

  void store(std::uint8_t* eight_bytes) const { std::memcpy(eight_bytes, &bytes, sizeof bytes); }

  friend constexpr bool operator==(Double, Double) = default;

  static constexpr std::uint64_t sign_bit = std::uint64_t{1} << 55;
};

/// CDBL, which is exact. Its inverse, `narrow`, rounds and can overflow: see arithmetic.hpp.
constexpr Double widen(Single x) { return {std::uint64_t{x.bits()} << 32}; }

constexpr Double Double::from_int(int whole) { return widen(Single::from_int(whole)); }

constexpr Single negate(Single x) { return {0.0 - x.value}; }
constexpr Double negate(Double x) { return Double::from_bits(x.bytes ^ Double::sign_bit); }

constexpr Single abs(Single x) {
  return {std::bit_cast<double>(std::bit_cast<std::uint64_t>(x.value) << 1 >> 1)};
}
constexpr Double abs(Double x) { return {x.bytes & ~Double::sign_bit}; }

/// SGN: -1, 0 or 1.
constexpr int sign(Single x) { return (x.value > 0) - (x.value < 0); }
constexpr int sign(Double x) { return (x.bytes & Double::sign_bit) != 0 ? -1 : x.bytes != 0; }

/// -1, 0 or 1 as `a` is less than, equal to or greater than `b`. Singles may also be compared by `value`.
constexpr int compare(Single a, Single b) { return (a.value > b.value) - (a.value < b.value); }
constexpr int compare(Double a, Double b) {
  if (sign(a) != sign(b)) return sign(a) > sign(b) ? 1 : -1;
  return sign(a) * ((a.bytes > b.bytes) - (a.bytes < b.bytes));
}

}  // namespace typein::mbf
