#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string_view>

namespace typein {

using Address = std::uint16_t;

static_assert(std::endian::native == std::endian::little, "words are copied to and from memory as they are");

/// The 64K that BASIC and the Z80 share. Addresses wrap round, as they do on the bus.
class Memory {
 public:
  static constexpr std::size_t size = 0x10000;

  /// A byte, for the interpreter's own bookkeeping. A write that a program asked for goes through poke().
  std::uint8_t& operator[](unsigned address) { return bytes_[address % size]; }
  std::uint8_t operator[](unsigned address) const { return bytes_[address % size]; }

  std::uint16_t word(unsigned address) const {
    if (address % size == size - 1) [[unlikely]]
      return (*this)[address] | bytes_[0] << 8;
    std::uint16_t value;
    std::memcpy(&value, at(address), sizeof value);
    return value;
  }
  void set_word(unsigned address, unsigned value) {
    if (address % size == size - 1) [[unlikely]] {
      (*this)[address] = value;
      bytes_[0] = value >> 8;
      return;
    }
    const std::uint16_t word = value;
    std::memcpy(at(address), &word, sizeof word);
  }

  /// Up to 64K may be read or written from this pointer, so no wild address or length harms the host.
  std::uint8_t* at(Address address) { return &bytes_[address]; }
  const std::uint8_t* at(Address address) const { return &bytes_[address]; }

  std::string_view text(Address address, std::uint16_t length) const {
    return {reinterpret_cast<const char*>(at(address)), length};
  }
  /// The text may overlap its destination.
  void set_text(Address address, std::string_view text);
  void move(Address to, Address from, std::uint16_t length) { set_text(to, text(from, length)); }
  void fill(Address address, std::uint16_t length, std::uint8_t value);

  /// Writes a byte for POKE, LOAD or the Z80, noting whether compiled code depended on it.
  void poke(Address address, std::uint8_t value) {
    disturbed_ |= watched_[address];
    bytes_[address] = value;
  }

  /// Marks the bytes from `begin` up to `end` as ones that compiled code depends on, or as not.
  void watch(Address begin, Address end, bool watched = true);
  /// Whether a watched byte has been poked since forget_watches().
  bool disturbed() const { return disturbed_; }
  void forget_watches();

 private:
  std::array<std::uint8_t, 2 * size> bytes_{};
  std::array<bool, size> watched_{};
  bool disturbed_ = false;
};

}  // namespace typein
