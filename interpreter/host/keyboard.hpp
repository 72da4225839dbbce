#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace typein {

/// What is typed to a machine, as bytes of UTF-8 text with '\n' for ENTER.
///
/// A live keyboard, such as a terminal's, has keys that come when they come. Any other is a script, such as a
/// pipe: all its keystrokes count as typed ahead, and each machine has rules for when it takes the next.
class Keyboard {
 public:
  virtual ~Keyboard() = default;

  virtual bool live() const = 0;
  /// The next key, or nothing once input has ended or a break is pending.
  virtual std::optional<char> wait_key() = 0;
  /// The next key, if one has been typed. A script waits until it has one or has ended.
  virtual std::optional<char> poll_key() { return wait_key(); }
  /// Whether a script is letting time pass with nothing typed, so that the poll that is due finds no key.
  virtual bool pausing() { return false; }
  /// For a live keyboard only: lets the person edit a line that starts as `text`, echoing it and its ENTER.
  /// Gives nothing once input has ended or a break is pending.
  virtual std::optional<std::string> edit_line(std::string_view /*text*/) { return std::nullopt; }
  /// Whether Ctrl-C has been pressed since the last call.
  virtual bool take_break() = 0;
};

/// Polls that may find a script's input ended before the run is stopped.
inline constexpr int empty_poll_limit = 1000;

}  // namespace typein
