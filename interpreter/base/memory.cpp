#include "base/memory.hpp"

#include <algorithm>
#include <cstring>

namespace typein {

void Memory::set_text(Address address, std::string_view text) {
  if (!text.empty()) std::memmove(at(address), text.data(), std::min(text.size(), size));
}

void Memory::fill(Address address, std::uint16_t length, std::uint8_t value) {
  std::memset(at(address), value, length);
}

void Memory::watch(Address begin, Address end, bool watched) {
  if (begin < end) std::fill(&watched_[begin], &watched_[end], watched);
}

void Memory::forget_watches() {
  watched_ = {};
  disturbed_ = false;
}

}  // namespace typein
