#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace typein {

/// How a terminal is made to show pixels.
enum class Graphics : std::uint8_t { Cells, Sixel, Kitty };

struct ConsoleSettings {
  std::string printer;
  std::string wav;
  std::optional<double> timeout;     ///< In seconds.
  std::optional<double> speed;       ///< As a multiple of the original's, or infinite.
  std::optional<Graphics> graphics;  ///< Nothing to ask the terminal.
};

}  // namespace typein
