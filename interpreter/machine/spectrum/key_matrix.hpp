// The forty keys: which of them make each code, and what the keyboard's ports then show.
#pragma once

#include <cstdint>
#include <optional>
#include <span>

namespace typein::spectrum {

/// One key with at most one shift. Keys are numbered as the scanning routine at 028Eh reports them.
struct Chord {
  static constexpr std::uint8_t none = 0xFF;
  static constexpr std::uint8_t caps_shift = 0x27;
  static constexpr std::uint8_t symbol_shift = 0x18;

  std::uint8_t key = none;
  std::uint8_t shift = none;

  /// The keys that type a code. None for a code that takes more than one stroke, or is a keyword.
  static Chord of(std::uint8_t character);

  /// What the scanning routine makes of all these together. Nothing if they are more than it can report.
  static std::optional<Chord> of(std::span<const Chord> together);

  /// The capital, digit, space or ENTER on the key. Nothing for no key, or a shift alone.
  std::optional<std::uint8_t> legend() const;
  /// The lines, in bits 0 to 4, that the keys pull low in the half-rows whose bits are set.
  std::uint8_t lines(std::uint8_t half_rows) const;
};

/// The code that a key with this legend gives when the cursor is L or C.
std::uint8_t decode_key(std::uint8_t legend, std::uint8_t shift, bool caps_lock);

}  // namespace typein::spectrum
