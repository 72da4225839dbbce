#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "base/memory.hpp"

namespace typein {

struct AddressRange {
  Address first;
  Address last;

  constexpr bool holds(Address address) const { return address >= first && address <= last; }
};

/// Throws Halt, for a program that reads a byte of the original's ROM or code.
[[noreturn]] void refuse_absent_byte(Address address);

/// Memory that knows which of its bytes hold what the original's would. A program that reads any other byte
/// is stopped, since whatever it got would be made up.
class MappedMemory : public Memory {
 public:
  enum class Kind : std::uint8_t {
    Present,
    Absent,  ///< Of the original's ROM or code, which the user's image can supply.
    Unkept,  ///< Of a system or a work area that typein does not model.
  };

  void mark(AddressRange range, Kind kind);
  /// Marks bytes that typein keeps as the original does.
  void keep(Address start, int length) {
    mark({start, static_cast<Address>(start + length - 1)}, Kind::Present);
  }
  /// Fills in those that are absent from an image that starts there.
  void supply(Address start, std::string_view image);

  /// The interpreter writes without marking, so a byte that is not zero counts as present.
  Kind kind(Address address) const { return (*this)[address] != 0 ? Kind::Present : kinds_[address]; }
  /// For a program. Throws Halt unless the byte is present.
  std::uint8_t read(Address address) const {
    if (kinds_[address] != Kind::Present) [[unlikely]] {
      if ((*this)[address] == 0) refuse(address);
    }
    return (*this)[address];
  }
  void write(Address address, std::uint8_t value) {
    kinds_[address] = Kind::Present;
    poke(address, value);
  }

  /// Where the host stands in for the original's code. A table is quicker for the Z80 to ask than a range.
  bool is_trap(Address address) const { return traps_[address]; }
  /// From `start` up to `end`, which may lie round the top of memory.
  void set_traps(Address start, Address end);

 private:
  [[noreturn, gnu::cold]] void refuse(Address address) const;

  std::array<Kind, size> kinds_{};
  std::array<bool, size> traps_{};
};

}  // namespace typein
