#pragma once

#include <termios.h>

#include <deque>
#include <optional>
#include <string>
#include <string_view>

#include "terminal/window.hpp"

namespace typein {

/// The terminal device: its modes, its size, and what comes from it.
class Tty {
 public:
  struct Key {
    char byte;  ///< '\n' for ENTER.
    bool pasted;
  };

  /// Takes keys singly and without echo, until it is destroyed.
  Tty();
  Tty(const Tty&) = delete;
  Tty& operator=(const Tty&) = delete;
  ~Tty() { release(); }

  void claim();
  void release();

  /// What makes the terminal say how it can draw pixels.
  static std::string graphics_query();
  /// The answer to that, once it has come.
  std::optional<Graphics> graphics() const { return graphics_; }
  static Window window();

  /// Reads what has come, which must be something. Gives false if the terminal has gone.
  bool receive();
  /// Nothing more has come, so what looked like the start of a sequence was keys.
  void settle();

  std::deque<Key> keys;

 private:
  /// Takes a paste's bracket or an answer to the query. Gives 0 for anything else, and npos if it is cut off.
  std::size_t take_report(std::string_view bytes);
  void add_key(char byte);

  termios original_{};
  std::string unsorted_;
  bool pasting_ = false;
  bool after_return_ = false;
  bool knows_kitty_ = false;
  std::optional<Graphics> graphics_;
};

}  // namespace typein
