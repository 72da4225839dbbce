#pragma once

#include <cstdint>

namespace typein {

struct Rgb {
  std::uint8_t red = 0;
  std::uint8_t green = 0;
  std::uint8_t blue = 0;

  friend bool operator==(Rgb, Rgb) = default;
};

}  // namespace typein
