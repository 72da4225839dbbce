#pragma once

#include <optional>
#include <string_view>

#include "host/audio.hpp"
#include "host/keyboard.hpp"

namespace typein {

/// The person or program that an emulated machine talks to. Given the same answers at the same times, a
/// machine makes the same calls, so a run can be repeated.
class Console {
 public:
  virtual ~Console() = default;

  virtual Keyboard& keyboard() = 0;
  /// Null if nobody can hear.
  virtual Audio* audio() { return nullptr; }
  /// Whether a person is typing, whose commands may name any file. A recording of one is live but unattended.
  virtual bool attended() const { return false; }

  /// Adds to the running transcript. All of it is visible before the keyboard waits.
  virtual void write(std::string_view text) = 0;
  /// Passes on typein's own words, which are no part of what the machine showed.
  virtual void note(std::string_view message) = 0;
  /// Whether the machine has just shown these words, in the place where a note would now appear.
  virtual bool has_just_shown(std::string_view /*words*/) const { return false; }

  /// Puts a question of typein's own to the person at the terminal. Gives nothing if there is nobody to ask.
  virtual std::optional<bool> confirm(std::string_view /*question*/) { return std::nullopt; }

  /// Reports the machine's clock, at least 50 times in each of its seconds and before each poll.
  /// A terminal sleeps here to keep the original's pace. Throws Halt when the time limit has passed.
  virtual void advance(Time now) = 0;

  /// The program is listening for keys, pausing or sounding, so a person would notice if time ran too fast.
  virtual void keep_pace() {}

  /// What is written from one call to the next is, or is not, a listing, which a terminal may colour.
  virtual void mark_listing(bool /*listing*/) {}

  /// Text for the printer.
  virtual void print(std::string_view text) = 0;
};

}  // namespace typein
