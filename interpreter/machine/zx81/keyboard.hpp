#pragma once

#include <cstdint>
#include <optional>

#include "base/memory.hpp"
#include "machine/zx/typist.hpp"

namespace typein::zx81 {

/// What a program finds of the keys that the typist presses. Whatever polls throws as the typist does.
class Keyboard {
 public:
  /// What each key gives, and then each with SHIFT. The ROM has such a table, and programs are led to it.
  static constexpr Address table = 0x007E;
  static constexpr unsigned table_size = 78;
  static constexpr std::uint16_t no_keys = 0xFFFF;

  explicit Keyboard(zx::Typist& typist) : typist_(typist) {}

  static void write_table(Memory& memory);
  /// The entry of that table for a scan, counting from 1. Nothing unless just one key is down, besides SHIFT.
  static std::optional<unsigned> decode(std::uint16_t scan);

  /// As LAST K has it: a clear bit for each half-row in the low byte, and for SHIFT and each line in the
  /// high.
  std::uint16_t state() const;
  /// The same, after one poll.
  std::uint16_t scan();
  /// INKEY$, which is one poll.
  std::optional<std::uint8_t> inkey();
  /// The lines that are pulled low in the half-rows whose bits are set. This is one poll.
  std::uint8_t read_lines(std::uint8_t selected);

 private:
  /// A bit for each of the forty keys.
  std::uint64_t keys_down() const;

  zx::Typist& typist_;
};

}  // namespace typein::zx81
