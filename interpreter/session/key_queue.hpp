#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <string>

#include "host/keyboard.hpp"

namespace typein {

struct TypedByte {
  char byte;  ///< '\n' for ENTER.
  bool pasted;
};

/// What one key types.
struct TypedKey {
  std::string bytes;
  bool pasted = false;
};

/// What has happened at the keyboard and has yet to be taken, in order.
class KeyQueue {
 public:
  void type(TypedKey key);
  void press(std::string key) { events_.push_back({Kind::Down, {std::move(key)}}); }
  void release(std::string key) { events_.push_back({Kind::Up, {std::move(key)}}); }

  bool has_text() const { return texts_ > 0; }
  /// Takes events as far as the next text, or stops short of a key that would go down again at once.
  std::optional<TypedKey> take();
  /// As of the events that have been taken.
  const HeldKeys& held() const { return held_; }

 private:
  enum class Kind : std::uint8_t { Text, Down, Up };
  struct Event {
    Kind kind;
    TypedKey key;
  };

  std::deque<Event> events_;
  std::size_t texts_ = 0;
  HeldKeys held_;
};

}  // namespace typein
