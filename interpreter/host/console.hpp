#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <string_view>

namespace typein {

/// Time on the emulated machine's own clock, since it was switched on.
using Time = std::chrono::nanoseconds;

/// The person or program that an emulated machine talks to.
///
/// A live console, such as a terminal, has keys that come when they come. Any other is a script, such as a
/// pipe: all its keystrokes count as typed ahead, and each machine has rules for when it takes the next.
/// Keys are bytes of UTF-8 text, with '\n' for ENTER. Given the same answers at the same times, a machine
/// makes the same calls, so a run can be repeated.
class Console {
 public:
  virtual ~Console() = default;

  virtual bool live() const = 0;
  /// Whether a person is typing, whose commands may name any file. A recording of one is live but unattended.
  virtual bool attended() const { return false; }

  /// Adds to the running transcript. All of it is visible before any of the reads below waits.
  virtual void write(std::string_view text) = 0;
  /// Passes on typein's own words, which are no part of what the machine showed.
  virtual void note(std::string_view message) = 0;

  /// Puts a question of typein's own to the person at the terminal. Gives nothing if there is nobody to ask.
  virtual std::optional<bool> confirm(std::string_view /*question*/) { return std::nullopt; }

  /// The next key, if one has been typed. A script waits until it has one or has ended.
  virtual std::optional<char> poll_key() = 0;
  /// The next key, or nothing once input has ended or a break is pending.
  virtual std::optional<char> wait_key() = 0;
  /// For a live console only: lets the person edit a line that starts as `text`, echoing it and its ENTER.
  /// Gives nothing once input has ended or a break is pending.
  virtual std::optional<std::string> edit_line(std::string_view text) = 0;
  /// Whether Ctrl-C has been pressed since the last call.
  virtual bool take_break() = 0;

  /// Reports the machine's clock, at least 50 times in each of its seconds and before each poll.
  /// A terminal sleeps here to keep the original's pace. Throws Halt when the time limit has passed.
  virtual void advance(Time now) = 0;

  /// The program is listening for keys, pausing or sounding, so a person would notice if time ran too fast.
  virtual void keep_pace() {}

  /// What is written from one call to the next is, or is not, a listing, which a terminal may colour.
  virtual void mark_listing(bool /*listing*/) {}

  /// The loudspeaker's cone moved in or out.
  virtual void speaker(Time /*when*/, bool /*out*/) {}
  /// The loudspeaker played a square wave.
  virtual void tone(Time /*start*/, Time /*length*/, double /*hertz*/) {}
  /// Text for the printer.
  virtual void print(std::string_view text) = 0;
};

/// Polls that may find a script's input ended before the run is stopped.
inline constexpr int empty_poll_limit = 1000;

}  // namespace typein
