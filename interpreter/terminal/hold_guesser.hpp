#pragma once

#include <chrono>
#include <cstdint>
#include <map>
#include <optional>
#include <string>

#include "host/audio.hpp"
#include "session/key_queue.hpp"

namespace typein {

/// How regularly a program looks at which keys are down, on the machine's clock.
///
/// An action game goes round the same loop whether or not a key is down. A menu or a turn waits for a key and
/// then looks away, trusting that the finger will have lifted by the time it is back.
class ScanRhythm {
 public:
  /// Gives whether the look is in rhythm. `is_quiet` if no key is down, or has been since the last look.
  bool note(Time now, unsigned line, bool is_quiet);
  /// Whether a look that came now could still be in rhythm.
  bool is_kept(Time now) const;
  /// Whether the program is looking at all.
  bool is_alive(Time now) const;

 private:
  std::optional<Time> looked_at_;
  bool was_quiet_ = false;
  Time quiet_gap_{};  ///< The longest, of late, between two looks that found nothing.
  Time quiet_gap_at_{};
  std::map<unsigned, Time> quiet_lines_;  ///< When each line last looked and found nothing.
};

/// Whether the player holds a key or taps it, to judge by the last time.
class KeyHabits {
 public:
  enum class Habit : std::uint8_t { Hold, Tap };

  void note(const std::string& key, Habit habit) { by_key_[key] = latest_ = habit; }
  /// A key that is new goes with the last of the others.
  Habit of(const std::string& key) const { return by_key_.contains(key) ? by_key_.at(key) : latest_; }

 private:
  std::map<std::string, Habit> by_key_;
  Habit latest_ = Habit::Hold;
};

/// Guesses which key is down, at a terminal that only types: once, and after a delay again and again.
///
/// Until the delay is over, a tap and a hold look the same. The key is taken as held for that long only while
/// the program keeps its rhythm, and the player is in the habit of holding it. Otherwise it is a tap.
class HoldGuesser {
 public:
  using Instant = std::chrono::steady_clock::time_point;

  explicit HoldGuesser(KeyQueue& queue) : queue_(queue) {}

  void type(const std::string& key, Instant now);
  /// Call once all that has come has been typed.
  void catch_up(Instant now);
  void advance(Time now) { machine_time_ = now; }
  void note_scan(unsigned line);
  /// No key is down any more.
  void let_go();
  /// The program has stopped looking.
  void forget_rhythm() { rhythm_ = {}; }

 private:
  using Duration = Instant::duration;
  using Habit = KeyHabits::Habit;

  enum class State : std::uint8_t {
    Up,
    Tapped,    ///< Down for a moment.
    Bridging,  ///< Down until auto-repeat is due.
    Doubtful,  ///< It has come again, as a second tap or the first repeat. Its text is kept back.
    Repeating,
  };

  void press();
  void lift();
  void take_as_second_tap();

  KeyQueue& queue_;
  ScanRhythm rhythm_;
  KeyHabits habits_;
  Time machine_time_{};
  bool typed_since_look_ = false;

  State state_ = State::Up;
  std::string key_;  ///< The last that was typed.
  Instant typed_at_;
  Duration gap_before_{};  ///< From the time before, if that was the same key.
  Time tap_ends_{};
  bool is_seen_ = false;
  std::optional<Duration> delay_;  ///< Before auto-repeat, once that has been seen.
};

}  // namespace typein
