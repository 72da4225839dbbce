#include "machine/mapped_memory.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/error.hpp"

namespace typein {
namespace {

[[noreturn]] void refuse_reading(Address address, std::string_view what) {
  throw Halt{
      Halt::Cause::Unsupported,
      fmt::format("the program reads address {0} ({0:04X}H), where the original has {1}", address, what)};
}

}  // namespace

void refuse_absent_byte(Address address) {
  refuse_reading(address,
                 "a byte of its ROM or its own code, which typein does not have; --rom FILE supplies it");
}

void MappedMemory::mark(AddressRange range, Kind kind) {
  std::fill_n(&kinds_[range.first], range.last - range.first + 1, kind);
}

void MappedMemory::supply(Address start, std::string_view image) {
  Address address = start;
  for (const char byte : image) {
    if (kinds_[address] == Kind::Absent) write(address, byte);
    ++address;
  }
}

void MappedMemory::set_traps(Address start, Address end) {
  const bool wraps = end < start;
  std::fill(traps_.begin() + start, wraps ? traps_.end() : traps_.begin() + end, true);
  if (wraps) std::fill_n(traps_.begin(), end, true);
}

void MappedMemory::refuse(Address address) const {
  if (kinds_[address] == Kind::Absent) refuse_absent_byte(address);
  refuse_reading(
      address, "a byte of its system or its work area, which typein does not model and --rom cannot supply");
}

}  // namespace typein
