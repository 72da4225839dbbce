#pragma once

#include <termios.h>

#include <chrono>
#include <optional>
#include <string>
#include <string_view>

#include "terminal/window.hpp"

namespace typein {

/// The terminal device: its modes, its size, and the bytes that come from it.
class Tty {
 public:
  /// Takes keys singly and without echo, until it is destroyed.
  Tty();
  Tty(const Tty&) = delete;
  Tty& operator=(const Tty&) = delete;
  ~Tty() { release(); }

  void claim();
  void release();

  static Window window();
  /// Whether standard error goes here too.
  static bool shows_errors();

  /// Waits for bytes, and gives those that have come, if any. Gives nothing if the terminal has gone.
  static std::optional<std::string> read(std::chrono::milliseconds patience);
  /// Sends the signal that the device would have sent for these bytes. Gives false if there is none.
  bool signal_for(std::string_view bytes) const;

 private:
  termios original_{};
};

}  // namespace typein
