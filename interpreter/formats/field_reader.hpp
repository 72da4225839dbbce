#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace typein {

/// Takes the fields of a binary record in turn. Numbers have their low byte first.
class FieldReader {
 public:
  /// Thrown when a field reaches beyond the record.
  struct Overrun {};

  explicit FieldReader(std::string_view bytes) : rest_(bytes) {}

  std::string_view rest() const { return rest_; }

  std::string_view take(std::uint64_t size) {
    if (size > rest_.size()) throw Overrun{};
    const std::string_view field = rest_.substr(0, size);
    rest_.remove_prefix(size);
    return field;
  }

  std::uint32_t number(std::size_t size) {
    std::uint32_t value = 0;
    for (unsigned shift = 0; const std::uint8_t byte : take(size))
      value |= std::uint32_t{byte} << 8 * shift++;
    return value;
  }

  /// The number at that offset. Throws Overrun.
  static std::uint32_t number_at(std::string_view bytes, std::size_t offset, std::size_t size = 1) {
    FieldReader reader(bytes);
    reader.take(offset);
    return reader.number(size);
  }

 private:
  std::string_view rest_;
};

}  // namespace typein
