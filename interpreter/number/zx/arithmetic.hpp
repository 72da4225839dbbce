// The Spectrum's arithmetic in plain integer steps: complete, and exact for any five bytes.
// A result that is too big throws Fault::Overflow (report 6). quick.hpp has the fast paths.
#pragma once

#include <cstdint>
#include <optional>

#include "number/zx/number.hpp"

namespace typein::zx {

Number add(Number a, Number b);
Number subtract(Number a, Number b);
Number multiply(Number a, Number b);
/// Always gives the floating form. Division by zero is an overflow.
Number divide(Number a, Number b);

Number negate(Number x);
Number abs(Number x);
Number sign(Number x);
/// INT. Gives a small integer where the result is one.
Number floor(Number x);
/// Rounds towards zero.
Number truncate(Number x);
/// The same value in the floating form.
Number restack(Number x);

// The comparisons subtract, so they can overflow, and equal(a, b) may differ from equal(b, a).

/// Whether b - a is above zero.
bool less(Number a, Number b);
/// Whether a - b is zero.
bool equal(Number a, Number b);
inline bool greater(Number a, Number b) { return less(b, a); }

/// The test that FOR makes, and that NEXT makes after add(value, step).
inline bool loop_finished(Number value, Number limit, Number step) {
  return step.is_negative() ? less(value, limit) : less(limit, value);
}

/// A whole number as the machine's services take it. The broken -65536 is a negative 0.
struct Rounded {
  std::uint16_t magnitude;
  bool negative;

  int value() const { return negative ? -magnitude : magnitude; }
};

/// INT (x + 1/2), or nothing if that is beyond ±65535.
std::optional<Rounded> round(Number x);

/// Throws Fault::IntegerOutOfRange (report B) outside the range.
Rounded within(std::optional<Rounded> rounded, int largest, bool may_be_negative);

// These round, and then do that.

/// 0 to 255.
std::uint8_t to_byte(Number x);
/// 0 to 65535.
std::uint16_t to_word(Number x);
/// -255 to 255, as POKE takes its value, and AT, PLOT, DRAW, POINT, ATTR and SCREEN$ their coordinates.
Rounded to_signed_byte(Number x);

}  // namespace typein::zx
