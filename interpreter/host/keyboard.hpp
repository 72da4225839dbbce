#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace typein {

/// The keys that are down, in the order in which they went down. Each is known by the bytes that it types.
using HeldKeys = std::vector<std::string>;

/// The keys that type nothing are known by characters for private use.
namespace modifier_key {
inline constexpr std::string_view shift = "\uE000";
inline constexpr std::string_view right_shift = "\uE001";
inline constexpr std::string_view control = "\uE002";
inline constexpr std::string_view alt = "\uE003";
}  // namespace modifier_key

/// What is typed to a machine, as bytes of UTF-8 text with '\n' for ENTER, and which keys are down.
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
  /// The keys that were down at the last poll_key(), or null if this keyboard never tells. A key is here from
  /// the poll that gives its text, and is missing for at least one poll between two presses. Text that comes
  /// without its key, as from a paste, is a tap, which the machine holds down for a moment.
  virtual const HeldKeys* held_keys() const { return nullptr; }
  /// The program is about to look at which keys are down, and not just at what has been typed.
  virtual void note_scan() {}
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
